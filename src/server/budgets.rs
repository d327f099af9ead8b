//! What each address may use in a minute, and how its players share that.
//!
//! A budget holds a minute's worth, and refills evenly. Its last fifth is kept for players who have
//! used little, so that one greedy pupil cannot shut a school out.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::limits::Limits;
use crate::engine::Payer;
use crate::protocol::{Error, ErrorCode, Request};

const MINUTE: Duration = Duration::from_mins(1);
/// A player who has lately used more than one in so many parts of a budget has used much.
const MODEST_PARTS: u32 = 50;
/// Accounts that are paid up are dropped after this many uses, so that it takes no timer.
const TIDY_EVERY: u32 = 16_384;
/// A connection may send this long's worth of messages at once.
const MESSAGE_BURST: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub enum Cost {
    // Each request counts as one of these.
    Room,
    SolverCall,
    Lookup,
    Hello,
    // These are known and charged afterwards. A request is refused while one is overdrawn.
    WrongCode,
    SolverMicroseconds,
    BytesStored,
    BytesLoaded,
}

const KINDS: usize = 8;

impl Cost {
    /// What each request is held to. A duel's own moves are never refused: its log is bounded, and
    /// its clock may be running.
    pub fn of(request: &Request) -> &'static [Self] {
        use Cost::*;
        match request {
            Request::CreateRace(_) | Request::QueueRace(_) | Request::Daily(_) => {
                &[Room, BytesStored, SolverMicroseconds]
            }
            Request::Rematch(it) if it.puzzle.is_some() => &[Room, BytesStored, SolverMicroseconds],
            Request::Create(_)
            | Request::Queue(_)
            | Request::Challenge(_)
            | Request::Rematch(_) => &[Room, BytesStored],
            Request::Start => &[BytesStored, SolverMicroseconds],
            Request::Play(_) | Request::Lock(_) | Request::React(_) => &[BytesStored],
            Request::Hint => &[SolverCall, SolverMicroseconds],
            Request::Record(query) if query.skill => &[SolverCall, SolverMicroseconds],
            Request::Rename(_) | Request::Subscribe(_) => &[Lookup, BytesStored],
            Request::History(_)
            | Request::Remove(_)
            | Request::RenameLane(_)
            | Request::Record(_)
            | Request::Dismiss(_)
            | Request::Forget
            | Request::Unsubscribe(_) => &[Lookup],
            _ => &[],
        }
    }

    /// What a route that runs the solver is held to.
    pub const SOLVING: &[Self] = &[Self::SolverCall, Self::SolverMicroseconds];

    fn is_counted(self) -> bool {
        matches!(self, Self::Room | Self::SolverCall | Self::Lookup | Self::Hello)
    }

    fn per_minute(self, limits: &Limits) -> u64 {
        let (limit, unit) = match self {
            Self::Room => (limits.rooms_per_minute, 1),
            Self::SolverCall => (limits.solver_calls_per_minute, 1),
            Self::Lookup => (limits.lookups_per_minute, 1),
            Self::Hello => (limits.hellos_per_minute, 1),
            Self::WrongCode => (limits.failed_joins_per_minute, 1),
            Self::SolverMicroseconds => (limits.solver_seconds_per_minute, 1_000_000),
            Self::BytesStored => (limits.stored_megabytes_per_minute, 1_000_000),
            Self::BytesLoaded => (limits.loaded_megabytes_per_minute, 1_000_000),
        };
        u64::from(limit.get()) * unit
    }

    fn refusal(self, wait: Duration) -> Error {
        let (what, limit) = match self {
            Self::Room => ("too many new rooms", "rooms_per_minute"),
            Self::SolverCall => ("too many solver calls", "solver_calls_per_minute"),
            Self::Lookup => ("too many requests", "lookups_per_minute"),
            Self::Hello => ("too many new connections", "hellos_per_minute"),
            Self::WrongCode => ("too many wrong room codes", "failed_joins_per_minute"),
            Self::SolverMicroseconds => ("too much solver work", "solver_seconds_per_minute"),
            Self::BytesStored => ("too much to store", "stored_megabytes_per_minute"),
            Self::BytesLoaded => ("too many long games opened", "loaded_megabytes_per_minute"),
        };
        Error::limited(limit, &format!("{what} from your address"), wait)
    }
}

pub struct Budgets {
    /// `None` with `--no-rate-limits`.
    limits: Option<Limits>,
    accounts: Mutex<Accounts>,
}

/// Each use is kept as the time that it takes to refill. An account says until when that goes on.
#[derive(Default)]
struct Accounts {
    addresses: HashMap<u64, [Instant; KINDS]>,
    players: HashMap<Payer, [Instant; KINDS]>,
    uses: u32,
}

impl Budgets {
    pub fn new(limits: Option<Limits>) -> Self {
        Self { limits, accounts: Mutex::default() }
    }

    /// Lets a request in and counts it, or refuses it and counts nothing.
    pub fn spend(&self, payer: impl Into<Payer>, costs: &[Cost]) -> Result<(), Error> {
        self.spend_at(Instant::now(), payer.into(), costs)
    }

    pub fn charge(&self, payer: Payer, cost: Cost, amount: u64) {
        self.charge_at(Instant::now(), payer, cost, amount);
    }

    fn spend_at(&self, now: Instant, payer: Payer, costs: &[Cost]) -> Result<(), Error> {
        let Some(limits) = self.limits.as_ref().filter(|_| !costs.is_empty()) else {
            return Ok(());
        };
        let mut accounts = self.accounts();
        for &cost in costs {
            let per_minute = cost.per_minute(limits);
            let owed = |account: Option<&[Instant; KINDS]>| {
                account
                    .map_or(Duration::ZERO, |it| it[cost as usize].saturating_duration_since(now))
            };
            let price = refill_time(cost.is_counted().into(), per_minute);
            let is_modest = owed(accounts.players.get(&payer)) + price * MODEST_PARTS <= MINUTE;
            let kept =
                if is_modest { Duration::ZERO } else { refill_time(per_minute / 5, per_minute) };
            let wait = (owed(accounts.addresses.get(&payer.address)) + price + kept)
                .saturating_sub(MINUTE);
            if !wait.is_zero() {
                return Err(cost.refusal(wait));
            }
        }
        for &cost in costs.iter().filter(|cost| cost.is_counted()) {
            accounts.add(now, payer, cost, refill_time(1, cost.per_minute(limits)));
        }
        Ok(())
    }

    fn charge_at(&self, now: Instant, payer: Payer, cost: Cost, amount: u64) {
        if let Some(limits) = self.limits.as_ref().filter(|_| payer != Payer::default()) {
            self.accounts().add(now, payer, cost, refill_time(amount, cost.per_minute(limits)));
        }
    }

    /// Runs something that looks a room up by its code. An address that has missed too often is
    /// refused right codes too, or it could go on guessing at full speed.
    pub async fn find_room<T>(
        &self,
        payer: impl Into<Payer>,
        find: impl Future<Output = Result<T, Error>>,
    ) -> Result<T, Error> {
        let payer = payer.into();
        self.spend(payer, &[Cost::WrongCode])?;
        let found = find.await;
        if found.as_ref().is_err_and(|error| error.code == ErrorCode::NoSuchRoom) {
            self.charge(payer, Cost::WrongCode, 1);
            self.spend(payer, &[Cost::WrongCode])?;
        }
        found
    }

    /// Counts one of a connection's frames. `refilled_at` is that connection's account.
    pub fn count_message(&self, refilled_at: &mut Instant, now: Instant) -> Result<(), Error> {
        let Some(limits) = &self.limits else { return Ok(()) };
        let next =
            now.max(*refilled_at) + Duration::from_secs(1) / limits.messages_per_second.get();
        match next.saturating_duration_since(now + MESSAGE_BURST) {
            Duration::ZERO => *refilled_at = next,
            wait => return Err(Error::limited("messages_per_second", "too many messages", wait)),
        }
        Ok(())
    }

    fn accounts(&self) -> MutexGuard<'_, Accounts> {
        self.accounts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Accounts {
    fn add(&mut self, now: Instant, payer: Payer, cost: Cost, time: Duration) {
        self.uses = (self.uses + 1) % TIDY_EVERY;
        if self.uses == 0 {
            let is_owing = |account: &[Instant; KINDS]| account.iter().any(|&until| until > now);
            self.addresses.retain(|_, account| is_owing(account));
            self.players.retain(|_, account| is_owing(account));
        }
        let shared =
            &mut self.addresses.entry(payer.address).or_insert([now; KINDS])[cost as usize];
        *shared = now.max(*shared) + time;
        // However greedy a player was, a quiet minute makes them modest again.
        let own = &mut self.players.entry(payer).or_insert([now; KINDS])[cost as usize];
        *own = (now.max(*own) + time * MODEST_PARTS).min(now + 2 * MINUTE);
    }
}

fn refill_time(amount: u64, per_minute: u64) -> Duration {
    let nanoseconds = MINUTE.as_nanos() * u128::from(amount) / u128::from(per_minute);
    Duration::from_nanos(nanoseconds.try_into().unwrap_or(u64::MAX))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// One address under the default limits, with a clock of its own.
    struct School(Budgets, Instant);

    impl School {
        fn new() -> Self {
            Self(Budgets::new(Some(Limits::default())), Instant::now())
        }

        fn pupil(number: u64) -> Payer {
            Payer { address: 1, player: number }
        }

        fn ask(&self, pupil: u64, request: &Value) -> Result<(), Error> {
            let request = Request::parse(&request.to_string()).unwrap();
            self.0.spend_at(self.1, Self::pupil(pupil), Cost::of(&request))
        }

        fn charge(&self, pupil: u64, cost: Cost, amount: u64) {
            self.0.charge_at(self.1, Self::pupil(pupil), cost, amount);
        }

        /// Each of 300 pupils asks at once, and is charged about what that costs.
        fn all_ask(&self, request: Value) {
            for pupil in 1..=300 {
                self.ask(pupil, &request).unwrap();
                self.charge(pupil, Cost::SolverMicroseconds, 10_000);
                self.charge(pupil, Cost::BytesStored, 2000);
            }
        }
    }

    fn practice() -> Value {
        json!({"type": "create_race", "game": "sudoku", "seats": 1})
    }

    fn play() -> Value {
        json!({"type": "play", "room": "K7QX2M", "from": 0, "moves": ["r1c1=1"]})
    }

    #[test]
    fn three_hundred_pupils_at_one_address_are_never_refused() {
        let mut school = School::new();
        (1..=100).for_each(|pupil| school.charge(pupil, Cost::WrongCode, 1));
        for pupil in 1..=300 {
            school.0.spend_at(school.1, School::pupil(pupil), &[Cost::WrongCode]).unwrap();
        }
        school.all_ask(practice());
        school.all_ask(json!({"type": "queue_race", "game": "sudoku"}));
        school.1 += Duration::from_secs(25);
        school.all_ask(json!({"type": "daily", "game": "sudoku", "date": "2027-01-02"}));
        for _ in 0..30 {
            school.1 += Duration::from_secs(20);
            school.all_ask(json!({"type": "hint"}));
        }
    }

    #[test]
    fn a_greedy_pupil_is_held_to_the_budget_and_the_others_play_on() {
        let (mut school, mut stored) = (School::new(), 0);
        for _ in 0..10 * 60 {
            while school.ask(999, &play()).is_ok() {
                school.charge(999, Cost::BytesStored, 2000);
                stored += 2000;
            }
            for pupil in 1..=300 {
                school.ask(pupil, &play()).unwrap();
                school.charge(pupil, Cost::BytesStored, 100);
                stored += 100;
            }
            school.1 += Duration::from_secs(1);
        }
        assert!((100_000_000..=110_000_000).contains(&stored), "{stored} in ten minutes");
    }

    #[test]
    fn new_tokens_win_an_address_nothing() {
        let school = School::new();
        let opened = (1..10_000).filter(|&pupil| school.ask(pupil, &practice()).is_ok()).count();
        assert_eq!(opened, Limits::default().rooms_per_minute.get() as usize);
    }

    #[test]
    fn a_refusal_names_its_limit_and_the_wait_that_will_do() {
        let mut school = School::new();
        school.charge(1, Cost::SolverMicroseconds, 90_000_000);
        let refusal = school.ask(1, &practice()).unwrap_err();
        assert_eq!(refusal.reason.as_deref(), Some("solver_seconds_per_minute"));
        school.ask(1, &json!({"type": "guess", "code": "0123"})).unwrap();
        school.1 += Duration::from_millis(refusal.retry_ms.unwrap().into());
        school.ask(1, &practice()).unwrap();
    }
}
