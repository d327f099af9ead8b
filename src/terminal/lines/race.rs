//! A race in line mode: its own commands, when a script's line is due, and what is told.

use std::time::{Duration, Instant};

use super::input::{Command, Input, folded};
use super::narrator::Narrator;
use crate::protocol::{Lock, RacePhase, Remove, Request};
use crate::terminal::Game;
use crate::terminal::room::{AnyRoom, DayReport, Race, Session, again, join};
use crate::terminal::words::{countdown, joined};

pub const COMMANDS: &[Command] = &[
    ("/standings", "race.standings"),
    ("/board", "race.board"),
    ("/hint [step]", "action.hint"),
    ("/name NAME", "name.label"),
    ("/join", "action.join"),
    ("/qr", "invite.qr"),
    ("/resign", "race.give_up"),
    ("/review [GUESS]", "action.review"),
    ("/auto", "race.autoplay"),
    ("/solution", "race.replay"),
    ("/share", "share.share"),
    ("/again", "dare.title"),
    ("/queue", "race.another"),
    ("/start", "action.start"),
    ("/bot [easy|medium|hard|master]", "action.add_bot"),
    ("/remove NAME", "dismiss.yes"),
    ("/lock", "race.lock"),
    ("/unlock", "race.unlock"),
    ("/finish", "race.end"),
    ("/next", "race.next"),
    ("/quit", "action.quit"),
];

/// Whether a line has reached its moment.
pub fn is_due(race: &Race, input: &Input, is_typed: bool) -> bool {
    // The host's own script would wait for ever for a start that comes later in it, or never.
    let is_hopeless = race.host && race.phase == RacePhase::Waiting || race.removed;
    match input.command.as_str() {
        // The run has ended, and the server is about to say so.
        _ if race.can_move() && !race.is_live() => false,
        _ if is_typed => true,
        _ if race.autoplay.is_some() => false,
        "" | "/auto" | "/hint" => race.has_begun() || is_hopeless,
        "/finish" | "/resign" => race.phase != RacePhase::Countdown,
        "/next" | "/rematch" | "/again" | "/queue" | "/review" | "/solution" | "/share" => {
            race.is_over() || race.can_move() || is_hopeless
        }
        _ => true,
    }
}

/// How long a script with no line left waits for the next event; none is for as long as it takes.
pub fn patience(race: &Race) -> Option<Duration> {
    // Whoever has no move left to make is there for the result.
    let awaits_result = match race.phase {
        RacePhase::Waiting => !race.is_own() && !race.removed,
        RacePhase::Countdown => race.you.is_none(),
        RacePhase::Playing => !race.can_move() && !race.removed,
        _ => false,
    };
    // Only standings that have caught up with the reader's moves tell if they are done.
    let is_behind = race.mine().is_some_and(|lane| lane.moves < race.made());
    (!awaits_result && !is_behind && race.autoplay.is_none()).then_some(Duration::ZERO)
}

/// Returns what to ask of the server, or why it cannot be done.
pub fn obey(
    race: &mut Race,
    input: &Input,
    is_typed: bool,
    out: &mut Narrator,
) -> Result<Option<Request>, String> {
    let (words, ask) = (out.words, |request| Ok(Some(request)));
    match input.command.as_str() {
        "" => match race.position() {
            Some(position) if position.is_live => {
                let moves = race.puzzle.read(&input.text, position, words)?;
                race.play(moves);
            }
            _ if race.you.is_none() => out.say("error.not_seated"),
            _ if !race.has_begun() => out.say("race.early"),
            _ if is_typed => out.say("race.late"),
            // A script has more moves than the puzzle needed.
            _ => {}
        },
        "/start" => return ask(Request::Start),
        "/finish" => return ask(Request::Finish),
        "/next" => return ask(Request::Rematch(Default::default())),
        "/join" => return ask(join(race.room)),
        it @ ("/lock" | "/unlock") => {
            return ask(Request::Lock(Lock { locked: Some(it == "/lock") }));
        }
        "/again" | "/solution" if !race.is_over() => out.say("error.wrong_phase"),
        "/again" => return ask(again(race.room)),
        "/remove" => {
            let mut standings = race.standings(words).into_iter();
            let named = standings.find(|it| folded(&it.name) == folded(&input.text));
            let lane = named.ok_or_else(|| words.say("race.nobody"))?.number as u32;
            return ask(Request::Remove(Remove { lane }));
        }
        "/auto" if race.can_autoplay() => race.toggle_autoplay(Instant::now()),
        "/auto" => out.say("error.not_allowed"),
        "/solution" => {
            let search = race.puzzle.replay(race).ok_or(words.say("error.not_allowed"))?;
            out.lines.extend(search(words)?.in_lines(words));
        }
        "/standings" => {
            out.lines.extend(race.standings(words).iter().map(|it| it.in_a_line(words)))
        }
        "/board" => {
            out.lines.extend(race.position().iter().flat_map(|it| race.puzzle.tell(words, *it, 0)));
        }
        name => {
            let answer = race.puzzle.obey(name, &input.text, &mut race.notes, words);
            out.lines.extend(answer.ok_or_else(|| words.say("line.unknown"))?);
        }
    }
    Ok(None)
}

/// Of other lanes it tells only the coming, going and finishing.
pub fn narrate(race: &Race, session: &Session, is_new: bool, out: &mut Narrator) {
    let (words, made) = (out.words, race.made() as usize);
    let lanes = race.lanes.iter().cloned().zip(race.names(words)).collect();
    let before = std::mem::replace(&mut out.lanes, lanes);
    if is_new {
        introduce(race, session, out);
    }
    for (at, (lane, name)) in out.lanes.iter().enumerate().filter(|_| !is_new) {
        let (key, name, was) = match before.get(at).filter(|(it, _)| !it.vacant) {
            None if !lane.vacant => ("race.joined", name, name),
            Some((_, was)) if lane.vacant => ("race.left", was, was),
            Some((old, was)) if old.name != lane.name => ("race.renamed", name, was),
            _ => continue,
        };
        out.lines.push(words.fill(key, &[("name", name), ("was", was)]));
    }
    if out.has_changed("lock", race.locked) {
        out.say(if race.locked { "race.locked" } else { "race.unlocked" });
    }

    let is_new_phase = out.is_new("phase", race.phase);
    if is_new_phase && race.phase == RacePhase::Playing {
        let left = race.remaining_ms.and(race.clock(Instant::now())).map(countdown);
        let go = words.say(if race.can_move() { "race.go" } else { "phase.playing" });
        out.lines
            .push(joined([Some(go), left.map(|it| words.fill("games.left", &[("time", &it)]))]));
    }
    let has_moved = out.moves != Some(made) && race.outbox.moves.is_empty();
    if let Some(position) = race.position().filter(|_| has_moved) {
        let known = out.moves.replace(made).unwrap_or(0);
        out.lines.extend(race.puzzle.tell(words, position, known));
    }
    let standings = race.standings(words);
    if race.phase == RacePhase::Playing && !race.is_lone() {
        let was_done = |at: usize| before.get(at).is_some_and(|(lane, _)| lane.done);
        let finishers = standings.iter().filter(|it| it.lane.done && !was_done(it.number));
        out.lines.extend(finishers.map(|it| it.in_a_line(words)));
    }
    out.tell("status", race.status(words));
    if is_new_phase && race.is_over() {
        out.lines.push(race.outcome(words));
        out.lines.extend(standings.iter().filter(|_| race.was_run()).map(|it| it.in_a_line(words)));
        out.lines.extend(race.puzzle.reveal(words, race).into_iter().chain(race.fairness(words)));
        if race.host && race.daily.is_none() || race.rematch_room.is_some() && !race.host {
            out.say("race.line.next");
        }
    }
    let is_staged = out.hints_in_steps || race.game != Game::CODES.name;
    let hint = if is_staged { race.tell_hint(words) } else { race.hinted_move(words) };
    out.tell("hint", hint.filter(|_| race.autoplay.is_none()));
    if let Some(day) = DayReport::of(session, words).filter(|_| !session.is_busy())
        && out.is_new("day", ())
    {
        out.lines.extend(day.facts);
        for (score, count, is_own) in day.bars {
            let key = if is_own { "daily.bar.own" } else { "daily.bar" };
            let score = words.label(&day.measure, score);
            out.lines.push(words.fill(key, &[("score", &score), ("count", &count)]));
        }
    }
}

fn introduce(race: &Race, session: &Session, out: &mut Narrator) {
    let (words, terms) = (out.words, race.terms(out.words));
    let is_named = race.game != Game::CODES.name;
    out.lines.push(if is_named { terms } else { words.label(&words.game(&race.game), terms) });
    if !race.is_lone() {
        out.lines.push(format!("{} · {}", race.headcount(words), race.roll_call(words)));
    }
    if race.host && race.phase == RacePhase::Waiting && race.is_party() {
        out.invite(session);
        out.say("race.line.host");
    }
    out.say(if race.is_own() { "line.help" } else { "turn.watching" });
}
