//! Iterative-deepening A*, which finds a shortest solution or proves that none is short.

use super::Board;
use super::board::MOST_CELLS;
use super::patterns::{MOST_GROUPS, Patterns, Slot};

/// A shortest solution, if it has at most `most` moves.
pub(super) fn within(board: &Board, most: u8) -> Option<Vec<u8>> {
    Search::new(board, Patterns::small(board.size()), u64::MAX).run(most).ok()
}

/// A shortest solution; or, after looking at `work` boards, a length that none is under.
pub(super) fn shortest(board: &Board, patterns: &Patterns, work: u64) -> Result<Vec<u8>, u8> {
    Search::new(board, patterns, work).run(u8::MAX - 2)
}

/// The board as the tables see it: as it is, or mirrored in the diagonal through the gap's home.
/// The mirror image takes as many moves, and gives a second bound from the same tables.
struct View {
    cells: [usize; MOST_CELLS],
    slots: [Slot; MOST_CELLS],
    indexes: [usize; MOST_GROUPS],
    /// What the tables say of `indexes`.
    needs: [u8; MOST_GROUPS],
}

/// After a move: the tile's group, its index in that group's table, and the moves that it needs.
type Entry = (usize, usize, u8);

impl View {
    fn new(board: &Board, patterns: &Patterns, image: impl Fn(usize) -> usize) -> Self {
        let (cells, slots) = ([0; MOST_CELLS], [Slot::default(); MOST_CELLS]);
        let mut view = Self { cells, slots, indexes: [0; MOST_GROUPS], needs: [0; MOST_GROUPS] };
        for (cell, tile) in board.tiles().iter().map(|&tile| usize::from(tile)).enumerate() {
            view.cells[cell] = image(cell);
            if tile != 0 {
                let slot = patterns.slots[image(tile - 1) + 1];
                view.slots[tile] = slot;
                view.indexes[slot.group] |= image(cell) << slot.shift;
            }
        }
        for (group, table) in patterns.tables.iter().enumerate() {
            view.needs[group] = table[view.indexes[group]];
        }
        view
    }

    /// The entry of the tile's group after a move, and the new lower `bound` of the whole board.
    #[inline(always)]
    fn after(&self, tables: &[Vec<u8>], tile: u8, ends: [usize; 2], bound: u8) -> (Entry, u8) {
        let Slot { group, shift } = self.slots[usize::from(tile)];
        let index = self.indexes[group] ^ (self.cells[ends[0]] ^ self.cells[ends[1]]) << shift;
        let need = tables[group][index];
        ((group, index, need), bound - self.needs[group] + need)
    }

    /// Returns the entry that it replaces.
    fn set(&mut self, (group, index, need): Entry) -> Entry {
        let old = (group, self.indexes[group], self.needs[group]);
        (self.indexes[group], self.needs[group]) = (index, need);
        old
    }
}

struct Search<'a> {
    board: Board,
    tables: &'a [Vec<u8>],
    neighbours: Vec<Vec<usize>>,
    plain: View,
    mirrored: View,
    work: u64,
    /// The solution, last move first.
    moves: Vec<u8>,
}

impl<'a> Search<'a> {
    fn new(board: &Board, patterns: &'a Patterns, work: u64) -> Self {
        let side = board.size().side();
        Self {
            board: *board,
            tables: &patterns.tables,
            neighbours: board.size().neighbours(),
            plain: View::new(board, patterns, |cell| cell),
            mirrored: View::new(board, patterns, |cell| cell % side * side + cell / side),
            work,
            moves: Vec::new(),
        }
    }

    fn run(mut self, most: u8) -> Result<Vec<u8>, u8> {
        let bounds: [u8; 2] = [&self.plain, &self.mirrored].map(|view| view.needs.iter().sum());
        // A solution's length has the same parity as the bound, so every other length is skipped.
        let mut length = bounds[0].max(bounds[1]);
        while length <= most {
            if self.finds(self.board.gap(), usize::MAX, bounds, length) {
                self.moves.reverse();
                return Ok(self.moves);
            } else if self.work == 0 {
                break;
            }
            length += 2;
        }
        Err(length)
    }

    /// Looks for a solution of `left` moves that does not take the gap straight back to `before`.
    fn finds(&mut self, gap: usize, before: usize, bounds: [u8; 2], left: u8) -> bool {
        if left == 0 || self.work == 0 {
            return left == 0;
        }
        self.work -= 1;
        for way in 0..self.neighbours[gap].len() {
            let cell = self.neighbours[gap][way];
            if cell == before {
                continue;
            }
            let tile = self.board.tiles()[cell];
            let (plain, one) = self.plain.after(self.tables, tile, [gap, cell], bounds[0]);
            if one >= left {
                continue;
            }
            let (mirrored, other) = self.mirrored.after(self.tables, tile, [gap, cell], bounds[1]);
            if other >= left {
                continue;
            }
            let (plain, mirrored) = (self.plain.set(plain), self.mirrored.set(mirrored));
            self.board.swap(gap, cell);
            if self.finds(cell, gap, [one, other], left - 1) {
                self.moves.push(tile);
                return true;
            }
            self.board.swap(gap, cell);
            self.plain.set(plain);
            self.mirrored.set(mirrored);
        }
        false
    }
}
