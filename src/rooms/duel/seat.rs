use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One side of a duel: 0 or 1 in JSON. It indexes any array of two.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(into = "u8", try_from = "u8")]
#[cfg_attr(test, schemars(extend("maximum" = 1)))]
pub enum Seat {
    /// Seat 0, of whoever opened the room.
    Host,
    /// Seat 1.
    Guest,
}

impl Seat {
    /// Both seats, in order.
    pub const BOTH: [Self; 2] = [Self::Host, Self::Guest];

    /// The seat opposite.
    pub fn other(self) -> Self {
        match self {
            Self::Host => Self::Guest,
            Self::Guest => Self::Host,
        }
    }
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> u8 {
        seat as u8
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        Self::BOTH.get(usize::from(index)).copied().ok_or("a seat is 0 or 1")
    }
}

impl<T> Index<Seat> for [T; 2] {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self[seat as usize]
    }
}

impl<T> IndexMut<Seat> for [T; 2] {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat as usize]
    }
}
