//! Having a server forget the player, once they have read what that means.

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use ratatui::layout::Rect;

use super::player_page::Content;
use super::step::Step;
use crate::terminal::player::{GameList, Update};
use crate::terminal::saved::Profile;
use crate::terminal::ui::{BAD, Canvas, Key, PLAIN, Scroll, inset, paragraphs};
use crate::terminal::{Options, Trouble, Words};

struct Forget {
    list: GameList,
    name: Option<String>,
    words: Words,
    scroll: Scroll,
}

pub fn open(options: &Options, player: Profile) -> Box<dyn Content> {
    let (name, list) = (options.saved.name(&player), GameList::open(options, player));
    Box::new(Forget { list, name, words: options.words, scroll: Scroll::default() })
}

impl Forget {
    fn about(&self, key: &str) -> String {
        let who = self.list.client.player.called(self.name.clone(), self.words);
        self.words.fill(key, &[("player", &who)])
    }
}

impl Content for Forget {
    fn advance(&mut self) -> LocalBoxFuture<'_, Result<Step, Trouble>> {
        let advance = async {
            match self.list.advance().await? {
                Update::Forgotten => {
                    Ok(Step::Forgotten(self.name.clone(), self.about("erase.done")))
                }
                Update::Refused(error) => Err(error.into()),
                _ => Ok(Step::Stay),
            }
        };
        advance.boxed_local()
    }

    fn keys(&self) -> Vec<(Key, &'static str)> {
        Vec::from_iter(self.list.status().is_none().then_some((Key::Char('Y'), "erase.title")))
    }

    fn press(&mut self, key: Key, _: &Options) -> Step {
        match key {
            Key::Char('Y') if self.list.status().is_none() => self.list.forget(),
            Key::Vertical(by) => self.scroll.by(by),
            _ => {}
        }
        Step::Stay
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        if let Some(status) = self.list.status() {
            return canvas.remark(&self.words.say(status), inset(area));
        }
        let [erased, kept] = self.words.erasure(self.list.keep_days);
        let texts = [(self.about("erase.question"), BAD.bold()), (erased, PLAIN), (kept, PLAIN)];
        canvas.reading(paragraphs(texts, inset(area).width), &self.scroll, area);
    }
}
