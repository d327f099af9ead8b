//! What is to be printed, and what has been, so that each change is told once.

use std::collections::HashMap;

use crate::protocol::LaneView;
use crate::terminal::Words;
use crate::terminal::room::Session;

#[derive(Default)]
pub struct Narrator {
    pub words: Words,
    /// Not yet printed.
    pub lines: Vec<String>,
    /// How many of the room's moves have been told; none until its board has.
    pub moves: Option<usize>,
    /// A race's lanes as they were last seen, with their names.
    pub lanes: Vec<(LaneView, String)>,
    /// The last hint was asked for a step at a time. Otherwise Bulls and Cows gives its guess at once.
    pub hints_in_steps: bool,
    /// How each topic last stood.
    topics: HashMap<&'static str, String>,
}

impl Narrator {
    pub fn new(words: Words) -> Self {
        Self { words, ..Self::default() }
    }

    /// Nothing has been told of the room that follows.
    pub fn begin_room(&mut self) {
        *self = Self { lines: std::mem::take(&mut self.lines), ..Self::new(self.words) };
    }

    pub fn say(&mut self, key: &str) {
        self.lines.push(self.words.say(key));
    }

    pub fn label(&mut self, key: &str, value: impl std::fmt::Display) {
        self.lines.push(self.words.label(&self.words.say(key), value));
    }

    /// Notes how `topic` stands. Returns whether that is news, which it also is the first time.
    pub fn is_new(&mut self, topic: &'static str, state: impl std::fmt::Debug) -> bool {
        let state = format!("{state:?}");
        self.topics.insert(topic, state.clone()) != Some(state)
    }

    /// The same, but the first time is no news.
    pub fn has_changed(&mut self, topic: &'static str, state: impl std::fmt::Debug) -> bool {
        self.topics.contains_key(topic) & self.is_new(topic, state)
    }

    /// Says `text`, unless it is what was last said of `topic`.
    pub fn tell(&mut self, topic: &'static str, text: Option<String>) {
        if self.is_new(topic, &text) {
            self.lines.extend(text);
        }
    }

    /// Makes `topic` news again.
    pub fn forget(&mut self, topic: &'static str) {
        self.topics.remove(topic);
    }

    /// The link to send, and how to make it work elsewhere if it does not.
    pub fn invite(&mut self, session: &Session) {
        session.invite_link().into_iter().for_each(|link| self.label("invite.link", link));
        let advice = session.reach_advice(self.words).into_iter();
        self.lines.extend(advice.map(|(sentence, command)| format!("{sentence} {command}")));
    }
}
