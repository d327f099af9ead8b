//! A duel in line mode: its own commands, when a script's line is due, and what is told.

use std::collections::VecDeque;
use std::mem::discriminant;
use std::time::{Duration, Instant};

use super::input::{Command, Input, folded};
use super::narrator::Narrator;
use crate::protocol::{Guess, Phase, Reaction, Request, Seat, SetSecret, Terms};
use crate::rules::RuleChoices;
use crate::terminal::room::{Absence, AnyRoom, Duel, Session, challenge, propose};
use crate::terminal::words::{countdown, joined, wire_name};

/// Once the input is used up, how long to wait for the reply of a bot, and of a person.
const BOTS_REPLY: Duration = Duration::from_secs(30);
const PERSONS_REPLY: Duration = Duration::from_secs(2);

pub const COMMANDS: &[Command] = &[
    ("/random", "secret.roll"),
    ("/name NAME", "name.label"),
    ("/hint [step]", "action.hint"),
    ("/note 0123", "notes.tip"),
    ("/react hello|wow|close|oops|thinking|good_game", "reaction.send"),
    ("/mute", "reaction.mute"),
    ("/board", "board.history"),
    ("/qr", "invite.qr"),
    ("/bot [easy|medium|hard|master]", "action.add_bot"),
    ("/claim", "action.claim"),
    ("/queue", "action.new_match"),
    ("/resign", "action.resign"),
    ("/rematch", "action.rematch"),
    ("/propose [length N] [clock SECONDS] [together 0|1] [head-start -3..3]", "offer.counter"),
    ("/withdraw", "offer.withdraw"),
    ("/decline", "challenge.decline"),
    ("/challenge", "challenge.again"),
    ("/review [GUESS]", "action.review"),
    ("/share", "share.share"),
    ("/quit", "action.quit"),
];

/// Which of the `waiting` lines to obey now. A person's commands go before their early guesses.
pub fn next_input(duel: &Duel, waiting: &VecDeque<Input>, is_typed: bool) -> Option<usize> {
    let is_my_move = duel.needs_my_secret() || duel.is_my_turn();
    let is_due = match waiting.front()?.command.as_str() {
        "" | "/random" | "/hint" => is_my_move || duel.is_over() && !duel.has_offered_rematch(),
        "/rematch" | "/propose" | "/decline" | "/challenge" | "/review" | "/share" => {
            is_my_move || duel.is_over()
        }
        _ => true,
    };
    let is_leaving = duel.absence(Instant::now()).is_some_and(|it| it != Absence::Awaited);
    let overtakes = |input: &Input| match input.command.as_str() {
        "" => false,
        "/claim" => true,
        "/bot" => is_leaving,
        _ => is_typed,
    };
    if is_due { Some(0) } else { waiting.iter().position(overtakes) }
}

/// How long a script with no line left waits for the next event; none is for as long as it takes.
pub fn patience(duel: &Duel) -> Option<Duration> {
    match duel.theirs() {
        _ if !duel.is_own() && !duel.is_over() => None,
        _ if duel.phase != Phase::Playing || duel.is_my_turn() => Some(Duration::ZERO),
        Some(seat) if seat.bot.is_some() => Some(BOTS_REPLY),
        _ => Some(PERSONS_REPLY),
    }
}

/// Returns what to ask of the server, or why it cannot be done.
pub fn obey(duel: &mut Duel, input: &Input, out: &mut Narrator) -> Result<Option<Request>, String> {
    let (words, rules) = (out.words, duel.rules);
    match input.command.as_str() {
        "/random" => return Ok(Some(Request::Secret(SetSecret::default()))),
        "/claim" => return Ok(Some(Request::Claim)),
        "/withdraw" => return Ok(Some(Request::WithdrawRematch)),
        "/decline" if duel.is_offered_rematch() => return Ok(Some(Request::DeclineRematch)),
        "/react" if duel.can_react() => {
            let typed = folded(&input.text).to_lowercase().replace(' ', "_");
            let reaction = Reaction::ALL.into_iter().find(|&it| wire_name(it) == typed);
            let reaction = reaction.ok_or_else(|| words.say("line.unknown"))?;
            return Ok(Some(Request::React(reaction.into())));
        }
        "/challenge" if duel.can_challenge() => return Ok(Some(challenge(duel.room))),
        "/propose" if duel.may_offer() => {
            let terms = proposed(duel, &input.text).ok_or_else(|| words.say("line.unknown"))?;
            return Ok(Some(propose(terms)));
        }
        "/challenge" | "/decline" | "/propose" | "/react" => out.say("error.not_allowed"),
        "/note" => out.lines.extend(duel.notes.note_all(&input.text, rules, words)),
        "/board" => {
            let guesses = duel.sides().into_iter().flat_map(|seat| duel.guesses_of(seat));
            guesses.for_each(|guess| tell_guess(duel, guess, out));
            out.lines.extend(duel.notes.note_all("", rules, words));
            out.forget("prompt");
        }
        _ if duel.is_over() => out.say("line.over"),
        _ => duel.play(&input.text).map_err(|refusal| words.refusal(&refusal, Some(rules)))?,
    }
    Ok(None)
}

/// Reads `length 5 clock 60`. A clock of 0 is none, and a head start below 0 is the opponent's.
fn proposed(duel: &Duel, typed: &str) -> Option<Terms> {
    let (mut terms, you, typed) = (duel.next_terms(), duel.you?, folded(typed).to_lowercase());
    for pair in Vec::from_iter(typed.split_whitespace()).chunks(2) {
        let number: i32 = pair.get(1)?.parse().ok()?;
        match (pair[0], number) {
            ("length", _) => {
                let length = Some(number.try_into().ok()?);
                terms.rules =
                    terms.rules.with(RuleChoices { length, ..Default::default() }).ok()?;
            }
            ("clock", 0..) => terms.turn_seconds = (number > 0).then_some(number as u32),
            ("together", 0 | 1) => terms.together = number == 1,
            ("head-start", _) => {
                terms.head_start = [0, 0];
                terms.head_start[if number > 0 { you } else { you.other() }] =
                    number.unsigned_abs();
            }
            _ => return None,
        }
    }
    Some(terms)
}

pub fn narrate(
    duel: &Duel,
    session: &Session,
    is_new: bool,
    hides_secret: bool,
    out: &mut Narrator,
) {
    let (words, now) = (out.words, Instant::now());
    if is_new {
        if duel.is_invitation() {
            out.invite(session);
            out.say(if session.is_own_invitation() { "invite.own" } else { "line.invite" });
            out.lines.extend(duel.expiry(words, now));
        }
        out.label("rules.title", duel.terms(words));
        out.say(if duel.is_own() { "line.help" } else { "turn.watching" });
    }
    out.tell("versus", duel.versus(words));
    if out.has_changed("name", duel.own_name()) {
        duel.own_name().into_iter().for_each(|name| out.label("name.label", name));
    }
    let own_seat = duel.you.filter(|_| !hides_secret && !duel.is_over());
    out.tell("secret", own_seat.and_then(|you| duel.secret(words, you)));
    out.tell("deserted", duel.is_deserted().then(|| words.say("line.deserted")));

    let told = out.moves.replace(duel.guesses.len()).unwrap_or(0);
    duel.guesses.iter().skip(told).for_each(|guess| tell_guess(duel, guess, out));
    out.tell("stand-in", duel.stand_in(words));
    if out.is_new("over", duel.is_over()) && duel.is_over() {
        out.lines.push(duel.outcome(words).join(" · "));
        out.lines.extend(Seat::BOTH.into_iter().filter_map(|seat| duel.secret(words, seat)));
        out.lines.extend([duel.fairness(words), duel.series(words)].into_iter().flatten());
        if duel.is_own() {
            out.say(if duel.has_expired() { "expiry.line" } else { "line.over" });
        }
    }
    for (seat, topic) in Seat::BOTH.into_iter().zip(["host's reaction", "guest's reaction"]) {
        let said = duel.reaction(words, seat, session.is_muted);
        out.tell(topic, said.map(|said| words.label(&duel.side(words, seat), said)));
    }
    out.tell("all-time", duel.all_time(words));
    tell_rematch(duel, out);
    tell_presence(duel, session, now, out);

    let prompt = prompt(duel, out);
    if out.is_new("prompt", &prompt) && prompt.is_some() {
        out.lines.push(joined([prompt, duel.clock(now).map(countdown)]));
    }
    out.tell("hint", if out.hints_in_steps { duel.hint(words) } else { duel.hinted_guess(words) });
}

fn prompt(duel: &Duel, out: &Narrator) -> Option<String> {
    let (words, status) = (out.words, duel.status(out.words));
    Some(match duel.next {
        _ if duel.is_my_turn() => {
            format!("{status} · {}", words.fill("turn.number", &[("turn", &(duel.made() + 1))]))
        }
        None if duel.has_begun() => return None,
        _ if duel.is_challenged() => format!("{status} · {}", words.say("line.secret")),
        _ if duel.needs_my_secret() => words.say("line.secret"),
        _ => status,
    })
}

fn tell_guess(duel: &Duel, guess: &Guess, out: &mut Narrator) {
    let words = out.words;
    let scored = joined([Some(words.clue(guess.clue())), words.help_with(guess).map(|it| it.1)]);
    out.lines.push(words.label(&duel.side(words, guess.seat), scored));
}

fn tell_rematch(duel: &Duel, out: &mut Narrator) {
    let (words, has_offered) = (out.words, duel.has_offered_rematch());
    let advice = match has_offered {
        true => Some("line.offered"),
        false if duel.is_offered_rematch() => Some("line.answer"),
        false => (duel.is_left_alone() && !duel.calls()).then_some("line.alone"),
    };
    let advice = advice.map(|key| format!(" {}", words.say(key))).unwrap_or_default();
    out.tell("rematch", duel.rematch(words).map(|text| text + &advice));
    let is_answered =
        duel.rematch_room.is_some() || duel.is_declined() || duel.is_offered_rematch();
    if out.has_changed("offer", has_offered) && !has_offered && !is_answered {
        out.say("offer.withdrawn");
    }
}

fn tell_presence(duel: &Duel, session: &Session, now: Instant, out: &mut Narrator) {
    let (words, absence) = (out.words, duel.absence(now));
    let is_back = out.has_changed("away", absence.is_some()) && absence.is_none();
    if is_back && !duel.is_over() && duel.rival().is_some_and(|rival| rival.online) {
        out.lines.extend(duel.you.map(|you| duel.about(words, "away.back", you.other())));
    }
    let is_new = out.is_new("absence", absence.as_ref().map(discriminant));
    let Some(absence) = absence.filter(|_| is_new) else { return };
    out.lines.push(duel.tell_absence(words, absence));
    if let Some(link) = session.invite_link().filter(|_| duel.can_remind(now)) {
        out.label("away.remind", link);
    }
    match absence {
        Absence::Gone if !duel.has_begun() => out.say("line.gone.early"),
        Absence::Gone => out.say(if duel.may_claim() { "line.gone" } else { "line.gone.friend" }),
        _ => {}
    }
}
