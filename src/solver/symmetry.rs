//! Renaming symbols and reordering positions changes no score.

use rand::Rng;
use rand::seq::SliceRandom;

use crate::rules::{Code, Rules};

const SYMBOLS: usize = Rules::MAX_SYMBOLS as usize;
/// Enough for every order of five positions. Longer codes miss some symmetries, which slows the
/// search but does not change its result.
const MOST_SYMMETRIES: usize = 120;
/// Enough to try every order of seven positions.
const MOST_STEPS: u32 = 15_000;

/// Where each position and each symbol goes. It keeps legal codes legal: without a leading zero,
/// 0 and the first position stay as they are.
#[derive(Debug, Clone, Copy)]
pub struct Relabelling {
    positions: [u8; Code::MAX_LENGTH],
    symbols: [u8; SYMBOLS],
}

impl Relabelling {
    pub fn identity() -> Self {
        Self {
            positions: std::array::from_fn(|index| index as u8),
            symbols: std::array::from_fn(|index| index as u8),
        }
    }

    pub fn random(rules: Rules, rng: &mut impl Rng) -> Self {
        let pinned = usize::from(!rules.leading_zero());
        let mut random = Self::identity();
        random.positions[pinned..rules.length().into()].shuffle(rng);
        random.symbols[pinned..rules.symbols().into()].shuffle(rng);
        random
    }

    /// One that turns each code of `from` into its counterpart in `to`.
    pub fn between(rules: Rules, from: &[Code], to: &[Code]) -> Option<Self> {
        Matcher::find(rules, from, to, 1).pop()
    }

    pub fn inverse(self) -> Self {
        let mut inverse = self;
        (0..).zip(self.positions).for_each(|(from, to)| inverse.positions[usize::from(to)] = from);
        (0..).zip(self.symbols).for_each(|(from, to)| inverse.symbols[usize::from(to)] = from);
        inverse
    }

    pub fn apply(&self, code: Code) -> Code {
        code.edited(|image| {
            for (&position, &symbol) in self.positions.iter().zip(code.symbols()) {
                image[usize::from(position)] = self.symbols[usize::from(symbol)];
            }
        })
    }
}

/// The relabellings that leave some guesses as they are, and so leave their clues too.
pub struct Symmetry {
    relabellings: Vec<Relabelling>,
    /// A bit for each symbol that no guess has tried. These are interchangeable.
    unused: u16,
}

impl Symmetry {
    pub fn of(rules: Rules, played: &[Code]) -> Self {
        let pinned = u8::from(!rules.leading_zero());
        let unused = (pinned..rules.symbols())
            .filter(|symbol| played.iter().all(|code| !code.symbols().contains(symbol)))
            .fold(0, |unused, symbol| unused | 1 << symbol);
        Self { relabellings: Matcher::find(rules, played, played, MOST_SYMMETRIES), unused }
    }

    /// The work of one [`is_lowest`](Self::is_lowest), in the units of a budget.
    pub fn work(&self) -> u64 {
        10 * self.relabellings.len() as u64
    }

    /// False if a lower code is just as good a guess, by symmetry.
    pub fn is_lowest(&self, code: Code) -> bool {
        self.relabellings.iter().all(|each| self.lower_unused(each.apply(code)) >= code)
    }

    fn lower_unused(&self, code: Code) -> Code {
        let mut names = [None; SYMBOLS];
        let mut spare = self.unused;
        code.edited(|symbols| {
            for symbol in symbols.iter_mut().filter(|symbol| self.unused >> **symbol & 1 == 1) {
                *symbol = *names[usize::from(*symbol)].get_or_insert_with(|| {
                    let lowest = spare.trailing_zeros() as u8;
                    spare &= spare - 1;
                    lowest
                });
            }
        })
    }
}

/// Pairs positions off by backtracking. Each pair forces the names of the symbols in it.
struct Matcher<'a> {
    rules: Rules,
    from: &'a [Code],
    to: &'a [Code],
    wanted: usize,
    steps: u32,
    positions: [u8; Code::MAX_LENGTH],
    found: Vec<Relabelling>,
}

type Names = [Option<u8>; SYMBOLS];

impl<'a> Matcher<'a> {
    fn find(rules: Rules, from: &'a [Code], to: &'a [Code], wanted: usize) -> Vec<Relabelling> {
        let positions = Relabelling::identity().positions;
        let mut matcher = Self { rules, from, to, wanted, steps: 0, positions, found: Vec::new() };
        if from.iter().chain(to).all(|&code| rules.check(code).is_ok()) {
            let mut names = Names::default();
            names[0] = (!rules.leading_zero()).then_some(0);
            matcher.place(0, names);
        }
        matcher.found
    }

    fn place(&mut self, position: usize, names: Names) {
        self.steps += 1;
        if position == usize::from(self.rules.length()) {
            let mut spare = (0..Rules::MAX_SYMBOLS).filter(|&name| !names.contains(&Some(name)));
            let symbols = names.map(|name| name.or_else(|| spare.next()).unwrap_or_default());
            return self.found.push(Relabelling { positions: self.positions, symbols });
        }
        let pinned = position == 0 && !self.rules.leading_zero();
        for target in 0..if pinned { 1 } else { self.rules.length() } {
            if self.found.len() < self.wanted
                && self.steps < MOST_STEPS
                && !self.positions[..position].contains(&target)
                && let Some(names) = self.rename(position, target.into(), names)
            {
                self.positions[position] = target;
                self.place(position + 1, names);
            }
        }
    }

    fn rename(&self, position: usize, target: usize, mut names: Names) -> Option<Names> {
        for (from, to) in self.from.iter().zip(self.to) {
            let (symbol, name) =
                (usize::from(from.symbols()[position]), Some(to.symbols()[target]));
            if names[symbol] != name && (names[symbol].is_some() || names.contains(&name)) {
                return None;
            }
            names[symbol] = name;
        }
        Some(names)
    }
}
