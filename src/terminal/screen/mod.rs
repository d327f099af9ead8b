//! The full screen. Each page takes keys, paints itself, and answers with a step to the next.

mod app;
mod codes_solver;
mod device;
mod forget;
mod game_list;
mod help;
mod menu;
mod player_page;
mod puzzle_solver;
mod record;
mod room;
mod step;
#[cfg(test)]
mod tests;
mod tty;

use std::pin::pin;
use std::time::{Duration, Instant};

use crossterm::event::{Event, EventStream};
use futures_util::StreamExt;
use tokio::time::sleep;

use self::app::App;
use self::tty::Tty;
use super::net::if_any;
use super::ui::Key;
use super::{Options, Start, Trouble, lines};

/// How often the screen is redrawn while something on it moves by itself.
const TICK: Duration = Duration::from_millis(100);

/// Until the player quits, or `stop` resolves.
pub async fn run(options: Options, start: Start, stop: impl Future) -> Result<(), Trouble> {
    let has_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut app = App::new(options, start, has_colour)?;
    let played = play(&mut app, stop).await;
    lines::print(app.farewell())?;
    played
}

async fn play(app: &mut App, stop: impl Future) -> Result<(), Trouble> {
    let mut tty = Tty::take()?;
    let (mut events, mut stop) = (EventStream::new(), pin!(stop));
    while !app.has_quit {
        let now = Instant::now();
        tty.terminal.draw(|frame| app.draw(frame, now))?;
        tty.entitle(app.title())?;
        if app.take_ring() {
            lines::ring()?;
        }
        let tick = app.is_ticking(now).then(|| sleep(TICK));
        tokio::select! {
            _ = &mut stop => break,
            event = events.next() => match event.transpose()? {
                Some(Event::Key(event)) => match Key::of(event) {
                    #[cfg(unix)]
                    Some(Key::Suspend) => {
                        app.let_go().await;
                        tty.suspend()?;
                    }
                    key => key.into_iter().for_each(|key| app.press(key)),
                },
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
