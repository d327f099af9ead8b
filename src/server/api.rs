//! The routes under `/api` that are about no one room.

use std::ops::ControlFlow;
use std::sync::Arc;

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::rejection::PathRejection;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use serde_json::Value;
use tokio::time::timeout;

use super::App;
use super::address::Address;
use super::budgets::Cost;
use super::http_error::{HttpError, not_found};
use super::limits::seconds;
use super::session::openings::read_daily;
use crate::engine::Payer;
use crate::protocol::{DailyResults, Error, ErrorCode, Solve, Solved, Stats, parse_object};
use crate::puzzles::{self, SolverSteps};

pub async fn solve(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Address>,
    body: Body,
) -> Result<Json<Solved>, HttpError> {
    app.driver.budgets.spend(client, Cost::SOLVING)?;
    let body = read_body(&app, body).await?;
    let question = Solve::parse(&body, app.config.rules)?;
    Ok(Json(analyse(&app, client, move || question.answer()).await??))
}

pub async fn solve_puzzle(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Address>,
    game: Result<Path<String>, PathRejection>,
    body: Body,
) -> Result<Json<Value>, HttpError> {
    app.driver.budgets.spend(client, Cost::SOLVING)?;
    let Path(game) = game.map_err(|_| not_found())?;
    let asked = parse_object(&read_body(&app, body).await?)?;
    let steps = puzzles::solver_page(&game, &asked).ok_or_else(not_found)?.map_err(Error::from)?;
    let step =
        |mut steps: SolverSteps| steps().map_or(ControlFlow::Continue(steps), ControlFlow::Break);
    app.driver.pool.admit(client.into())?;
    Ok(Json(app.driver.pool.analyse_in_steps(client.into(), steps, step).await?))
}

pub async fn stats(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Address>,
) -> Result<Json<Stats>, HttpError> {
    app.driver.budgets.spend(client, &[Cost::Lookup])?;
    let store = &app.driver.store;
    Ok(Json(Stats::new(store.stats().tallies().await?, &store.stats().lengths().await?)))
}

pub async fn daily(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Address>,
    path: Result<Path<(String, String)>, PathRejection>,
) -> Result<Json<DailyResults>, HttpError> {
    app.driver.budgets.spend(client, &[Cost::Lookup])?;
    let Path((game, date)) = path.map_err(|_| not_found())?;
    let (_, day) = read_daily(&app.driver, &game, &date)?;
    Ok(Json(app.driver.store.dailies().results(&game, day).await?))
}

pub async fn analyse<T: Send + 'static>(
    app: &App,
    client: Address,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Error> {
    let payer = Payer::from(client);
    app.driver.pool.admit(payer)?;
    app.driver.pool.analyse(payer, work).await
}

pub async fn read_body(app: &App, body: Body) -> Result<Bytes, HttpError> {
    let limits = &app.config.limits;
    let bad = |status, why: String| HttpError(status, Error::new(ErrorCode::BadMessage, why));
    let most = limits.body_bytes.get() as usize;
    (timeout(seconds(limits.header_seconds), to_bytes(body, most)).await)
        .map_err(|_| bad(StatusCode::REQUEST_TIMEOUT, "the body came too slowly".into()))?
        .map_err(|_| bad(StatusCode::PAYLOAD_TOO_LARGE, format!("a body is at most {most} bytes")))
}
