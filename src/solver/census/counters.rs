//! A small counter for each of 128 clues, all updated at once.

/// A bit for each clue.
pub type Clues = u128;

/// Counters from 0 to 15, stored one binary digit to a word.
#[derive(Clone, Copy)]
pub struct Counters([Clues; 4]);

impl Counters {
    pub fn new(values: impl Iterator<Item = u8>) -> Self {
        let mut digits = [0; 4];
        for (clue, value) in values.enumerate() {
            for (place, digit) in digits.iter_mut().enumerate() {
                *digit |= Clues::from(value >> place & 1) << clue;
            }
        }
        Self(digits)
    }

    /// The clues whose counter is 0.
    pub fn spent(&self) -> Clues {
        !(self.0[0] | self.0[1] | self.0[2] | self.0[3])
    }

    /// Takes 1 from the counter of each of `clues`, and fails if one was 0.
    pub fn take(&mut self, clues: Clues) -> Option<()> {
        let mut borrow = clues;
        for digit in &mut self.0 {
            *digit ^= borrow;
            borrow &= *digit;
        }
        (borrow == 0).then_some(())
    }
}
