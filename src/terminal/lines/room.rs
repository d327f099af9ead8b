//! A room of either kind in line mode. Each line of the input is kept until its moment.

use std::collections::VecDeque;
use std::io::{IsTerminal, stdin};
use std::pin::pin;
use std::time::{Duration, Instant};

use tokio::time::sleep;

use super::input::{Input, folded};
use super::narrator::Narrator;
use super::pipe::{lines, print, ring};
use super::{duel, race};
use crate::protocol::{AddBot, Rename, Request, RoomId};
use crate::terminal::net::{Fetch, if_any};
use crate::terminal::player::{News, OtherGames, summary};
use crate::terminal::room::{Absence, Chance, Connection, Room, Session};
use crate::terminal::words::{Report, joined};
use crate::terminal::{Mode, Options, Trouble, qr};

/// Once the input has ended, how long to keep its lines for a server that has gone.
const OUTAGE: Duration = Duration::from_secs(180);
/// Bounds what is held of an endless input.
const READ_AHEAD: usize = 1000;

/// Until the input ends, or `stop` resolves.
pub async fn play(options: Options, mode: Mode, stop: impl Future) -> Result<(), Trouble> {
    let is_typed = stdin().is_terminal();
    let mut driver = Driver {
        session: Session::open(&options, options.player(&mode), &mode),
        others: OtherGames::new(&options, is_typed),
        out: Narrator::new(options.words),
        waiting: VecDeque::new(),
        is_typed,
        has_ended: false,
        has_quit: false,
        told_room: None,
        told_lost: false,
        owes_review: None,
        options,
    };
    let played = driver.run(stop).await;
    driver.out.lines.extend(driver.session.leave(driver.options.words));
    played.and(driver.print())
}

struct Driver {
    options: Options,
    session: Session,
    others: OtherGames,
    out: Narrator,
    waiting: VecDeque<Input>,
    /// A person is typing, so a line is meant for now and not for its place in a script.
    is_typed: bool,
    has_ended: bool,
    has_quit: bool,
    told_room: Option<RoomId>,
    told_lost: bool,
    /// With the number of the guess to open, if one was named.
    owes_review: Option<Option<usize>>,
}

impl Driver {
    async fn run(&mut self, stop: impl Future) -> Result<(), Trouble> {
        let (mut stop, mut input) = (pin!(stop), lines());
        loop {
            self.pass_preview()?;
            self.narrate();
            while let Some(input) = self.next_input() {
                let refusal = self.obey(&input).err();
                self.out.lines.extend(refusal);
                self.narrate();
            }
            self.session.flush();
            self.print()?;

            let patience = self.patience();
            if patience == Some(Duration::ZERO) {
                return Ok(());
            }
            let grace = match self.session.duel().and_then(|duel| duel.absence(Instant::now())) {
                Some(Absence::Excused(left)) => Some(left),
                _ => None,
            };
            self.others.keep_beside(Some(&self.session), &self.options);
            tokio::select! {
                biased;
                _ = &mut stop => return Ok(()),
                line = input.recv(), if !self.has_ended && self.waiting.len() < READ_AHEAD => {
                    self.has_ended = line.is_none();
                    self.waiting.extend(line.as_deref().and_then(Input::parse));
                }
                advanced = self.session.advance() => advanced?,
                news = self.others.advance(&self.options) => self.tell_news(news),
                () = if_any(grace.map(sleep)) => {}
                () = if_any(patience.map(sleep)) => return self.session.client.check_connected(),
            }
        }
    }

    /// Line mode asks nothing: a link is described, and then takes a seat or fails.
    fn pass_preview(&mut self) -> Result<(), Trouble> {
        let (words, session) = (self.options.words, &mut self.session);
        let preview = session.preview.as_ref().filter(|_| session.connection == Connection::Up);
        let Some(preview) = preview else { return Ok(()) };
        match preview.chance() {
            _ if session.seeks_review() => session.watch(),
            Chance::Barred(refusal) => return Err(refusal.into()),
            Chance::Expired(_) => {
                return Err(Trouble::Expired(session.client.player.menu_command()));
            }
            _ => {
                let aim = preview.would_spoil().then(|| words.say("dare.title"));
                self.out
                    .lines
                    .push(joined(preview.describe(words).into_iter().map(Some).chain([aim])));
                session.accept();
            }
        }
        Ok(())
    }

    fn narrate(&mut self) {
        let (words, now, out) = (self.options.words, Instant::now(), &mut self.out);
        let notices = std::mem::take(&mut self.session.notices);
        let session = &self.session;
        out.lines.extend(self.options.saved.take_mishap(words));
        if session.connection == if self.told_lost { Connection::Up } else { Connection::Lost } {
            self.told_lost = !self.told_lost;
            out.say(if self.told_lost { "link.reconnecting" } else { "link.restored" });
        }
        if out.is_new("queue", session.queue.is_some())
            && let Some(queue) = &session.queue
        {
            let (searching, bots) = queue.in_words(words, now);
            out.lines.extend([searching].into_iter().chain(bots));
        }
        if let Some(room) = &session.room {
            let is_new = self.told_room.replace(room.id()) != Some(room.id());
            if is_new {
                out.begin_room();
                out.label("invite.code", room.id());
                if session.review_link().is_some() && session.seeks_review() {
                    self.waiting.push_front(Input { command: "/review".into(), text: "".into() });
                }
            }
            match room {
                Room::Duel(it) => duel::narrate(it, session, is_new, self.options.hide_secret, out),
                Room::Race(it) => race::narrate(it, session, is_new, out),
            }
        }
        out.lines.extend(notices.iter().map(|notice| session.tell(notice, words)));

        if let Some(guess) = self.owes_review.take_if(|_| !session.review.is_under_way()) {
            self.tell_review(guess);
        }
    }

    fn tell_review(&mut self, guess: Option<usize>) {
        let (words, session, out) = (self.options.words, &mut self.session, &mut self.out);
        match (&session.review, &session.room, guess) {
            (Fetch::Failed(cause), ..) => {
                out.lines.push(words.fill("review.failed", &[("cause", cause)]));
            }
            (Fetch::Ready(review), Some(room), None) => {
                out.say("review.explain");
                out.lines.extend(room.reports(words, review).into_iter().flat_map(Report::lines));
                out.say("line.look_closer");
                out.lines.extend(session.review_link());
            }
            (.., Some(number)) => match session.look_closer(number.wrapping_sub(1), words) {
                Some(look) => {
                    out.lines.extend(look.text.concat());
                    out.lines.extend(look.takes_codes().then(|| words.say("line.try_again")));
                }
                None => out.say("line.unknown"),
            },
            _ => {}
        }
    }

    fn tell_news(&mut self, news: Option<News>) {
        match (news, &self.others.player) {
            (Some(News::Told(text)), _) => self.out.lines.push(text),
            (Some(News::Calls(game)), Some(player)) if !self.session.may_be(game.room) => {
                let words = self.options.words;
                let (command, game) = (
                    player.command(game.room),
                    summary(&game, &[], self.session.is_muted, words).join(" · "),
                );
                self.out
                    .lines
                    .push(words.fill("line.elsewhere", &[("game", &game), ("command", &command)]));
                self.session.rings = true;
            }
            _ => {}
        }
    }

    /// The line whose moment has come.
    fn next_input(&mut self) -> Option<Input> {
        let (waiting, is_typed) = (&mut self.waiting, self.is_typed);
        self.has_quit |= is_typed && waiting.iter().any(|input| input.command == "/quit");
        let at = match &self.session.room {
            _ if self.has_quit || !self.session.is_settled() => None,
            Some(Room::Duel(it)) => duel::next_input(it, waiting, is_typed),
            Some(Room::Race(it)) => race::is_due(it, waiting.front()?, is_typed).then_some(0),
            // A script's lines are for the game that the queue leads to.
            None => waiting.iter().position(|input| is_typed && !input.is_move()).or_else(|| {
                self.session.queue.as_ref()?.rules?;
                matches!(&*waiting.front()?.command, "/help" | "/quit").then_some(0)
            }),
        };
        waiting.remove(at?)
    }

    /// Returns why it cannot be done.
    fn obey(&mut self, input: &Input) -> Result<(), String> {
        let (words, level) = (self.options.words, self.options.next_game.level);
        let (session, out, refuse) = (&mut self.session, &mut self.out, |key| Err(words.say(key)));
        let (lesson, commands) = match &session.room {
            Some(Room::Race(it)) => {
                (it.lesson(words), [it.puzzle.commands(), race::COMMANDS].concat())
            }
            _ => {
                let lesson = session.duel().map(|it| it.lesson().paragraphs(words));
                (
                    [lesson.unwrap_or_default(), words.legend().into()].concat(),
                    duel::COMMANDS.into(),
                )
            }
        };
        let is_known = input.is_move() || input.is_among(&commands);
        match (input.command.as_str(), &mut session.room) {
            ("/help", _) => {
                out.lines.extend(lesson);
                out.lines.extend(commands.iter().map(|(it, key)| words.label(it, words.say(key))));
            }
            ("/rematch", Some(Room::Duel(it))) => {
                let request =
                    if it.has_expired() { it.new_invitation() } else { it.rematch_request() };
                session.ask(request);
            }
            ("/rematch", Some(_)) => session.ask(Request::Rematch(Default::default())),
            _ if !is_known => return refuse("line.unknown"),
            ("/quit", _) => self.has_quit = true,
            (_, None) => return refuse("error.not_in_room"),
            ("/resign", _) => session.ask(Request::Resign),
            ("/name", _) => session.ask(Request::Rename(Rename { name: input.text.clone() })),
            ("/hint", _) => {
                out.hints_in_steps = match folded(&input.text).to_lowercase().as_str() {
                    "" => false,
                    "step" => true,
                    _ => return refuse("line.unknown"),
                };
                out.forget("hint");
                session.ask(Request::Hint);
            }
            ("/bot", _) => {
                let named = Some(folded(&input.text)).filter(|it| !it.is_empty());
                let Ok(level) = named.map_or(Ok(level), |it| it.parse()) else {
                    return refuse("line.unknown");
                };
                session.ask(Request::AddBot(AddBot { level: Some(level) }));
            }
            ("/qr", _) => {
                let link = session.invite_link().ok_or_else(|| words.say("error.not_allowed"))?;
                out.lines.extend([qr::text(&link, false), link]);
            }
            ("/review", Some(room)) if !room.is_over() => return refuse("error.wrong_phase"),
            ("/review", _) => {
                let named = Some(folded(&input.text)).filter(|it| !it.is_empty());
                let Ok(guess) = named.map(|it| it.parse()).transpose() else {
                    return refuse("line.unknown");
                };
                self.owes_review = session.ask_for_review().then_some(guess);
                self.owes_review.ok_or_else(|| words.say("race.no_review"))?;
            }
            ("", _)
                if let Some(look) = session.closer_look.as_mut().filter(|it| it.takes_codes()) =>
            {
                look.play(&input.text, words)?;
                out.lines.extend(look.text.concat());
            }
            ("/mute", _) => {
                session.toggle_mute();
                out.label(
                    "reaction.mute",
                    words.say(if session.is_muted { "choice.yes" } else { "choice.no" }),
                );
            }
            ("/queue", _) => {
                session
                    .requeue(level)
                    .then_some(())
                    .ok_or_else(|| words.say("error.wrong_phase"))?;
            }
            _ => return self.obey_in_room(input),
        }
        Ok(())
    }

    fn obey_in_room(&mut self, input: &Input) -> Result<(), String> {
        let (words, session) = (self.options.words, &mut self.session);
        let Some(room) = &mut session.room else { return Ok(()) };
        let request = match (input.command.as_str(), room) {
            ("/share", room) if !room.is_over() => Err(words.say("error.wrong_phase")),
            ("/share", room) => {
                let shared = room.share(words, session.invite_base.as_ref());
                self.out.lines.extend(shared.iter().cloned());
                shared.first().map(|_| None).ok_or_else(|| words.say("error.not_seated"))
            }
            // A script has more guesses than the game needed.
            ("", room @ Room::Duel(_)) if room.is_over() && !self.is_typed => {
                self.has_quit = self.waiting.iter().all(Input::is_move);
                Ok(None)
            }
            (_, Room::Duel(it)) => duel::obey(it, input, &mut self.out),
            (_, Room::Race(it)) => race::obey(it, input, self.is_typed, &mut self.out),
        };
        request?.into_iter().for_each(|request| session.ask(request));
        Ok(())
    }

    /// How long to go on if nothing happens; none is for as long as it takes.
    fn patience(&self) -> Option<Duration> {
        let session = &self.session;
        let patience = match &session.room {
            _ if !self.waiting.is_empty() || session.is_busy() => None,
            Some(Room::Duel(it)) => duel::patience(it),
            Some(Room::Race(it)) => race::patience(it),
            // With no move to make, a script has no use for the duel that it is queued for.
            None => session.queue.as_ref().and_then(|it| it.rules).map(|_| Duration::ZERO),
        };
        match session.connection {
            _ if self.has_quit => Some(Duration::ZERO),
            _ if !self.has_ended => None,
            Connection::Connecting | Connection::Entering => None,
            Connection::Lost => patience.or(Some(OUTAGE)),
            Connection::Up => patience,
        }
    }

    /// The script is over once nobody reads the answers.
    fn print(&mut self) -> Result<(), Trouble> {
        self.has_quit |= !print(self.out.lines.drain(..))?;
        if std::mem::take(&mut self.session.rings) && self.options.has_bell {
            ring()?;
        }
        Ok(())
    }
}
