//! A line of input: a move, or a command.

use crate::rules::typing::{fold, is_filler};

/// How a command is written, and the key of its description.
pub type Command = (&'static str, &'static str);

#[derive(Debug, Clone, PartialEq)]
pub struct Input {
    /// In lower case and with its slash. It is empty for a move.
    pub command: String,
    /// The move, or what follows the command, as it was typed.
    pub text: String,
}

impl Input {
    /// None for a blank line.
    pub fn parse(line: &str) -> Option<Self> {
        let (first, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line, ""));
        let (command, text) = match folded(line).as_str() {
            "" => return None,
            "?" => ("/help".into(), ""),
            whole if whole.starts_with('/') => (folded(first).to_lowercase(), rest.trim()),
            _ => (String::new(), line),
        };
        Some(Self { command, text: text.into() })
    }

    pub fn is_move(&self) -> bool {
        self.command.is_empty()
    }

    /// Whether it is one of `commands`, with nothing after it unless that one takes something.
    pub fn is_among(&self, commands: &[Command]) -> bool {
        commands.iter().any(|(usage, _)| match usage.split_once(' ') {
            Some((name, _)) => name == self.command,
            None => *usage == self.command && folded(&self.text).is_empty(),
        })
    }
}

/// The same in either case, and from a full-width input method.
pub fn folded(text: &str) -> String {
    text.chars().map(fold).collect::<String>().trim_matches(is_filler).into()
}
