//! What is stored. The serde form of these types is the database's format: add to it, but change
//! nothing. They hold no time of day that a clock depends on, since an import shifts game time.
//!
//! They hold secrets, so outside tests they have no `Debug` to reach a log by.

use serde::{Deserialize, Serialize};

use super::{Day, Deal, Level, MOST_LANES, Options, Player, RaceKind, RoomId, log};

pub type Entry = log::Entry<Event>;

/// A party whose limit is at least this is homework.
const HOMEWORK_SECONDS: u32 = 3600;

/// A person is known by their place among those whom the race has `Met`, and a lane by its number.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(Debug))]
#[serde(rename_all = "snake_case")]
pub enum Event {
    RaceOpened(Setup),
    Met(Player),
    Renamed(usize, Player),
    Banned(usize),
    /// The host gave this person the name that they now have, and they cannot change it.
    NameFixed(usize),
    Entered {
        lane: usize,
        driver: Driver,
        points: u32,
        /// They were not there when this round was opened.
        sits_out: bool,
        /// The number that they already have in this party. Without one they get the next.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        entrant: Option<u32>,
    },
    /// What a person who has no lane in this round brings from earlier ones.
    Kept(usize, Tally),
    /// A stranger has been away for the grace period.
    SatOut(usize),
    Returned(usize),
    Vacated(usize),
    /// The host removed a lane after the finish, which takes only its name away.
    Hidden(usize),
    Locked(bool),
    /// The countdown began.
    Started,
    Dealt(Dealing),
    Began,
    /// In homework, this lane's player got the board, and their own clock started.
    Shown(usize),
    Played(usize, Vec<String>),
    Hinted(usize),
    Resigned(usize),
    /// The clock of practice stopped, at so many milliseconds.
    Paused(u64),
    Resumed,
    /// Its player still follows it. After a crash the clock is taken to have run until here.
    Present,
    /// Milliseconds that its player spent at the board with no connection.
    Offline(u64),
    /// From here on lanes stand as their game's `final_standing` has it. Races that
    /// finished before 0.3.0 lack this, and so keep the places that their players were told.
    Judged,
    Finished(Ending),
    /// The race finished while this lane's player was away.
    Missed(usize),
    /// They have come back to it since.
    Seen(usize),
    Rematched(RoomId),
}

/// What is settled when a room opens.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(Debug))]
pub struct Setup {
    #[serde(rename = "contest")]
    pub options: Options,
    /// What the host had chosen, if the puzzle has put options of its own in their place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chosen: Option<Options>,
    pub kind: RaceKind,
    pub seats: usize,
    pub seconds: Option<u32>,
    /// A deal that was known before the race.
    pub given: Option<Deal>,
    /// Whether a host chose that deal, here or in a race that this one repeats.
    pub own_puzzle: bool,
    /// Whether this race's host chose it. Races of 0.2.0 do not say, and keep such a host's win.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub host_knows: bool,
    /// Whether the deal is an earlier game's, whose solution anyone may have read.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub again: bool,
    pub round: u32,
    /// Milliseconds since 1970.
    pub created_ms: u64,
    pub daily: Option<Day>,
    /// Each lane has its own clock. A long party of 0.2.0 had not, so this is stored.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub homework: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub earlier: Option<Earlier>,
}

/// What a later round of a party knows of those before it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Earlier {
    pub first: RoomId,
    pub previous: RoomId,
    /// How many entrants the party has numbered.
    pub entrants: u32,
}

/// What a player carries from round to round.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub entrant: u32,
    pub points: u32,
}

impl Setup {
    /// As many seats as its kind allows, and the game's usual time unless it is played alone.
    pub fn new(options: Options, kind: RaceKind, created_ms: u64) -> Self {
        let is_alone = matches!(kind, RaceKind::Practice | RaceKind::Daily);
        Self {
            options,
            chosen: None,
            kind,
            seats: if is_alone { 1 } else { MOST_LANES },
            seconds: (!is_alone).then(|| options.game().seconds()),
            given: None,
            own_puzzle: false,
            host_knows: false,
            again: false,
            round: 1,
            created_ms,
            daily: None,
            homework: false,
            earlier: None,
        }
    }

    /// With the host's own puzzle and the options that it implies, if they gave one.
    pub fn set_by_host(mut self, own: Option<(Options, Deal)>) -> Self {
        let Some((options, deal)) = own else { return self };
        self.fit_puzzle(options);
        Self { own_puzzle: true, host_knows: true, given: Some(deal), ..self }
    }

    /// Takes a puzzle's options for this round alone.
    pub fn fit_puzzle(&mut self, options: Options) {
        self.chosen = Some(self.lasting_options()).filter(|&chosen| chosen != options);
        self.options = options;
    }

    /// The options from which the next round starts.
    pub fn lasting_options(&self) -> Options {
        self.chosen.unwrap_or(self.options)
    }

    pub fn limited_to(self, seconds: Option<u32>) -> Self {
        let homework = self.kind == RaceKind::Party && seconds >= Some(HOMEWORK_SECONDS);
        Self { seconds, homework, ..self }
    }
}

/// Who makes a lane's moves.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(Debug))]
#[serde(rename_all = "snake_case")]
pub enum Driver {
    Person(usize),
    Bot(Level),
    /// What a person played in an earlier game on this deal.
    Ghost(usize, Run),
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(Debug))]
pub struct Run {
    pub steps: Vec<Step>,
    /// The moves, from 1, before which a hint was taken.
    pub hinted: Vec<u32>,
}

/// A move, after the milliseconds from the start at which it is made.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(Debug))]
pub struct Step(pub u64, pub Box<str>);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(Debug))]
pub struct Dealing {
    pub deal: Deal,
    /// In place of the setup's, if the deal does not meet those.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub options: Option<Options>,
    #[serde(with = "hex")]
    pub salt: [u8; 16],
    /// Whole runs, so that a bot costs no thinking and no commit in play. Each is known by the lane
    /// that it was made for.
    pub runs: Vec<(usize, Vec<Step>)>,
    /// A bot's lane that is not listed here plays its own run at the times given.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub paces: Vec<Pace>,
    /// The solver's score, for a daily puzzle.
    pub par: Option<u64>,
}

/// Which run a bot's lane plays, and how slowly. Many lanes may share one.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Pace {
    pub lane: usize,
    pub run: usize,
    /// Its times, in thousandths of the run's.
    pub per_mille: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// Everyone is done, or the time is up.
    Complete,
    /// The host cut it short, or it was left.
    Stopped,
}
