//! The player's unfinished and past games.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::protocol::{RacePhase, RaceSummary, RoomId};
use crate::terminal::net::if_any;
use crate::terminal::player::{GameList, Row, Update};
use crate::terminal::saved::Profile;
use crate::terminal::screen::step::Step;
use crate::terminal::ui::{
    BAD, Canvas, FAINT, Key, WARM, choice, inset, pad, split_off, window, wrap,
};
use crate::terminal::{Mode, Options, Target, Trouble, Words};

pub struct Games {
    /// Whose games can be listed: a player on each server. The first is on show.
    players: Vec<Profile>,
    name: Option<String>,
    list: GameList,
    words: Words,
    /// Why that player's cannot, where it is no reason to give up on the others.
    trouble: Option<Trouble>,
    /// Once the player has moved, the mark stays with its game as the rows change around it.
    chosen: (usize, Option<RoomId>),
    /// An unfinished game whose dismissal awaits a yes.
    dismissing: Option<RoomId>,
    refusal: Option<String>,
}

impl Games {
    /// Opens on `first`, if there is one.
    pub fn new(options: &Options, first: Option<&Profile>) -> Self {
        let mut players = options.players();
        players.retain(|player| Some(player) != first);
        players.splice(..0, first.cloned());
        if players.is_empty() {
            players.push(options.lone_player());
        }
        Self::of(players, options)
    }

    fn of(players: Vec<Profile>, options: &Options) -> Self {
        let (name, list) =
            (options.saved.name(&players[0]), GameList::open(options, players[0].clone()));
        let (words, chosen) = (options.words, (0, None));
        Self { players, name, list, words, trouble: None, chosen, dismissing: None, refusal: None }
    }

    pub async fn advance(&mut self, options: &Options) -> Result<(), Trouble> {
        match if_any(self.trouble.is_none().then(|| self.list.advance())).await {
            Err(trouble) if self.players.len() > 1 => self.trouble = Some(trouble),
            Err(trouble) => return Err(trouble),
            Ok(Update::Refused(error)) => self.refusal = Some(options.words.undismissed(&error)),
            Ok(_) => {}
        }
        Ok(())
    }

    pub fn press(&mut self, key: &Key, options: &Options) -> Step {
        self.refusal = None;
        if let Some(room) = self.dismissing.take() {
            if key.folded() == Key::Char('Y') {
                self.list.dismiss(room);
            }
            return Step::Stay;
        }
        let game = self.games().get(self.place()).map(|game| game.room);
        match (key.folded(), game) {
            (Key::Esc, _) => return Step::Menu,
            (Key::Enter, Some(room)) => {
                // A past round is opened for its own result, and not as a way to the latest.
                let is_past = |it: &RaceSummary| it.room == room && it.phase == RacePhase::Finished;
                let review = self.list.pages.races.iter().any(is_past);
                let target = Target { review, ..room.into() };
                return Step::OpenAs(self.players[0].clone(), Mode::Room(target));
            }
            (Key::Char('X'), Some(room)) => self.dismissing = Some(room),
            (Key::Tab, _) => {
                self.players.rotate_left(1);
                *self = Self::of(self.players.clone(), options);
            }
            (Key::Vertical(by), _) => {
                let last = self.games().len().saturating_sub(1);
                let at = self.place().saturating_add_signed(by).min(last);
                self.chosen = (at, self.games().get(at).map(|game| game.room));
                if at == last {
                    self.list.ask_for_older_games();
                }
            }
            _ => {}
        }
        Step::Stay
    }

    fn games(&self) -> Vec<Row> {
        self.list.pages.rows(self.words)
    }

    fn place(&self) -> usize {
        let (at, room) = self.chosen;
        let found =
            self.games().iter().position(|game| Some(game.room) == self.dismissing.or(room));
        found.unwrap_or(at.min(self.games().len().saturating_sub(1)))
    }

    fn keys(&self) -> Vec<(Key, &'static str)> {
        if self.dismissing.is_some() {
            return vec![(Key::Char('Y'), "games.dismiss"), (Key::Esc, "action.cancel")];
        }
        let mut keys = vec![
            (Key::UP_DOWN, "action.select"),
            (Key::Enter, "action.open"),
            (Key::Char('X'), "games.dismiss"),
        ];
        keys.extend((self.players.len() > 1).then_some((Key::Tab, "games.next")));
        keys.push((Key::Esc, "action.menu"));
        keys
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let words = canvas.words;
        // The rows themselves say which games call.
        canvas.elsewhere = 0;
        let place = self.players[0].place(words);
        let title = words.say("games.title");
        let title = self.name.as_ref().map_or(title.clone(), |name| words.label(&title, name));
        let area = canvas.page(&title, &place, &self.keys());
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
        if self.games().is_empty() {
            let text = match &self.trouble {
                Some(trouble) => trouble.sentence(words),
                None if self.list.pages.is_listed => words.say("games.none"),
                None => words.say("link.connecting"),
            };
            return canvas.middle(wrap(&text, FAINT, inset(area).width), inset(area));
        }
        self.draw_rows(canvas, inset(area));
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
        lines.extend(
            self.list
                .pages
                .has_older()
                .then(|| format!("  ↓ {}", words.say("home.older")).dim().into()),
        );
        canvas.lines(window(lines, chosen + 1, area), area);
    }
}
