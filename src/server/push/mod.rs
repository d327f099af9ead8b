//! Web Push: takes subscriptions, and sends notifications to the browsers' push services.

mod delivery;
mod hosts;
mod notification;
mod queues;
mod recipients;
mod vapid;

use std::sync::Arc;

use axum::extract::State;
use axum::{Extension, Json};
pub use delivery::Fate;
pub use hosts::Hosts;
pub use recipients::Dispatch;
use tokio::sync::OnceCell;
use url::Url;

use self::delivery::Service;
use self::vapid::Vapid;
use super::App;
use super::address::Address;
use super::budgets::Cost;
use super::http_error::HttpError;
use super::texts::is_language_tag;
use crate::engine;
use crate::protocol::{Error, ErrorCode, Message, PushInfo, Subscribe, Unsubscribe};
use crate::rooms::PlayerId;
use crate::store::{Store, StoreError, Subscription};

const LONGEST_SITE: usize = 300;

pub struct Push {
    /// One for each of the hosts.
    services: Vec<Service>,
    vapid: OnceCell<Vapid>,
}

impl Push {
    pub fn new(hosts: &Hosts) -> Self {
        let services = hosts.0.iter().map(|_| Service::default()).collect();
        Self { services, vapid: OnceCell::new() }
    }

    fn is_on(&self) -> bool {
        !self.services.is_empty()
    }

    async fn vapid(&self, store: &Store) -> Result<&Vapid, StoreError> {
        self.vapid.get_or_try_init(|| Vapid::load(store)).await
    }
}

/// Sends until the server closes.
pub fn start(app: &Arc<App>) {
    if app.push.is_on() {
        let notices = recipients::start(&app.driver, app.metrics.pushes(Fate::Dropped));
        let sending = queues::run(app.clone(), notices);
        tokio::spawn(app.closing.clone().run_until_cancelled_owned(sending));
    }
}

pub async fn info(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Address>,
) -> Result<Json<PushInfo>, HttpError> {
    app.driver.budgets.spend(client, &[Cost::Lookup])?;
    let key = match app.push.is_on() {
        true => Some(app.push.vapid(&app.driver.store).await?.public_key()),
        false => None,
    };
    Ok(Json(PushInfo { key }))
}

pub async fn subscribe(app: &App, player: PlayerId, request: &Subscribe) -> Result<Message, Error> {
    let Subscribe { endpoint, keys, language, site, renew } = request.clone();
    let refuse = |why| Error::new(ErrorCode::NotAllowed, why).because("push_service");
    let (endpoint, _) = app.config.push_hosts.check(&endpoint).map_err(refuse)?;
    let bad = |why| Error::new(ErrorCode::BadMessage, why);
    notification::read_keys(&keys.p256dh, &keys.auth).map_err(bad)?;
    let language = language.unwrap_or("en".into());
    if !is_language_tag(&language) {
        return Err(bad("language is not a tag such as zh-Hant"));
    }
    let site = site.and_then(|site| Url::parse(&site).ok()).filter(|url| url.scheme() == "https");
    let site = site.map(|url| url.origin().ascii_serialization());
    let site = site.filter(|origin| origin.len() <= LONGEST_SITE);
    if renew {
        let kept = app.driver.store.subscriptions().of(player).await?;
        if !kept.iter().any(|it| it.endpoint == endpoint.as_str()) {
            let why = "this subscription has ended; have the browser make a new one";
            return Err(Error::new(ErrorCode::NotAllowed, why).because("gone"));
        }
    }
    let (endpoint, p256dh, auth) = (endpoint.into(), keys.p256dh, keys.auth);
    let browser = Subscription { endpoint, p256dh, auth, language, site };
    if app.driver.store.subscriptions().add(player, browser).await? {
        // Turns that began before this subscription have no reminder yet, so have them set one.
        let recall = engine::Push::Recall { player, silent_since: None, except: None };
        app.driver.dispatch(recall);
    }
    Ok(Message::Subscribed)
}

/// This works even if the endpoint's host has since left `push_hosts`.
pub async fn unsubscribe(
    app: &App,
    player: PlayerId,
    request: &Unsubscribe,
) -> Result<Message, Error> {
    let bad = |cause| Error::new(ErrorCode::BadMessage, format!("the endpoint is no URL: {cause}"));
    app.driver
        .store
        .subscriptions()
        .remove(player, Url::parse(&request.endpoint).map_err(bad)?.as_str())
        .await?;
    Ok(Message::Unsubscribed)
}
