//! What pages and games are made of: keys in, and painting out.

mod canvas;
mod codes;
mod digits;
mod key;
mod text;
mod walkthrough;

pub use self::canvas::*;
pub use self::codes::*;
pub use self::digits::big;
pub use self::key::*;
pub use self::text::*;
pub use self::walkthrough::*;
