//! The link and the QR code that carry the player to another device.

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use ratatui::text::Line;

use crate::terminal::net::if_any;
use crate::terminal::player::device;
use crate::terminal::saved::Profile;
use crate::terminal::screen::step::Step;
use crate::terminal::ui::{BAD, Canvas, FAINT, Key, NEAR, PLAIN, inset, wrap};
use crate::terminal::{Options, Trouble};

pub struct Device {
    /// The first is on show.
    players: Vec<Profile>,
    who: String,
    /// It is asked for with a key, since others may be looking at the screen.
    asking: Option<LocalBoxFuture<'static, Result<String, Trouble>>>,
    link: Option<Result<String, Trouble>>,
}

impl Device {
    pub fn new(options: &Options) -> Self {
        Self::of(device::players(options), options)
    }

    fn of(players: Vec<Profile>, options: &Options) -> Self {
        let who = players.first().map(|player| options.who(player));
        let who = who.unwrap_or_else(|| options.words.say("device.nobody"));
        Self { players, who, asking: None, link: None }
    }

    pub async fn advance(&mut self) {
        self.link = Some(if_any(self.asking.as_mut()).await);
        self.asking = None;
    }

    pub fn press(&mut self, key: &Key, options: &Options) -> Step {
        match (key, self.players.first()) {
            (Key::Esc, _) => return Step::Menu,
            (Key::Enter, Some(player)) => {
                self.asking = Some(device::link(options.clone(), player.clone()).boxed_local());
            }
            (Key::Tab, Some(_)) => {
                self.players.rotate_left(1);
                *self = Self::of(self.players.clone(), options);
            }
            _ => {}
        }
        Step::Stay
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (words, mut keys) = (canvas.words, Vec::new());
        let link = self.link.as_ref().and_then(|link| link.as_ref().ok());
        keys.extend(
            self.players.first().filter(|_| link.is_none()).map(|_| (Key::Enter, "device.show")),
        );
        keys.extend((self.players.len() > 1).then_some((Key::Tab, "games.next")));
        keys.push((Key::Esc, "action.menu"));
        let area = canvas.page(&words.say("device.title"), "", &keys);
        let (area, has_qr) = link.map_or((area, true), |link| canvas.qr(link, area));
        let texts = [
            Some((self.who.clone(), PLAIN.bold())),
            self.players.first().map(|_| (words.say("device.private"), PLAIN)),
            self.link.as_ref().map(|link| match link {
                Ok(link) => (link.clone(), NEAR),
                Err(trouble) => (trouble.sentence(words), BAD),
            }),
            link.is_none().then(|| (words.say("device.other_way"), FAINT)),
            (!has_qr).then(|| (words.say("invite.small"), FAINT)),
        ];
        let width = inset(area).width;
        let paragraphs = texts.into_iter().flatten().map(|(text, style)| wrap(&text, style, width));
        let mut lines = vec![Line::default()];
        lines.extend(paragraphs.collect::<Vec<_>>().join(&Line::default()));
        canvas.lines(lines, inset(area));
    }
}
