//! The routes that show a room, or review it.

use std::sync::Arc;

use axum::extract::rejection::PathRejection;
use axum::extract::{Path, RawQuery, State};
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use axum::{Extension, Json};

use super::App;
use super::address::Address;
use super::budgets::Cost;
use super::http_error::HttpError;
use super::identity::Token;
use crate::engine::{Payer, RoomView};
use crate::protocol::{
    Error, ErrorCode, Message, Phase, RacePhase, RaceView, Review, Reviewable, View,
};
use crate::rooms::PlayerId;

pub type RoomPath = Result<Path<String>, PathRejection>;

pub async fn duel(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Address>,
    room: RoomPath,
) -> Result<Json<Message>, HttpError> {
    Ok(Json(Message::Room(look_at_duel(&app, client, room).await?)))
}

pub async fn race(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Address>,
    room: RoomPath,
) -> Result<Json<Message>, HttpError> {
    Ok(Json(Message::Race(look_at_race(&app, client, room, None).await?)))
}

pub async fn duel_review(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Address>,
    room: RoomPath,
) -> Result<impl IntoResponse, HttpError> {
    let view = look_at_duel(&app, client, room).await?;
    require_finished(view.phase == Phase::Finished)?;
    let review = review(&app, client, (*view).into()).await?;
    Ok(([(header::CACHE_CONTROL, "private, max-age=3600")], review))
}

/// Of the lane that the query names, or else of the bearer's own.
pub async fn race_review(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Address>,
    room: RoomPath,
    RawQuery(query): RawQuery,
    headers: HeaderMap,
) -> Result<Json<Review>, HttpError> {
    let reader = bearer(&headers).map(Token::parse).transpose()?.map(|token| token.player());
    let view = look_at_race(&app, client, room, reader).await?;
    require_finished(view.phase == RacePhase::Finished)?;
    let named = url::form_urlencoded::parse(query.unwrap_or_default().as_bytes())
        .find_map(|(key, value)| (key == "lane").then(|| value.parse().ok()));
    let lane = named.unwrap_or(view.you).and_then(|lane: u32| view.lanes.get(lane as usize));
    let lane =
        lane.ok_or(Error::new(ErrorCode::BadMessage, "name one of its lanes, as in ?lane=0"))?;
    let hidden = || Error::new(ErrorCode::NotAllowed, "there is no review of this lane for you");
    Ok(review(&app, client, view.guesses_in(lane).ok_or_else(hidden)?).await?)
}

pub fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

fn require_finished(is_finished: bool) -> Result<(), Error> {
    let early = || Error::new(ErrorCode::WrongPhase, "a game is reviewed once it is over");
    is_finished.then_some(()).ok_or_else(early)
}

async fn review(app: &App, client: Address, subject: Reviewable) -> Result<Json<Review>, Error> {
    app.driver.budgets.spend(client, Cost::SOLVING)?;
    app.reviews.get(&app.driver.pool, Payer::from(client), subject).await.map(Json)
}

async fn look_at_duel(app: &App, client: Address, room: RoomPath) -> Result<Box<View>, Error> {
    match look(app, client, room, None).await? {
        RoomView::Duel(view) => Ok(view),
        RoomView::Race(_) => {
            Err(Error::new(ErrorCode::UnsupportedGame, "this is a race; see /api/races"))
        }
    }
}

async fn look_at_race(
    app: &App,
    client: Address,
    room: RoomPath,
    reader: Option<PlayerId>,
) -> Result<Box<RaceView>, Error> {
    match look(app, client, room, reader).await? {
        RoomView::Race(view) => Ok(view),
        RoomView::Duel(_) => Err(not_a_race()),
    }
}

pub fn not_a_race() -> Error {
    Error::new(ErrorCode::UnsupportedGame, "this is a duel; see /api/games")
}

async fn look(
    app: &App,
    client: Address,
    room: RoomPath,
    reader: Option<PlayerId>,
) -> Result<RoomView, Error> {
    app.driver.budgets.spend(client, &[Cost::Lookup])?;
    let Path(room) = room.map_err(|_| Error::no_such_room())?;
    let payer = reader.map_or(client.into(), |player| client.payer(player));
    app.driver.budgets.find_room(payer, app.driver.look(room.parse()?, payer, reader)).await
}
