use super::Fraction;

/// What is wrong with an answer. `at` counts the characters as typed, from 1.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are described above")]
pub enum Mistake {
    /// A character that has no place in an answer, such as `^`.
    #[error("{found:?} at character {at} is not allowed; use only the cards, + − × ÷ and brackets")]
    #[non_exhaustive]
    Symbol { at: usize, found: char },
    /// An operator, a closing bracket or the end comes where a card should.
    #[error("a card is missing at character {at}")]
    #[non_exhaustive]
    MissingCard { at: usize },
    /// Two cards follow one another.
    #[error("an operator is missing at character {at}")]
    #[non_exhaustive]
    MissingOperator { at: usize },
    /// A bracket has no partner.
    #[error("the bracket at character {at} has no partner")]
    #[non_exhaustive]
    Bracket { at: usize },
    /// Brackets or signs are nested beyond any need.
    #[error("the brackets or signs at character {at} are nested too deeply")]
    #[non_exhaustive]
    TooDeep { at: usize },
    /// As in `8/2(1+3)`, which people read in two ways.
    #[error("after a division, the × left out at character {at} could mean two things; write it")]
    #[non_exhaustive]
    Ambiguous { at: usize },
    /// A number that is not in the hand.
    #[error("{0} is not one of the cards")]
    NotHeld(u32),
    /// A number whose digits are cards of the hand.
    #[error("{0} is not one of the cards, and cards cannot be joined")]
    Joined(u32),
    /// A card that is used more often than it is held.
    #[error("{0} is used more often than it is held")]
    Overused(u32),
    /// The cards that are left over.
    #[error("every card must be used, and {} unused", listed(.0))]
    Unused(Vec<u32>),
    /// A divisor comes to zero.
    #[error("it divides by zero")]
    DivisionByZero,
    /// It comes to another value than the target.
    #[error("it comes to {0}")]
    Value(Fraction),
    /// It makes the target, but another number is written beside its `=`.
    #[error("it comes to {0}, which is not the number beside the =")]
    Misstated(Fraction),
}

impl Mistake {
    /// Its name in messages, by which a client finds its text.
    pub(crate) fn reason(&self) -> &'static str {
        match self {
            Self::Symbol { .. } => "symbol",
            Self::MissingCard { .. } => "missing_card",
            Self::MissingOperator { .. } => "missing_operator",
            Self::Bracket { .. } => "bracket",
            Self::TooDeep { .. } => "too_deep",
            Self::Ambiguous { .. } => "ambiguous",
            Self::NotHeld(_) => "not_held",
            Self::Joined(_) => "joined",
            Self::Overused(_) => "overused",
            Self::Unused(_) => "unused",
            Self::DivisionByZero => "division_by_zero",
            Self::Value(_) => "value",
            Self::Misstated(_) => "misstated",
        }
    }

    /// The one thing that such a text has to fill in: a character, a place, cards or a value.
    pub(crate) fn detail(&self) -> String {
        match self {
            Self::Symbol { found, .. } if found.is_control() => '\u{FFFD}'.to_string(),
            Self::Symbol { found, .. } => found.to_string(),
            Self::MissingCard { at }
            | Self::MissingOperator { at }
            | Self::Bracket { at }
            | Self::TooDeep { at }
            | Self::Ambiguous { at } => at.to_string(),
            Self::NotHeld(number) | Self::Joined(number) | Self::Overused(number) => {
                number.to_string()
            }
            Self::Unused(cards) => cards.iter().map(u32::to_string).collect::<Vec<_>>().join(", "),
            Self::DivisionByZero => String::new(),
            Self::Value(value) | Self::Misstated(value) => value.to_string(),
        }
    }
}

fn listed(cards: &[u32]) -> String {
    let names: Vec<_> = cards.iter().map(u32::to_string).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last} are", others.join(", ")),
        _ => format!("{} is", names.concat()),
    }
}
