//! The patterns that have names. Each is a count: so many of some things are true, and once that many
//! are found the rest are false, while once only that many are left they are all true.

use super::Technique::{self, *};
use super::facts::{ANYWHERE, Facts, Symbols, alphabet, symbols_of};
use crate::rules::{Clue, Rules};
use crate::solver::budget::{Budget, Spent};
use crate::solver::candidates::members;

/// A bit for each clue. Any after the 128th are left to the last resort, which cites them all.
pub type Cited = u128;

pub fn indexes(mut cited: Cited) -> Vec<usize> {
    let lowest = || {
        let index = (cited != 0).then(|| cited.trailing_zeros() as usize)?;
        cited &= cited - 1;
        Some(index)
    };
    std::iter::from_fn(lowest).collect()
}

/// The work of looking at one clue, or at one group of them.
const LOOK: u64 = 60;

/// A pattern that gives something new.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Finding {
    pub technique: Technique,
    pub cited: Cited,
    /// The known facts that it leans on, as far as its sentence should recall them.
    pub given: Facts,
    pub facts: Facts,
}

impl Finding {
    pub fn difficulty(&self) -> (u32, Technique) {
        (self.cited.count_ones(), self.technique)
    }
}

/// A count that cannot be met, which shows that something was wrongly supposed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Clash {
    /// The pattern whose count it is.
    pub technique: Technique,
    pub cited: Cited,
    /// The known facts that make the count impossible.
    pub given: Facts,
}

/// One way for a count to come out.
struct Outcome {
    technique: Technique,
    /// The known facts that push it this way.
    given: Facts,
    /// What then holds of the things that are still open.
    rest: Facts,
}

/// All that the patterns show, given some facts.
pub struct Patterns<'a> {
    rules: Rules,
    clues: &'a [Clue],
    known: Facts,
    pub findings: Vec<Finding>,
    pub clashes: Vec<Clash>,
}

impl<'a> Patterns<'a> {
    /// Looks at the facts alone, and at each group of up to three clues that `may_cite` lets through.
    /// It must let through every part of a group that it lets through.
    pub fn find(
        rules: Rules,
        clues: &'a [Clue],
        known: Facts,
        may_cite: impl Fn(Cited) -> bool,
        budget: &Budget,
    ) -> Result<Self, Spent> {
        let mut all = Self { rules, clues, known, findings: Vec::new(), clashes: Vec::new() };
        let usable: Vec<usize> =
            (0..clues.len().min(Cited::BITS as usize)).filter(|it| may_cite(1 << it)).collect();
        budget.spend(LOOK * (6 + 3 * usable.len() as u64))?;
        all.symbols_left();
        all.places_left();
        for (rank, &first) in usable.iter().enumerate() {
            all.matches(first);
            all.placed(first);
            all.misplaced(first);
            all.cover(&[first]);
            budget.spend(LOOK / 8 * (usable.len() - rank) as u64)?;
            for (rank, &second) in usable.iter().enumerate().skip(rank + 1) {
                if !may_cite(cite(&[first, second])) {
                    continue;
                }
                budget.spend(2 * LOOK)?;
                all.difference(first, second);
                all.moved(first, second);
                if all.cover(&[first, second]) {
                    let groups = usable[rank + 1..].iter().map(|&third| [first, second, third]);
                    budget.spend(LOOK / 4 * groups.len() as u64)?;
                    groups.filter(|it| may_cite(cite(it))).for_each(|it| _ = all.cover(&it));
                }
            }
        }
        Ok(all)
    }

    fn note(&mut self, technique: Technique, cited: Cited, given: Facts, facts: Facts) {
        let facts = facts.without(self.known);
        if !facts.is_empty() {
            self.findings.push(Finding { technique, cited, given, facts });
        }
    }

    /// Applies one count. Exactly `wanted` of some things are true. `sure` of them are known to be,
    /// and `open` of them are undecided.
    fn count(
        &mut self,
        cited: Cited,
        [wanted, sure, open]: [u32; 3],
        found: Outcome,
        needed: Outcome,
    ) {
        let Outcome { technique, given, rest } = if sure >= wanted { found } else { needed };
        if !(sure..=sure + open).contains(&wanted) {
            self.clashes.push(Clash { technique, cited, given });
        } else if wanted == sure || wanted == sure + open {
            self.note(technique, cited, given, rest);
        }
    }

    fn length(&self) -> usize {
        self.rules.length().into()
    }

    /// Whether neither the secret nor this guess has a symbol twice, so that symbols can be counted.
    fn is_distinct(&self, index: usize) -> bool {
        !self.rules.repeats() && self.symbols(index).count_ones() as usize == self.length()
    }

    fn symbols(&self, index: usize) -> Symbols {
        symbols_of(self.clues[index].code)
    }

    /// Each place of a guess with the bit of its symbol.
    fn cells(&self, index: usize) -> impl Iterator<Item = (usize, Symbols)> + use<'a> {
        self.clues[index].code.symbols().iter().map(|symbol| 1 << symbol).enumerate()
    }

    fn symbols_left(&mut self) {
        let (present, open) = (self.known.present(), self.known.open());
        let length = self.length() as u32;
        // With repeats, any one symbol can fill the secret.
        let room = if self.rules.repeats() { length + 1 } else { open.count_ones() };
        let spent = are_out(self.known.absent() & alphabet(self.rules));
        self.count(
            0,
            [length, present.count_ones(), room],
            Outcome { technique: AllFound, given: are_in(present), rest: are_out(open) },
            Outcome { technique: AllNeeded, given: spent, rest: are_in(open) },
        );
    }

    fn places_left(&mut self) {
        let (known, none) = (self.known, Facts::default());
        let (mut once, mut twice) = (0, 0);
        for place in 0..self.length() {
            let possible = !known.no[place];
            (once, twice) = (once | possible, twice | once & possible);
            match possible.count_ones() {
                0 => {
                    let given = is_at(alphabet(self.rules), place).negated();
                    self.clashes.push(Clash { technique: OneSymbolLeft, cited: 0, given });
                }
                1 => self.note(OneSymbolLeft, 0, none, is_at(possible, place)),
                _ => {}
            }
        }
        self.note(NoPlaceLeft, 0, none, are_out(known.open() & !once));
        for symbol in members(known.present() & !twice) {
            match known.places_for(symbol, self.length()).next() {
                Some(place) => self.note(OnePlaceLeft, 0, none, is_at(1 << symbol, place)),
                None => {
                    let given = are_in(1 << symbol);
                    self.clashes.push(Clash { technique: OnePlaceLeft, cited: 0, given });
                }
            }
        }
    }

    fn matches(&mut self, index: usize) {
        let (known, symbols, cited) = (self.known, self.symbols(index), 1 << index);
        let wanted = matched(&self.clues[index]);
        let (present, open) = (known.present() & symbols, known.open() & symbols);
        let (mut sure, mut most) = (present.count_ones(), (present | open).count_ones());
        let mut found = are_in(present);
        if self.rules.repeats() {
            most = self.cells(index).filter(|cell| cell.1 & known.absent() == 0).count() as u32;
            for symbol in members(present).map(|symbol| 1 << symbol) {
                let places = (0..self.length()).filter(|&place| known.yes[place] == symbol);
                let copies = self.cells(index).filter(|cell| cell.1 == symbol).count();
                let places: Vec<usize> = places.take(copies).collect();
                if places.len() > 1 {
                    sure += places.len() as u32 - 1;
                    places.into_iter().for_each(|place| found.yes[place] = symbol);
                }
            }
        }
        let spent = are_out(known.absent() & symbols);
        let technique = if wanted == 0 { NonePresent } else { MatchesFound };
        let needed = match wanted as usize == self.length() {
            true => Outcome {
                technique: AllPresent,
                given: spent,
                rest: are_in(open).and(are_out(!symbols)),
            },
            false => Outcome { technique: MatchesNeeded, given: spent, rest: are_in(open) },
        };
        let found = Outcome { technique, given: found, rest: are_out(open) };
        self.count(cited, [wanted, sure, most - sure], found, needed);
    }

    /// The places of a guess among `cells`: those known to be right, to be wrong, and neither.
    fn sort(&self, cells: impl Iterator<Item = (usize, Symbols)>) -> [Facts; 3] {
        let [mut right, mut wrong, mut open] = [Facts::default(); 3];
        for (place, symbol) in cells {
            match () {
                _ if self.known.yes[place] & symbol != 0 => right.yes[place] = symbol,
                _ if self.known.absent() & symbol != 0 => wrong.no[ANYWHERE] |= symbol,
                _ if self.known.no[place] & symbol != 0 => wrong.no[place] = symbol,
                _ => open.yes[place] = symbol,
            }
        }
        [right, wrong, open]
    }

    fn placed(&mut self, index: usize) {
        let (cited, wanted) = (1 << index, self.clues[index].feedback.a.into());
        let [right, wrong, open] = self.sort(self.cells(index));
        let technique = if wanted == 0 { NonePlaced } else { PlacedFound };
        self.count(
            cited,
            [wanted, places(&right), places(&open)],
            Outcome { technique, given: right, rest: open.negated() },
            Outcome { technique: PlacedNeeded, given: wrong, rest: open },
        );
    }

    fn misplaced(&mut self, index: usize) {
        let (known, cited, wanted) = (self.known, 1 << index, self.clues[index].feedback.b.into());
        if !self.is_distinct(index) {
            return self.none_misplaced_with_repeats(index);
        }
        let (mut sure, mut open) = (0, 0);
        let [mut found, mut half_known, mut others] = [Facts::default(); 3];
        let [mut if_false, mut if_true] = [Facts::default(); 2];
        for (place, symbol) in self.cells(index) {
            let elsewhere = || (0..self.length()).filter(move |&other| other != place);
            let (is_in, not_here) = (known.present() & symbol != 0, known.no[place] & symbol != 0);
            let moved = are_in(symbol).and(is_at(symbol, place).negated());
            if is_in && not_here {
                (sure, found) = (sure + 1, found.and(moved));
            } else if elsewhere().all(|other| known.no[other] & symbol != 0) {
                let nowhere_else = elsewhere().map(|other| is_at(symbol, other).negated());
                let status = are_out(symbol).and(is_at(symbol, place)).within(known);
                others = nowhere_else.fold(others.and(status), Facts::and);
            } else {
                (open, if_true) = (open + 1, if_true.and(moved));
                if is_in {
                    half_known.yes[ANYWHERE] |= symbol;
                    if_false.yes[place] = symbol;
                } else if not_here {
                    half_known.no[place] = symbol;
                    if_false.no[ANYWHERE] |= symbol;
                } else {
                    elsewhere().for_each(|other| if_false.no[other] |= symbol);
                }
            }
        }
        let technique = if wanted == 0 { NoneMisplaced } else { MisplacedFound };
        let given = if sure > wanted { found } else { found.and(half_known) };
        self.count(
            cited,
            [wanted, sure, open],
            Outcome { technique, given, rest: if_false },
            Outcome { technique: MisplacedNeeded, given: others, rest: if_true },
        );
    }

    /// A symbol that misses its place would count as misplaced in any place that the guess misses.
    fn none_misplaced_with_repeats(&mut self, index: usize) {
        let (known, b) = (self.known, self.clues[index].feedback.b);
        for (place, symbol) in self.cells(index).filter(|it| b == 0 && known.no[it.0] & it.1 != 0) {
            let mut facts = Facts::default();
            self.cells(index).filter(|it| it.1 != symbol).for_each(|it| facts.no[it.0] = symbol);
            self.note(NoneMisplaced, 1 << index, is_at(symbol, place).negated(), facts);
        }
    }

    /// Guesses that share no open symbol tell how many of the secret's symbols are in none of them.
    /// Says whether they are such guesses.
    fn cover(&mut self, group: &[usize]) -> bool {
        let (known, cited) = (self.known, cite(group));
        let Some(Covered { inside, held, .. }) = Covered::by(self.rules, self.clues, group, known)
        else {
            return false;
        };
        let (present, open) = (known.present() & !inside, known.open() & !inside);
        let (length, sure) = (self.length() as u32, held + present.count_ones());
        let room = if self.rules.repeats() { length + 1 } else { open.count_ones() };
        let spent = are_out(known.absent() & !inside & alphabet(self.rules));
        self.count(
            cited,
            [length, sure, room],
            Outcome { technique: Cover, given: are_in(present), rest: are_out(open) },
            Outcome { technique: Cover, given: spent, rest: are_in(open) },
        );
        true
    }

    /// The symbols that two guesses share count alike in both, so the others explain the change.
    fn difference(&mut self, first: usize, second: usize) {
        let (known, [old, new]) = (self.known, [first, second].map(|index| self.symbols(index)));
        if !self.is_distinct(first) || !self.is_distinct(second) || old & new & known.open() == 0 {
            return;
        }
        let [dropped, added] = [(first, old & !new), (second, new & !old)].map(|(index, own)| {
            let unexplained =
                matched(&self.clues[index]) as i32 - (own & known.present()).count_ones() as i32;
            (unexplained, (own & known.open()).count_ones(), are_in(own & known.open()))
        });
        let given = Facts::about_symbols(old ^ new, old ^ new).within(known);
        self.compare(Difference, cite(&[first, second]), given, dropped, added);
    }

    /// The same, of the places in which two guesses agree.
    fn moved(&mut self, first: usize, second: usize) {
        let pairs = || self.cells(first).zip(self.cells(second));
        let is_open = |(place, it): (usize, Symbols)| !self.known.no[place] & it != 0;
        if !pairs().any(|(old, new)| old == new && is_open(old)) {
            return;
        }
        let mut given = Facts::default();
        let [dropped, added] = [first, second].map(|index| {
            let changed = self.cells(index).zip(pairs()).filter(|(_, (old, new))| old != new);
            let [right, wrong, open] = self.sort(changed.map(|it| it.0));
            given = given.and(right).and(wrong);
            (i32::from(self.clues[index].feedback.a) - places(&right) as i32, places(&open), open)
        });
        self.compare(Moved, cite(&[first, second]), given, dropped, added);
    }

    /// Each side has a count that is still unexplained, and so many open facts of its own. If one
    /// side leads by as many as it has, they are all true, and the other's are all false.
    fn compare(&mut self, technique: Technique, cited: Cited, given: Facts, a: Side, b: Side) {
        for ((count, open, ours), (other, _, theirs)) in [(a, b), (b, a)] {
            if count - other == open as i32 {
                return self.note(technique, cited, given, ours.and(theirs.negated()));
            }
        }
    }
}

/// What some guesses hold between them.
#[derive(Default)]
pub struct Covered {
    /// The symbols of any of them.
    pub inside: Symbols,
    /// Those of the secret that several of them have.
    pub shared: Symbols,
    /// How many of the secret's symbols are inside.
    pub held: u32,
}

impl Covered {
    /// `None` if they share a symbol that may or may not be counted twice.
    pub fn by(rules: Rules, clues: &[Clue], group: &[usize], known: Facts) -> Option<Self> {
        let unsure = if rules.repeats() { !known.absent() } else { known.open() };
        group.iter().try_fold(Self::default(), |Self { inside, shared, held }, &index| {
            let symbols = symbols_of(clues[index].code);
            let again = inside & symbols & known.present();
            let held = held + matched(&clues[index]).saturating_sub(again.count_ones());
            let both = Self { inside: inside | symbols, shared: shared | again, held };
            (inside & symbols & unsure == 0).then_some(both)
        })
    }
}

/// One of two compared guesses: its count that is still unexplained, how many undecided facts it
/// alone has, and those facts.
type Side = (i32, u32, Facts);

pub fn matched(clue: &Clue) -> u32 {
    u32::from(clue.feedback.a + clue.feedback.b)
}

fn cite(group: &[usize]) -> Cited {
    group.iter().fold(0, |cited, index| cited | 1 << index)
}

fn places(facts: &Facts) -> u32 {
    facts.yes[..ANYWHERE].iter().filter(|&&row| row != 0).count() as u32
}

fn are_in(symbols: Symbols) -> Facts {
    Facts::about_symbols(symbols, 0)
}

fn are_out(symbols: Symbols) -> Facts {
    Facts::about_symbols(0, symbols)
}

fn is_at(symbol: Symbols, place: usize) -> Facts {
    let mut facts = Facts::default();
    facts.yes[place] = symbol;
    facts
}
