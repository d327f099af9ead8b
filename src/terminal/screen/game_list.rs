//! The player's unfinished and past games.

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::player_page::Content;
use super::step::Step;
use crate::protocol::{RacePhase, RaceSummary, RoomId};
use crate::terminal::player::{GameList, Row, Update};
use crate::terminal::saved::Profile;
use crate::terminal::ui::{BAD, Canvas, Key, WARM, choice, inset, pad, split_off, window};
use crate::terminal::{Mode, Options, Target, Trouble, Words};

struct Games {
    list: GameList,
    words: Words,
    /// Once the player has moved, the mark stays with its game as the rows change around it.
    chosen: (usize, Option<RoomId>),
    /// A game whose dismissal awaits a yes.
    dismissing: Option<RoomId>,
    refusal: Option<String>,
}

pub fn open(options: &Options, player: Profile) -> Box<dyn Content> {
    let (list, words) = (GameList::open(options, player), options.words);
    Box::new(Games { list, words, chosen: (0, None), dismissing: None, refusal: None })
}

impl Content for Games {
    fn advance(&mut self) -> LocalBoxFuture<'_, Result<Step, Trouble>> {
        let advance = async {
            if let Update::Refused(error) = self.list.advance().await? {
                self.refusal = Some(self.words.undismissed(&error));
            }
            Ok(Step::Stay)
        };
        advance.boxed_local()
    }

    fn keys(&self) -> Vec<(Key, &'static str)> {
        match self.dismissing {
            Some(_) => vec![(Key::Char('Y'), "games.dismiss"), (Key::Esc, "action.cancel")],
            None => vec![
                (Key::UP_DOWN, "action.select"),
                (Key::Enter, "action.open"),
                (Key::Char('X'), "games.dismiss"),
            ],
        }
    }

    fn shows_calling_games(&self) -> bool {
        true
    }

    fn press(&mut self, key: Key, options: &Options) -> Step {
        let (games, at) = (self.games(), self.place());
        self.refusal = None;
        match (key, self.dismissing.take(), games.get(at).map(|game| game.room)) {
            (Key::Char('Y'), Some(room), _) => self.list.dismiss(room, options),
            (Key::Char('X'), None, room) => self.dismissing = room,
            (Key::Enter, None, Some(room)) => {
                // A past round is opened for its own result, and not as a way to the latest.
                let is_past = |it: &RaceSummary| it.room == room && it.phase == RacePhase::Finished;
                let target =
                    Target { review: self.list.pages.races.iter().any(is_past), ..room.into() };
                return Step::OpenAs(self.list.client.player.clone(), Mode::Room(target));
            }
            (Key::Vertical(by), None, _) => {
                let last = games.len().saturating_sub(1);
                let at = at.saturating_add_signed(by).min(last);
                self.chosen = (at, games.get(at).map(|game| game.room));
                if at == last {
                    self.list.ask_for_older_games();
                }
            }
            _ => {}
        }
        Step::Stay
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let words = self.words;
        if self.games().is_empty() {
            return canvas
                .remark(&words.say(self.list.status().unwrap_or("games.none")), inset(area));
        }
        let notice = match self.dismissing {
            Some(room) => {
                let is_over = self.games().iter().any(|it| it.room == room && it.is_over);
                let key = if is_over { "games.dismiss.past" } else { "games.dismiss.open" };
                Some(words.fill(key, &[("room", &room)]))
            }
            None if self.list.client.is_lost => Some(words.say("link.reconnecting")),
            None => self.refusal.clone(),
        };
        let (area, under) = split_off(area, if notice.is_some() { 2 } else { 0 });
        canvas.notice(&notice.unwrap_or_default(), BAD.bold(), under);
        self.draw_rows(canvas, inset(area));
    }
}

impl Games {
    fn games(&self) -> Vec<Row> {
        self.list.pages.rows(self.words)
    }

    fn place(&self) -> usize {
        let (at, room) = self.chosen;
        let found =
            self.games().iter().position(|game| Some(game.room) == self.dismissing.or(room));
        found.unwrap_or(at.min(self.games().len().saturating_sub(1)))
    }

    fn draw_rows(&self, canvas: &mut Canvas, area: Rect) {
        let (words, games, place) = (canvas.words, self.games(), self.place());
        // In a narrow window the rules give way to the opponent and the standing.
        let rules_width = if area.width < 70 { 0 } else { 17 };
        let column = (usize::from(area.width - 12) - rules_width) / 2;
        let (mut lines, mut heading, mut chosen) = (Vec::new(), String::new(), 0);
        for (at, game) in games.iter().enumerate() {
            if heading != game.heading(words) {
                heading = game.heading(words);
                lines.extend([Line::default(), heading.clone().bold().into()]);
            }
            if at == place {
                chosen = lines.len();
            }
            let [opponent, rules, standing] = game.cells.clone();
            let rules = if rules_width > 0 { pad(&rules, rules_width) } else { String::new() };
            let mark = if game.stands_out { "● " } else { "" };
            let row = format!("{}  {} {rules}{mark}{standing}", game.room, pad(&opponent, column));
            let row = choice(&row, at == place, area.width);
            lines.push(if game.stands_out && at != place { row.style(WARM.bold()) } else { row });
        }
        let older = format!("  ↓ {}", words.say("home.older"));
        lines.extend(self.list.pages.has_older().then(|| older.dim().into()));
        canvas.lines(window(lines, chosen + 1, area), area);
    }
}
