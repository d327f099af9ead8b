//! What a finished duel adds to a player's record.

use super::{Duel, Outcome, Reason, Seat};
use crate::game::{Ending, Mark, Marks};

impl Duel {
    pub fn marks(&self, you: Seat) -> Option<Marks> {
        let ending = self.ending(you, self.outcome?);
        let (other, hinted) = (&self.sides[you.other()], self.sides[you].hints > 0);
        let score = ending.and_then(|ending| match &other.player {
            Some(_) if !self.is_scored => None,
            Some(player) => {
                Some(Mark::Opponent { id: player.known_id()?, name: player.name.clone(), ending })
            }
            None => Some(Mark::Bot { level: other.bot?, hinted, ending }),
        });
        let is_own_work = self.guesses_by(you).all(|guess| !guess.stand_in);
        let (rules, guesses) = (self.setup.rules, self.turn(you) - 1);
        let solved = (is_own_work && self.has_solved(you)).then_some(Mark::Solved {
            rules,
            hinted,
            guesses,
        });
        let is_reviewed = is_own_work && !hinted && guesses as usize >= Mark::FEWEST_REVIEWED;
        let marks = [score, solved, is_reviewed.then_some(Mark::Reviewed)];
        let marks = marks.into_iter().flatten().collect();
        Some(Marks { created: self.setup.created, ended: self.waiting_since, marks })
    }

    /// None for a game that nobody finished. A node of 0.1.0 lets a challenger win one that was
    /// never accepted, which counts for nothing either.
    fn ending(&self, you: Seat, outcome: Outcome) -> Option<Ending> {
        match (outcome.winner, outcome.reason) {
            _ if self.is_unaccepted() => None,
            (Some(winner), _) => Some(if winner == you { Ending::Won } else { Ending::Lost }),
            (None, Reason::BothSolved | Reason::TurnLimit) => Some(Ending::Drawn),
            (None, _) => None,
        }
    }
}
