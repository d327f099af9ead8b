//! Those who wait for strangers, on this node and on others. Programs meet only programs.

use std::collections::HashMap;
use std::mem::take;
use std::time::{Duration, Instant};

use rand::RngExt;

use super::connections::Place;
use super::context::{Asker, Context, Errand, Opener};
use super::{Answer, ConnectionId, FirstChange, Intent, Output, Payer};
use crate::rooms::duel::{self, Duel, Kind, Occupant};
use crate::rooms::race::{self, Entrant, MOST_LANES, Options, Race, RaceKind};
use crate::rooms::{Level, PlayerId, RoomId};
use crate::rules::Rules;
use crate::store::{StoreError, Ticket, Wish};

/// How soon to look again after a failure, or for what other nodes' news may have missed.
const POLL: Duration = Duration::from_secs(1);
/// Once two want the same race, this is how long others have to come too.
const GATHERING: Duration = Duration::from_secs(4);
/// Bots fill a race up to this many lanes.
const FEWEST_LANES: usize = 4;

/// It works in rounds: it learns every node's tickets, then opens the rooms that are due.
#[derive(Default)]
pub struct Queue {
    waiters: Vec<Waiter>,
    /// Whether the database may hold tickets of this node.
    has_posted: bool,
    next_round: Option<Instant>,
    /// How many answers of the database the present round waits for.
    awaited: usize,
    /// Connections whose `leave` waits for the next exchange of tickets, and for the present one.
    leaving: Vec<ConnectionId>,
    leaving_now: Vec<ConnectionId>,
}

/// One player's place for one game, however many tabs they wait in.
struct Waiter {
    ticket: Ticket,
    payer: Payer,
    tabs: Vec<ConnectionId>,
    bot: Option<(Instant, Level)>,
    /// When the race that they want starts, now that somebody else wants it too.
    gathered_at: Option<Instant>,
}

impl Waiter {
    /// The level of the bot that it is time for.
    fn bot_due(&self, now: Instant) -> Option<Level> {
        self.bot.filter(|&(at, _)| at <= now).map(|(_, level)| level)
    }
}

impl Queue {
    pub fn enter(
        &mut self,
        id: ConnectionId,
        wish: Wish,
        bot: Option<(Instant, Level)>,
        cx: &mut Context,
    ) {
        self.withdraw(id, cx);
        let Some(connection) = cx.connections.get_mut(id) else { return };
        connection.may_have_ticket = cx.settings.is_clustered;
        let (player, payer) = (connection.caller.player.clone(), connection.caller.payer);
        let earlier = (self.waiters.iter().map(|old| &old.ticket))
            .position(|old| old.player.id == player.id && is_same_game(old.wish, wish));
        let mut tabs = earlier.map(|index| self.waiters.remove(index).tabs).unwrap_or_default();
        tabs.push(id);
        let ticket = Ticket { id: cx.rng.random(), player, wish, room: None };
        self.waiters.push(Waiter { ticket, payer, tabs, bot, gathered_at: None });
    }

    pub fn withdraw(&mut self, id: ConnectionId, cx: &Context) {
        self.waiters.retain_mut(|waiter| {
            waiter.tabs.retain(|&tab| tab != id);
            !waiter.tabs.is_empty()
        });
        self.look_again(cx);
    }

    /// Answers the connection once other nodes can no longer pair it, or once that has failed.
    pub fn confirm_withdrawal(&mut self, id: ConnectionId, cx: &Context) {
        self.leaving.push(id);
        self.look_again(cx);
    }

    pub fn forget(&mut self, player: PlayerId, cx: &Context) {
        self.waiters.retain(|waiter| waiter.ticket.player.id != player);
        self.look_again(cx);
    }

    pub fn look_again(&mut self, cx: &Context) {
        self.look_at(cx.now.instant);
    }

    fn look_at(&mut self, at: Instant) {
        self.next_round = Some(self.next_round.map_or(at, |earlier| earlier.min(at)));
    }

    pub fn alarm(&self) -> Option<Instant> {
        self.next_round.filter(|_| self.awaited == 0)
    }

    /// Begins a round, if one is due.
    pub fn advance(&mut self, cx: &mut Context) {
        if self.alarm().is_none_or(|at| at > cx.now.instant) {
            return;
        }
        (self.next_round, self.awaited, self.leaving_now) = (None, 1, take(&mut self.leaving));
        let mine: Vec<_> = self.waiters.iter().map(|waiter| waiter.ticket.clone()).collect();
        if cx.settings.is_clustered && (self.has_posted || !mine.is_empty()) {
            self.has_posted = !mine.is_empty();
            cx.outputs.push_back(Output::ExchangeTickets(mine));
        } else {
            self.exchanged(Ok(mine), cx);
        }
    }

    /// Takes the tickets of everyone who is waiting, on any node, oldest first.
    pub fn exchanged(&mut self, tickets: Result<Vec<Ticket>, StoreError>, cx: &mut Context) {
        let now = cx.now.instant;
        self.awaited -= 1;
        for id in take(&mut self.leaving_now) {
            if let Some(connection) = cx.connections.get_mut(id) {
                connection.may_have_ticket = tickets.is_err();
            }
            let outcome = tickets.as_ref().map(|_| Answer::Done);
            cx.answer(Asker::Connection(id), outcome.map_err(|cause| cause.clone().into()));
        }
        self.has_posted |= tickets.is_err();
        if self.has_posted {
            self.look_at(now + POLL);
        }
        let Ok(mut tickets) = tickets else { return };
        for claimed in tickets.extract_if(.., |ticket| ticket.room.is_some()) {
            claimed.room.inspect(|&room| self.send(claimed.id, room, cx));
        }
        self.pair_duels(&tickets, cx);
        self.gather_races(&tickets, cx);
        // A waiter who was due a game by now and still waits is about to be paired elsewhere.
        let times = self.waiters.iter().flat_map(|it| [it.bot.map(|bot| bot.0), it.gathered_at]);
        times.flatten().filter(|&at| at > now).min().inspect(|&at| self.look_at(at));
    }

    pub fn opened(&mut self, tickets: &[i64], room: Result<RoomId, StoreError>, cx: &mut Context) {
        self.awaited -= 1;
        match room {
            Ok(room) => tickets.iter().for_each(|&ticket| self.send(ticket, room, cx)),
            Err(StoreError::Conflict) => self.look_again(cx),
            Err(_) => self.look_at(cx.now.instant + POLL),
        }
    }

    fn waiter(&self, ticket: &Ticket) -> Option<&Waiter> {
        self.waiters.iter().find(|waiter| waiter.ticket.id == ticket.id)
    }

    fn send(&mut self, ticket: i64, room: RoomId, cx: &mut Context) {
        let (from, intent) = (Place::Queue, Intent::Join);
        let tabs = self.waiters.extract_if(.., |it| it.ticket.id == ticket).flat_map(|it| it.tabs);
        cx.errands.extend(tabs.map(|connection| Errand::SendOn { connection, from, room, intent }));
    }

    fn open(&mut self, change: FirstChange, tickets: &[&Ticket], cx: &mut Context) {
        let payer = tickets.iter().find_map(|ticket| Some(self.waiter(ticket)?.payer));
        let opener = Opener::Queue(tickets.iter().map(|ticket| ticket.id).collect());
        self.awaited += 1;
        cx.open(change, opener, payer.unwrap_or_default());
    }

    /// Pairs those who want the same rules, and gives a bot to whoever has waited long enough.
    fn pair_duels(&mut self, tickets: &[Ticket], cx: &mut Context) {
        let wishes = tickets.iter().filter_map(|ticket| match ticket.wish {
            Wish::Duel(rules) => Some((ticket, (rules, ticket.player.program))),
            Wish::Race(_) => None,
        });
        let mut single: HashMap<(Rules, bool), &Ticket> = HashMap::new();
        for (ticket, line @ (rules, _)) in wishes.clone() {
            match single.remove(&line) {
                None => _ = single.insert(line, ticket),
                Some(earlier) if earlier.player.id == ticket.player.id => {
                    single.insert(line, earlier);
                }
                Some(earlier) if self.waiter(earlier).or(self.waiter(ticket)).is_some() => {
                    let guest = Occupant::Person(ticket.player.clone());
                    self.open_duel(Kind::Stranger, rules, &[earlier, ticket], guest, cx);
                }
                Some(_) => {}
            }
        }
        for (ticket, line @ (rules, _)) in wishes {
            // By player, since one who waits on two nodes has two tickets.
            let is_single = single.get(&line).is_some_and(|it| it.player.id == ticket.player.id);
            let bot = self.waiter(ticket).and_then(|waiter| waiter.bot_due(cx.now.instant));
            if let Some(level) = bot.filter(|_| is_single) {
                self.open_duel(Kind::Bot, rules, &[ticket], Occupant::Bot(level), cx);
            }
        }
    }

    /// The first of `tickets` gets seat 0.
    fn open_duel(
        &mut self,
        kind: Kind,
        rules: Rules,
        tickets: &[&Ticket],
        guest: Occupant,
        cx: &mut Context,
    ) {
        let setup = duel::Setup::new(kind, rules, cx.now.unix_ms / 1000, &mut cx.rng);
        let seats = [Occupant::Person(tickets[0].player.clone()), guest];
        let change = Duel::open(setup, seats, cx.now.game, &mut cx.rng);
        self.open(FirstChange::Duel(Box::new(change)), tickets, cx);
    }

    fn gather_races(&mut self, tickets: &[Ticket], cx: &mut Context) {
        let mut groups: Vec<(Options, Vec<&Ticket>)> = Vec::new();
        for ticket in tickets {
            let Wish::Race(options) = ticket.wish else { continue };
            let is_alike = |group: &[&Ticket]| group[0].player.program == ticket.player.program;
            match groups.iter_mut().rfind(|(wanted, group)| *wanted == options && is_alike(group)) {
                Some((_, group)) if group.len() < MOST_LANES => group.push(ticket),
                _ => groups.push((options, vec![ticket])),
            }
        }
        groups.iter().for_each(|(options, group)| self.open_race(*options, group, cx));
    }

    /// Opens the group's race if it is time to, by what those on this node asked for.
    fn open_race(&mut self, options: Options, group: &[&Ticket], cx: &mut Context) {
        let mut entrants = Vec::new();
        for (index, ticket) in group.iter().enumerate() {
            // One who waits on two nodes has two tickets.
            if group[..index].iter().all(|earlier| earlier.player.id != ticket.player.id) {
                entrants.push(Entrant::Person(ticket.player.clone()));
            }
        }
        let (now, mut is_due, mut level) = (cx.now.instant, false, None);
        let is_in_group = |waiter: &&mut Waiter| group.iter().any(|it| it.id == waiter.ticket.id);
        for waiter in self.waiters.iter_mut().filter(is_in_group) {
            waiter.gathered_at =
                (entrants.len() > 1).then(|| waiter.gathered_at.unwrap_or(now + GATHERING));
            is_due |= group.len() == MOST_LANES
                || waiter.bot_due(now).is_some()
                || waiter.gathered_at.is_some_and(|at| at <= now);
            level = level.or(waiter.bot.map(|(_, level)| level));
        }
        if !is_due {
            return;
        }
        let bots = FEWEST_LANES.saturating_sub(entrants.len());
        entrants.extend(level.into_iter().flat_map(|level| vec![Entrant::Bot(level); bots]));
        let setup = race::Setup::new(options, RaceKind::Stranger, cx.now.unix_ms);
        let room = RoomId::random(&mut cx.rng);
        if let Ok(change) = Race::open(room, &setup, None, &entrants, cx.now.game) {
            self.open(FirstChange::Race(Box::new(change)), group, cx);
        }
    }
}

fn is_same_game(one: Wish, other: Wish) -> bool {
    match (one, other) {
        (Wish::Race(one), Wish::Race(other)) => one.describe().0 == other.describe().0,
        _ => matches!((one, other), (Wish::Duel(_), Wish::Duel(_))),
    }
}
