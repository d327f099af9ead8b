//! What concerns every round of a party: the host's rulings, and the table of results.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::{Extension, Json};

use super::App;
use super::address::Address;
use super::budgets::Cost;
use super::driver::Driver;
use super::http_error::HttpError;
use super::rooms::{RoomPath, not_a_race};
use crate::engine::{Answer, Payer, Question};
use crate::protocol::{Error, ErrorCode, PartyResults};
use crate::rooms::RoomId;
use crate::rooms::race::{Round, RoundResult, Ruling};

/// One request reaches this many rounds in each direction.
const MOST_ROUNDS: usize = 100;
/// Without it Excel reads a file in the computer's own code page, which garbles Chinese.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";
/// What makes a spreadsheet take a cell for a formula. Some also take the full-width forms.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// The fields of a [`RoundResult`]. They are written also where there is no row.
const COLUMNS: &str =
    "round,game,entrant,name,bot,place,score,solved,moves,time_ms,round_points,points\r\n";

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
async fn walk(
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

pub async fn results(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Address>,
    room: RoomPath,
) -> Result<Json<PartyResults>, HttpError> {
    Ok(Json(PartyResults { rows: gather(&app.driver, client, room).await?.1 }))
}

pub async fn results_csv(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Address>,
    room: RoomPath,
) -> Result<impl IntoResponse, HttpError> {
    let (room, rows) = gather(&app.driver, client, room).await?;
    let mut file = csv::WriterBuilder::new()
        .has_headers(false)
        .terminator(csv::Terminator::CRLF)
        .from_writer([BYTE_ORDER_MARK, COLUMNS].concat().into_bytes());
    for row in rows {
        file.serialize(RoundResult { name: as_text(&row.name), ..row }).expect("a row is flat");
    }
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"bullpen-{room}.csv\"")),
    ];
    Ok((headers, file.into_inner().expect("memory takes any write")))
}

/// The results of a finished round and of those before it, the earliest first.
async fn gather(
    driver: &Arc<Driver>,
    client: Address,
    room: RoomPath,
) -> Result<(RoomId, Vec<RoundResult>), Error> {
    driver.budgets.spend(client, &[Cost::Lookup])?;
    let (Path(typed), payer) = (room.map_err(|_| Error::no_such_room())?, client.into());
    let find = async {
        let room = typed.parse()?;
        Ok((room, driver.ask_room(room, payer, Question::Round).await?))
    };
    let (room, Answer::Round(last)) = driver.budgets.find_room(payer, find).await? else {
        return Err(not_a_race());
    };
    if last.results.is_none() {
        return Err(Error::new(ErrorCode::WrongPhase, "there are results once the round is over"));
    }
    let earlier = walk(driver, payer, &last, |it| it.previous, Question::Round).await?;
    let rounds = earlier.into_iter().rev().chain([*last]);
    Ok((room, rounds.filter_map(|round| round.results).flatten().collect()))
}

/// Puts an apostrophe before whatever could begin a formula. Where the list separator is a
/// semicolon, a spreadsheet begins a new cell after each one, quoted or not.
fn as_text(name: &str) -> String {
    let guard = |cell: &str| {
        let text = cell.trim_start_matches(|it: char| it.is_whitespace() || it == '"');
        if text.starts_with(FORMULA_SIGNS) { format!("'{cell}") } else { cell.to_owned() }
    };
    Vec::from_iter(name.split(';').map(guard)).join(";")
}
