//! Racers who know the secret, since their host chose it, and so can check every answer.

use std::time::Duration;

use futures_util::future::try_join_all;
use serde::Deserialize;
use serde_json::json;
use tokio::time::{Instant, timeout_at};
use url::Url;

use super::player::{Fault, Player, check, random_code};
use crate::protocol::{CreateRace, Follow, Message, Play, RacePhase, RaceView, Request};
use crate::puzzles::codes::{Board, Scored};
use crate::rules::{Code, Feedback, Rules};

/// Each lane solves with this guess.
pub const MOVES: u32 = 40;
/// Holds fifty lanes' standings whole.
const READ_BUFFER: usize = 8192;

/// The first is the host.
pub struct Field(Vec<Player>);

impl Field {
    /// Lanes take turns at the two URLs.
    pub async fn connect(urls: &[Url; 2], lanes: usize) -> Result<Self, Fault> {
        let connecting =
            urls.iter().cycle().take(lanes).map(|url| Player::connect(url, READ_BUFFER));
        try_join_all(connecting.collect::<Vec<_>>()).await.map(Self)
    }

    /// Runs one race, and reports how long each move took to be confirmed.
    pub async fn play(
        &mut self,
        moves: u32,
        pace: Duration,
        confirmed: impl Fn(Duration),
    ) -> Result<(), Fault> {
        let (Self(players), secret) = (self, random_code(None));
        let create = CreateRace {
            game: Some("codes".into()),
            options: json!({"rules": Rules::CLASSIC}).as_object().cloned(),
            puzzle: Some(secret.to_string()),
            ..CreateRace::default()
        };
        players[0].send(Request::CreateRace(create)).await?;
        let room = players[0].race(RacePhase::Waiting).await?.room.to_string();
        for guest in &mut players[1..] {
            guest.send(Request::Join(Follow { room: room.clone(), own_seat: false })).await?;
            guest.race(RacePhase::Waiting).await?;
        }
        players[0].send(Request::Start).await?;
        let lanes = players.iter_mut().map(|it| it.run(&room, secret, (moves, pace), &confirmed));
        let boards = try_join_all(lanes.collect::<Vec<_>>()).await?;

        let end = players[0].race(RacePhase::Finished).await?;
        let shown = end.lanes.iter().map(|lane| Board::deserialize(lane.board.as_ref()?).ok());
        let mut places: Vec<_> = end.lanes.iter().filter_map(|lane| lane.place).collect();
        places.sort_unstable();
        check(shown.eq(boards.into_iter().map(Some)), "wrong_result")?;
        check(places.into_iter().eq(1..=players.len() as u32), "wrong_result")
    }
}

impl Player {
    async fn race(&mut self, phase: RacePhase) -> Result<Box<RaceView>, Fault> {
        let key = format!(r#""phase":{}"#, json!(phase));
        let is_it = |text: &str| text.starts_with(r#"{"type":"race""#) && text.contains(&key);
        self.skim(
            is_it,
            |message| if let Message::Race(view) = message { Some(view) } else { None },
        )
        .await
    }

    async fn run(
        &mut self,
        room: &str,
        secret: Code,
        (moves, pace): (u32, Duration),
        confirmed: impl Fn(Duration),
    ) -> Result<Board, Fault> {
        self.race(RacePhase::Playing).await?;
        let (mut board, start) = (Board::default(), Instant::now() + pace.mul_f64(rand::random()));
        for from in 0..moves {
            let pause = timeout_at(start + pace * from, self.skim(|_| false, |_| Some(())));
            pause.await.unwrap_or(Ok(()))?;
            let code = if from + 1 == moves { secret } else { random_code(Some(secret)) };
            let Feedback { a, b } = code.score(secret);
            board.guesses.push(Scored { code, a, b });
            let sent = Instant::now();
            let play =
                Play { room: room.into(), from, moves: vec![code.to_string()], offline_ms: None };
            self.send(Request::Play(play)).await?;
            let is_it = |text: &str| text.starts_with(r#"{"type":"played""#);
            let played = self
                .skim(is_it, |it| if let Message::Played(it) = it { Some(it) } else { None })
                .await?;
            confirmed(sent.elapsed());
            check(
                Board::deserialize(played.board).is_ok_and(|told| told == board),
                "wrong_feedback",
            )?;
        }
        Ok(board)
    }
}
