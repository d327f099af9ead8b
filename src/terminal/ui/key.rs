//! What the player presses.

use std::fmt;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::rules::typing::fold;
use crate::terminal::words::printable;

/// Far more than any name, link or drawn grid.
const LONGEST_TEXT: usize = 1000;
const PAGE: isize = 10;
const QWERTY: &str = "QWERTYUIOPASDFGHJKLZXCVBNM";
/// What those keys type under the Russian layout and the Korean two-set one, alone and with Shift.
const LAYOUTS: [&str; 4] = [
    "йцукенгшщзфывапролдячсмить",
    "ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬ",
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",
    "ㅃㅉㄸㄲㅆㅛㅕㅑㅒㅖ",
];

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Key {
    Char(char),
    /// Always text, whichever letters it holds.
    Paste(String),
    Enter,
    Esc,
    Tab,
    Backspace,
    Clear,
    Interrupt,
    Suspend,
    /// Rows down, or up if negative.
    Vertical(isize),
    /// Steps right, or left if negative.
    Horizontal(isize),
}

impl Key {
    pub const UP_DOWN: Self = Self::Vertical(1);
    pub const LEFT_RIGHT: Self = Self::Horizontal(1);

    pub fn of(event: KeyEvent) -> Option<Self> {
        // Windows reports AltGr, which types a character, as Ctrl and Alt.
        let control = event.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
        Some(match event.code {
            _ if event.is_release() => return None,
            KeyCode::Char(typed) if control => match command_letter(typed) {
                'C' | 'D' => Self::Interrupt,
                'Z' => Self::Suspend,
                'U' | 'W' => Self::Clear,
                'H' => Self::Backspace,
                'J' => Self::Enter,
                _ => return None,
            },
            KeyCode::Char(typed) => Self::Char(typed),
            KeyCode::Enter => Self::Enter,
            KeyCode::Esc => Self::Esc,
            KeyCode::Tab | KeyCode::BackTab => Self::Tab,
            KeyCode::Backspace | KeyCode::Delete => Self::Backspace,
            KeyCode::Up => Self::Vertical(-1),
            KeyCode::Down => Self::Vertical(1),
            KeyCode::PageUp => Self::Vertical(-PAGE),
            KeyCode::PageDown => Self::Vertical(PAGE),
            KeyCode::Left => Self::Horizontal(-1),
            KeyCode::Right => Self::Horizontal(1),
            _ => return None,
        })
    }

    /// As a command: the same in either case, under any layout that is known, and in full width.
    pub fn folded(&self) -> Self {
        match self {
            Self::Char(typed) => Self::Char(command_letter(*typed)),
            other => other.clone(),
        }
    }

    /// Types or erases, if this key does.
    pub fn edit(&self, text: &mut String) {
        match self {
            Self::Char(typed) => *text += &printable(&typed.to_string()),
            Self::Paste(pasted) => {
                *text += &printable(&pasted.trim().replace(['\r', '\n', '\t'], " "))
            }
            Self::Backspace => drop(text.pop()),
            Self::Clear => text.clear(),
            _ => {}
        }
        text.truncate(text.floor_char_boundary(LONGEST_TEXT));
    }
}

/// What is printed on the key.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(letter) => write!(f, "{letter}"),
            Self::Vertical(_) => f.write_str("↑↓"),
            Self::Horizontal(_) => f.write_str("←→"),
            other => write!(f, "{other:?}"),
        }
    }
}

/// The capital that is printed on the key which typed this, or else the character as it is read.
fn command_letter(typed: char) -> char {
    let mut keys = LAYOUTS.iter().flat_map(|layout| layout.chars().zip(QWERTY.chars()));
    keys.find(|(it, _)| *it == typed).map_or(fold(typed), |(_, letter)| letter)
}

/// The index `by` steps from `at`, in a ring of `count`.
pub fn turn(at: usize, by: isize, count: usize) -> usize {
    (at as isize + by).rem_euclid(count as isize) as usize
}

/// The item `by` steps from `now` in a ring of `items`, counted from the first if `now` is none.
pub fn cycle<T: Copy + PartialEq>(items: &[T], now: T, by: isize) -> T {
    items[turn(items.iter().position(|it| *it == now).unwrap_or(0), by, items.len())]
}

/// The bindings whose condition holds.
pub fn offered<T, const N: usize>(bindings: [(bool, T); N]) -> Vec<T> {
    bindings.into_iter().filter_map(|(is_offered, binding)| is_offered.then_some(binding)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_its_physical_key_under_a_russian_or_korean_layout_and_caps_lock() {
        for (typed, letter) in [("hHрРㅗｈ", 'H'), ("nтТㅜ", 'N'), ("uгГㅕ", 'U'), ("кㄱㄲ", 'R')]
        {
            assert!(typed.chars().all(|it| Key::Char(it).folded() == Key::Char(letter)), "{typed}");
        }
        for typed in "zZяЯㅋ".chars() {
            for held in [KeyModifiers::CONTROL, KeyModifiers::CONTROL | KeyModifiers::SHIFT] {
                assert_eq!(Key::of(KeyEvent::new(KeyCode::Char(typed), held)), Some(Key::Suspend));
            }
        }
        let mut name = String::new();
        Key::Char('я').edit(&mut name);
        assert_eq!(name, "я");
    }
}
