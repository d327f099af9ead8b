//! The link and the QR code that carry the player to another device.

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use ratatui::layout::{Margin, Rect};

use super::player_page::Content;
use super::step::Step;
use crate::terminal::net::if_any;
use crate::terminal::player::device;
use crate::terminal::saved::Profile;
use crate::terminal::ui::{Canvas, FAINT, Key, NEAR, PLAIN, inset, paragraphs};
use crate::terminal::{Options, Trouble};

struct Device {
    player: Profile,
    /// It is asked for with a key, since others may be looking at the screen.
    asking: Option<LocalBoxFuture<'static, Result<String, Trouble>>>,
    link: Option<String>,
}

pub fn open(_: &Options, player: Profile) -> Box<dyn Content> {
    Box::new(Device { player, asking: None, link: None })
}

impl Content for Device {
    fn advance(&mut self) -> LocalBoxFuture<'_, Result<Step, Trouble>> {
        let advance = async {
            let link = if_any(self.asking.as_mut()).await;
            self.asking = None;
            self.link = Some(link?);
            Ok(Step::Stay)
        };
        advance.boxed_local()
    }

    fn keys(&self) -> Vec<(Key, &'static str)> {
        Vec::from_iter(self.link.is_none().then_some((Key::Enter, "device.show")))
    }

    fn press(&mut self, key: Key, options: &Options) -> Step {
        if key == Key::Enter {
            self.asking = Some(device::link(options.clone(), self.player.clone()).boxed_local());
        }
        Step::Stay
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let words = canvas.words;
        let (area, has_qr) = self.link.as_ref().map_or((area, true), |link| canvas.qr(link, area));
        let link =
            self.link.clone().map_or((words.say("device.other_way"), FAINT), |it| (it, NEAR));
        let small = (!has_qr).then(|| (words.say("invite.small"), FAINT));
        let texts = [(words.say("device.private"), PLAIN), link].into_iter().chain(small);
        canvas.lines(paragraphs(texts, inset(area).width), area.inner(Margin::new(2, 1)));
    }
}
