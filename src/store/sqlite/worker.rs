//! A thread that owns a connection, and does the work that is sent to it in order.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;
use std::{io, thread};

use tokio::sync::oneshot;

type Job<T> = Box<dyn FnOnce(&mut Option<T>) + Send>;

pub struct Worker<T>(mpsc::Sender<Job<T>>);

impl<T: Send + 'static> Worker<T> {
    /// The thread ends when `owned` is closed, or the worker dropped.
    pub fn start(name: &str, owned: T) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel::<Job<T>>();
        thread::Builder::new().name(name.into()).spawn(move || {
            let mut owned = Some(owned);
            while owned.is_some()
                && let Ok(job) = queue.recv()
            {
                let _ = catch_unwind(AssertUnwindSafe(|| job(&mut owned)));
            }
        })?;
        Ok(Self(jobs))
    }

    /// Queues `work` at once. The answer is an error if it panics, or comes after [`Self::close`].
    pub fn run<R: Send + 'static>(
        &self,
        work: impl FnOnce(&mut T) -> R + Send + 'static,
    ) -> oneshot::Receiver<R> {
        self.send(|owned| work(owned.as_mut().expect("the thread ends with it")))
    }

    /// Drops what the thread owns, after the work that is waiting.
    pub async fn close(&self) {
        let _ = self.send(|owned| *owned = None).await;
    }

    fn send<R: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Option<T>) -> R + Send + 'static,
    ) -> oneshot::Receiver<R> {
        let (reply, answer) = oneshot::channel();
        let _ = self.0.send(Box::new(|owned| drop(reply.send(work(owned)))));
        answer
    }
}
