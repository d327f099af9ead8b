//! The reviews that were asked for lately, so that asking again costs no solver time.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, PoisonError};

use lru::LruCache;
use tokio::sync::OnceCell;

use super::pool::Pool;
use crate::engine::Payer;
use crate::protocol::{Error, Review, ReviewInProgress, Reviewable};

/// With 200 guesses in each, the most that a game has, these take about 7 MB.
const KEPT: NonZeroUsize = NonZeroUsize::new(256).unwrap();

pub struct Reviews(Mutex<LruCache<Reviewable, Arc<OnceCell<Review>>>>);

impl Reviews {
    pub fn new() -> Self {
        Self(Mutex::new(LruCache::new(KEPT)))
    }

    /// Those who ask for one review at once share its making.
    pub async fn get(
        &self,
        pool: &Pool,
        payer: Payer,
        subject: Reviewable,
    ) -> Result<Review, Error> {
        let cell = (self.0.lock().unwrap_or_else(PoisonError::into_inner))
            .get_or_insert(subject.clone(), Arc::default)
            .clone();
        let make = async || {
            pool.admit(payer)?;
            pool.analyse_in_steps(payer, ReviewInProgress::new(subject), ReviewInProgress::step)
                .await
        };
        cell.get_or_try_init(make).await.cloned()
    }
}
