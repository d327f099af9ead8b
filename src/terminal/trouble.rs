//! What ends a session early.

use super::address::WrongAddress;
use super::{Base, Words};
use crate::protocol::{Error, ErrorCode};

/// Each is told in one sentence.
#[derive(Debug, Clone, PartialEq)]
pub enum Trouble {
    Wrong(WrongAddress),
    Unreachable {
        base: Base,
        cause: String,
    },
    /// The socket was asked for, and the request arrived as a plain one.
    NoUpgrade(Base),
    Offline(String),
    Terminal(String),
    Refused(Box<Error>),
    Undismissed(Box<Error>),
    NothingToResume,
    /// An invitation has run out. The command starts a game on its server.
    Expired(String),
    /// The player was erased meanwhile, from another terminal or device.
    Forgotten,
    /// A race of a game that this client does not know.
    NewGame(String),
    NobodyToCarry,
}

impl Trouble {
    pub fn is_bad_input(&self) -> bool {
        use ErrorCode::{InvalidName, InvalidRules, NoSuchRoom};
        match self {
            Self::Refused(error) => matches!(error.code, InvalidName | InvalidRules | NoSuchRoom),
            other => matches!(other, Self::Wrong(_)),
        }
    }

    pub fn sentence(&self, words: Words) -> String {
        match self {
            Self::Wrong(WrongAddress::Link) => words.say("trouble.link"),
            Self::Wrong(WrongAddress::Server) => words.say("trouble.server"),
            Self::Wrong(WrongAddress::Date) => words.say("trouble.date"),
            Self::Wrong(WrongAddress::Player) => words.say("trouble.player"),
            Self::Unreachable { base, cause } => {
                let key = if base.is_loopback() { "trouble.local" } else { "trouble.unreachable" };
                words.fill(key, &[("server", base), ("cause", cause)])
            }
            Self::NoUpgrade(base) => words.fill("trouble.upgrade", &[("server", base)]),
            Self::Offline(cause) => words.fill("trouble.offline", &[("cause", cause)]),
            Self::Terminal(cause) => words.fill("trouble.terminal", &[("cause", cause)]),
            Self::Refused(error) if error.code == ErrorCode::RoomFull && error.reason.is_none() => {
                format!("{} {}", words.say("trouble.full"), words.say("device.own_seat"))
            }
            Self::Refused(error) => words.refusal(error, None),
            Self::Undismissed(error) => words.undismissed(error),
            Self::Expired(command) => {
                let command = format!("{command} --friend");
                words.say("expiry.over")
                    + " "
                    + &words.fill("expiry.command", &[("command", &command)])
            }
            Self::Forgotten => words.say("trouble.forgotten"),
            Self::NewGame(game) => words.fill("trouble.new_game", &[("game", game)]),
            Self::NobodyToCarry => words.say("device.nobody"),
            Self::NothingToResume => words.say("trouble.resume"),
        }
    }
}

impl From<WrongAddress> for Trouble {
    fn from(wrong: WrongAddress) -> Self {
        Self::Wrong(wrong)
    }
}

impl From<Error> for Trouble {
    fn from(error: Error) -> Self {
        Self::Refused(Box::new(error))
    }
}

impl From<std::io::Error> for Trouble {
    fn from(cause: std::io::Error) -> Self {
        Self::Terminal(cause.to_string())
    }
}
