//! One puzzle a day for each game, and one attempt at it for each player.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use sha2::{Digest, Sha256};

use super::Hub;
use super::mail::Caller;
use crate::game::race::{Day, Deal, Entrant, Options, Race, RaceKind, Setup};
use crate::game::{Game, RoomId};
use crate::protocol::{DailyResults, Error, ErrorCode};
use crate::puzzles::Asked;
use crate::store::{StoreError, unix_ms, unix_seconds};

/// How many codes follow from who asks for what. Each is another room's about once in a thousand, even
/// with a million games, but a player uses one up each time that they are forgotten.
const CODES: u8 = 8;

impl Hub {
    /// The room of the caller's attempt, which is opened if there is none. Its code follows from who
    /// asks for what, so two nodes that are asked at once try to open the same room.
    pub(super) async fn attempt(
        &self,
        caller: &Caller,
        game: &str,
        date: &str,
    ) -> Result<RoomId, Error> {
        let (options, day) = self.read_day(game, date)?;
        if !day.has_begun(unix_seconds()) {
            let cause = "that date has not begun anywhere on Earth";
            return Err(Error::new(ErrorCode::NotAllowed, cause).because("future"));
        }
        let draw =
            async { Ok::<_, Error>(hex::encode(self.with_rng(|rng| rng.random::<[u8; 32]>()))) };
        let secret = self.store.keepsake("daily", draw).await?;
        let hash =
            |of: String| <[u8; 32]>::from(Sha256::digest(format!("{secret} {game} {day} {of}")));
        for number in 0..2 * CODES {
            let bytes = hash(format!("{} {number}", caller.player.id));
            let room = if number < CODES {
                RoomId::numbered(u64::from_be_bytes(std::array::from_fn(|at| bytes[at])))
            } else {
                let begun = self.store.attempt_of(caller.player.id, game, day).await?;
                begun.unwrap_or_else(|| self.with_rng(RoomId::random))
            };
            let mut found = self.load(room).await;
            if found.as_ref().is_err_and(|error| error.code == ErrorCode::NoSuchRoom) {
                let setup = self.daily_setup(caller, options, day, hash("deal".into())).await?;
                let (player, now) = (&caller.player, self.store.now());
                let lanes = [Entrant::Person(player.clone())];
                match self
                    .append((&Race::open(room, &setup, Some(player), &lanes, now)?).into())
                    .await
                {
                    Err(StoreError::Conflict) => found = self.load(room).await,
                    stored => return Ok(stored.map(|()| room)?),
                }
            }
            if matches!(found?.0, Game::Race(race) if race.is_attempt(caller.player.id, day)) {
                return Ok(room);
            }
        }
        Err(StoreError::Conflict.into())
    }

    /// The puzzle is kept once it is drawn, so that no new version or setting changes it in mid-day.
    async fn daily_setup(
        &self,
        caller: &Caller,
        options: Options,
        day: Day,
        seed: [u8; 32],
    ) -> Result<Setup, Error> {
        let draw = async {
            self.pool.admit(caller.payer)?;
            let deal = move || options.contest().deal(&mut StdRng::from_seed(seed));
            let deal = self.pool.analyse(caller.payer, deal).await?;
            Ok::<_, Error>(serde_json::to_string(&(options, deal)).expect("a deal is plain data"))
        };
        let kept =
            self.store.keepsake(&format!("daily {} {day}", options.describe().0), draw).await?;
        let (options, deal): (_, Deal) =
            serde_json::from_str(&kept).map_err(|_| Error::unreadable())?;
        let setup = Setup::new(options, RaceKind::Daily, unix_ms());
        Ok(Setup { given: Some(deal), daily: Some(day), ..setup })
    }

    pub async fn daily_results(&self, game: &str, date: &str) -> Result<DailyResults, Error> {
        Ok(self.store.daily_results(game, self.read_day(game, date)?.1).await?)
    }

    fn read_day(&self, game: &str, date: &str) -> Result<(Options, Day), Error> {
        let (options, _) = Options::read(game, &Asked::default(), self.settings.rules)?;
        let day = date
            .parse::<Day>()
            .map_err(|cause| Error::new(ErrorCode::BadMessage, format!("date: {cause}")))?;
        Ok((options, day))
    }
}
