//! The player's unfinished and past games.

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::app::Step;
use super::key::Key;
use super::paint::{Canvas, FAINT, choice, inset, pad, window, wrap};
use crate::protocol::GameSummary;
use crate::terminal::client::Client;
use crate::terminal::session::Intent;
use crate::terminal::{Base, Mode, Options, Trouble};

pub struct Games {
    client: Client,
    chosen: usize,
}

impl Games {
    pub fn new(options: &Options) -> Self {
        Self { client: Client::open(options, &Mode::Games), chosen: 0 }
    }

    pub async fn advance(&mut self) -> Result<(), Trouble> {
        self.client.advance().await
    }

    pub fn press(&mut self, key: &Key, options: &Options) -> Step {
        match key {
            Key::Esc => return Step::Menu,
            Key::Enter if let Some(game) = self.games().nth(self.chosen) => {
                let (player, intent) = (self.client.player.clone(), Intent::Join(game.room));
                return Step::Sit(Box::new(Client::new(options, player, intent)));
            }
            Key::Tab => {
                let online = options.server.as_ref().unwrap_or(&options.usual_server);
                let server = self.client.player.server.is_none().then(|| online.clone());
                let player = Options { server, ..options.clone() }.player(&Mode::Games);
                *self = Self { client: Client::new(options, player, Intent::Games), chosen: 0 };
            }
            Key::Vertical(by) => {
                let last = self.games().count().saturating_sub(1);
                self.chosen = self.chosen.saturating_add_signed(*by).min(last);
                if self.chosen == last {
                    self.client.session.ask_for_older_games();
                }
            }
            _ => {}
        }
        Step::Stay
    }

    fn games(&self) -> impl Iterator<Item = &GameSummary> {
        self.client.session.history.iter().flat_map(|it| it.unfinished.iter().chain(&it.finished))
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (words, server) = (canvas.words, self.client.player.server.as_ref());
        let keys = [
            (Key::UP_DOWN, "action.select"),
            (Key::Enter, "action.open"),
            (Key::Tab, if server.is_some() { "games.offline" } else { "games.online" }),
            (Key::Esc, "action.menu"),
        ];
        let place = server.map(Base::authority).map_or(words.say("games.offline"), String::from);
        let area = inset(canvas.page(&words.say("games.title"), &place, &keys));
        if self.games().next().is_none() {
            let key =
                self.client.session.history.as_ref().map_or("link.connecting", |_| "games.none");
            return canvas.middle(wrap(&words.say(key), FAINT, area.width), area);
        }

        let column = usize::from(area.width - 10) / 3;
        let (mut lines, mut shelf, mut chosen) = (Vec::new(), "", 0);
        for (at, game) in self.games().enumerate() {
            let title = if game.result.is_some() { "home.finished" } else { "home.unfinished" };
            if std::mem::replace(&mut shelf, title) != title {
                lines.extend([Line::default(), words.say(title).bold().into()]);
            }
            if at == self.chosen {
                chosen = lines.len();
            }
            let [opponent, rules, standing] = words.summary(game);
            let row = format!(
                "{}  {} {} {standing}",
                game.room,
                pad(&opponent, column),
                pad(&rules, column - 5)
            );
            lines.push(choice(&row, at == self.chosen, area.width));
        }
        canvas.lines(window(lines, chosen, area), area);
    }
}
