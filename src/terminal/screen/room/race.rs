//! A race's keys and picture, from the lobby to the results. It knows no puzzle.

use std::time::Instant;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::lanes::{Lanes, NARROWEST};
use super::state::{Action, Binding, Focus, State, ask, back, focus};
use crate::protocol::{Lock, RaceKind, RacePhase, Remove, Request};
use crate::terminal::Words;
use crate::terminal::room::{AnyRoom, DayReport, Race, Session, again, join};
use crate::terminal::ui::Key::{Char, Enter};
use crate::terminal::ui::{
    BAD, Canvas, FAINT, FAR, GOOD, Key, NEAR, PLAIN, Stepper, WARM, big, card, clock, commands,
    inset, offered, room_code, split_off, wrap,
};

/// What a card's frame and padding take of its width.
const FRAME: u16 = 4;

pub struct RaceScreen<'a> {
    pub race: &'a Race,
    pub session: &'a Session,
    pub state: &'a State,
    pub alert: Option<(String, Style)>,
    pub words: Words,
    pub now: Instant,
}

impl RaceScreen<'_> {
    pub fn bindings(&self) -> Vec<Binding> {
        let race = self.race;
        let confirm = |label, request| vec![ask('Y', label, request), back("action.cancel")];
        let passed = |(key, label)| (key, label, Action::Pass);
        match self.state.focus {
            Focus::Resign => confirm(self.resign_label(), Request::Resign),
            Focus::Finish => confirm("race.end", Request::Finish),
            Focus::Remove(lane) => {
                confirm("dismiss.yes", Request::Remove(Remove { lane: lane as u32 }))
            }
            Focus::Solution => {
                let keys = self.state.stepper.iter().flat_map(Stepper::keys);
                keys.map(passed).chain([back("action.back")]).collect()
            }
            Focus::Lanes(lane) => {
                let is_other = race.you != Some(lane as u32) && race.field().any(|it| it.0 == lane);
                offered([
                    (true, passed((Key::UP_DOWN, "action.select"))),
                    (race.host && is_other, focus('X', "dismiss.yes", Focus::Remove(lane))),
                    (true, back("action.back")),
                ])
            }
            _ if race.is_over() => self.keys_after_play(),
            _ => {
                let own = race.puzzle.keys().into_iter().filter(|_| race.is_live());
                own.map(passed).chain(self.keys_until_end()).collect()
            }
        }
    }

    fn keys_until_end(&self) -> Vec<Binding> {
        let race = self.race;
        let (is_lobby, leads) = (race.phase == RacePhase::Waiting, race.host && race.is_party());
        let may_invite = race.is_party() && self.session.invite_base.is_some() && !race.can_move();
        let may_resign = race.mine().is_some_and(|lane| !lane.done) || race.host && is_lobby;
        let lock = if race.locked { "race.unlock" } else { "race.lock" };
        let autoplay = if race.autoplay.is_some() { "walk.pause" } else { "race.autoplay" };
        offered([
            (race.host && is_lobby, (Enter, "action.start", Action::Ask(Request::Start))),
            (race.admits(), ask('J', "action.join", join(race.room))),
            (
                race.host && is_lobby && !race.is_full(),
                (Char('P'), "action.add_bot", Action::AddBot),
            ),
            (race.may_hint && race.can_move(), ask('H', "action.hint", Request::Hint)),
            (race.can_autoplay(), (Char('W'), autoplay, Action::Autoplay)),
            (!race.is_lone(), self.key_to_lanes()),
            (leads, ask('K', lock, Request::Lock(Lock { locked: Some(!race.locked) }))),
            (may_invite && !is_lobby, focus('I', "race.invite", Focus::Invitation)),
            (race.may_rename() && is_lobby, focus('N', "name.label", Focus::Name)),
            (leads && !is_lobby, focus('Z', "race.end", Focus::Finish)),
            (may_resign, focus('X', self.resign_label(), Focus::Resign)),
        ])
    }

    fn keys_after_play(&self) -> Vec<Binding> {
        let race = self.race;
        let next = if race.is_lone() { "rematch.puzzle" } else { "race.next" };
        let has_next = race.rematch_room.is_some() || race.host && race.daily.is_none();
        let may_requeue = race.kind == RaceKind::Stranger && race.you.is_some();
        offered([
            (has_next, ask('R', next, Request::Rematch(Default::default()))),
            (may_requeue, (Char('M'), "race.another", Action::Requeue)),
            (
                race.you.is_none() && race.solution.is_some(),
                ask('T', "dare.title", again(race.room)),
            ),
            (race.field().count() > 1, self.key_to_lanes()),
            (race.review_path().is_some(), focus('V', "action.review", Focus::Review)),
            (race.puzzle.replay(race).is_some(), focus('W', "race.replay", Focus::Solution)),
            (race.made() > 0, focus('S', "share.share", Focus::Share)),
        ])
    }

    fn key_to_lanes(&self) -> Binding {
        let first = self.race.standings(self.words).first().map_or(0, |it| it.number);
        focus('L', "race.standings", Focus::Lanes(first))
    }

    /// Each has a text of the same key with `.about`, for the question.
    fn resign_label(&self) -> &'static str {
        match self.race.phase {
            RacePhase::Waiting if self.race.host => "race.close",
            RacePhase::Waiting => "race.leave",
            _ => "race.give_up",
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let (race, state, area) = (self.race, self.state, self.draw_notice(canvas, area));
        match (state.focus, race.phase) {
            (Focus::Lanes(lane) | Focus::Remove(lane), _) => {
                state.column.set(Lanes::of(race, self.words, Some(lane)).draw(canvas, area));
            }
            (Focus::Solution, _) => state.stepper.iter().for_each(|it| it.draw(canvas, area)),
            (Focus::Invitation, _) | (_, RacePhase::Waiting) => self.draw_lobby(canvas, area),
            (_, RacePhase::Countdown) => {
                let seconds = race.clock(self.now).unwrap_or_default().as_millis().div_ceil(1000);
                let count = big(&seconds.max(1).to_string(), NEAR.bold(), area.width);
                let terms = wrap(&race.puzzle.terms(self.words), PLAIN, area.width);
                canvas.middle([count, terms].join(&Line::default()), area);
            }
            _ => {
                let area = if race.is_over() { self.draw_result(canvas, area) } else { area };
                self.draw_play(canvas, area);
            }
        }
    }

    /// The invitation, and who has come.
    fn draw_lobby(&self, canvas: &mut Canvas, area: Rect) {
        let (race, words, link) = (self.race, self.words, self.session.invite_link());
        let (area, has_qr) = link.map_or((area, true), |link| canvas.invitation(&link, area));
        let area = inset(area);
        let mut lines = vec![room_code(words, race.code()), race.headcount(words).bold().into()];
        let mut remarks = commands(self.session.reach_advice(words), area.width);
        if remarks.is_empty() && !has_qr {
            remarks = wrap(&words.say("invite.small"), FAINT, area.width);
        }
        // The names matter more, once they need the room.
        let lanes = Lanes::of(race, words, None);
        if race.host && lines.len() + remarks.len() + lanes.rows(area.width) <= area.height.into() {
            lines.extend(remarks);
        }
        let (top, names) = split_off(area, area.height.saturating_sub(lines.len() as u16));
        canvas.lines(lines, top);
        lanes.draw(canvas, names);
    }

    /// The reader's board, beside the standings or how the day went.
    fn draw_play(&self, canvas: &mut Canvas, area: Rect) {
        let (race, words, position) = (self.race, self.words, self.race.position());
        let day = DayReport::of(self.session, words);
        let has_side = day.is_some() || race.field().count() > 1 || position.is_none();
        let widest = area.width - if has_side { NARROWEST + 2 * FRAME } else { 0 };
        let width = position.map_or(0, |_| (race.puzzle.width() + FRAME).min(widest));
        let widths = [Length(width), if has_side { Fill(1) } else { Length(0) }];
        let [own, side] = area.layout(&Layout::horizontal(widths).flex(Flex::Center));

        let mut clock = clock(race.clock(self.now), race.remaining_ms.is_some());
        if let Some(position) = position {
            let block = card(&words.say("player.you"), NEAR, position.is_live, own.width);
            let inside = canvas.within(block.title(std::mem::take(&mut clock)), own);
            race.puzzle.draw(canvas, position, &race.notes, inside);
        }
        if let Some(day) = day {
            draw_day(canvas, &day, side);
        } else if has_side {
            let mut title = words.say(&format!("game.{}.score", race.game));
            if race.has_points() {
                title += &format!(" [{}]", words.say("race.total_points"));
            }
            let inside = canvas.within(card(&title, FAR, false, side.width).title(clock), side);
            Lanes::of(race, words, None).draw(canvas, inside);
        }
    }

    /// Returns what is left of `area`, as the next does.
    fn draw_result(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let (race, words) = (self.race, self.words);
        let style = if race.mine().is_some_and(|lane| lane.solved) { GOOD } else { WARM };
        let revealed = race.puzzle.reveal(words, race).into_iter().map(|text| (text, PLAIN));
        let checked =
            race.fairness(words).map(|it| (it, if race.notes.warned { BAD.bold() } else { FAINT }));
        canvas.result(&race.outcome(words), style, revealed.chain(checked), area)
    }

    fn draw_notice(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        if self.state.focus == Focus::Name {
            let ((rest, field), name) = (split_off(area, 1), &self.state.name);
            let label = if name.is_empty() { self.words.say("name.label") } else { String::new() };
            canvas.field(name, &label, inset(field));
            return rest;
        }
        let (text, style) = self.notice().unwrap_or_default();
        let lines = wrap(&text, style, inset(area).width);
        let (rest, under) = split_off(area, lines.len() as u16);
        canvas.lines(lines, inset(under));
        rest
    }

    /// The most pressing thing to say.
    fn notice(&self) -> Option<(String, Style)> {
        let (race, words) = (self.race, self.words);
        let say = |key: &str, style| (words.say(key), style);
        let lane = |number| race.standings(words).into_iter().find(|it| it.number == number);
        Some(match self.state.focus {
            _ if let Some(alert) = &self.alert => alert.clone(),
            Focus::Resign if race.daily.is_some() => say("daily.give_up", BAD.bold()),
            Focus::Resign => say(&format!("{}.about", self.resign_label()), BAD.bold()),
            Focus::Finish => say("race.end.about", BAD.bold()),
            Focus::Remove(number) => {
                (words.fill("race.remove.about", &[("name", &lane(number)?.name)]), BAD.bold())
            }
            Focus::Lanes(number) => (lane(number)?.in_a_line(words), PLAIN),
            Focus::Game if race.autoplay.is_some() => say("race.autoplaying", GOOD),
            Focus::Game if race.outbox.holds(&Request::Hint) => say("hint.pending", FAINT),
            Focus::Game if let Some(hint) = race.tell_hint(words) => (hint, GOOD),
            Focus::Game => (race.status(words)?, WARM),
            _ => return None,
        })
    }
}

fn draw_day(canvas: &mut Canvas, day: &DayReport, area: Rect) {
    let words = canvas.words;
    let area = canvas.within(card(&words.say("races.daily"), FAR, false, area.width), area);
    let mut lines: Vec<_> = day.facts.iter().flat_map(|it| wrap(it, PLAIN, area.width)).collect();
    let spare = usize::from(area.height).saturating_sub(lines.len());
    if !day.bars.is_empty() && spare > day.bars.len() {
        lines.extend((spare > day.bars.len() + 1).then(Line::default));
        lines.push(Line::styled(day.measure.clone(), FAINT));
    }
    let most = day.bars.iter().map(|(_, count, _)| *count).max().unwrap_or(1).max(1);
    let longest = f64::from(area.width.saturating_sub(14));
    // In a low window, the reader's own bar is among those that are shown.
    let own = day.bars.iter().position(|(.., is_own)| *is_own).unwrap_or(0);
    for &(score, count, is_own) in day.bars.iter().skip((own + 1).saturating_sub(spare)) {
        let bar = "▇".repeat(1 + (longest * count as f64 / most as f64) as usize);
        let (mark, style) = if is_own { ('›', NEAR.bold()) } else { (' ', FAINT) };
        let bar = Span::styled(bar, style);
        let (score, count) = (format!("{mark}{score:>3} "), format!(" {count}"));
        lines.push(Line::from(vec![score.into(), bar, count.into()]));
    }
    canvas.lines(lines, area);
}
