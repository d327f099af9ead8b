//! How a race begins: afresh, or as the next round.

use rand::Rng;

use super::draft::Draft;
use super::event::{Driver, Run};
use super::lane::Who;
use super::{
    Change, Event, Level, Moment, Options, Player, Race, RaceKind, Refusal, RoomId, Scene, Setup,
};

pub const MOST_LANES: usize = 50;
/// A vacated lane keeps its number, and is given out again only once this many have been. Who is
/// online then still fits one `u64`.
const LANE_NUMBERS: usize = 64;

/// Who takes a lane.
#[derive(Clone)]
pub enum Entrant {
    Person(Player),
    Bot(Level),
    Ghost(Player, Run),
}

impl Setup {
    /// As many seats as its kind allows, and the game's usual time unless it is played alone.
    pub fn new(contest: Options, kind: RaceKind, created_ms: u64) -> Self {
        let is_alone = matches!(kind, RaceKind::Practice | RaceKind::Daily);
        Self {
            contest,
            kind,
            seats: if is_alone { 1 } else { MOST_LANES },
            seconds: (!is_alone).then(|| contest.contest().seconds()),
            given: None,
            own_puzzle: false,
            again: false,
            round: 1,
            created_ms,
            daily: None,
        }
    }
}

impl Race {
    /// The first change of a new room. Only a party waits for its host to start it.
    pub fn open(
        room: RoomId,
        setup: &Setup,
        host: Option<&Player>,
        entrants: &[Entrant],
        now: Moment,
    ) -> Result<Change, Refusal> {
        let empty = Self::new(room, setup.clone());
        let mut draft = Draft::opening(&empty, now);
        host.inspect(|host| _ = draft.meet(host));
        entrants.iter().try_for_each(|entrant| draft.enter(entrant, 0, false))?;
        Ok(draft.open())
    }

    /// Everyone keeps their lane and their points, and whoever was removed stays out.
    pub(super) fn open_next_round(&self, scene: &Scene, rng: &mut impl Rng) -> Change {
        let setup = Setup {
            kind: if self.is_alone() { RaceKind::Practice } else { self.setup.kind },
            given: None,
            own_puzzle: false,
            again: false,
            round: self.setup.round + u32::from(self.began.is_some()),
            created_ms: scene.unix_ms,
            daily: None,
            ..self.setup
        };
        let empty = Self::new(RoomId::random(rng), setup);
        let mut draft = Draft::opening(&empty, scene.now);
        draft.meet(&self.people[0].player);
        for (number, (lane, points)) in self.lanes.iter().zip(self.points()).enumerate() {
            let (entrant, sits_out) = match lane.who {
                _ if lane.is_hidden => continue,
                Who::Person(person) if !self.people[person].player.is_erased() => {
                    let is_away = person != 0 && !scene.is_online(number);
                    (Entrant::Person(self.people[person].player.clone()), is_away)
                }
                Who::Bot(level) => (Entrant::Bot(level), false),
                _ => continue,
            };
            draft.enter(&entrant, points, sits_out).expect("they all fitted before");
        }
        for person in self.people.iter().filter(|it| it.is_banned && !it.player.is_erased()) {
            let banned = draft.meet(&Player { id: person.player.id, ..Player::erased() });
            draft.push(Event::Banned(banned));
        }
        if self.is_locked {
            draft.push(Event::Locked(true));
        }
        draft.open()
    }
}

impl<'a> Draft<'a> {
    fn opening(empty: &'a Race, now: Moment) -> Self {
        let mut draft = Self::of(empty, now);
        draft.push(Event::RaceOpened(empty.setup.clone()));
        draft
    }

    fn open(mut self) -> Change {
        if self.race.setup.kind != RaceKind::Party {
            self.push(Event::Started);
        }
        self.seal()
    }

    /// The player's place among the race's people.
    fn meet(&mut self, player: &Player) -> usize {
        self.race.person(player.id).unwrap_or_else(|| {
            self.push(Event::Met(player.clone()));
            self.race.people.len() - 1
        })
    }

    /// An earlier run takes a lane, but none of the seats.
    pub(super) fn enter(
        &mut self,
        who: &Entrant,
        points: u32,
        sits_out: bool,
    ) -> Result<(), Refusal> {
        let lanes = &self.race.lanes;
        let count = |test: fn(Who) -> bool| lanes.iter().filter(|lane| test(lane.who)).count();
        let seated = count(|who| matches!(who, Who::Person(_) | Who::Bot(_)));
        let needs_seat = !matches!(who, Entrant::Ghost(..));
        if needs_seat && seated >= self.race.setup.seats
            || count(|who| who != Who::Nobody) >= MOST_LANES
        {
            return Err(Refusal::RaceFull);
        }
        let vacated = || lanes.iter().position(|lane| lane.who == Who::Nobody);
        let lane = (lanes.len() >= LANE_NUMBERS).then(vacated).flatten().unwrap_or(lanes.len());
        let driver = match who {
            Entrant::Person(player) => Driver::Person(self.meet(player)),
            &Entrant::Bot(level) => Driver::Bot(level),
            Entrant::Ghost(player, run) => Driver::Ghost(self.meet(player), run.clone()),
        };
        self.push(Event::Entered { lane, driver, points, sits_out });
        Ok(())
    }
}
