//! What the player has done in a room, until the server confirms it.

use std::collections::VecDeque;

use crate::protocol::Request;

/// The most moves that the protocol takes in one request.
const LARGEST_BATCH: usize = 64;

/// Moves go first, so that nothing overtakes them. One request is under way at a time, so that a
/// refusal is known to be its own.
#[derive(Clone, Default)]
pub struct Outbox {
    /// How many moves the player had made before these.
    pub from: u32,
    pub moves: Vec<String>,
    /// Moves that will never count, for the session to take and tell.
    pub uncounted: Vec<String>,
    requests: VecDeque<Request>,
    under_way: Option<UnderWay>,
    /// How often the batch has been halved, in search of the first move that the server refuses.
    halvings: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum UnderWay {
    Moves(usize),
    FirstRequest,
}

#[derive(Debug, PartialEq)]
pub enum Outgoing {
    Moves(u32, Vec<String>),
    Request(Request),
}

impl Outbox {
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty() && self.requests.is_empty()
    }

    pub fn holds(&self, request: &Request) -> bool {
        self.requests.contains(request)
    }

    /// Whether a duel's guess or secret is on its way.
    pub fn holds_a_code(&self) -> bool {
        !self.moves.is_empty() || self.requests.iter().any(|it| matches!(it, Request::Secret(_)))
    }

    /// The moves that a board of `made` moves does not show.
    pub fn after(&self, made: u32) -> &[String] {
        self.moves.get(made.saturating_sub(self.from) as usize..).unwrap_or_default()
    }

    /// A move cannot follow giving up, or moves that end before the server's board does.
    pub fn takes_moves(&self, made: u32) -> bool {
        let is_behind = !self.moves.is_empty() && self.from + (self.moves.len() as u32) < made;
        !is_behind && !self.holds(&Request::Resign)
    }

    /// A hint can be slow and was for the position before, so it gives way.
    pub fn add_move(&mut self, r#move: String, made: u32) {
        self.cancel(&Request::Hint);
        if self.moves.is_empty() {
            self.from = made;
        }
        self.moves.push(r#move);
    }

    /// Asking twice in a row is asking once, unless it is for one more bot.
    pub fn add_request(&mut self, request: Request) {
        if request == Request::Resign {
            self.cancel(&Request::Hint);
        }
        // A record can be slow, and the player has not asked for it, so it goes to the back.
        let record = self.take_record_query();
        if self.requests.back() != Some(&request) || matches!(request, Request::AddBot(_)) {
            self.requests.push_back(request);
        }
        self.requests.extend(record);
    }

    pub fn cancel(&mut self, request: &Request) {
        self.finish_request(|it| it == request);
        self.requests.retain(|it| it != request);
    }

    pub fn take_record_query(&mut self) -> Option<Request> {
        let query = self.requests.iter().find(|it| matches!(it, Request::Record(_)))?.clone();
        self.cancel(&query);
        Some(query)
    }

    /// Takes over `moves` that follow the first `from`, if they hold all that wait here already.
    pub fn take_over(&mut self, from: u32, moves: &[String]) -> bool {
        if self.moves.is_empty() {
            self.from = from;
        }
        let ours = self.from.checked_sub(from).and_then(|skipped| moves.get(skipped as usize..));
        let Some(ours) = ours.filter(|it| it.starts_with(&self.moves)) else { return false };
        self.moves = ours.into();
        true
    }

    /// What to send now, to a room in which the player has `made` moves.
    pub fn next(&mut self, made: u32) -> Option<Outgoing> {
        if self.under_way.is_some() {
            return None;
        } else if self.moves.is_empty() {
            let request = self.requests.front()?.clone();
            self.under_way = Some(UnderWay::FirstRequest);
            return Some(Outgoing::Request(request));
        }
        // Moves that the room may have already go by themselves, for it to say whether it does.
        let doubtful = Some(made.saturating_sub(self.from) as usize).filter(|it| *it > 0);
        let count = doubtful.unwrap_or(usize::MAX).min(self.moves.len()).min(LARGEST_BATCH);
        let count = (count >> self.halvings).max(1);
        self.under_way = Some(UnderWay::Moves(count));
        Some(Outgoing::Moves(self.from, self.moves[..count].into()))
    }

    /// The answer will not come, so what was under way goes again.
    pub fn resend(&mut self) {
        self.under_way = None;
    }

    /// Returns whether the batch under way is among the `made` moves that the server has now.
    pub fn confirm(&mut self, made: u32) -> bool {
        let Some(UnderWay::Moves(count)) = self.under_way else { return false };
        let is_confirmed = made >= self.from + count as u32;
        if is_confirmed {
            self.moves.drain(..count);
            (self.from, self.under_way, self.halvings) = (self.from + count as u32, None, 0);
        }
        is_confirmed
    }

    /// Takes the request that is under way, if it is such a one.
    pub fn finish_request(&mut self, is_it: impl FnOnce(&Request) -> bool) -> Option<Request> {
        let request = self.request_under_way().filter(|it| is_it(it)).cloned()?;
        self.requests.pop_front();
        self.under_way = None;
        Some(request)
    }

    pub fn request_under_way(&self) -> Option<&Request> {
        self.requests.front().filter(|_| self.under_way == Some(UnderWay::FirstRequest))
    }

    /// Empties the moves, and returns them.
    pub fn take_moves(&mut self) -> Vec<String> {
        self.under_way.take_if(|it| *it != UnderWay::FirstRequest);
        self.halvings = 0;
        std::mem::take(&mut self.moves)
    }

    /// Takes in a refusal, and returns whether it is final.
    ///
    /// A batch is refused whole, though its first moves may be good or even stored. So it is halved
    /// until one move is refused. The later ones were made on a board that never came to be.
    pub fn refuse(&mut self) -> bool {
        match self.under_way.take() {
            Some(UnderWay::Moves(1)) => self.uncounted = self.take_moves(),
            Some(UnderWay::Moves(_)) => {
                self.halvings += 1;
                return false;
            }
            Some(UnderWay::FirstRequest) => drop(self.requests.pop_front()),
            None => {}
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn waiting(from: u32, moves: &str) -> Outbox {
        Outbox { from, moves: moves.chars().map(String::from).collect(), ..Outbox::default() }
    }

    fn shape(outgoing: Option<Outgoing>) -> Option<(u32, usize)> {
        let Outgoing::Moves(from, moves) = outgoing? else { panic!("a request came first") };
        Some((from, moves.len()))
    }

    #[test]
    fn moves_made_during_a_batch_follow_it_in_batches_and_giving_up_follows_them_all() {
        let mut outbox = waiting(5, "L");
        assert_eq!(shape(outbox.next(5)), Some((5, 1)));
        (0..70).for_each(|_| outbox.add_move("U".into(), 5));
        outbox.add_request(Request::Resign);
        assert!(!outbox.takes_moves(5));
        assert_eq!([5, 6].map(|made| outbox.after(made).len()), [71, 70]);
        for (made, next) in [(5, None), (6, Some((6, 64))), (6, None), (70, Some((70, 6)))] {
            outbox.confirm(made);
            assert_eq!(shape(outbox.next(made)), next);
        }
        outbox.confirm(76);
        assert_eq!(outbox.next(76), Some(Outgoing::Request(Request::Resign)));
    }

    #[test]
    fn moves_that_the_room_may_have_already_are_never_batched_with_new_ones() {
        let mut outbox = waiting(5, "LUR");
        assert_eq!(outbox.after(7), ["R"]);
        assert_eq!(shape(outbox.next(7)), Some((5, 2)));
        outbox.confirm(7);
        assert_eq!(shape(outbox.next(7)), Some((7, 1)));
        assert_eq!([8, 9].map(|made| outbox.takes_moves(made)), [true, false]);
    }

    #[test]
    fn another_terminals_moves_are_taken_over_only_if_they_go_on_from_ours() {
        let theirs = waiting(4, "DLUR").moves;
        let mut outbox = waiting(5, "LU");
        assert!(outbox.take_over(4, &theirs) && outbox.moves.concat() == "LUR");
        assert!(!waiting(5, "LL").take_over(4, &theirs) && !waiting(3, "D").take_over(4, &theirs));
    }

    /// The lane has some of the moves, then perhaps another device's, and may end at any move.
    #[test]
    fn whatever_is_lost_on_the_way_exactly_the_moves_that_the_lane_lacks_are_uncounted() {
        for seed in 0..300 {
            let mut rng = StdRng::seed_from_u64(seed);
            let ours: Vec<_> = (0..rng.random_range(1..200)).map(|at| format!("{at}")).collect();
            let mut lane = ours[..rng.random_range(0..=ours.len())].to_vec();
            lane.extend(vec!["other".to_owned(); rng.random_range(0..3) * 40]);
            let end = rng.random_range(0..300);
            let mut outbox = Outbox { moves: ours.clone(), ..Outbox::default() };
            while let Some(Outgoing::Moves(from, moves)) = outbox.next(lane.len() as u32) {
                let from = from as usize;
                if from == lane.len() && from + moves.len() <= end {
                    lane.extend(moves.clone());
                }
                match lane[from..].starts_with(&moves) {
                    _ if rng.random_bool(0.2) => outbox.resend(),
                    true => assert!(outbox.confirm(lane.len() as u32)),
                    false => _ = outbox.refuse(),
                }
            }
            let counted = ours.iter().zip(&lane).take_while(|(ours, it)| ours == it).count();
            assert_eq!(outbox.uncounted, ours[counted..], "seed {seed}");
            assert!(counted == ours.len() || counted < lane.len() || counted >= end, "seed {seed}");
        }
    }
}
