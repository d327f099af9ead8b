//! The full-screen face. Each page takes keys and paints itself, and [`app`] moves between them.

mod app;
mod games;
mod key;
mod menu;
mod paint;
mod solver;
mod table;
#[cfg(test)]
mod tests;
mod tty;

use std::io::{Write, stdout};
use std::pin::pin;
use std::time::{Duration, Instant};

use crossterm::event::{Event, EventStream};
use futures_util::StreamExt;
use tokio::time::sleep;

use self::app::App;
use self::key::Key;
use self::tty::Tty;
use super::client::if_any;
use super::{Mode, Options, Trouble};

/// How often the screen is redrawn while something on it moves by itself.
const TICK: Duration = Duration::from_millis(100);

/// Plays until the player quits, or `stop` resolves. Without a `mode` it opens on the menu.
pub async fn run(options: Options, mode: Option<Mode>, stop: impl Future) -> Result<(), Trouble> {
    let has_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut app = App::new(options, mode, has_colour)?;
    let played = play(&mut app, stop).await;
    if let Some(line) = app.farewell() {
        writeln!(stdout(), "{line}")?;
    }
    played
}

async fn play(app: &mut App, stop: impl Future) -> Result<(), Trouble> {
    let mut tty = Tty::take()?;
    let (mut events, mut stop) = (EventStream::new(), pin!(stop));
    while !app.has_quit {
        let now = Instant::now();
        tty.terminal.draw(|frame| app.draw(frame, now))?;
        tty.entitle(app.title())?;
        let tick = app.is_ticking(now).then(|| sleep(TICK));
        tokio::select! {
            _ = &mut stop => break,
            event = events.next() => match event.transpose()? {
                Some(Event::Key(event)) => Key::of(event).into_iter().for_each(|it| app.press(it)),
                Some(Event::Paste(text)) => app.press(Key::Paste(text)),
                Some(_) => {}
                None => break,
            },
            advanced = app.advance() => advanced?,
            () = if_any(tick) => {}
        }
    }
    Ok(())
}
