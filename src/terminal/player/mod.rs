//! What a player has on a server, apart from the room that they are in.

pub mod device;
mod game_list;
mod other_games;
pub mod record;

pub use self::game_list::{GameList, Row, Update, summary};
pub use self::other_games::{News, OtherGames};
