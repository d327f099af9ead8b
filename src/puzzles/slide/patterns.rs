//! Additive pattern databases. The tiles are split into groups, and a table for each group says how
//! many moves of its own tiles it needs at least. No move counts twice, so the sum is a lower bound.
//!
//! A table is built by searching outwards from the goal.
//!
//! Where a group's tiles are is taken as a shape, which says nothing of which tile is which, and
//! their order in it. The 720 orders of six tiles all have the same moves, so those are worked out
//! once for each shape, and the search itself is a tight loop over bytes that lie together.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Size;
use super::board::MOST_CELLS;

pub(super) const MOST_GROUPS: usize = 8;

static THREE: LazyLock<Patterns> =
    LazyLock::new(|| Patterns::build(Size::Three, &[&[1, 2, 3, 6], &[4, 5, 7, 8]]));

static FOUR: LazyLock<Patterns> = LazyLock::new(|| {
    Patterns::build(Size::Four, &[&[1, 2, 5], &[3, 4, 8], &[6, 7, 10], &[9, 13, 14], &[11, 12, 15]])
});

static FIVE: LazyLock<Patterns> = LazyLock::new(|| {
    let upper: [&[u8]; 4] = [&[1, 2, 6], &[3, 7, 8], &[4, 5, 10], &[9, 14, 15]];
    let lower: [&[u8]; 4] = [&[11, 12, 13], &[16, 21, 22], &[17, 18, 23], &[19, 20, 24]];
    Patterns::build(Size::Five, &[upper, lower].concat())
});

/// For 4×4 boards that the small tables leave open. It takes 3 MB, and a tenth of the large one's time.
pub(super) static MEDIUM: LazyLock<Patterns> = LazyLock::new(|| {
    Patterns::build(Size::Four, &[&[1, 2, 3, 5, 6], &[4, 7, 8, 11, 12], &[9, 10, 13, 14, 15]])
});

/// For the rest of them. It takes 32 MB, and up to a second to build.
pub(super) static LARGE: LazyLock<Patterns> = LazyLock::new(|| {
    Patterns::build(Size::Four, &[&[1, 5, 6, 9, 10, 13], &[7, 8, 11, 12, 14, 15], &[2, 3, 4]])
});

pub(super) struct Patterns {
    /// For each group, by the cells of its tiles, packed into one number.
    pub tables: Vec<Vec<u8>>,
    pub slots: [Slot; MOST_CELLS],
}

/// Where a tile's cell is packed.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    pub group: usize,
    pub shift: u32,
}

impl Patterns {
    /// Tables that take milliseconds to build.
    pub fn small(size: Size) -> &'static Self {
        match size {
            Size::Three => &THREE,
            Size::Four => &FOUR,
            Size::Five => &FIVE,
        }
    }

    fn build(size: Size, groups: &[&[u8]]) -> Self {
        let bits = size.cells().next_power_of_two().ilog2();
        let mut slots = [Slot::default(); MOST_CELLS];
        for (group, tiles) in groups.iter().enumerate() {
            for (&tile, place) in tiles.iter().zip(0..) {
                slots[usize::from(tile)] = Slot { group, shift: place * bits };
            }
        }
        let mut tables = Vec::new();
        for alike in groups.chunk_by(|one, other| one.len() == other.len()) {
            let shapes = Shapes::new(size, alike[0].len());
            tables.extend(alike.iter().map(|tiles| shapes.table(tiles, bits)));
        }
        Self { tables, slots }
    }
}

/// Sets of cells, as bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Shape {
    taken: u32,
    /// Where the gap can go for free, by moving only other groups' tiles.
    reach: u32,
}

impl Shape {
    fn new(size: Size, taken: u32, gap: usize) -> Self {
        let mut shape = Self { taken, reach: 1 << gap };
        loop {
            let reach = shape.reach | beside(size, shape.reach) & !taken;
            if std::mem::replace(&mut shape.reach, reach) == reach {
                return shape;
            }
        }
    }
}

fn beside(size: Size, cells: u32) -> u32 {
    let all = (1 << size.cells()) - 1;
    let first_column = all / ((1 << size.side()) - 1);
    let sideways = (cells << 1 & !first_column) | (cells & !first_column) >> 1;
    (sideways | cells << size.side() | cells >> size.side()) & all
}

fn members(cells: u32) -> impl Iterator<Item = usize> {
    (0..cells.ilog2() as usize + 1).filter(move |cell| cells >> cell & 1 == 1)
}

/// Every position of a group of so many tiles, and the moves between them.
pub(super) struct Shapes {
    size: Size,
    shapes: Vec<Shape>,
    /// For each shape, the shapes that a move leads to, each with its entry in `reorderings`.
    moves: Vec<Vec<(usize, usize)>>,
    /// Sorted. Each says which of the group's tiles is on the first taken cell, the second, …
    orders: Vec<Vec<u32>>,
    /// What becomes of each order when the tile at one rank goes to another.
    reorderings: Vec<Vec<u16>>,
}

impl Shapes {
    pub fn new(size: Size, count: usize) -> Self {
        let mut shapes = vec![Shape::new(size, (1 << count) - 1, count)];
        let mut numbers = HashMap::from([(shapes[0], 0)]);
        let mut moves = Vec::new();
        while let Some(&Shape { taken, reach }) = shapes.get(moves.len()) {
            let mut found = Vec::new();
            for (old_rank, from) in members(taken).enumerate() {
                for to in members(beside(size, 1 << from)).filter(|to| reach >> to & 1 == 1) {
                    let next = Shape::new(size, taken ^ 1 << from ^ 1 << to, from);
                    let number = *numbers.entry(next).or_insert_with(|| {
                        shapes.push(next);
                        shapes.len() - 1
                    });
                    let new_rank = (next.taken & ((1 << to) - 1)).count_ones() as usize;
                    found.push((number, old_rank * count + new_rank));
                }
            }
            moves.push(found);
        }

        let orders = orders_of(count as u32);
        let reordered = |ranks: usize, order: &Vec<u32>| {
            let mut order = order.clone();
            let tile = order.remove(ranks / count);
            order.insert(ranks % count, tile);
            orders.partition_point(|other| *other < order) as u16
        };
        let reordering = |ranks| orders.iter().map(|order| reordered(ranks, order)).collect();
        let reorderings = (0..count * count).map(reordering).collect();
        Self { size, shapes, moves, orders, reorderings }
    }

    /// For each placement of `tiles`, the fewest moves that bring them home. `tiles` must be in
    /// rising order. The table is indexed by their cells, packed at `bits` each.
    pub fn table(&self, tiles: &[u8], bits: u32) -> Vec<u8> {
        let homes = tiles.iter().map(|tile| 1 << (tile - 1)).sum();
        let distances = self.distances(Shape::new(self.size, homes, self.size.cells() - 1));
        let mut table = vec![u8::MAX; 1 << (bits as usize * tiles.len())];
        // For each rank and order, what one cell is worth in an index.
        let units = |rank: usize| self.orders.iter().map(|it| 1 << (it[rank] * bits)).collect();
        let units: Vec<Vec<u32>> = (0..tiles.len()).map(units).collect();
        for (shape, distances) in self.shapes.iter().zip(distances) {
            let mut indexes = vec![0; self.orders.len()];
            for (cell, units) in members(shape.taken).zip(&units) {
                indexes
                    .iter_mut()
                    .zip(units)
                    .for_each(|(index, unit)| *index += cell as u32 * unit);
            }
            for (index, distance) in indexes.into_iter().zip(distances) {
                table[index as usize] = table[index as usize].min(distance);
            }
        }
        table
    }

    /// For each shape and order.
    fn distances(&self, goal: Shape) -> Vec<Vec<u8>> {
        let mut distances = vec![vec![u8::MAX; self.orders.len()]; self.shapes.len()];
        let goal = self.shapes.iter().position(|&shape| shape == goal);
        distances[goal.expect("every shape can be reached")][0] = 0;
        let tiles = self.orders[0].len();
        let mut latest = vec![0; self.orders.len()];
        for distance in 0..u8::MAX {
            let mut is_finished = true;
            for (shape, moves) in self.moves.iter().enumerate() {
                if !distances[shape].contains(&distance) {
                    continue;
                }
                is_finished = false;
                // A filter, without the branch that the processor could not predict.
                let mut count = 0;
                for (order, &known) in distances[shape].iter().enumerate() {
                    latest[count] = order;
                    count += usize::from(known == distance);
                }
                for &(next, ranks) in moves {
                    let [own, next] =
                        distances.get_disjoint_mut([shape, next]).expect("a tile moved");
                    let (next, reordering) = (&mut next[..], &self.reorderings[ranks][..]);
                    // A move along a row keeps the order, so all orders go at once, in vectors.
                    if ranks / tiles == ranks % tiles {
                        for (known, before) in next.iter_mut().zip(own) {
                            *known = (*known).min(before.saturating_add(1));
                        }
                        continue;
                    }
                    for &order in &latest[..count] {
                        let known = &mut next[usize::from(reordering[order])];
                        *known = (*known).min(distance + 1);
                    }
                }
            }
            if is_finished {
                break;
            }
        }
        distances
    }
}

fn orders_of(count: u32) -> Vec<Vec<u32>> {
    let longer = |order: Vec<u32>| {
        let unused: Vec<_> = (0..count).filter(|nth| !order.contains(nth)).collect();
        unused.into_iter().map(move |nth| [&order[..], &[nth]].concat())
    };
    (0..count).fold(vec![vec![]], |orders, _| orders.into_iter().flat_map(longer).collect())
}
