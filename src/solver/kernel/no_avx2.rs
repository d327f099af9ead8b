//! Stands in for the AVX2 kernel on other architectures.

use super::{Block, Plane, Secrets, Sizes};

/// Proof that this processor has AVX2, of which there is none.
#[derive(Clone, Copy)]
pub enum Avx2 {}

impl Avx2 {
    pub fn detect() -> Option<Self> {
        None
    }

    pub fn tally(self, _: Block, _: &Secrets, _: &[u8], _: &mut [Sizes]) {
        match self {}
    }

    pub fn parts(self, _: Block, _: &Secrets, _: u8) -> Plane {
        match self {}
    }
}
