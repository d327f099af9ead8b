//! What a finished race adds to a player's record.

use super::Standing;
use super::{PlayerId, Race, RaceSummary};
use crate::game::{Mark, Marks};

/// Puts those who solved ahead of any merit.
const SOLVED: i64 = 1 << 62;

impl Race {
    pub fn marks(&self, player: PlayerId) -> Option<Marks> {
        let (ended, lane) = (self.finished?, &self.lanes[self.lane_of(player)?]);
        let own = self.members(self.seq).into_iter().find(|member| member.player == player)?;
        let summary =
            RaceSummary { unseen: false, ..own.summary.filter(|_| !lane.steps.is_empty())? };
        let won = summary.place == Some(1) && summary.placed > Some(1) && !self.setup.again;
        let Standing { solved, merit, .. } = lane.progress(Some(u64::MAX)).standing;
        let is_unaided = !summary.hinted && !summary.known_deal;
        let rank = (merit.saturating_add(SOLVED * i64::from(solved)), -(summary.time_ms? as i64));
        let is_reviewed = is_unaided
            && self.setup.contest.contest().has_review()
            && lane.steps.len() >= Mark::FEWEST_REVIEWED;
        let created = summary.created;
        let rank = (is_unaided && (solved || merit > 0)).then_some(rank);
        let mut marks = vec![Mark::Race { summary, won, rank }];
        marks.extend(is_reviewed.then_some(Mark::Reviewed));
        Some(Marks { created, ended, marks })
    }
}
