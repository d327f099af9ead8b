//! What waits to go out on one WebSocket.
//!
//! Whoever has news for a connection writes it straight to the stream, which nearly always takes it
//! at once. Only when it does not is the connection's own task woken, so nobody waits for a slow
//! reader. The library's write buffer never shrinks, and so carries only pings, pongs and the close.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::io::{self, ErrorKind};
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker, ready};

use tokio::io::AsyncWrite;
use tokio::net::tcp::OwnedWriteHalf;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};

use crate::engine::Text;
use crate::protocol::Message;

/// Texts are gathered into one write until they come to this many bytes.
const WORTH_A_WRITE: usize = 8192;
/// Enough for a frame's header and the line of a list that usually follows.
const HEADROOM: usize = 512;

pub struct Outbox(Mutex<State>);

struct State {
    /// `None` once it has been shut.
    stream: Option<OwnedWriteHalf>,
    /// Frames that the stream has not taken yet. Like `texts`, it holds no memory between writes.
    unsent: Vec<u8>,
    texts: VecDeque<Text>,
    most_texts: usize,
    end: Option<End>,
    task: Option<Waker>,
}

/// Why a connection ends.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    /// The peer has sent a close frame.
    Goodbye,
    Gone,
    /// The server closes it, with this frame.
    Close(CloseCode, &'static str),
}

impl End {
    pub const NOT_READING: Self = Self::Close(CloseCode::Policy, "messages were not being read");
    pub const ROOM_LOST: Self = Self::Close(CloseCode::Error, "the room has failed or is gone");
    pub const RESTART: Self = Self::Close(CloseCode::Restart, "the server is restarting");
}

impl Outbox {
    pub fn new(stream: OwnedWriteHalf, most_texts: usize) -> Self {
        let (unsent, texts, end, task) = Default::default();
        Self(Mutex::new(State { stream: Some(stream), unsent, texts, most_texts, end, task }))
    }

    /// Adds a message to the next write. Returns whether it is the first, so that one must be made.
    pub fn push(&self, text: Text) -> bool {
        let mut state = self.state();
        // Only what the stream has refused counts as being behind.
        if state.texts.len() >= state.most_texts && state.write().is_ok_and(|is_done| !is_done) {
            state.texts.clear();
            state.finish(End::NOT_READING);
        } else if state.end.is_none() {
            state.texts.push_back(text);
        }
        state.texts.len() == 1
    }

    pub fn say(&self, message: &Message) {
        self.push(message.into());
        self.flush();
    }

    /// Writes what the stream takes, and leaves the rest to the connection's task.
    pub fn flush(&self) {
        let mut state = self.state();
        if !state.write().unwrap_or(false) {
            state.wake();
        }
    }

    /// Leaves all the writing to the connection's task.
    pub fn wake(&self) {
        self.state().wake();
    }

    /// Has the connection close, once what is waiting has been sent.
    pub fn close(&self, end: End) {
        self.state().finish(end);
    }

    /// Waits until the connection's task has something to write, or is to end.
    pub fn has_work(&self) -> impl Future<Output = Result<(), End>> {
        poll_fn(|context| {
            let mut state = self.state();
            if !state.task.as_ref().is_some_and(|task| task.will_wake(context.waker())) {
                state.task = Some(context.waker().clone());
            }
            match state.end {
                Some(end) => Poll::Ready(Err(end)),
                None if state.unsent.is_empty() && state.texts.is_empty() => Poll::Pending,
                None => Poll::Ready(Ok(())),
            }
        })
    }

    /// Writes everything, however long the peer takes to read it.
    pub fn drain(&self) -> impl Future<Output = io::Result<()>> {
        poll_fn(|context| {
            let mut state = self.state();
            while !state.write()? {
                ready!(state.stream()?.as_ref().poll_write_ready(context))?;
            }
            Poll::Ready(Ok(()))
        })
    }

    /// Tells the peer that nothing more will come.
    pub fn shut(&self) {
        self.state().stream = None;
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn stream(&self) -> io::Result<&OwnedWriteHalf> {
        self.stream.as_ref().ok_or(ErrorKind::NotConnected.into())
    }

    /// Returns whether the stream took everything.
    fn write(&mut self) -> io::Result<bool> {
        loop {
            if self.unsent.is_empty() {
                self.frame_texts()?;
            }
            if self.unsent.is_empty() {
                return Ok(true);
            }
            match self.stream()?.try_write(&self.unsent) {
                Ok(all) if all == self.unsent.len() => self.unsent = Vec::new(),
                Ok(some) => drop(self.unsent.drain(..some)),
                Err(cause) if cause.kind() == ErrorKind::WouldBlock => return Ok(false),
                Err(cause) => return Err(cause),
            }
        }
    }

    fn frame_texts(&mut self) -> io::Result<()> {
        while let Some(text) = self.texts.pop_front_if(|_| self.unsent.len() < WORTH_A_WRITE) {
            let json = text.json();
            let header = FrameHeader { opcode: OpCode::Data(Data::Text), ..FrameHeader::default() };
            self.unsent.reserve(json.len() + HEADROOM);
            header.format(json.len() as u64, &mut self.unsent).map_err(io::Error::other)?;
            self.unsent.extend_from_slice(json.as_bytes());
        }
        if self.texts.is_empty() {
            self.texts.shrink_to_fit();
        }
        Ok(())
    }

    fn finish(&mut self, end: End) {
        self.end.get_or_insert(end);
        self.wake();
    }

    fn wake(&self) {
        self.task.iter().for_each(Waker::wake_by_ref);
    }
}

/// Takes the frames that the WebSocket library writes, and puts them between whole texts.
pub struct ControlFrames(pub Arc<Outbox>);

impl AsyncWrite for ControlFrames {
    fn poll_write(self: Pin<&mut Self>, _: &mut Context, frames: &[u8]) -> Poll<io::Result<usize>> {
        self.0.state().unsent.extend_from_slice(frames);
        self.0.flush();
        Poll::Ready(Ok(frames.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
