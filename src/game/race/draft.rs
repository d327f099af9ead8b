//! An entry in the making.

use super::event::Ending;
use super::lane::Who;
use super::{Entry, Event, Listing, Moment, PlayerId, Position, Race, RoomId, Scene};

/// An entry to store. Once that has succeeded, [`Race::adopt`] takes it.
pub struct Change {
    pub room: RoomId,
    pub seq: u32,
    pub entry: Entry,
    /// Present if the entry changes what the race is looked up by.
    pub listing: Option<Listing>,
    /// A player to be erased from the earlier entries.
    pub erases: Option<PlayerId>,
    /// The next round's first change, to be stored together with this one.
    pub successor: Option<Box<Change>>,
    pub after: After,
}

/// What deciding has worked out already of the race after a change.
#[derive(Default)]
pub struct After(pub(super) Known);

#[derive(Default)]
pub(super) enum Known {
    #[default]
    Nothing,
    Race(Box<Race>),
    /// One for each event, all of which are [`Event::Played`].
    Positions(Vec<Box<dyn Position>>),
}

/// Collects events, and keeps a copy of the race up to date with them.
pub(super) struct Draft<'a> {
    before: &'a Race,
    pub race: Race,
    events: Vec<Event>,
}

impl<'a> Draft<'a> {
    pub fn of(before: &'a Race, now: Moment) -> Self {
        let mut race = before.clone();
        (race.seq, race.at) = (before.seq + 1, now.max(before.at));
        Self { before, race, events: Vec::new() }
    }

    pub fn push(&mut self, event: Event) {
        self.race.absorb(&event).expect("a decided event can follow");
        self.events.push(event);
    }

    /// Ends the race, unless it is over.
    pub fn finish(&mut self, ending: Ending, scene: &Scene) {
        if self.race.finished.is_some() {
            return;
        }
        self.push(Event::Judged);
        self.push(Event::Finished(ending));
        for lane in (0..self.race.lanes.len()).filter(|&lane| !scene.is_online(lane)) {
            if matches!(self.race.lanes[lane].who, Who::Person(_)) {
                self.push(Event::Missed(lane));
            }
        }
    }

    pub fn seal(self) -> Change {
        let Self { before, mut race, events } = self;
        race.due = race.next_due();
        Change {
            room: race.room,
            seq: race.seq,
            entry: Entry { at: race.at, due: race.due, events },
            listing: race.listing_since(before),
            erases: None,
            successor: None,
            after: After(Known::Race(Box::new(race))),
        }
    }

    /// Nothing, if there were no events.
    pub fn conclude(self) -> Option<Box<Change>> {
        (!self.events.is_empty()).then(|| Box::new(self.seal()))
    }
}
