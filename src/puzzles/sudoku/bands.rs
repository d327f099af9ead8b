//! Candidates as the fast solver keeps them: for each digit, a mask for each band.
//!
//! A mispredicted branch costs as much as narrowing a band, so the three bands of a digit are
//! narrowed together, with no branch.
//!
//! A band is three rows, as 27 bits in reading order. A triad is the three cells that a row and a
//! box share. A band holds a digit in three triads: one in each row, and one in each box.
//! The tables, made at compile time, say what follows from a digit's places in one band.

use std::array::from_fn;

use super::Grid;

const BAND: u32 = 0o777_777_777;
const COLUMN: u32 = 0o001_001_001;

/// A set of cells, by band.
type Mask = [u32; 3];

#[derive(Clone)]
pub struct Bands {
    /// For each digit, where it may be. Other digits' solved cells are taken out when it is next
    /// narrowed.
    places: [Mask; 9],
    /// Places from which nothing more follows, so that a digit that still has them is passed over.
    settled: [Mask; 9],
    solved: [Mask; 9],
    open: Mask,
}

#[derive(Clone, Copy)]
pub struct Guess {
    digit: usize,
    band: usize,
    cell: usize,
}

impl Bands {
    pub fn new(grid: &Grid) -> Self {
        let mut with = [[0_u32; 3]; 10];
        for (band, digits) in grid.0.as_chunks::<27>().0.iter().enumerate() {
            for (cell, &digit) in digits.iter().enumerate() {
                with[usize::from(digit)][band] |= 1 << cell;
            }
        }
        let places = |mut givens: u32, empty: u32| {
            let mut places = empty | givens;
            for _ in 0..3 {
                places &= !PEERS[givens.trailing_zeros() as usize];
                givens &= givens.wrapping_sub(1);
            }
            places
        };
        Self {
            places: from_fn(|digit| from_fn(|band| places(with[digit + 1][band], with[0][band]))),
            settled: [[u32::MAX; 3]; 9],
            solved: [[0; 3]; 9],
            open: [BAND; 3],
        }
    }

    /// Applies singles and locked candidates until nothing changes. `None` is a contradiction.
    pub fn propagate(&mut self) -> Option<()> {
        loop {
            let mut has_changed = false;
            for digit in 0..9 {
                has_changed |= self.narrow(digit)?;
            }
            let [one, two] = self.with_at_least();
            if differ(one, [BAND; 3]) {
                return None;
            }
            let singles: Mask = from_fn(|band| self.open[band] & !two[band]);
            if differ(singles, [0; 3]) {
                self.claim(singles);
            } else if !has_changed {
                return Some(());
            }
        }
    }

    /// Gives each digit the first of these cells that it has in each band. The rest wait a round.
    fn claim(&mut self, singles: Mask) {
        for places in &mut self.places {
            let first = |band: usize| (places[band] & singles[band]).trailing_zeros() as usize;
            *places = from_fn(|band| places[band] & !PEERS[first(band)]);
        }
    }

    /// Whether the digit had anything new.
    #[inline(always)]
    fn narrow(&mut self, digit: usize) -> Option<bool> {
        let places: Mask =
            from_fn(|band| self.places[digit][band] & (self.open[band] | self.solved[digit][band]));
        if !differ(places, self.settled[digit]) {
            return Some(false);
        }
        let triads = places.map(triads);
        let across: Mask = from_fn(|band| places[band] & USABLE[triads[band]]);
        let columns = across.map(columns);
        // A column is usable if the other two bands can take the other two columns of its box.
        let down: Mask = from_fn(|band| {
            let (next, last) = (columns[(band + 1) % 3], columns[(band + 2) % 3]);
            across[band] & (TURNED[next] & TURNED_TWICE[last] | TURNED_TWICE[next] & TURNED[last])
        });
        let solved: Mask =
            from_fn(|band| down[band] & CERTAIN[triads[band]] & ALONE[columns[band]]);
        self.open = from_fn(|band| self.open[band] & !solved[band]);
        (self.places[digit], self.settled[digit], self.solved[digit]) = (down, across, solved);
        // One band with no place empties the others.
        (down[0] != 0).then_some(true)
    }

    /// The cells with at least 1, 2 … `N` candidates.
    fn with_at_least<const N: usize>(&self) -> [Mask; N] {
        let mut at_least = [[0; 3]; N];
        for places in self.places {
            for count in (0..N).rev() {
                let fewer = if count == 0 { [BAND; 3] } else { at_least[count - 1] };
                at_least[count] =
                    from_fn(|band| at_least[count][band] | fewer[band] & places[band]);
            }
        }
        at_least
    }

    /// Of the cells with the fewest candidates, the one with the most open peers. `None` once the
    /// grid is full.
    pub fn best_guess(&self) -> Option<Guess> {
        let mut best = 0;
        for (band, mut cells) in self.sparsest().into_iter().enumerate() {
            while cells != 0 {
                let cell = cells.trailing_zeros() as usize;
                cells &= cells - 1;
                best = best.max(self.open_peers(band, cell) << 8 | band << 5 | cell);
            }
        }
        let (band, cell) = (best >> 5 & 3, best & 31);
        let has = |digit: &usize| (self.open[band] & self.places[*digit][band]) >> cell & 1 == 1;
        Some(Guess { digit: (0..9).find(has)?, band, cell })
    }

    fn sparsest(&self) -> Mask {
        let below = |many: Mask| from_fn(|band| self.open[band] & !many[band]);
        let pairs = below(self.with_at_least::<3>()[2]);
        if differ(pairs, [0; 3]) {
            return pairs;
        }
        let mut sparse = self.with_at_least::<9>().into_iter().map(below);
        sparse.find(|&cells| differ(cells, [0; 3])).unwrap_or(self.open)
    }

    fn open_peers(&self, band: usize, cell: usize) -> usize {
        let in_column = |step: usize| self.open[(band + step) % 3] & COLUMN << (cell % 9);
        let in_band = u64::from(self.open[band] & PEERS[cell]);
        (in_band << 32 | u64::from(in_column(1) << 1 | in_column(2))).count_ones() as usize
    }

    pub fn place(&mut self, Guess { digit, band, cell }: Guess) {
        self.places[digit][band] &= !PEERS[cell];
    }

    pub fn remove(&mut self, Guess { digit, band, cell }: Guess) {
        self.places[digit][band] &= !(1 << cell);
    }

    /// For when there is no guess left to make.
    pub fn solution(&self) -> Grid {
        let mut grid = Grid::EMPTY;
        for (digit, places) in (1..).zip(self.places) {
            for (band, mut cells) in places.into_iter().enumerate() {
                for _ in 0..3 {
                    grid.0[band * 27 + cells.trailing_zeros() as usize] = digit;
                    cells &= cells - 1;
                }
            }
        }
        grid
    }
}

/// `!=` would read the masks back from memory in wider pieces than they were written, which stalls.
fn differ(one: Mask, other: Mask) -> bool {
    (one[0] ^ other[0]) | (one[1] ^ other[1]) | (one[2] ^ other[2]) != 0
}

/// Bit `3 × box + row` is set for each triad that has a place.
fn triads(places: u32) -> usize {
    let highest = (((places & 0o333_333_333) + 0o333_333_333) | places) & 0o444_444_444;
    // Three copies, eight bits apart, interleave the rows and never collide.
    (highest.wrapping_mul(0x1_01_01) >> 18 & 0o777) as usize
}

/// A bit for each column that has a place.
pub fn columns(places: u32) -> usize {
    ((places | places >> 9 | places >> 18) & 0o777) as usize
}

macro_rules! table {
    (|$index:ident in ..$length:literal| $entry:expr) => {{
        let (mut table, mut $index) = ([0; $length], 0);
        while $index < $length {
            table[$index as usize] = $entry;
            $index += 1;
        }
        table
    }};
}

/// By [`triads`]: the cells of those that are part of some way to hold the digit.
static USABLE: [u32; 512] = table!(|triads in ..512| cells(usable(triads)));
/// By [`triads`]: the cells of those that are part of every way.
static CERTAIN: [u32; 512] = table!(|triads in ..512| cells(alone(usable(triads))));
/// By [`columns`]: the cells of those that are the only one in their box.
static ALONE: [u32; 512] = table!(|columns in ..512| alone(columns) * COLUMN);
/// By [`columns`]: their cells, moved round by one within each box.
static TURNED: [u32; 512] = table!(|columns in ..512| turn(columns) * COLUMN);
/// By [`columns`]: the same, by two.
static TURNED_TWICE: [u32; 512] = table!(|columns in ..512| turn(turn(columns)) * COLUMN);
/// By cell: the others of its row and box. Entry 32, for the lowest bit of no bits, is empty.
static PEERS: [u32; 33] = table!(|cell in ..33| if cell < 27 { peers(cell) } else { 0 });

/// Rotates each three of nine bits.
const fn turn(bits: u32) -> u32 {
    bits >> 1 & 0o333 | bits << 2 & 0o444
}

/// The bits that are the only one of their three.
const fn alone(bits: u32) -> u32 {
    bits & !turn(bits) & !turn(turn(bits))
}

/// A triad is usable if the other two boxes can take the other two rows.
const fn usable(triads: u32) -> u32 {
    let (next, last) = ((triads >> 3 | triads << 6) & 0o777, (triads >> 6 | triads << 3) & 0o777);
    triads & (turn(next) & turn(turn(last)) | turn(turn(next)) & turn(last))
}

const fn cells(triads: u32) -> u32 {
    let (mut cells, mut triad) = (0, 0);
    while triad < 9 {
        cells |= ((triads >> triad & 1) * 0o7) << (triad % 3 * 9 + triad / 3 * 3);
        triad += 1;
    }
    cells
}

const fn peers(cell: u32) -> u32 {
    (0o777 << (cell / 9 * 9) | 0o007_007_007 << (cell % 9 / 3 * 3)) & !(1 << cell)
}
