//! Entries as both databases hold them.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::StoreError;
use crate::rooms::{Entry, Moment, Player, PlayerId, RoomId, duel, race};

/// The events of one kind of game.
pub trait Logged: Serialize + DeserializeOwned {
    /// The numbers that mark rows of them. The first is the one that is written.
    const FORMATS: &[i32];
}

/// Version 0.2.0 marked duels with `from_one` as 3.
impl Logged for duel::Event {
    const FORMATS: &[i32] = &[1, 3];
}

impl Logged for race::Event {
    const FORMATS: &[i32] = &[2];
}

/// One row of the log.
#[derive(Clone)]
pub struct Row {
    pub seq: u32,
    pub at: Moment,
    pub due: Option<Moment>,
    pub format: i32,
    pub events: String,
    /// Version 0.1.0 wrote none.
    pub checksum: Option<i32>,
}

impl Row {
    pub fn encode<E: Logged>(room: RoomId, seq: u32, entry: &Entry<E>) -> Self {
        let events = serde_json::to_string(&entry.events).expect("events are plain data");
        let (at, due, format) = (entry.at, entry.due, E::FORMATS[0]);
        let mut row = Self { seq, at, due, format, events, checksum: None };
        row.seal(room);
        row
    }

    /// About what it takes in the database.
    pub fn bytes(&self) -> usize {
        self.events.len() + 40
    }

    /// Vouches for the row as it now is. To change a stored row, first see that it
    /// [is intact](Self::is_intact), or this would hide its damage.
    pub fn seal(&mut self, room: RoomId) {
        self.checksum = Some(self.crc(room));
    }

    /// Whether the row is as it was sealed, and for this room. An unsealed one is taken on trust.
    pub fn is_intact(&self, room: RoomId) -> bool {
        self.checksum.is_none_or(|checksum| checksum == self.crc(room))
    }

    /// Part of the format of both databases.
    fn crc(&self, room: RoomId) -> i32 {
        let due = self.due.map_or(i64::MIN, |due| due.0);
        let numbers = [self.seq.into(), self.at.0, due, self.format.into()].map(i64::to_le_bytes);
        let mut crc = crc32fast::Hasher::new();
        crc.update(room.as_str().as_bytes());
        crc.update(numbers.as_flattened());
        crc.update(self.events.as_bytes());
        crc.finalize().cast_signed()
    }

    /// The row with `player` erased, if it names them.
    pub fn without(&self, room: RoomId, player: PlayerId) -> Option<Self> {
        let id = player.to_string();
        let is_named = self.events.contains(&id) && self.is_intact(room);
        let mut events = is_named.then(|| serde_json::from_str(&self.events).ok())??;
        erase(&mut events, &id);
        let mut row = Self { events: events.to_string(), ..*self };
        row.seal(room);
        Some(row)
    }

    /// Reads the row, which should be number `seq` of `room`.
    pub fn decode<E: Logged>(&self, room: RoomId, seq: u32) -> Result<Entry<E>, StoreError> {
        let unreadable =
            |why: &str| StoreError::Unreadable(format!("entry {seq} of the log {why}"));
        if self.seq != seq {
            return Err(unreadable("is missing"));
        } else if !self.is_intact(room) {
            return Err(unreadable("does not match its checksum"));
        } else if !E::FORMATS.contains(&self.format) {
            return Err(unreadable(&format!("has the unknown format {}", self.format)));
        }
        // Serde's own message may quote a secret.
        let events = serde_json::from_str(&self.events).map_err(|_| unreadable("is damaged"))?;
        Ok(Entry { at: self.at, due: self.due, events })
    }
}

/// Replaces the player `id` wherever it occurs. That is enough, because events of every format name
/// a person only through a [`Player`].
fn erase(value: &mut Value, id: &str) {
    match value {
        Value::Object(keys) if keys.get("id").is_some_and(|it| it == id) => {
            *value = serde_json::to_value(Player::erased()).expect("a player is plain data");
        }
        Value::Object(keys) => keys.values_mut().for_each(|inner| erase(inner, id)),
        Value::Array(items) => items.iter_mut().for_each(|inner| erase(inner, id)),
        _ => {}
    }
}
