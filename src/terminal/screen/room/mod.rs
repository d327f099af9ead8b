//! The page of a room of either kind, from the preview or the queue to the review.

mod duel;
mod lanes;
mod race;
mod state;

use std::collections::HashSet;
use std::time::{Duration, Instant};

use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use self::duel::DuelScreen;
use self::race::RaceScreen;
use self::state::{Action, Binding, Focus, State, back};
use super::step::{Step, Topic};
use crate::protocol::{AddBot, ErrorCode, RacePhase, Rename, Request, RoomId, View};
use crate::rules::typing::{fold, is_filler};
use crate::terminal::net::{Fetch, if_any};
use crate::terminal::room::{
    Absence, AnyRoom, Chance, CloserLook, Connection, Duel, Notice, Preview, Race, Room, Session,
};
use crate::terminal::saved::Profile;
use crate::terminal::ui::Key::{Char, Enter, Esc};
use crate::terminal::ui::{
    BAD, Canvas, FAINT, FAR, Key, NEAR, PLAIN, Stepper, WARM, big, card, inset, offered, report,
    split_off, wrap,
};
use crate::terminal::{Mode, Options, Start, Trouble, Words};

/// A bot answers at once, which is too soon to read one's own feedback first.
const BEAT: Duration = Duration::from_millis(700);
/// How long news outlasts the keys of a player who is busy with the board.
const READING_TIME: Duration = Duration::from_secs(5);
/// Of a preview's list of names.
const MOST_LINES: usize = 3;

pub struct RoomPage {
    pub session: Session,
    state: State,
    /// Until there is a room.
    title: &'static str,
    /// Why the last key led nowhere.
    refusal: Option<String>,
    /// What became of earlier moves, and since when it is shown.
    news: Option<(String, Instant)>,
    /// A duel's view as it is shown, which for a [`BEAT`] may not be the latest, and when its turn began.
    shown: Option<(View, Instant)>,
    /// The draft is an earlier guess, and the player has been told.
    is_repeating: bool,
}

impl RoomPage {
    pub fn open(options: &Options, player: Profile, mode: &Mode) -> Self {
        Self {
            session: Session::open(options, player, mode),
            state: State { hides_secret: options.hide_secret, ..State::default() },
            title: match mode {
                Mode::Race(_) => "race.title",
                Mode::Room(_) | Mode::Resume => "",
                _ => "app.game",
            },
            refusal: None,
            news: None,
            shown: None,
            is_repeating: false,
        }
    }

    pub fn tell(&mut self, news: String) {
        self.news = Some((news, Instant::now()));
    }

    pub async fn advance(&mut self, words: Words) -> Result<Step, Trouble> {
        let stage = self.race_stage();
        tokio::select! {
            advanced = self.session.advance() => advanced?,
            () = if_any(self.state.stepper.as_mut().map(Stepper::advance)) => {}
        }
        // Nobody is to miss a race's start or end behind another page.
        let has_moved_on = self.race_stage() != stage;
        if has_moved_on {
            self.refusal = None;
            self.turn_to(Focus::Game, words);
        }
        for notice in std::mem::take(&mut self.session.notices) {
            let text = self.session.tell(&notice, words);
            match notice {
                Notice::Refused(_) => self.refusal = Some(text),
                Notice::Unplayed(code) if self.state.draft.is_empty() => {
                    self.state.draft = code;
                    self.tell(text);
                }
                _ => self.tell(text),
            }
        }
        Ok(if has_moved_on { Step::Back } else { Step::Stay })
    }

    pub fn press(&mut self, key: &Key, options: &Options, elsewhere: usize) -> Step {
        let (words, now) = (options.words, Instant::now());
        self.refusal = None;
        self.news.take_if(|(_, since)| now > *since + READING_TIME);
        self.is_repeating &= *key == Enter;
        self.session.catch_up(now);
        let is_text = self.session.race().is_some_and(|race| {
            self.state.focus == Focus::Game
                && race.is_live()
                && race.puzzle.is_text(key, &race.notes)
        });
        let mut bindings = self.bindings(words, now, elsewhere).into_iter();
        let bound = bindings.find(|it| it.0 == key.folded() && !is_text);
        let step = self.act(bound.map_or(Action::Pass, |it| it.2), key, options);
        // A secret is never written to disk.
        if let Some(Room::Duel(duel)) = &mut self.session.room
            && self.shown.as_ref().is_some_and(|(view, _)| view.room == duel.room)
            && !duel.needs_my_secret()
        {
            duel.notes.draft.clone_from(&self.state.draft);
        }
        self.session.flush();
        step
    }

    /// Whether the screen changes with time alone.
    pub fn is_ticking(&self, now: Instant) -> bool {
        match &self.session.room {
            None => self.session.queue.is_some(),
            Some(Room::Race(race)) => race.clock(now).is_some() || race.daily.is_some(),
            Some(Room::Duel(duel)) => {
                self.shown.as_ref().is_none_or(|(view, _)| *view != duel.view)
                    || duel.clock(now).is_some()
                    || matches!(duel.absence(now), Some(Absence::Excused(_)))
            }
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, now: Instant) {
        let words = canvas.words;
        self.show_latest_turn(words, now);
        let bindings = self.bindings(words, now, canvas.elsewhere).into_iter();
        let keys: Vec<_> = bindings.map(|(key, label, _)| (key, label)).collect();
        let room = match (&self.session.room, &self.session.preview) {
            (Some(room), _) => room,
            (None, Some(preview)) => return self.draw_preview(canvas, preview, &keys),
            (None, None) => return self.draw_wait(canvas, &keys, now),
        };
        let role = match room {
            Room::Race(race) if race.host && race.you.is_none() => Some("race.hosting"),
            _ => (!room.is_own()).then_some("turn.watching"),
        };
        let role = role.map(|key| words.say(key) + " · ").unwrap_or_default();
        let area = canvas.page(&room.terms(words), &format!("{role}{}", room.code()), &keys);
        if let Some(look) = self.closer_look() {
            let (area, entry) = split_off(area, if look.takes_codes() { 4 } else { 0 });
            let paragraph = |it: &Vec<String>| {
                Vec::from_iter(it.iter().flat_map(|line| wrap(line, PLAIN, inset(area).width)))
            };
            let text = Vec::from_iter(look.text.iter().map(paragraph)).join(&Line::default());
            canvas.reading(text, &self.state.scroll, area);
            if look.takes_codes() {
                let (entry, under) = split_off(entry, 1);
                let block = card(&words.say("coach.again"), NEAR, true, entry.width);
                let entry = canvas.within(block, entry);
                canvas.code_field(&self.state.draft, look.rules, entry);
                canvas.notice(self.refusal.as_deref().unwrap_or_default(), BAD.bold(), under);
            }
            return;
        }
        if let Some(lines) = self.reading(room, words, inset(area).width) {
            return canvas.reading(lines, &self.state.scroll, area);
        }
        match room {
            Room::Duel(duel) => self.duel_screen(duel, words, now).draw(canvas, area),
            Room::Race(race) => self.race_screen(race, words, now).draw(canvas, area),
        }
    }

    fn closer_look(&self) -> Option<&CloserLook> {
        self.session.closer_look.as_ref().filter(|_| self.state.focus == Focus::CloserLook)
    }

    fn race_stage(&self) -> Option<(RoomId, RacePhase)> {
        self.session.race().map(|race| (race.room, race.phase))
    }

    fn duel_screen(&self, duel: &Duel, words: Words, now: Instant) -> DuelScreen<'_> {
        let mut duel = duel.clone();
        if let Some((view, _)) = self.shown.as_ref().filter(|(view, _)| view.room == duel.room) {
            duel.view = view.clone();
        }
        let (session, state, alert) = (&self.session, &self.state, self.alert(words));
        DuelScreen { duel, session, state, alert, words, now }
    }

    fn race_screen<'a>(&'a self, race: &'a Race, words: Words, now: Instant) -> RaceScreen<'a> {
        let (session, state, alert) = (&self.session, &self.state, self.alert(words));
        RaceScreen { race, session, state, alert, words, now }
    }

    /// What comes before anything that the room has to say.
    fn alert(&self, words: Words) -> Option<(String, Style)> {
        match self.refusal.as_ref().or(self.news.as_ref().map(|(news, _)| news)) {
            Some(text) => Some((text.clone(), BAD.bold())),
            None if self.session.connection == Connection::Lost => {
                Some((words.say("link.reconnecting"), WARM.bold()))
            }
            None => None,
        }
    }

    fn bindings(&self, words: Words, now: Instant, elsewhere: usize) -> Vec<Binding> {
        let quit = (Char('Q'), "action.quit", Action::Quit);
        let Some(room) = &self.session.room else {
            let is_open = self.session.connection == Connection::Up;
            let watch = |label| (Char('W'), label, Action::Watch);
            let accept = |label| (Enter, label, Action::Accept);
            let mut keys = match self.session.preview.as_ref().map(Preview::chance) {
                Some(Chance::Seat) if is_open => vec![accept("action.join"), watch("action.watch")],
                Some(Chance::Try(_)) if is_open => vec![accept("dare.title"), watch("dare.answer")],
                Some(Chance::Expired(_)) if is_open => vec![accept("invite.title")],
                Some(Chance::Barred(_)) if is_open => vec![accept("action.watch")],
                _ => Vec::new(),
            };
            let previewed = self.session.preview.as_deref().filter(|_| is_open);
            if matches!(previewed, Some(Room::Race(race)) if race.admits_later()) {
                keys.insert(0, (Char('J'), "race.join_next", Action::AwaitNextRound));
            }
            keys.extend([(Esc, "action.cancel", Action::Menu), quit]);
            return keys;
        };
        let mut keys = match (self.state.focus, room) {
            (Focus::Name, _) => vec![(Enter, "action.done", Action::Rename), back("action.cancel")],
            (Focus::Reminder | Focus::Invitation, _) => return vec![back("action.back"), quit],
            (focus @ (Focus::Review | Focus::CloserLook | Focus::Share), _) => {
                let (is_close, is_ready) =
                    (focus == Focus::CloserLook, matches!(self.session.review, Fetch::Ready(_)));
                let open = (Enter, "review.open", Action::Focus(Focus::CloserLook));
                return offered([
                    (true, (Key::UP_DOWN, "action.scroll", Action::Pass)),
                    (focus == Focus::Review && is_ready, open),
                    (is_close, (Key::LEFT_RIGHT, "action.select", Action::Pass)),
                    (is_close, (Esc, "action.review", Action::Focus(Focus::Review))),
                    (!is_close, back("review.back")),
                    (true, quit),
                ]);
            }
            (_, Room::Duel(duel)) => self.duel_screen(duel, words, now).bindings(),
            (_, Room::Race(race)) => self.race_screen(race, words, now).bindings(),
        };
        let pauses = self.session.race().is_some_and(|race| race.pauses && race.can_move());
        let usual = offered([
            (elsewhere > 0, (Char('G'), "games.title", Action::Games)),
            (true, (Char('?'), "action.help", Action::Help)),
            (true, (Esc, if pauses { "walk.pause" } else { "action.menu" }, Action::Menu)),
            (room.is_over() || !room.is_own(), quit),
        ]);
        keys.extend(usual.into_iter().filter(|_| self.state.focus == Focus::Game));
        // A puzzle's own key hides any later one of that letter.
        let mut taken = HashSet::new();
        keys.retain(|(key, ..)| taken.insert(key.clone()));
        keys
    }

    fn act(&mut self, action: Action, key: &Key, options: &Options) -> Step {
        let (words, level, session) = (options.words, options.next_game.level, &mut self.session);
        match (action, &mut session.room) {
            (Action::Menu, _) => return Step::Menu,
            (Action::Quit, _) => return Step::Quit,
            (Action::Games, _) => return Step::Start(Start::Games),
            (Action::Help, Some(Room::Duel(duel))) => {
                return Step::Help(Topic::Codes(duel.lesson()));
            }
            (Action::Help, Some(Room::Race(race))) => {
                let copy = Race::new(race.view.clone(), Instant::now());
                return copy.map_or(Step::Stay, |race| Step::Help(Topic::Race(race.into())));
            }
            (Action::Accept, _) => session.accept(),
            (Action::Watch, _) => session.watch(),
            (Action::AwaitNextRound, _) => session.await_next_round(),
            (Action::Ask(request), _) => {
                session.ask(request);
                self.state.focus = Focus::Game;
            }
            (Action::AddBot, _) => session.ask(Request::AddBot(AddBot { level: Some(level) })),
            (Action::Requeue, _) => _ = session.requeue(level),
            (Action::Rename, _) => {
                let name = std::mem::take(&mut self.state.name).trim().to_owned();
                if !name.is_empty() {
                    session.ask(Request::Rename(Rename { name }));
                }
                self.state.focus = Focus::Game;
            }
            (Action::Focus(focus), _) => self.turn_to(focus, words),
            (Action::Submit, _) => self.refusal = self.submit(words).err(),
            (Action::Roll, Some(Room::Duel(duel))) => {
                self.state.draft = duel.rules.random_code(&mut rand::rng()).to_string();
            }
            (Action::HideSecret, _) => self.state.hides_secret ^= true,
            (Action::Mute, _) => {
                session.toggle_mute();
                self.state.focus = Focus::Game;
            }
            (Action::Autoplay, Some(Room::Race(race))) => race.toggle_autoplay(Instant::now()),
            _ => self.pass(key, words),
        }
        Step::Stay
    }

    /// Gives a key to whatever has the focus.
    fn pass(&mut self, key: &Key, words: Words) {
        let (state, Some(room)) = (&mut self.state, &mut self.session.room) else { return };
        match (state.focus, key, room) {
            (Focus::Name, ..) => key.edit(&mut state.name),
            (
                Focus::Review | Focus::CloserLook | Focus::Share | Focus::Reminder,
                Key::Vertical(by),
                _,
            ) => {
                state.scroll.by(*by);
            }
            (Focus::CloserLook, ..) => {
                let Some(look) = &mut self.session.closer_look else { return };
                match key {
                    Key::Horizontal(by) => {
                        let index = look.index.saturating_add_signed(*by);
                        self.session.look_closer(index, words);
                    }
                    Enter => self.refusal = look.play(&state.draft, words).err(),
                    _ => return key.edit(&mut state.draft),
                }
                if self.refusal.is_none() {
                    (state.draft, state.scroll) = Default::default();
                }
            }
            (_, Key::Vertical(by), Room::Duel(_)) => state.scroll.by(-by),
            (Focus::Notes, Char(symbol), Room::Duel(duel)) => {
                duel.notes.note(*symbol, duel.view.rules)
            }
            (Focus::Game, _, Room::Duel(duel)) if duel.takes_codes() => {
                key.edit(&mut state.draft);
                state.draft.retain(|typed| !is_filler(fold(typed)));
            }
            (Focus::Game, _, Room::Race(race)) => self.refusal = race.press(key, words).err(),
            (Focus::Solution, ..) => {
                state.stepper.iter_mut().for_each(|stepper| stepper.press(key))
            }
            (Focus::Lanes(lane), Key::Vertical(by) | Key::Horizontal(by), Room::Race(race)) => {
                let stride = if *key == Key::Vertical(*by) { 1 } else { state.column.get() };
                let standings = race.standings(words);
                let at = standings.iter().position(|it| it.number == lane).unwrap_or(0);
                let next = standings.get(at.saturating_add_signed(by * stride as isize));
                state.focus = Focus::Lanes(next.or(standings.last()).map_or(lane, |it| it.number));
            }
            _ => {}
        }
    }

    fn turn_to(&mut self, focus: Focus, words: Words) {
        let race = self.session.race().filter(|_| focus == Focus::Solution);
        let search = race.and_then(|race| race.puzzle.replay(race));
        self.state.stepper = search.map(|search| Stepper::start(search, words));
        (self.state.focus, self.state.scroll) = (focus, Default::default());
        if focus == Focus::Review {
            self.session.ask_for_review();
        } else if focus == Focus::CloserLook {
            self.state.draft.clear();
            if self.session.look_closer(0, words).is_none() {
                self.state.focus = Focus::Review;
            }
        }
    }

    /// Sends a duel's draft. An earlier guess can tell nothing new, so it takes a second Enter.
    fn submit(&mut self, words: Words) -> Result<(), String> {
        let (draft, Some(Room::Duel(duel))) = (&mut self.state.draft, &mut self.session.room)
        else {
            return Ok(());
        };
        let code = duel.rules.parse(draft).ok().filter(|_| duel.is_my_turn());
        let earlier =
            duel.guesses.iter().find(|it| (Some(it.seat), Some(it.code)) == (duel.you, code));
        match earlier {
            _ if draft.is_empty() => return Ok(()),
            _ if duel.outbox.holds_a_code() => return Err(words.say("entry.busy")),
            Some(earlier) if !std::mem::replace(&mut self.is_repeating, true) => {
                return Err(words.fill("entry.repeat", &[("turn", &earlier.turn)]));
            }
            _ => duel.play(draft).map_err(|refusal| words.refusal(&refusal, Some(duel.rules)))?,
        }
        (self.state.draft, self.state.scroll) = Default::default();
        Ok(())
    }

    /// Shows a duel's latest view, unless a bot is still to be seen thinking.
    fn show_latest_turn(&mut self, words: Words, now: Instant) {
        let Some(duel) = self.session.duel() else { return self.shown = None };
        let (view, mut turn_began) = (duel.view.clone(), now);
        match self.shown.as_ref().filter(|(shown, _)| shown.room == view.room) {
            None => {
                self.state.draft.clone_from(&duel.notes.draft);
                let reviews = self.session.seeks_review() && duel.is_over();
                self.turn_to(if reviews { Focus::Review } else { Focus::Game }, words);
            }
            Some((shown, since)) if (shown.next, shown.phase) == (view.next, view.phase) => {
                turn_began = *since;
            }
            Some((shown, since)) if is_bots_turn(shown) && now < *since + BEAT => return,
            Some(_) => {
                let is_moot = match self.state.focus {
                    Focus::Notes | Focus::Resign => duel.is_over(),
                    Focus::Name => duel.has_begun(),
                    focus => focus == Focus::Reminder,
                };
                self.state.focus = if is_moot { Focus::Game } else { self.state.focus };
                self.refusal = None;
            }
        }
        self.shown = Some((view, turn_began));
    }

    /// Before there is a room.
    fn draw_wait(&self, canvas: &mut Canvas, keys: &[(Key, &str)], now: Instant) {
        let words = canvas.words;
        let area = canvas.page(&words.say(self.title), "", keys);
        let lines = match (self.alert(words), &self.session.queue) {
            (Some((text, style)), _) => wrap(&text, style, area.width),
            (None, None) => wrap(&words.say("link.connecting"), FAINT, area.width),
            (None, Some(queue)) => {
                let (searching, bots) = queue.in_words(words, now);
                let mut lines = vec![searching.bold().into()];
                if let Some(rules) = queue.rules {
                    lines.splice(..0, [Line::default()]);
                    lines.splice(..0, big(&"?".repeat(rules.length().into()), NEAR, area.width));
                    lines.extend(wrap(&words.rules(rules), FAINT, area.width));
                }
                lines.extend([Line::default(), bots.unwrap_or_default().into()]);
                lines
            }
        };
        canvas.middle(lines, area);
    }

    fn draw_preview(&self, canvas: &mut Canvas, preview: &Preview, keys: &[(Key, &str)]) {
        let (words, texts) = (canvas.words, preview.describe(canvas.words));
        let place = self.session.client.player.place(words);
        let area = inset(canvas.page(&place, preview.id().as_str(), keys));
        let facts = texts[1..].iter().map(|fact| wrap(fact, PLAIN, area.width));
        let facts = facts.flat_map(|lines| lines.into_iter().take(MOST_LINES)).collect();
        let mut paragraphs = vec![wrap(&texts[0], NEAR.bold(), area.width), facts];
        if let Chance::Barred(refusal) = preview.chance() {
            let mut lines = wrap(&words.refusal(&refusal, None), WARM, area.width);
            if refusal.code == ErrorCode::RoomFull {
                lines.extend(wrap(&words.say("device.own_seat"), PLAIN, area.width));
            }
            paragraphs.push(lines);
        }
        paragraphs.extend(self.alert(words).map(|(text, style)| wrap(&text, style, area.width)));
        canvas.middle(paragraphs.join(&Line::default()), area);
    }

    /// The text that is on show in place of the game, if one is.
    fn reading(&self, room: &Room, words: Words, width: u16) -> Option<Vec<Line<'static>>> {
        let (session, faint) = (&self.session, |key| wrap(&words.say(key), FAINT, width));
        let to_copy = |texts: Vec<String>| {
            vec![faint("share.tip"), texts.iter().flat_map(|it| wrap(it, PLAIN, width)).collect()]
        };
        let paragraphs = match (self.state.focus, &session.review) {
            (Focus::Share, _) => to_copy(room.share(words, session.invite_base.as_ref())),
            (Focus::Reminder, _) => {
                let message =
                    words.fill("away.message", &[("name", &session.duel()?.rival()?.name)]);
                to_copy([message].into_iter().chain(session.invite_link()).collect())
            }
            (Focus::Review, Fetch::Ready(review)) => {
                let chart = session.duel().map(|it| duel::chart(it, review, words, width));
                let reports = room.reports(words, review).into_iter().zip([NEAR, FAR]);
                let reports = reports.map(|(it, style)| report(it, style, width));
                let link = session.review_link().map(|link| wrap(&link, NEAR, width));
                chart
                    .into_iter()
                    .chain(reports)
                    .chain([faint("review.explain")])
                    .chain(link)
                    .collect()
            }
            (Focus::Review, Fetch::Failed(cause)) => {
                vec![wrap(&words.fill("review.failed", &[("cause", cause)]), BAD, width)]
            }
            (Focus::Review, _) => vec![faint("review.loading")],
            _ => return None,
        };
        Some(paragraphs.join(&Line::default()))
    }
}

fn is_bots_turn(view: &View) -> bool {
    view.next.and_then(|seat| view.seats[seat].as_ref()?.bot).is_some()
}
