//! A board in one word, which is what the solvers search.

use std::sync::LazyLock;

/// Four bits a cell, row by row from the lowest: 0 for an empty cell, or else the tile's power of
/// two. Two tiles of the 15th power merge into another.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Packed(pub u64);

/// Each row after a move to its start, and after one to its end.
static SLID: LazyLock<Box<[[u16; 2]; 1 << 16]>> = LazyLock::new(|| {
    let reversed = |row: u16| (Packed(row.into()).half_turn().0 >> 48) as u16;
    let both = |row| [slid(row), reversed(slid(reversed(row)))];
    (0..=u16::MAX).map(both).collect::<Vec<_>>().try_into().expect("one for each row")
});

fn slid(row: u16) -> u16 {
    let mut tiles = (0..4).map(|cell| row >> (4 * cell) & 15).filter(|&it| it > 0).peekable();
    (0..4).fold(0, |slid, cell| {
        let tile = tiles.next().unwrap_or(0);
        slid | tiles.next_if_eq(&tile).map_or(tile, |_| (tile + 1).min(15)) << (4 * cell)
    })
}

impl Packed {
    /// The board after a move up, down, left and right, before its new tile. A move that is not
    /// legal leaves it as it is.
    #[inline]
    pub fn slides(self) -> [Self; 4] {
        let table = &**SLID;
        let both_ways = |board: Self| {
            let (mut to_start, mut to_end) = (0, 0);
            for shift in [0, 16, 32, 48] {
                let [start, end] = table[usize::from((board.0 >> shift) as u16)];
                to_start |= u64::from(start) << shift;
                to_end |= u64::from(end) << shift;
            }
            [Self(to_start), Self(to_end)]
        };
        let ([up, down], [left, right]) = (both_ways(self.transposed()), both_ways(self));
        [up.transposed(), down.transposed(), left, right]
    }

    /// The slides that are legal.
    #[inline]
    pub fn moves(self) -> impl Iterator<Item = Self> + Clone {
        self.slides().into_iter().filter(move |&slid| slid != self)
    }

    /// For each empty cell, a word with a 2 in that cell alone. Twice that word has a 4.
    #[inline]
    pub fn gaps(self) -> impl ExactSizeIterator<Item = u64> {
        let filled = self.0 | self.0 >> 2;
        let mut gaps = !(filled | filled >> 1) & 0x1111_1111_1111_1111;
        (0..gaps.count_ones()).map(move |_| {
            let first = gaps & gaps.wrapping_neg();
            gaps ^= first;
            first
        })
    }

    /// With the new tile that a random number stands for. There must be room for it.
    pub fn with_tile(self, random: u32) -> Self {
        let mut gaps = self.gaps();
        let two = gaps.nth((random / 10) as usize % gaps.len()).expect("one of the gaps");
        Self(self.0 | two << u32::from(random.is_multiple_of(10)))
    }

    #[inline]
    pub fn transposed(self) -> Self {
        self.swapped(0x0000_f0f0_0000_f0f0, 12).swapped(0x0000_0000_ff00_ff00, 24)
    }

    /// The board as it is seen from each of its sides.
    #[inline]
    pub fn rotations(self) -> [Self; 4] {
        let quarter = Self(self.transposed().0.rotate_left(32)).swapped(0x0000_ffff_0000_ffff, 16);
        [self, quarter, self.half_turn(), quarter.half_turn()]
    }

    #[inline]
    fn half_turn(self) -> Self {
        Self(self.0.swap_bytes()).swapped(0x0f0f_0f0f_0f0f_0f0f, 4)
    }

    /// Exchanges the bits of `mask` with those `distance` above them.
    #[inline]
    fn swapped(self, mask: u64, distance: u32) -> Self {
        let differences = (self.0 ^ self.0 >> distance) & mask;
        Self(self.0 ^ differences ^ differences << distance)
    }
}
