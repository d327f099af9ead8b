//! The first page: ways to play on the left, the chosen one's settings on the right.

mod item;
mod setting;

use std::collections::HashMap;

use ratatui::layout::Constraint::{Fill, Length, Max, Percentage};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use self::item::Item;
use self::setting::{Company, Setting, date};
use crate::terminal::screen::step::{Step, Topic};
use crate::terminal::ui::{
    BAD, Canvas, FAINT, GOOD, Key, NEAR, WARM, big, card, choice, clip, cycle, inset, pad,
    split_off, window, wrap,
};
use crate::terminal::{Game, Mode, NextGame, Options, RaceMode, Start, Trouble};

pub struct Menu {
    /// Why the last choice led nowhere.
    pub notice: Option<String>,
    items: Vec<Item>,
    item: Item,
    /// As the command line gave them, but for the game, which is the one on show.
    flags: NextGame,
    /// Each item has settings of its own, so that none acts where it was not seen.
    changed: HashMap<(&'static str, Item), NextGame>,
    /// While the keys go to the settings.
    setting: Option<Setting>,
    /// While a room, a name or a server is being typed.
    typed: Option<String>,
}

impl Menu {
    pub fn new(options: &Options) -> Self {
        let game = options.next_game.race.game;
        let (items, item) = (items(options, game, Company::Friends), usual(options, game));
        let (flags, changed) = (options.next_game, HashMap::new());
        Self { notice: None, items, item, flags, changed, setting: None, typed: None }
    }

    /// With the same item chosen, if it is still there.
    pub fn reopen(&mut self, options: &Options) {
        (self.notice, self.items) = (None, items(options, self.game(), self.company()));
        if !self.items.contains(&self.item) {
            self.item = usual(options, self.game());
        }
    }

    fn game(&self) -> Game {
        self.flags.race.game
    }

    fn settings(&self) -> Vec<Setting> {
        self.item.settings(self.game())
    }

    fn turn_to(&mut self, game: Game, options: &Options) {
        (self.flags.race.game, self.setting) = (game, None);
        self.reopen(options);
    }

    /// What the chosen item will start.
    fn next_game(&self) -> NextGame {
        self.changed.get(&(self.game().name, self.item)).copied().unwrap_or(self.flags)
    }

    fn change(&mut self, setting: Setting, by: isize, options: &mut Options) {
        if let Setting::With(company) = setting {
            let company = cycle(&Company::ALL, company, by);
            (self.item, self.setting) = (Item::Race(company), Some(Setting::With(company)));
            self.items = items(options, self.game(), company);
        } else {
            let changed = self.changed.entry((self.game().name, self.item)).or_insert(self.flags);
            setting.step(by, changed, options);
        }
    }

    fn company(&self) -> Company {
        let is_listed = |company: &Company| self.items.contains(&Item::Race(*company));
        Company::ALL.into_iter().find(is_listed).unwrap_or(Company::Friends)
    }

    pub fn press(&mut self, key: &Key, options: &mut Options) -> Step {
        self.notice = None;
        if self.typed.is_some() {
            return self.fill_in(key, options);
        }
        match (key.folded(), self.setting) {
            (Key::Char('Q'), _) => return Step::Quit,
            (Key::Char('G'), _) => self.turn_to(cycle(Game::ALL, self.game(), 1), options),
            (Key::Char('?'), _) => return self.help().map_or(Step::Stay, Step::Help),
            (Key::Enter, None) => return self.choose(options),
            (Key::Vertical(by), None) => self.item = cycle(&self.items, self.item, by.signum()),
            (Key::Tab | Key::Horizontal(1), None) => self.setting = Some(self.settings()[0]),
            (Key::Tab | Key::Esc, Some(_)) => self.setting = None,
            (Key::Vertical(by), Some(setting)) => {
                self.setting = Some(cycle(&self.settings(), setting, by.signum()));
            }
            (Key::Horizontal(by), Some(setting)) => self.change(setting, by, options),
            (Key::Enter | Key::Char(' '), Some(setting)) => {
                self.typed = setting.text(options);
                self.change(setting, 1, options);
            }
            (Key::Paste(_), _) => {
                (self.item, self.setting, self.typed) = (Item::Join, None, Some(String::new()));
                return self.fill_in(key, options);
            }
            _ => {}
        }
        Step::Stay
    }

    fn help(&self) -> Option<Topic> {
        let (game, next_game) = (self.game(), self.next_game());
        match game == Game::CODES {
            true => Some(Topic::Codes(self.item.lesson(next_game))),
            false => (game.open)(&next_game.race.chosen.all_options(game)).map(Topic::Puzzle),
        }
    }

    fn choose(&mut self, options: &mut Options) -> Step {
        // The game is the one on show, whatever a server's own defaults are.
        options.next_game =
            NextGame { rules: self.next_game().shown_rules().into(), ..self.next_game() };
        Step::Start(match self.item {
            Item::Resume => Start::Play(Mode::Resume),
            Item::Bot => Start::Play(Mode::Bot),
            Item::Solo => Start::Play(Mode::Solo),
            Item::Friend => Start::Play(Mode::Friend),
            Item::Stranger => Start::Play(Mode::Stranger),
            Item::Race(company) | Item::Puzzle(company) => Start::Play(Mode::Race(company.mode())),
            Item::Daily => {
                let date = date(options.next_game).to_string().parse().ok();
                Start::Play(Mode::Race(RaceMode::daily(self.game(), date)))
            }
            Item::Device => Start::Device,
            Item::Games => Start::Games,
            Item::Record => Start::Record,
            Item::Forget => Start::Forget,
            Item::Solver | Item::PuzzleSolver => return Step::Solver,
            Item::Join | Item::Watch => {
                self.typed = Some(String::new());
                return Step::Stay;
            }
        })
    }

    fn fill_in(&mut self, key: &Key, options: &mut Options) -> Step {
        let typed = self.typed.get_or_insert_default();
        let entered = match (key, self.setting) {
            (Key::Esc, _) => Ok(Step::Stay),
            (Key::Enter, Some(setting)) => setting.set(typed, options).map(|()| Step::Stay),
            (Key::Enter, None) => Start::of_link(typed, self.item == Item::Watch)
                .map(Step::Start)
                .map_err(Trouble::from),
            _ => {
                key.edit(typed);
                return Step::Stay;
            }
        };
        entered.inspect(|_| self.typed = None).unwrap_or_else(|trouble| {
            self.notice = Some(trouble.sentence(options.words));
            Step::Stay
        })
    }

    pub fn draw(&self, canvas: &mut Canvas, options: &Options) {
        let area = canvas.keys(&self.keys(options));
        let logo = if area.height >= 22 { 3 } else { 0 };
        let heights = [Length(logo), Length(1), Max(18), Length(3)];
        let [top, games, body, foot] = area.layout(&Layout::vertical(heights));
        self.draw_games(canvas, games);
        let [left, right] = body.layout(&Layout::horizontal([Percentage(45), Fill(1)]));
        draw_logo(canvas, self.game(), top);
        self.draw_items(canvas, left);
        self.draw_settings(canvas, options, right);
        if let Some(badge) = canvas.badge() {
            canvas.put(
                Line::from(badge).right_aligned(),
                Rect { y: body.bottom() - 1, height: 1, ..inset(body) },
            );
        }

        let mut foot = foot;
        if let Some(typed) = &self.typed {
            let (field, rest) = split_off(foot, 2);
            canvas.field(typed, "", inset(field));
            foot = rest;
        }
        match (&self.notice, self.setting) {
            (Some(notice), _) => canvas.notice(notice, BAD.bold(), foot),
            (None, Some(setting)) => {
                canvas.notice(&setting.about(self.next_game(), options), FAINT, foot)
            }
            (None, None) => {
                let (next_game, foot) = (self.next_game(), inset(foot));
                let terms = self.item.terms(next_game, canvas.words);
                let mut lines = terms.map_or(Vec::new(), |it| wrap(&it, NEAR, foot.width));
                lines.extend(wrap(&self.item.about(next_game, options), FAINT, foot.width));
                canvas.lines(lines, foot);
            }
        }
    }

    fn keys(&self, options: &Options) -> Vec<(Key, &'static str)> {
        let (choose, other) = match self.setting.map(|setting| setting.text(options)) {
            _ if self.typed.is_some() => {
                return vec![(Key::Enter, "action.done"), (Key::Esc, "action.cancel")];
            }
            None => ((Key::Enter, "action.open"), "menu.settings"),
            Some(None) => ((Key::LEFT_RIGHT, "action.change"), "menu.play"),
            Some(Some(_)) => ((Key::Enter, "action.change"), "menu.play"),
        };
        vec![
            (Key::UP_DOWN, "action.select"),
            choose,
            (Key::Tab, other),
            (Key::Char('G'), "menu.game"),
            (Key::Char('?'), "action.help"),
            (Key::Char('Q'), "action.quit"),
        ]
    }

    /// All of them side by side, or in a narrow window the chosen one.
    fn draw_games(&self, canvas: &mut Canvas, area: Rect) {
        let tab = |game: &Game| {
            let name = canvas.words.game(game.name);
            match *game == self.game() {
                true => Span::styled(format!("[{name}]"), NEAR.reversed().bold()),
                false => Span::styled(format!(" {name} "), FAINT),
            }
        };
        let all = Line::from_iter(Game::ALL.iter().flat_map(|game| [" ".into(), tab(game)]));
        let line = if all.width() > area.width.into() { tab(&self.game()).into() } else { all };
        canvas.put(line, area);
    }

    fn draw_items(&self, canvas: &mut Canvas, area: Rect) {
        let (words, is_active) = (canvas.words, self.setting.is_none());
        let area = canvas.within(card(&words.say("menu.play"), NEAR, is_active, area.width), area);
        let (mut lines, mut chosen) = (Vec::new(), 0);
        let has_gaps = self.items.len() + 2 <= area.height.into();
        for &item in &self.items {
            if has_gaps
                && matches!(item, Item::Friend | Item::Puzzle(Company::Friends) | Item::Games)
            {
                lines.push(Line::default());
            }
            if item == self.item {
                chosen = lines.len();
            }
            lines.push(choice(
                &words.say(item.label()),
                is_active && item == self.item,
                area.width,
            ));
        }
        canvas.lines(window(lines, chosen, area), area);
    }

    fn draw_settings(&self, canvas: &mut Canvas, options: &Options, area: Rect) {
        let title = canvas.words.say(if self.item.starts_a_game() || self.item == Item::Daily {
            self.item.label()
        } else {
            "menu.settings"
        });
        let area = canvas.within(card(&title, NEAR, self.setting.is_some(), area.width), area);
        let inside = usize::from(area.width) - 3;
        let row = |&setting: &Setting| {
            let (label, value) = setting.row(self.next_game(), options);
            let value = clip(&value, inside * 2 / 3);
            let label = pad(&options.words.say(label), inside - value.width() - 1);
            if self.setting == Some(setting) {
                choice(&format!("{label} {value}"), true, area.width)
            } else {
                Line::from(vec![format!("  {label} ").dim(), value.into()])
            }
        };
        let settings = self.settings();
        let chosen = settings.iter().position(|it| Some(*it) == self.setting).unwrap_or(0);
        canvas.lines(window(settings.iter().map(row).collect(), chosen, area), area);
    }
}

fn items(options: &Options, game: Game, company: Company) -> Vec<Item> {
    use Item::*;
    let mut items = Vec::from_iter(options.saved.last_to_play().map(|_| Resume));
    if game == Game::CODES {
        items.extend([Bot, Solo, Solver, Friend, Stranger, Race(company), Daily]);
    } else {
        items.extend([Puzzle(Company::Nobody), Puzzle(Company::Bots), Daily]);
        items.extend(game.solve.map(|_| PuzzleSolver));
        items.extend([Puzzle(Company::Friends), Puzzle(Company::Strangers)]);
    }
    items.extend([Join, Watch, Games, Record, Device, Forget]);
    items
}

fn usual(options: &Options, game: Game) -> Item {
    match options.server {
        _ if game != Game::CODES => Item::Puzzle(Company::Nobody),
        Some(_) => Item::Friend,
        None => Item::Bot,
    }
}

fn draw_logo(canvas: &mut Canvas, game: Game, area: Rect) {
    let words = canvas.words;
    let captions = [
        Span::styled("bullpen", NEAR.bold()),
        words.game(game.name).into(),
        if game == Game::CODES { words.say("app.tagline").dim() } else { Span::default() },
    ];
    // The same for every game, so that the logo stays where it is.
    let width = words.say("app.tagline").width().max(captions[1].width()) as u16;
    let area = area.centered(Length(18 + width), Length(3));
    let [bulls, cows, text] = area.layout(&Layout::horizontal([Length(8), Length(10), Fill(1)]));
    canvas.lines(big("1A", GOOD.bold(), 8), bulls);
    canvas.lines(big("2B", WARM.bold(), 8), Rect { width: 8, ..cows });
    canvas.lines(captions.map(Line::from).into(), text);
}
