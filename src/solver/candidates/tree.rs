//! Every code as a path down a tree, which the clues prune.
//!
//! The upper half of a path chooses which symbols the code has, in ascending order, and answers
//! to each clue's `a + b`. The lower half arranges them from left to right, and answers to `a`.

use crate::rules::{Clue, Code, Rules};

const SYMBOLS: usize = Rules::MAX_SYMBOLS as usize;
const COPIES: usize = Code::MAX_LENGTH + 1;

pub struct Tree<'a> {
    rules: Rules,
    /// The clues that prune, and the rest, against which whole codes are checked.
    pruning: &'a [Clue],
    checked: &'a [Clue],
    all: Clues,
    /// `[symbol][n]`: the clues whose guess has that symbol more than n times.
    holding: [[Clues; COPIES]; SYMBOLS],
    /// `[position][symbol]`: the clues whose guess has that symbol there.
    placing: [[Clues; SYMBOLS]; Code::MAX_LENGTH],
    /// The counters that the lower half starts from.
    bulls: (Counters, Counters),
    /// `[symbol][n][left]`: the relative number of codes that lie below choosing the nth copy of a
    /// symbol, when `left` more symbols are to be chosen.
    bulk: Vec<[[f64; COPIES]; COPIES]>,
}

/// A part of a path. The counters say how much more each clue can bear.
#[derive(Clone)]
pub struct Node {
    /// Symbols that match the guess.
    hits: Counters,
    /// Symbols that do not.
    misses: Counters,
    /// In the upper half: symbols of the guess that the code goes without.
    passes: Counters,
    /// The symbols of this half so far, packed, with zeros after them. No code below is lower.
    pub prefix: u64,
    /// How many of each symbol are chosen and not yet placed, four bits to each.
    stock: u64,
    /// A bit for each symbol in stock.
    stocked: u16,
    last: u8,
    depth: u8,
}

impl Node {
    fn copies(&self, symbol: usize) -> usize {
        (self.stock >> (4 * symbol) & 15) as usize
    }
}

/// The numbers of the set bits, ascending.
pub fn members(mut set: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

impl<'a> Tree<'a> {
    /// Each clue must have the rules' length, and no more matches than that.
    pub fn new(rules: Rules, clues: &'a [Clue]) -> Self {
        let (pruning, checked) = clues.split_at(clues.len().min(Clues::BITS as usize));
        let bulls = || pruning.iter().map(|clue| clue.feedback.a);
        let mut tree = Self {
            rules,
            pruning,
            checked,
            all: 0,
            holding: Default::default(),
            placing: Default::default(),
            bulls: (Counters::new(bulls()), Counters::new(bulls().map(|a| rules.length() - a))),
            bulk: (0..rules.symbols()).map(|symbol| bulk(rules, symbol)).collect(),
        };
        for (index, clue) in pruning.iter().enumerate() {
            let mut seen = [0; SYMBOLS];
            tree.all |= 1 << index;
            for (position, &symbol) in clue.code.symbols().iter().enumerate() {
                let symbol = usize::from(symbol);
                tree.placing[position][symbol] |= 1 << index;
                tree.holding[symbol][seen[symbol]] |= 1 << index;
                seen[symbol] += 1;
            }
        }
        tree
    }

    pub fn root(&self) -> Node {
        let shared = || self.pruning.iter().map(|clue| clue.feedback.a + clue.feedback.b);
        let misses = Counters::new(shared().map(|shared| self.rules.length() - shared));
        let hits = Counters::new(shared());
        Node { hits, misses, passes: misses, prefix: 0, stock: 0, stocked: 0, last: 0, depth: 0 }
    }

    /// How many codes there are if a leading zero is allowed: what the shares divide up.
    pub fn span(&self) -> f64 {
        let orders: f64 = (1..=self.rules.length()).map(f64::from).product();
        orders * self.bulk[0][0][self.length()]
    }

    /// Steps from the root to a code.
    pub fn height(&self) -> u8 {
        2 * self.rules.length()
    }

    fn length(&self) -> usize {
        self.rules.length().into()
    }

    /// The position that `node` fills next, if it is in the lower half.
    fn position(&self, node: &Node) -> Option<usize> {
        usize::from(node.depth).checked_sub(self.length())
    }

    /// The code that `node` spells, if it is whole and fits every clue.
    pub fn code(&self, node: &Node) -> Option<Code> {
        (node.depth == self.height())
            .then(|| Code::unpacked(node.prefix, self.rules.length()))
            .filter(|&code| self.checked.iter().all(|clue| clue.allows(code)))
    }

    /// A bit for each symbol that may come next.
    pub fn choices(&self, node: &Node) -> u16 {
        let (must_miss, must_hit) = (node.hits.spent(), node.misses.spent());
        let bears = |hit: Clues, open: Clues| (hit & must_miss) | (open & !hit & must_hit) == 0;
        let mut choices = 0;
        match self.position(node) {
            Some(position) if position == self.length() => {}
            Some(position) => {
                let open = self.open(node, position);
                let banned = u16::from(position == 0 && !self.rules.leading_zero());
                for symbol in members(node.stocked & !banned) {
                    choices |= u16::from(bears(self.placing[position][symbol], open)) << symbol;
                }
            }
            None => {
                let left = self.length() - usize::from(node.depth);
                let mut passes = node.passes;
                for symbol in usize::from(node.last)..self.rules.symbols().into() {
                    let copies = node.copies(symbol);
                    let exists = self.bulk[symbol][copies + 1][left - 1] > 0.0;
                    let hit = self.holding[symbol][copies];
                    choices |= u16::from(exists && bears(hit, self.all)) << symbol;
                    if self.pass(&mut passes, symbol, copies).is_none() {
                        break;
                    }
                }
            }
        }
        choices
    }

    /// The share of the codes below `node` that go on with `symbol`, clues aside.
    pub fn share(&self, node: &Node, symbol: usize) -> f64 {
        let (copies, last) = (node.copies(symbol), usize::from(node.last));
        let left = self.length() - usize::from(node.depth) % self.length();
        match self.position(node) {
            Some(_) => copies as f64 / left as f64,
            None => {
                let whole = self.bulk[last][node.copies(last)][left];
                self.bulk[symbol][copies + 1][left - 1] / (whole * (copies + 1) as f64)
            }
        }
    }

    /// The node after one of its choices, unless a clue can no longer hold there.
    pub fn step(&self, node: &Node, symbol: usize) -> Option<Node> {
        let mut next = node.clone();
        let after = self.length() - 1 - self.position(node).unwrap_or(node.depth.into());
        next.prefix |= (symbol as u64) << (4 * after);
        next.depth += 1;
        match self.position(node) {
            Some(position) => self.place(&mut next, position, symbol)?,
            None => self.choose(&mut next, symbol)?,
        }
        Some(next)
    }

    fn choose(&self, node: &mut Node, symbol: usize) -> Option<()> {
        for passed in usize::from(node.last)..symbol {
            let copies = node.copies(passed);
            self.pass(&mut node.passes, passed, copies)?;
        }
        let hit = self.holding[symbol][node.copies(symbol)];
        node.hits.take(hit)?;
        node.misses.take(self.all & !hit)?;
        node.stock += 1 << (4 * symbol);
        node.stocked |= 1 << symbol;
        node.last = symbol as u8;
        if self.position(node).is_some() {
            (node.hits, node.misses) = self.bulls;
            node.prefix = 0;
            for position in 0..self.length() {
                node.misses.take(self.all & !self.open(node, position))?;
            }
        }
        Some(())
    }

    /// A miss is charged as soon as it is certain, which is when the guess's symbol runs out.
    fn place(&self, node: &mut Node, position: usize, symbol: usize) -> Option<()> {
        let hit = self.placing[position][symbol];
        node.hits.take(hit)?;
        node.misses.take(self.open(node, position) & !hit)?;
        node.stock -= 1 << (4 * symbol);
        if node.copies(symbol) == 0 {
            node.stocked &= !(1 << symbol);
            for later in &self.placing[position + 1..self.length()] {
                node.misses.take(later[symbol])?;
            }
        }
        Some(())
    }

    /// The clues that a symbol in stock could still hit at `position`.
    fn open(&self, node: &Node, position: usize) -> Clues {
        members(node.stocked).fold(0, |open, symbol| open | self.placing[position][symbol])
    }

    /// Goes without any more of `symbol` than `copies`.
    fn pass(&self, passes: &mut Counters, symbol: usize, copies: usize) -> Option<()> {
        let unmatched = self.holding[symbol][copies..].iter().take_while(|&&clues| clues != 0);
        unmatched.copied().try_for_each(|clues| passes.take(clues))
    }
}

/// One symbol's part of [`Tree::bulk`]. A choice of symbols has `length!` orders, divided by `n!`
/// for each symbol that it has n times; this sums the divisions that are still to come.
fn bulk(rules: Rules, symbol: u8) -> [[f64; COPIES]; COPIES] {
    let higher = f64::from(rules.symbols() - 1 - symbol);
    let mut from_higher = [1.0; COPIES];
    for left in 1..COPIES {
        let choices = if rules.repeats() { higher } else { (higher - (left - 1) as f64).max(0.0) };
        from_higher[left] = from_higher[left - 1] * choices / left as f64;
    }
    let most = if rules.repeats() { Code::MAX_LENGTH } else { 1 };
    let mut bulk = [[0.0; COPIES]; COPIES];
    for copies in (0..=most).rev() {
        bulk[copies] = from_higher;
        for left in (1..COPIES).filter(|_| copies < most) {
            bulk[copies][left] += bulk[copies + 1][left - 1] / (copies + 1) as f64;
        }
    }
    bulk
}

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
