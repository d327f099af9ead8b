//! Goes through the rounds of a party, each of which is a room.

use std::sync::Arc;

use super::driver::Driver;
use crate::engine::{Answer, Payer, Question};
use crate::protocol::{Error, ErrorCode};
use crate::rooms::RoomId;
use crate::rooms::race::{Round, Ruling};

/// One request reaches this many rounds in each direction.
const MOST_ROUNDS: usize = 100;

/// Applies a ruling to the rounds after and before `round`.
pub async fn uphold_around(
    driver: &Arc<Driver>,
    payer: Payer,
    round: &Round,
    ruling: Ruling,
) -> Result<(), Error> {
    walk(driver, payer, round, |it| it.next, Question::Uphold(ruling)).await?;
    walk(driver, payer, round, |it| it.previous, Question::Uphold(ruling)).await.map(drop)
}

/// Asks each round beyond `from` in turn, as far as one that has been deleted or is damaged.
pub async fn walk(
    driver: &Arc<Driver>,
    payer: Payer,
    from: &Round,
    step: fn(&Round) -> Option<RoomId>,
    question: Question,
) -> Result<Vec<Round>, Error> {
    let mut rounds = Vec::new();
    while let Some(room) = step(rounds.last().unwrap_or(from))
        && rounds.len() < MOST_ROUNDS
    {
        match driver.ask_room(room, payer, question).await {
            Ok(Answer::Round(round)) => rounds.push(*round),
            Err(error) if error.code != ErrorCode::NoSuchRoom && !error.is_unreadable() => {
                return Err(error);
            }
            _ => break,
        }
    }
    Ok(rounds)
}
