//! Line mode, for pipes and screen readers: a line in for each move, a line out for each event.

mod duel;
mod errands;
mod input;
mod narrator;
mod pipe;
mod race;
mod room;

use futures_util::FutureExt;

pub use self::pipe::{print, ring};
use super::player::device;
use super::{Game, Mode, Options, RaceMode, Start, Trouble};

/// Until the input ends, or `stop` resolves.
pub async fn run(options: Options, start: Start, stop: impl Future) -> Result<(), Trouble> {
    let errand = match start {
        Start::Play(mode) => return room::play(options, mode, stop).await,
        Start::Menu => {
            let mode = match options.server {
                _ if options.next_game.race.game != Game::CODES => Mode::Race(RaceMode::Practice),
                Some(_) => Mode::Friend,
                None => Mode::Bot,
            };
            return room::play(options, mode, stop).await;
        }
        Start::Games => errands::list(&options).boxed_local(),
        Start::Record => errands::print_record(&options).boxed_local(),
        Start::Dismiss(target) => errands::dismiss(&options, target).boxed_local(),
        Start::Forget => errands::forget(&options).boxed_local(),
        Start::Device => errands::show_own_link(&options).boxed_local(),
        Start::Adopt(link) => {
            let adopted = device::adopt(options.clone(), link);
            async { Ok(print([adopted.await?]).map(drop)?) }.boxed_local()
        }
    };
    tokio::select! {
        done = errand => done,
        _ = stop => Ok(()),
    }
}
