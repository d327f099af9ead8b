//! A party's table of results, as JSON and as CSV.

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
use super::party::walk;
use super::rooms::{RoomPath, not_a_race};
use crate::engine::{Answer, Question};
use crate::protocol::{Error, ErrorCode, PartyResults};
use crate::rooms::RoomId;
use crate::rooms::race::RoundResult;

/// Without it Excel reads a file in the computer's own code page, which garbles Chinese.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";
/// What makes a spreadsheet take a cell for a formula. Some also take the full-width forms.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// The fields of a [`RoundResult`] but `erased`. They are written also where there is no row.
const COLUMNS: &str =
    "round,game,entrant,name,bot,place,score,solved,moves,time_ms,round_points,points\r\n";

pub async fn json(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Address>,
    room: RoomPath,
) -> Result<Json<PartyResults>, HttpError> {
    Ok(Json(PartyResults { rows: gather(&app.driver, client, room).await?.1 }))
}

pub async fn csv(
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
        let row = RoundResult { name: as_text(&row.name), erased: false, ..row };
        file.serialize(row).expect("a row is flat");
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
