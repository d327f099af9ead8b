//! What a code is, how it is scored, and how people type it.
//!
//! ```
//! use bullpen::rules::Rules;
//!
//! let secret = Rules::CLASSIC.parse("0427")?;
//! let guess = Rules::CLASSIC.parse("７ ４ ０ ９")?;
//! assert_eq!(guess.score(secret).to_string(), "1A2B");
//! # Ok::<(), bullpen::rules::CodeError>(())
//! ```

mod code;
mod feedback;
mod notation;
mod rule_set;
pub(crate) mod typing;

pub(crate) use code::symbol_char;
pub use code::{Code, CodeError};
pub use feedback::{Clue, Feedback, FeedbackError};
pub(crate) use notation::Notation;
pub use rule_set::{RuleChoices, Rules, RulesError};
