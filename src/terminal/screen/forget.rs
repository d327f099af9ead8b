//! Having a server forget the player, once they have read what that means.

use crate::terminal::Options;
use crate::terminal::net::if_any;
use crate::terminal::player::{GameList, Update};
use crate::terminal::saved::Profile;
use crate::terminal::screen::step::Step;
use crate::terminal::ui::{BAD, Canvas, FAINT, Key, PLAIN, Scroll, inset, wrap};

pub struct Forget {
    /// The first is asked about.
    players: Vec<Profile>,
    name: Option<String>,
    who: String,
    /// Or why there is none.
    list: Result<GameList, String>,
    scroll: Scroll,
}

impl Forget {
    pub fn new(options: &Options) -> Self {
        Self::of(options.players(), options)
    }

    fn of(players: Vec<Profile>, options: &Options) -> Self {
        let (words, first) = (options.words, players.first());
        let list = first.map(|player| GameList::open(options, player.clone()));
        let who = first.map(|player| options.who(player));
        let list = list.ok_or_else(|| words.say("erase.nobody"));
        let name = first.and_then(|player| options.saved.name(player));
        Self { players, name, who: who.unwrap_or_default(), list, scroll: Scroll::default() }
    }

    pub async fn advance(&mut self, options: &Options) -> Step {
        let words = options.words;
        match if_any(self.list.as_mut().ok().map(GameList::advance)).await {
            Ok(Update::Forgotten) => {
                let done = words.fill("erase.done", &[("player", &self.who)]);
                return Step::Forgotten(self.name.take(), done);
            }
            Ok(Update::Refused(error)) => self.list = Err(words.refusal(&error, None)),
            Ok(_) => {}
            Err(trouble) => self.list = Err(trouble.sentence(words)),
        }
        Step::Stay
    }

    pub fn press(&mut self, key: &Key, options: &Options) -> Step {
        match (key.folded(), &mut self.list) {
            (Key::Esc, _) => return Step::Menu,
            (Key::Char('Y'), Ok(list)) if list.pages.is_listed => list.forget(),
            (Key::Vertical(by), _) => self.scroll.by(by),
            (Key::Tab, _) if self.players.len() > 1 => {
                self.players.rotate_left(1);
                *self = Self::of(self.players.clone(), options);
            }
            _ => {}
        }
        Step::Stay
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (words, mut keys) = (canvas.words, Vec::new());
        let texts = match &self.list {
            Err(cause) => vec![(cause.clone(), PLAIN)],
            Ok(list) if list.client.is_lost => vec![(words.say("link.reconnecting"), FAINT)],
            Ok(list) if !list.pages.is_listed => vec![(words.say("link.connecting"), FAINT)],
            Ok(list) => {
                keys.push((Key::Char('Y'), "erase.title"));
                let question = words.fill("erase.question", &[("player", &self.who)]);
                let [erased, kept] = words.erasure(list.keep_days);
                vec![(question, BAD.bold()), (erased, PLAIN), (kept, PLAIN)]
            }
        };
        keys.extend((self.players.len() > 1).then_some((Key::Tab, "games.next")));
        keys.push((Key::Esc, "action.cancel"));
        let area = canvas.page(&words.say("erase.title"), "", &keys);
        let paragraphs = texts.iter().map(|(text, style)| wrap(text, *style, inset(area).width));
        let lines = paragraphs.collect::<Vec<_>>().join(&ratatui::text::Line::default());
        canvas.reading(lines, &self.scroll, area);
    }
}
