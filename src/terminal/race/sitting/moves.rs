//! Moves on their way. One batch is in flight at a time, and what is made meanwhile is the next.

use crate::protocol::{Play, Request, RoomId};

const LARGEST_BATCH: usize = 64;

#[derive(Default)]
pub struct Unconfirmed {
    /// How many moves the lane had made before these.
    from: u32,
    moves: Vec<String>,
    /// How many of them are in flight.
    sent: usize,
    /// How many moves the lane had when these were found saved. It may have some of them already.
    recorded: u32,
}

impl Unconfirmed {
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    pub fn saved(&self) -> Option<(u32, Vec<String>)> {
        (!self.is_empty()).then(|| (self.from, self.moves.clone()))
    }

    /// Takes up the moves of an earlier run, for a lane that has `made` by now.
    pub fn restored((from, moves): (u32, Vec<String>), made: u32) -> Self {
        match made.checked_sub(from).is_some_and(|known| (known as usize) < moves.len()) {
            true => Self { from, moves, sent: 0, recorded: made },
            false => Self::default(),
        }
    }

    /// `made` is how many moves the server has confirmed.
    pub fn add(&mut self, moves: Vec<String>, made: u32) {
        if self.is_empty() {
            self.from = made;
        }
        self.moves.extend(moves);
    }

    /// Those that a board of `made` moves does not show.
    pub fn after(&self, made: u32) -> &[String] {
        self.moves.get(made.saturating_sub(self.from) as usize..).unwrap_or_default()
    }

    pub fn next_batch(&mut self, room: RoomId) -> Option<Request> {
        if self.sent > 0 {
            return None;
        }
        // Those go again by themselves, so that the server says if another device made others.
        let known = self.recorded.saturating_sub(self.from) as usize;
        self.sent = if known > 0 { known } else { self.len() }.min(LARGEST_BATCH);
        self.again(room)
    }

    /// The batch in flight, unchanged, since the server may have played it already.
    pub fn again(&self, room: RoomId) -> Option<Request> {
        let (room, moves) = (room.to_string(), self.moves[..self.sent].to_vec());
        (self.sent > 0).then_some(Request::Play(Play {
            room,
            from: self.from,
            moves,
            offline_ms: None,
        }))
    }

    pub fn confirm(&mut self, made: u32) {
        if made as usize >= self.from as usize + self.sent {
            self.from += self.sent as u32;
            self.moves.drain(..std::mem::take(&mut self.sent));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_made_during_a_batch_follow_it_in_batches_and_a_resent_batch_does_not_grow() {
        let (room, mut moves) = ("K7QX2M".parse().unwrap(), Unconfirmed::default());
        let shape = |request| match request {
            Some(Request::Play(play)) => Some((play.from, play.moves.len())),
            _ => None,
        };
        moves.add(vec!["L".into()], 5);
        assert_eq!(shape(moves.next_batch(room)), Some((5, 1)));
        moves.add(vec!["U".into(); 70], 5);
        assert_eq!([moves.next_batch(room), moves.again(room)].map(shape), [None, Some((5, 1))]);
        assert_eq!([5, 6].map(|made| moves.after(made).len()), [71, 70]);
        for (made, next) in [(5, None), (6, Some((6, 64))), (6, None), (70, Some((70, 6)))] {
            moves.confirm(made);
            assert_eq!(shape(moves.next_batch(room)), next);
        }
        moves.confirm(76);
        assert!(moves.is_empty());
    }

    #[test]
    fn saved_moves_that_the_lane_may_have_already_are_never_batched_with_new_ones() {
        let room = "K7QX2M".parse().unwrap();
        let saved = || (5, ["L", "U", "R"].map(String::from).into());
        let mut moves = Unconfirmed::restored(saved(), 7);
        assert_eq!(moves.after(7), ["R"]);
        for (from, batch) in [(5, "LU"), (7, "R")] {
            let Some(Request::Play(play)) = moves.next_batch(room) else { panic!("no batch") };
            assert_eq!((play.from, play.moves.concat().as_str()), (from, batch));
            moves.confirm(from + batch.len() as u32);
        }
        assert!([4, 8].iter().all(|made| Unconfirmed::restored(saved(), *made).is_empty()));
    }
}
