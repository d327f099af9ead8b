//! Works an answer out. None is ever looked up.

use super::syntax::{Answer, Item};
use super::{Fraction, Hand, Mistake, Operator};

impl Hand {
    /// Whether `answer` makes `target` from every card, each used once.
    ///
    /// It reads full-width characters, `×`, `x`, `÷` and `:`, any kind of bracket, a × left out
    /// beside a bracket, a minus sign, `A`, `J`, `Q` and `K`, and `= 24` at either end.
    pub fn check(&self, answer: &str, target: u32) -> Result<(), Mistake> {
        self.accept(&Answer::read(answer)?, target)
    }

    pub(super) fn accept(&self, answer: &Answer, target: u32) -> Result<(), Mistake> {
        // This comes first, since it is what keeps the arithmetic from overflowing.
        self.require_each_card_once(&answer.postfix)?;
        match value(&answer.postfix).ok_or(Mistake::DivisionByZero)? {
            value if value != Fraction::whole(target) => Err(Mistake::Value(value)),
            value if answer.stated.is_some_and(|it| it != target) => Err(Mistake::Misstated(value)),
            _ => Ok(()),
        }
    }

    fn require_each_card_once(&self, items: &[Item]) -> Result<(), Mistake> {
        let mut left = self.cards().to_vec();
        for item in items {
            if let &Item::Number(number) = item {
                let at = left.iter().position(|&card| card == number);
                left.remove(at.ok_or_else(|| self.lacking(number))?);
            }
        }
        if left.is_empty() { Ok(()) } else { Err(Mistake::Unused(left)) }
    }

    fn lacking(&self, number: u32) -> Mistake {
        let is_held = |card| self.cards().contains(&card);
        if is_held(number) {
            Mistake::Overused(number)
        } else if number.to_string().bytes().all(|digit| is_held(u32::from(digit - b'0'))) {
            Mistake::Joined(number)
        } else {
            Mistake::NotHeld(number)
        }
    }
}

/// `None` after a division by zero.
fn value(items: &[Item]) -> Option<Fraction> {
    let mut stack = Vec::new();
    for item in items {
        let value = match *item {
            Item::Number(number) => Fraction::whole(number),
            Item::Negate => Operator::Subtract.apply(Fraction::ZERO, stack.pop()?)?,
            Item::Apply(operator) => {
                let right = stack.pop()?;
                operator.apply(stack.pop()?, right)?
            }
        };
        stack.push(value);
    }
    stack.pop()
}
