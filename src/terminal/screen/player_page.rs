//! The frame of each page that is about one saved player. Tab turns to the next server or name.

use futures_util::future::LocalBoxFuture;
use ratatui::layout::Rect;

use super::step::Step;
use crate::terminal::net::if_any;
use crate::terminal::saved::Profile;
use crate::terminal::ui::{Canvas, Key, inset};
use crate::terminal::{Options, Trouble};

/// What such a page shows of its player.
pub trait Content {
    /// Waits for a change. Cancelling loses nothing.
    fn advance(&mut self) -> LocalBoxFuture<'_, Result<Step, Trouble>>;
    /// With the keys of their labels. Esc among them hides the frame's own keys.
    fn keys(&self) -> Vec<(Key, &'static str)>;
    /// The key is [folded](Key::folded).
    fn press(&mut self, key: Key, options: &Options) -> Step;
    fn draw(&self, canvas: &mut Canvas, area: Rect);

    /// Whether the badge that counts them would be one too many.
    fn shows_calling_games(&self) -> bool {
        false
    }
}

pub type Open = fn(&Options, Profile) -> Box<dyn Content>;

pub struct PlayerPage {
    /// The key of its text.
    title: &'static str,
    open: Open,
    /// The first is on show.
    players: Vec<Profile>,
    name: Option<String>,
    /// Or why there is none.
    content: Result<Box<dyn Content>, String>,
}

impl PlayerPage {
    pub fn new(title: &'static str, open: Open, players: Vec<Profile>, options: &Options) -> Self {
        let name = players.first().and_then(|player| options.saved.name(player));
        let content = players.first().map(|player| open(options, player.clone()));
        let nobody = if options.players().is_empty() { "erase.nobody" } else { "device.nobody" };
        let content = content.ok_or_else(|| options.words.say(nobody));
        Self { title, open, players, name, content }
    }

    pub async fn advance(&mut self, options: &Options) -> Result<Step, Trouble> {
        match if_any(self.content.as_mut().ok().map(|it| it.advance())).await {
            // One server that is away is no reason to give up on the others.
            Err(trouble) if self.players.len() > 1 => {
                self.content = Err(trouble.sentence(options.words));
                Ok(Step::Stay)
            }
            advanced => advanced,
        }
    }

    pub fn press(&mut self, key: &Key, options: &Options) -> Step {
        match (key.folded(), &mut self.content) {
            (key, Ok(content)) if is_asking(&content.keys()) => return content.press(key, options),
            (Key::Esc, _) => return Step::Menu,
            (Key::Tab, _) if self.players.len() > 1 => {
                self.players.rotate_left(1);
                *self = Self::new(self.title, self.open, self.players.clone(), options);
            }
            (key, Ok(content)) => return content.press(key, options),
            (_, Err(_)) => {}
        }
        Step::Stay
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (words, mut keys) =
            (canvas.words, self.content.as_ref().map_or(vec![], |it| it.keys()));
        if !is_asking(&keys) {
            keys.extend((self.players.len() > 1).then_some((Key::Tab, "games.next")));
            keys.push((Key::Esc, "action.menu"));
        }
        let title = words.say(self.title);
        let title = self.name.as_ref().map_or(title.clone(), |name| words.label(&title, name));
        let place = self.players.first().map(|player| player.place(words)).unwrap_or_default();
        if self.content.as_ref().is_ok_and(|content| content.shows_calling_games()) {
            canvas.elsewhere = 0;
        }
        let area = canvas.page(&title, &place, &keys);
        match &self.content {
            Ok(content) => content.draw(canvas, area),
            Err(cause) => canvas.remark(cause, inset(area)),
        }
    }
}

fn is_asking(keys: &[(Key, &str)]) -> bool {
    keys.iter().any(|(key, _)| *key == Key::Esc)
}
