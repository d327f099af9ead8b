//! What every page paints with. Colour only ever repeats what the text already says.

use std::cell::Cell;
use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Alignment, Constraint, Layout, Margin, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{
    Block, BorderType, Padding, Scrollbar, ScrollbarOrientation, ScrollbarState, Widget,
};

use super::{Key, clip, pad, tail, wrap};
use crate::protocol::RoomId;
use crate::rules::Rules;
use crate::terminal::words::countdown;
use crate::terminal::{Words, qr};

pub const NEAR: Style = Style::new().cyan();
pub const FAR: Style = Style::new().magenta();
pub const GOOD: Style = Style::new().green();
pub const WARM: Style = Style::new().yellow();
pub const BAD: Style = Style::new().red();
pub const FAINT: Style = Style::new().dim();
pub const PLAIN: Style = Style::new();

const SMALLEST: (u16, u16) = (50, 16);
const LARGEST: (u16, u16) = (100, 32);
const HURRY: Duration = Duration::from_secs(10);
/// Not the theme's own black and white, which may be neither.
const PAPER: Style = Style::new().fg(Color::Indexed(231)).bg(Color::Indexed(16));
const NARROWEST_TEXT: u16 = 34;

pub struct Canvas<'a, 'b> {
    pub words: Words,
    /// The middle of a large window, or all of a small one.
    pub area: Rect,
    /// In how many other games a person waits for the player.
    pub elsewhere: usize,
    pub frame: &'a mut Frame<'b>,
}

impl<'a, 'b> Canvas<'a, 'b> {
    pub fn new(frame: &'a mut Frame<'b>, words: Words, elsewhere: usize) -> Self {
        let area = frame.area().centered(Constraint::Max(LARGEST.0), Constraint::Max(LARGEST.1));
        Self { words, area, elsewhere, frame }
    }

    pub fn is_too_small(&self) -> bool {
        self.area.width < SMALLEST.0 || self.area.height < SMALLEST.1
    }

    pub fn ask_for_room(&mut self) {
        self.middle(wrap(&self.words.say("screen.small"), PLAIN, self.area.width), self.area);
    }

    pub fn put(&mut self, widget: impl Widget, area: Rect) {
        self.frame.render_widget(widget, area);
    }

    pub fn lines(&mut self, lines: Vec<Line>, area: Rect) {
        self.put(Text::from(lines), area);
    }

    pub fn middle(&mut self, lines: Vec<Line>, area: Rect) {
        let area = area.centered_vertically(Constraint::Length(lines.len() as u16));
        self.put(Text::from(lines).centered(), area);
    }

    /// In place of what is not there.
    pub fn remark(&mut self, text: &str, area: Rect) {
        self.middle(wrap(text, FAINT, area.width), area);
    }

    /// Paints `block`, and returns its inside.
    pub fn within(&mut self, block: Block, area: Rect) -> Rect {
        self.put(&block, area);
        block.inner(area)
    }

    /// Paints the top line and the keys, and returns what is between them.
    pub fn page(&mut self, caption: &str, corner: &str, keys: &[(Key, &str)]) -> Rect {
        let rest = self.keys(keys);
        let [top, body] =
            rest.layout(&Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]));
        let brand = " bullpen ".cyan().reversed().bold();
        let mut corner = Line::from(format!(" {corner} "));
        corner.spans.splice(..0, self.badge());
        let room = usize::from(top.width).saturating_sub(brand.width() + corner.width() + 2);
        let caption = if room > 1 { clip(caption, room) } else { String::new() };
        self.put(Line::from(vec![brand, " ".into(), caption.dim()]), top);
        self.put(corner.right_aligned(), top);
        body
    }

    pub fn badge(&self) -> Option<Span<'static>> {
        let text = self.words.elsewhere(self.elsewhere)?;
        Some(Span::styled(format!(" {text} "), WARM.reversed().bold()))
    }

    /// A text that may be longer than `area`.
    pub fn reading(&mut self, mut lines: Vec<Line>, scroll: &Scroll, area: Rect) {
        let area = area.inner(Margin::new(0, 1));
        let hidden = lines.len().saturating_sub(area.height.into());
        let scroll = scroll.at_most(hidden);
        self.lines(lines.split_off(scroll), inset(area));
        if hidden > 0 {
            let bar = Scrollbar::new(ScrollbarOrientation::VerticalRight).track_symbol(Some("│"));
            let mut state = ScrollbarState::new(hidden + 1).position(scroll);
            self.frame.render_stateful_widget(bar.style(FAINT), area, &mut state);
        }
    }

    /// Paints each key with the text that it names, and returns what is above them.
    pub fn keys(&mut self, keys: &[(Key, &str)]) -> Rect {
        let mut lines = vec![Line::default()];
        for (key, label) in keys {
            let label = format!(" {} ", self.words.say(label));
            let item = Line::from(vec![Span::styled(format!(" {key}"), NEAR.bold()), label.into()]);
            match lines.last_mut() {
                Some(line) if line.width() + item.width() <= usize::from(self.area.width) + 1 => {
                    line.extend(item);
                }
                _ => lines.push(item),
            }
        }
        let (rest, bottom) = split_off(self.area, lines.len() as u16);
        self.lines(lines, bottom);
        rest
    }

    /// A line to type in, with the terminal's cursor at its end for input methods to sit at.
    pub fn field(&mut self, typed: &str, placeholder: &str, area: Rect) {
        let shown = tail(typed, usize::from(area.width.saturating_sub(3)));
        let mut line = Line::from(vec![Span::styled("> ", NEAR), shown.bold()]);
        self.frame.set_cursor_position((area.x + line.width() as u16, area.y));
        line.push_span(placeholder.dim());
        self.put(line, area);
    }

    /// A sentence or two, under whatever they are about.
    pub fn notice(&mut self, text: &str, style: Style, area: Rect) {
        let area = inset(area);
        self.lines(wrap(text, style, area.width), area);
    }

    /// As [`qr`](Self::qr), with the link on a line of its own to be clicked or copied whole.
    pub fn invitation(&mut self, link: &str, area: Rect) -> (Rect, bool) {
        let lines = wrap(link, PLAIN, inset(area).width);
        let (area, bottom) = split_off(area, lines.len() as u16);
        let underlined =
            |line: Line| Span::styled(line.to_string(), NEAR.bold().underlined()).into();
        self.lines(lines.into_iter().map(underlined).collect(), inset(bottom));
        self.qr(link, area)
    }

    /// Paints the code on the right. Returns what is left of `area`, and whether the code fitted.
    pub fn qr(&mut self, link: &str, area: Rect) -> (Rect, bool) {
        let mut code = Text::from(qr::text(link, false));
        // Half of the margin above and below is enough to scan it.
        if code.height() > area.height.into() {
            code.lines.pop();
            code.lines.drain(..code.lines.len().min(1));
        }
        let (width, height) = (code.width() as u16, code.height() as u16);
        let fits = height <= area.height && width + NARROWEST_TEXT <= area.width;
        let beside = if fits { width + 1 } else { 0 };
        let [left, right] = area.layout(&Layout::horizontal([Fill(1), Length(beside)]));
        self.put(code.style(PAPER), right.centered(Length(width), Length(height)));
        (left, fits)
    }

    /// A field with a blank for each symbol that a code still lacks.
    pub fn code_field(&mut self, typed: &str, rules: Rules, area: Rect) {
        let blanks = usize::from(rules.length()).saturating_sub(typed.chars().count());
        let typed: String = typed.chars().flat_map(|it| [it, ' ']).collect();
        self.field(&typed, &"_ ".repeat(blanks), area);
    }

    /// Paints how a game ended at the foot of `area`, and returns what is left of that.
    pub fn result(
        &mut self,
        title: &str,
        style: Style,
        texts: impl Iterator<Item = (String, Style)>,
        area: Rect,
    ) -> Rect {
        let lines: Vec<_> =
            texts.flat_map(|(text, it)| wrap(&text, it, inset(area).width)).collect();
        let (rest, area) = split_off(area, lines.len() as u16 + 2);
        let block = card(title, style.reversed(), true, area.width).border_style(style);
        let inside = self.within(block.title_alignment(Alignment::Center), area);
        self.middle(lines, inside);
        rest
    }

    /// For `NO_COLOR`.
    pub fn bleach(&mut self) {
        let area = self.frame.area();
        self.frame.buffer_mut().set_style(area, Style::new().fg(Color::Reset).bg(Color::Reset));
    }
}

/// How far a text is scrolled. Keys move it freely, and painting brings it back within bounds.
#[derive(Default)]
pub struct Scroll(Cell<usize>);

impl Scroll {
    pub fn by(&mut self, lines: isize) {
        self.0.update(|at| at.saturating_add_signed(lines));
    }

    pub fn get(&self) -> usize {
        self.0.get()
    }

    pub fn at_most(&self, hidden: usize) -> usize {
        self.0.update(|at| at.min(hidden));
        self.get()
    }
}

/// For the corner of a [`card`]. One that `runs_out` stands out in its last seconds.
pub fn clock(time: Option<Duration>, runs_out: bool) -> Line<'static> {
    let Some(time) = time else { return Line::default() };
    let style = if runs_out && time < HURRY { BAD.reversed() } else { PLAIN };
    Span::styled(format!(" {} ", countdown(time)), style.bold().not_dim()).into_right_aligned_line()
}

pub fn room_code(words: Words, room: RoomId) -> Line<'static> {
    let label = words.label(&words.say("invite.code"), "");
    Line::from(vec![label.into(), Span::styled(room.to_string(), NEAR.bold())])
}

/// A frame whose title is cut to `width`. The one in use has a heavier line.
pub fn card(title: &str, style: Style, is_active: bool, width: u16) -> Block<'static> {
    let title = format!(" {} ", clip(title, usize::from(width.saturating_sub(4))));
    Block::bordered()
        .border_type(if is_active { BorderType::Thick } else { BorderType::Rounded })
        .border_style(if is_active { style } else { FAINT })
        .padding(Padding::horizontal(1))
        .title(Span::styled(title, style.bold().not_dim()))
}

/// The rest of `area`, and its last `rows`.
pub fn split_off(area: Rect, rows: u16) -> (Rect, Rect) {
    area.layout::<2>(&Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)])).into()
}

/// In line with the text inside a [`card`].
pub fn inset(area: Rect) -> Rect {
    area.inner(Margin::new(2, 0))
}

/// As many of `lines` as `area` holds, the one at `chosen` among them.
pub fn window(lines: Vec<Line>, chosen: usize, area: Rect) -> Vec<Line> {
    lines.into_iter().skip((chosen + 1).saturating_sub(area.height.into())).collect()
}

/// A row of a list, marked if it is the chosen one.
pub fn choice(text: &str, is_chosen: bool, width: u16) -> Line<'static> {
    let row = pad(&format!("{} {text}", if is_chosen { '›' } else { ' ' }), width.into());
    Line::styled(row, if is_chosen { NEAR.reversed().bold() } else { PLAIN })
}
