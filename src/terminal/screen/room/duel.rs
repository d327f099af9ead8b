//! A duel's keys and picture: a sheet of guesses for each side, over the entry or the result.

use std::time::Instant;

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Block;

use super::state::{Action, Binding, Focus, State, ask, back, focus};
use crate::protocol::{Guess, Kind, Phase, Reaction, Request, Review, Seat, Terms};
use crate::rules::RuleChoices;
use crate::rules::typing::fold;
use crate::terminal::Words;
use crate::terminal::options::{CLOCKS, HEAD_STARTS};
use crate::terminal::room::{Absence, AnyRoom, Duel, Session, challenge, propose};
use crate::terminal::ui::Key::{Char, Enter, Tab};
use crate::terminal::ui::{
    BAD, Canvas, Columns, FAINT, FAR, GOOD, NEAR, PLAIN, WARM, big, card, clip, clock, commands,
    cycle, guessed, inset, noted, offered, room_code, split_off, wrap,
};
use crate::terminal::words::reaction_key;

/// So many are kept free, so that the entry moves only for a long notice, such as a deduction.
const NOTICE_ROWS: u16 = 2;
/// Rows of guesses that the large secret must leave room for.
const FEWEST_ROWS: u16 = 6;
/// Turns beyond these are left out of the review's chart, so that it stays small.
const CHARTED_TURNS: usize = 12;

pub struct DuelScreen<'a> {
    pub duel: Duel,
    pub session: &'a Session,
    pub state: &'a State,
    pub alert: Option<(String, Style)>,
    pub words: Words,
    pub now: Instant,
}

impl DuelScreen<'_> {
    /// No letter is one that a code can hold.
    pub fn bindings(&self) -> Vec<Binding> {
        let duel = &self.duel;
        let mut keys = match self.state.focus {
            Focus::Notes => {
                return vec![(Tab, "action.done", Action::Focus(Focus::Game)), back("action.back")];
            }
            Focus::Resign => {
                return vec![ask('Y', self.resign_label(), Request::Resign), back("resign.stay")];
            }
            Focus::React => {
                let say = |(key, it)| ask(key, reaction_key(it), Request::React(it.into()));
                let mute = if self.session.is_muted { "reaction.unmute" } else { "reaction.mute" };
                let others = [(Char('M'), mute, Action::Mute), back("action.back")];
                return ('1'..).zip(Reaction::ALL).map(say).chain(others).collect();
            }
            Focus::Propose(terms) => return self.keys_of_proposal(terms),
            _ if duel.is_over() => self.keys_after_play(),
            _ if duel.is_own() => self.keys_in_play(),
            _ => Vec::new(),
        };
        keys.extend(duel.can_react().then(|| focus('T', "reaction.send", Focus::React)));
        // Reminding a friend comes before going on without them.
        if duel.can_remind(self.now) {
            keys.insert(0, focus('L', "away.remind", Focus::Reminder));
        }
        keys
    }

    fn keys_in_play(&self) -> Vec<Binding> {
        let duel = &self.duel;
        let (is_choosing, is_playing) = (duel.needs_my_secret(), duel.phase == Phase::Playing);
        let is_alone = duel.absence(self.now) == Some(Absence::Gone);
        let hide = if self.state.hides_secret { "secret.show" } else { "secret.hide" };
        let claim = if is_playing { "action.claim" } else { "invite.close" };
        offered([
            (is_choosing, (Enter, "secret.confirm", Action::Submit)),
            (duel.takes_codes(), (Enter, "action.guess", Action::Submit)),
            (is_choosing, (Char('R'), "secret.roll", Action::Roll)),
            (is_alone && duel.may_claim(), ask('W', claim, Request::Claim)),
            (is_alone, (Char('P'), "action.hand_to_bot", Action::AddBot)),
            (duel.phase == Phase::Waiting, (Char('P'), "action.add_bot", Action::AddBot)),
            (!duel.has_begun() && duel.kind != Kind::Bot, focus('N', "name.label", Focus::Name)),
            (duel.is_deserted(), (Char('M'), "action.new_match", Action::Requeue)),
            (is_playing, (Tab, "action.notes", Action::Focus(Focus::Notes))),
            (is_playing && duel.allows_hints(), ask('H', "action.hint", Request::Hint)),
            (duel.kind != Kind::Solo, (Char('S'), hide, Action::HideSecret)),
            (true, focus('X', self.resign_label(), Focus::Resign)),
        ])
    }

    fn keys_after_play(&self) -> Vec<Binding> {
        let duel = &self.duel;
        let (has_moved_on, was_played) = (duel.rematch_room.is_some(), !duel.guesses.is_empty());
        let may_propose = duel.may_offer() && duel.kind != Kind::Solo;
        let may_requeue = duel.is_left_alone() || duel.kind == Kind::Stranger && duel.is_own();
        let rematch = match duel.kind {
            _ if has_moved_on => "rematch.follow",
            _ if duel.is_offered_rematch() => "offer.accept",
            Kind::Solo => "rematch.puzzle",
            _ => "action.rematch",
        };
        offered([
            (has_moved_on || duel.may_offer(), ask('R', rematch, duel.rematch_request())),
            (duel.is_offered_rematch(), ask('X', "challenge.decline", Request::DeclineRematch)),
            (may_propose, focus('P', "offer.counter", Focus::Propose(duel.next_terms()))),
            (duel.has_expired(), ask('R', "invite.title", duel.new_invitation())),
            (duel.has_offered_rematch(), ask('U', "offer.withdraw", Request::WithdrawRematch)),
            (may_requeue, (Char('M'), "action.new_match", Action::Requeue)),
            (duel.can_challenge(), ask('N', "challenge.again", challenge(duel.room))),
            (was_played, focus('V', "action.review", Focus::Review)),
            (was_played, focus('S', "share.share", Focus::Share)),
        ])
    }

    /// Each digit moves one setting on to its next value.
    fn keys_of_proposal(&self, terms: Terms) -> Vec<Binding> {
        let Terms { rules, turn_seconds, together, head_start } = terms;
        let of_length = |length| rules.with(RuleChoices { length, ..RuleChoices::default() }).ok();
        let longer = of_length(Some(rules.length() + 1)).filter(|it| it.length() <= 6);
        let rules = longer.or(of_length(Some(3))).unwrap_or(rules);
        let (turn_seconds, head_start) =
            (cycle(&CLOCKS, turn_seconds, 1), cycle(&HEAD_STARTS, head_start, 1));
        let change = |key, label, terms| focus(key, label, Focus::Propose(terms));
        offered([
            (true, (Enter, "offer.propose", Action::Ask(propose(terms)))),
            (true, change('1', "setup.length", Terms { rules, ..terms })),
            (true, change('2', "setup.clock", Terms { turn_seconds, ..terms })),
            (true, change('3', "terms.head_start", Terms { head_start, ..terms })),
            (
                self.duel.equal_turns,
                change('4', "terms.together", Terms { together: !together, ..terms }),
            ),
            (true, back("action.back")),
        ])
    }

    fn resign_label(&self) -> &'static str {
        match self.duel.you {
            Some(Seat::Guest) if self.duel.challenge => "challenge.decline",
            _ if self.duel.challenge || self.duel.phase == Phase::Waiting => "action.close",
            _ => "action.resign",
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let area = match self.duel.is_over() {
            _ if self.duel.is_invitation() => return self.draw_invitation(canvas, area),
            true => self.draw_result(canvas, area),
            false => {
                let rest = self.draw_entry(canvas, area);
                self.draw_notes(canvas, rest)
            }
        };
        let sides = self.duel.sides();
        let widths = if sides.len() == 1 { vec![Max(50)] } else { vec![Fill(1); 2] };
        let areas = Layout::horizontal(widths).flex(Flex::Center).split(area);
        let sheets = sides.into_iter().zip([NEAR, FAR]).zip(&*areas);
        let hidden =
            sheets.map(|((seat, style), area)| self.draw_sheet(canvas, seat, style, *area));
        self.state.scroll.at_most(hidden.max().unwrap_or(0));
    }

    fn draw_invitation(&self, canvas: &mut Canvas, area: Rect) {
        let Self { duel, session, words, .. } = self;
        let (area, has_qr) = canvas.invitation(&session.invite_link().unwrap_or_default(), area);
        let area = inset(self.draw_entry(canvas, area));
        let name =
            duel.you.map(|you| words.label(&words.say("name.label"), duel.name(*words, you)));
        let mut lines = vec![words.say("invite.title").bold().into(), room_code(*words, duel.room)];
        lines.extend(name.into_iter().chain(duel.expiry(*words, self.now)).map(Line::from));

        let is_own = session.is_own_invitation();
        let may_go = duel.needs_my_secret() && duel.risk_of_leaving().is_none();
        let remarks = offered([
            (is_own, ("invite.own", WARM.bold())),
            (!is_own, ("invite.send", PLAIN)),
            (may_go && !is_own, ("invite.early", PLAIN)),
            (!has_qr, ("invite.small", FAINT)),
        ]);
        let say = |(key, style)| wrap(&words.say(key), style, area.width);
        let mut parts = Vec::from_iter([lines].into_iter().chain(remarks.into_iter().map(say)));
        let advice = commands(session.reach_advice(*words), area.width);
        // In a low window the gaps go first, and then the remarks that matter least.
        let rows = |parts: &[Vec<Line>]| parts.iter().map(Vec::len).sum::<usize>() + advice.len();
        while rows(&parts) > area.height.into() && parts.len() > 1 + usize::from(is_own) {
            parts.pop();
        }
        let has_gaps = rows(&parts) + parts.len() < area.height.into();
        let gap = vec![Line::default(); usize::from(has_gaps)];
        let parts = parts.into_iter().chain([advice]);
        let lines = parts.flat_map(|part| [gap.clone(), part].concat()).collect();
        canvas.lines(lines, area);
    }

    /// Whom the game waits for, the clock, what is being typed, and the latest notice.
    /// Returns what is left of `area`, as the next two do.
    fn draw_entry(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let (duel, state, words) = (&self.duel, self.state, self.words);
        let (text, style) = self.notice().unwrap_or_default();
        let notice = wrap(&text, style, inset(area).width);
        let (area, under) = split_off(area, (notice.len() as u16).max(NOTICE_ROWS));
        let (rest, area) = split_off(area, 3);
        let is_due = duel.is_my_turn() || duel.needs_my_secret();
        let style = match is_due {
            _ if duel.last_chance() => WARM,
            true => NEAR,
            false => PLAIN,
        };
        let (clock, is_naming) = (clock(duel.clock(self.now), true), state.focus == Focus::Name);
        let title = if is_naming { words.say("name.label") } else { duel.status(words) };
        let block = card(&title, style, is_due, area.width.saturating_sub(clock.width() as u16));
        let inside = canvas.within(block.title(clock), area);
        if is_naming {
            let present = duel.you.filter(|_| state.name.is_empty()).map(|it| duel.name(words, it));
            canvas.field(&state.name, &present.unwrap_or_default(), inside);
        } else if duel.takes_codes() {
            canvas.code_field(&self.shown_draft(), duel.rules, inside);
        } else if let Some(secret) = duel.you.and_then(|you| duel.secret(words, you)) {
            let stars = "*".repeat(duel.rules.length().into());
            let hidden = words.label(&words.say("secret.yours"), stars);
            canvas.put(if state.hides_secret { hidden } else { secret }, inside);
        }
        canvas.lines(notice, inset(under));
        rest
    }

    fn draw_notes(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let duel = &self.duel;
        if !duel.is_own() || duel.phase != Phase::Playing {
            return area;
        }
        let (rest, area) = split_off(area, 1);
        let style = if self.state.focus == Focus::Notes { NEAR.reversed().bold() } else { FAINT };
        let label = Span::styled(self.words.say("action.notes"), style);
        let spare = usize::from(inset(area).width).saturating_sub(label.width() + 1);
        let columns = spare / usize::from(duel.rules.symbols());
        let mut line = Line::from(if columns >= 3 { vec![label, " ".into()] } else { Vec::new() });
        for (symbol, mark) in duel.notes.symbols(duel.rules) {
            line.extend([noted(symbol, mark), if columns >= 4 { " " } else { "" }.into()]);
        }
        canvas.put(line.centered(), area);
        rest
    }

    fn draw_result(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let (duel, words) = (&self.duel, self.words);
        let style = match duel.result.and_then(|result| result.winner) {
            None => WARM,
            Some(winner) if duel.you.is_none_or(|you| you == winner) => GOOD,
            Some(_) => FAR,
        };
        let [outcome, reason] = duel.outcome(words);
        let texts = [
            Some((reason, PLAIN.bold())),
            duel.series(words).map(|text| (text, PLAIN)),
            duel.all_time(words).map(|text| (text, PLAIN)),
            duel.fairness(words)
                .map(|text| (text, if duel.notes.warned { BAD.bold() } else { FAINT })),
            duel.stand_in(words).map(|text| (text, WARM)),
            self.notice(),
        ];
        canvas.result(&outcome, style, texts.into_iter().flatten(), area)
    }

    /// One player's guesses, under the secret that they are after. Returns how many do not fit.
    fn draw_sheet(&self, canvas: &mut Canvas, seat: Seat, style: Style, area: Rect) -> usize {
        let (duel, length) = (&self.duel, usize::from(self.duel.rules.length()));
        let secret = self.sought(seat);
        let inside = canvas.within(self.frame(seat, style, &secret, area.width), area);
        let is_roomy = inside.height >= FEWEST_ROWS + 3 && usize::from(inside.width) >= 4 * length;
        let heights = [Length(3 * u16::from(is_roomy)), Fill(1)];
        let [top, rows] = inside.layout(&Layout::vertical(heights));
        let is_known = !secret.starts_with('?');
        canvas.lines(big(&secret, if is_known { style.bold() } else { FAINT }, top.width), top);

        let columns = Columns::fitting(length, rows.width);
        let row = |guess: &Guess| {
            let mark = |symbol| duel.notes.mark_of(symbol).filter(|_| duel.you == Some(seat));
            let sign = self.words.help_with(guess).map_or('.', |(sign, _)| sign);
            let style = |symbol| guessed(duel.rules, symbol, mark(symbol));
            columns.scored(self.words, guess.turn as usize, sign, guess.clue(), style)
        };
        let mut lines: Vec<_> = duel.guesses_of(seat).map(row).collect();
        if duel.has_moved(seat) {
            lines.push(columns.row(lines.len() + 1, '.', &"*".repeat(length), |_| style));
        } else if duel.may_guess(seat) {
            let sent = duel.outbox.moves.first().filter(|_| duel.you == Some(seat)).cloned();
            lines.push(columns.row(
                lines.len() + 1,
                '.',
                &sent.unwrap_or("_".repeat(length)),
                |_| style,
            ));
        }
        let hidden = lines.len().saturating_sub(rows.height.into());
        while !duel.is_over() && lines.len() < rows.height.into() {
            lines.push(columns.row(lines.len() + 1, '.', &"·".repeat(length), |_| FAINT));
        }
        let shown = lines.split_off(hidden.saturating_sub(self.state.scroll.get()));
        canvas.lines(shown, rows.centered_horizontally(Length(columns.width())));
        hidden
    }

    /// Whose sheet it is and how they are, and whose secret it holds.
    fn frame(&self, seat: Seat, style: Style, secret: &str, width: u16) -> Block<'static> {
        let (duel, words) = (&self.duel, self.words);
        let by_bot =
            duel.guesses_of(seat).find(|it| it.stand_in).and_then(|it| words.help_with(it));
        let state =
            |sign, text: String, style: Style| Span::styled(format!(" {sign} {text} "), style);
        let state = match (&duel.seats[seat], by_bot) {
            (Some(it), _) if let Some(said) = duel.reaction(words, seat, self.session.is_muted) => {
                state(if it.online { '●' } else { '○' }, said, WARM.not_dim().bold())
            }
            (Some(it), Some((sign, meaning))) if it.online => state(sign, meaning, WARM.not_dim()),
            (Some(it), _) if it.hints > 0 => {
                state('?', words.fill("hint.used", &[("count", &it.hints)]), FAINT)
            }
            (Some(it), _) if it.bot.is_none() && duel.you != Some(seat) => match it.online {
                true => state('●', words.say("player.online"), GOOD.not_dim()),
                false => state('○', words.say("player.away"), WARM.not_dim()),
            },
            _ => Span::default(),
        };
        let room = usize::from(width).saturating_sub(secret.len() + 6);
        let owner = clip(&duel.secret_title(words, seat.other()), room);
        let caption = Span::styled(format!(" {} ", words.label(&owner, secret)), Style::reset());
        let room = width.saturating_sub(state.width() as u16);
        card(&duel.side(words, seat), style, duel.may_guess(seat), room)
            .title(Line::from(state).right_aligned())
            .title_bottom(Line::from(caption).centered())
    }

    /// The secret that `seat` is after, as far as the reader may see it.
    fn sought(&self, seat: Seat) -> String {
        let (duel, length) = (&self.duel, usize::from(self.duel.rules.length()));
        match duel.seats[seat.other()].as_ref().and_then(|owner| owner.secret) {
            Some(secret) if duel.is_over() || !self.state.hides_secret => secret.to_string(),
            None if duel.needs_my_secret() && duel.you != Some(seat) => {
                self.shown_draft().chars().chain(std::iter::repeat('_')).take(length).collect()
            }
            _ => "?".repeat(length),
        }
    }

    /// Each symbol as it is read, and anything else as it was typed.
    fn shown_draft(&self) -> String {
        let shown = |typed| match fold(typed) {
            _ if self.state.hides_secret && self.duel.needs_my_secret() => '*',
            symbol if self.duel.rules.has_symbol(symbol) => symbol,
            _ => typed,
        };
        self.state.draft.chars().map(shown).collect()
    }

    /// The most pressing thing to say.
    fn notice(&self) -> Option<(String, Style)> {
        let (duel, words) = (&self.duel, self.words);
        let say = |key, style| (words.say(key), style);
        Some(match self.state.focus {
            _ if let Some(alert) = &self.alert => alert.clone(),
            Focus::Propose(terms) => (
                words.fill("offer.yours", &[("terms", &duel.tell_terms(words, terms))]),
                NEAR.bold(),
            ),
            _ if duel.is_over() => (duel.rematch(words)?, WARM.bold()),
            Focus::Resign if duel.challenge || duel.phase == Phase::Waiting => {
                say("invite.close", BAD.bold())
            }
            Focus::Resign => say("resign.about", BAD.bold()),
            Focus::Notes => say("notes.tip", NEAR),
            Focus::Name => say("name.seat", NEAR),
            _ if let Some(absence) = duel.absence(self.now) => {
                let advice = duel.can_remind(self.now).then(|| words.say("away.advice"));
                (
                    format!("{} {}", duel.tell_absence(words, absence), advice.unwrap_or_default()),
                    WARM,
                )
            }
            _ if let Some(done) = duel.stand_in(words) => (done, WARM.bold()),
            _ if duel.is_deserted() => say("queue.stranger_left", WARM),
            _ if let Some(hint) = duel.hint(words) => (hint, GOOD),
            _ if duel.outbox.holds(&Request::Hint) => say("hint.pending", FAINT),
            _ if !duel.outbox.is_empty() => say("entry.sending", FAINT),
            _ if duel.needs_my_secret() => say("secret.keys", FAINT),
            _ if duel.is_own() && duel.phase == Phase::Waiting => match duel.risk_of_leaving() {
                Some(_) => say("leaving.invitation", WARM),
                None => say("invite.may_leave", GOOD),
            },
            _ if duel.is_own() && duel.made() == 0 && duel.phase == Phase::Playing => {
                (words.legend().join("  "), FAINT)
            }
            _ => return None,
        })
    }
}

/// Bars on a logarithmic scale, a row for each turn: the reader's to the left, the other's to the right.
pub fn chart(duel: &Duel, review: &Review, words: Words, width: u16) -> Vec<Line<'static>> {
    let all = duel.rules.count();
    let counts = |seat: Seat| -> Vec<(u64, bool)> {
        let guesses = review.guesses.iter().filter(|it| it.guess.seat == seat);
        let left = guesses.map(|it| (it.verdict.after, it.verdict.exact));
        [(all, true)].into_iter().chain(left).take(CHARTED_TURNS + 1).collect()
    };
    let sides: Vec<_> =
        duel.sides().into_iter().map(|seat| (duel.side(words, seat), counts(seat))).collect();
    let half = (usize::from(width) - 4) / sides.len();
    let labels = sides
        .iter()
        .flat_map(|(_, counts)| counts)
        .map(|&(count, exact)| Span::from(words.count(count, exact)).width());
    let longest = half.saturating_sub(labels.max().unwrap_or(0) + 2);
    let bar = |count: Option<&(u64, bool)>, style: Style| {
        let Some(&(count, exact)) = count else { return Vec::new() };
        let share = ((count as f64).ln() / (all as f64).ln()).clamp(0.0, 1.0);
        let bar = "▇".repeat(1 + (share * longest as f64).round() as usize);
        vec![Span::styled(bar, style), " ".into(), words.count(count, exact).into()]
    };
    // Each side's spans run outwards from the middle.
    let row = |middle: String, side: &dyn Fn(usize, Style) -> Vec<Span<'static>>| {
        let mut line = Line::default();
        if sides.len() == 2 {
            let left = Line::from_iter(side(0, NEAR).into_iter().rev());
            line.push_span(" ".repeat(half.saturating_sub(left.width())));
            line.extend(left);
        }
        line.push_span(format!("{middle:^4}").dim());
        line.extend(if sides.len() == 2 { side(1, FAR) } else { side(0, NEAR) });
        line
    };
    let mut lines = vec![Line::from(words.say("review.chart").bold()).centered()];
    lines.push(row(String::new(), &|at, style| {
        vec![Span::styled(clip(&sides[at].0, half), style.bold())]
    }));
    let turns = sides.iter().map(|(_, counts)| counts.len()).max().unwrap_or(0);
    lines.extend(
        (0..turns)
            .map(|turn| row(turn.to_string(), &|at, style| bar(sides[at].1.get(turn), style))),
    );
    lines
}
