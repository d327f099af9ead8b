//! The groups of four cells by which a board is judged.

use super::packed::Packed;

const SHAPES: usize = 5;

/// How many ways there are to fill any of the shapes. Each has a weight.
pub const PATTERNS: usize = SHAPES << 16;

/// What is in the top row, the second row, and the squares at the top left, at the top and in the
/// middle. Over a board's rotations, that is every row, column and square.
#[inline]
pub fn patterns(Packed(cells): Packed) -> [usize; SHAPES] {
    let row = |first: u32| (cells >> (4 * first) & 0xffff) as usize;
    let square = |first: u32| row(first) & 0xff | row(first + 2) & 0xff00;
    let mut shapes = [row(0), row(4), square(0), square(1), square(5)];
    for (number, filling) in shapes.iter_mut().enumerate() {
        *filling |= number << 16;
    }
    shapes
}
