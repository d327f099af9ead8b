//! An argument as sentences, from the texts in `texts/`.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::LazyLock;

use super::facts::{ANYWHERE, Facts, Symbols, alphabet, symbols_of};
use super::patterns::{Cited, Clash, Covered, Finding, indexes, matched};
use super::supposition::Supposition;
use super::{Argument, Technique};
use crate::rules::{Clue, Code, Rules, symbol_char};
use crate::solver::candidates::members;

/// The most codes, or sets of symbols, that a sentence lists.
const MOST_LISTED: usize = 6;

type Texts = HashMap<String, String>;

/// English comes first.
static LANGUAGES: LazyLock<[(&str, Texts); 6]> = LazyLock::new(|| {
    macro_rules! texts {
        ($($tag:literal)*) => {
            [$(($tag, include_str!(concat!("texts/", $tag, ".json")))),*]
        };
    }
    texts!("en" "zh-Hans" "zh-Hant" "ja" "ko" "ru")
        .map(|(tag, json)| (tag, serde_json::from_str(json).expect("the texts are JSON")))
});

/// Which side of a count a pattern argues from.
enum Bound {
    AtMost,
    AtLeast,
}

impl Bound {
    fn of(technique: Technique) -> Option<Self> {
        use Technique::*;
        match technique {
            AllFound | MatchesFound | PlacedFound | MisplacedFound => Some(Self::AtMost),
            AllNeeded | MatchesNeeded | PlacedNeeded | MisplacedNeeded => Some(Self::AtLeast),
            _ => None,
        }
    }
}

pub struct Words<'a> {
    texts: &'static Texts,
    rules: Rules,
    clues: &'a [Clue],
}

impl<'a> Words<'a> {
    pub fn new(language: &str, rules: Rules, clues: &'a [Clue]) -> Self {
        let named = LANGUAGES.iter().find(|it| it.0.eq_ignore_ascii_case(language));
        Self { texts: &named.unwrap_or(&LANGUAGES[0]).1, rules, clues }
    }

    /// `known` is what was known before it.
    pub fn reason(&self, argument: &Argument, known: Facts) -> String {
        match argument {
            Argument::Pattern(finding) => self.pattern(finding, known, "given"),
            Argument::Supposition(supposition) => self.supposition(supposition, known),
            Argument::Cases { clues, codes, facts } => self.cases(clues, codes, *facts, known),
        }
    }

    /// `recall` is the key of the text that brings in what the pattern leans on.
    fn pattern(&self, finding: &Finding, known: Facts, recall: &str) -> String {
        let given = finding.given.reduced(self.rules);
        let values = [
            ("premise", self.premise(finding.technique, finding.cited, finding.facts, known)),
            ("given", self.facts(given, known)),
            ("facts", self.facts(finding.facts, known)),
        ];
        let conclusion = match Bound::of(finding.technique) {
            _ if given.is_empty() => return self.fill("so", &values),
            Some(Bound::AtMost) => "then.found",
            Some(Bound::AtLeast) => "then.needed",
            None => "then",
        };
        [recall, conclusion].map(|key| self.fill(key, &values)).join(self.text("space"))
    }

    /// What a pattern starts from. `subject` has the symbols or the place that it is about.
    fn premise(&self, technique: Technique, cited: Cited, subject: Facts, known: Facts) -> String {
        use Technique::*;
        let cited = indexes(cited);
        let clue = |rank: usize| self.clues[cited[rank]];
        let of_one = |key, count: u32| {
            let values = [
                ("guess", self.guesses(&cited)),
                ("code", clue(0).code.to_string()),
                ("count", count.to_string()),
            ];
            self.counted(key, count as usize, &values)
        };
        let length = [("count", self.rules.length().to_string())];
        match technique {
            AllFound => self.fill("all_found", &length),
            AllNeeded => self.fill("all_needed", &length),
            OnePlaceLeft | NoPlaceLeft => {
                let symbols = subject.yes.iter().fold(subject.absent(), |a, b| a | b);
                let key = if technique == OnePlaceLeft { "one_place" } else { "no_place" };
                self.fill(key, &[("digits", self.symbols(symbols))])
            }
            OneSymbolLeft => {
                let places = (0..ANYWHERE).filter(|&place| subject.yes[place] != 0);
                self.fill("one_symbol", &[("place", self.places(places, "and"))])
            }
            NonePresent => of_one("none_present", 0),
            AllPresent => of_one("all_present", 0),
            MatchesFound => of_one("matches_found", matched(&clue(0))),
            MatchesNeeded => of_one("matches_needed", matched(&clue(0))),
            NonePlaced => of_one("none_placed", 0),
            PlacedFound => of_one("placed_found", clue(0).feedback.a.into()),
            PlacedNeeded => of_one("placed_needed", clue(0).feedback.a.into()),
            NoneMisplaced if self.rules.repeats() => of_one("none_misplaced_repeats", 0),
            NoneMisplaced => of_one("none_misplaced", 0),
            MisplacedFound => of_one("misplaced_found", clue(0).feedback.b.into()),
            MisplacedNeeded => of_one("misplaced_needed", clue(0).feedback.b.into()),
            Cover => self.cover(&cited, known),
            Difference | Moved => self.change(technique, cited[0], cited[1]),
            Supposition | Cases => unreachable!("these are not patterns"),
        }
    }

    fn covered(&self, cited: &[usize], known: Facts) -> Covered {
        Covered::by(self.rules, self.clues, cited, known).expect("a cover was found")
    }

    /// Whether the guesses hold too many symbols, or too few with no others to make up for it.
    fn is_miscounted(&self, cited: &[usize], known: Facts) -> bool {
        let Covered { inside, held, .. } = self.covered(cited, known);
        let length = u32::from(self.rules.length());
        held > length || held < length && alphabet(self.rules) & !inside == 0
    }

    fn cover(&self, cited: &[usize], known: Facts) -> String {
        let Covered { inside, shared, held } = self.covered(cited, known);
        let (length, others) = (u32::from(self.rules.length()), alphabet(self.rules) & !inside);
        let once = self.fill("cover_once", &[("digits", self.symbols(shared))]);
        let values = [
            ("guess", self.guesses(cited)),
            ("held", held.to_string()),
            ("once", if shared == 0 { String::new() } else { once }),
            ("length", length.to_string()),
            ("rest", length.saturating_sub(held).to_string()),
            ("others", self.symbols(others)),
        ];
        let key = match held {
            _ if held == length => "cover_all",
            _ if self.is_miscounted(cited, known) => "clash.cover",
            _ => "cover",
        };
        self.counted(key, cited.len(), &values)
    }

    fn change(&self, technique: Technique, first: usize, second: usize) -> String {
        let (old, new) = (self.clues[first], self.clues[second]);
        let (key, dropped, added, [from, to]) = if technique == Technique::Difference {
            let [before, after] = [old.code, new.code].map(symbols_of);
            let counts = [matched(&old), matched(&new)];
            ("difference", self.symbols(before & !after), self.symbols(after & !before), counts)
        } else {
            let [dropped, added] = [(old, new), (new, old)].map(|(ours, theirs)| {
                let pairs = ours.code.symbols().iter().zip(theirs.code.symbols());
                pairs.map(|(&it, &other)| if it == other { '_' } else { symbol_char(it) }).collect()
            });
            ("moved", dropped, added, [old, new].map(|clue| clue.feedback.a.into()))
        };
        let values = [
            ("first", (first + 1).to_string()),
            ("second", (second + 1).to_string()),
            ("dropped", dropped),
            ("added", added),
            ("from", from.to_string()),
            ("to", to.to_string()),
        ];
        self.fill(&if from == to { format!("{key}_same") } else { key.to_owned() }, &values)
    }

    fn supposition(&self, supposition: &Supposition, known: Facts) -> String {
        let opposite = supposition.fact.negated();
        let supposed = match (0..ANYWHERE).find(|&place| opposite.yes[place] != 0) {
            Some(place) => {
                let written = members(opposite.yes[place]).map(|it| symbol_char(it as u8).into());
                let digits = self.list(written.collect(), "comma", "or");
                self.fill("at", &[("digits", digits), ("place", self.places([place], "and"))])
            }
            None => self.facts(opposite, known),
        };
        let mut sentences = vec![self.fill("suppose", &[("facts", supposed)])];
        let mut just_said = opposite.each().next().unwrap_or_default();
        let mut supposed = known.and(just_said).closed(self.rules);
        for link in &supposition.links {
            // To recall what the sentence before has said would only hide the rest.
            let given = link.given.reduced(self.rules).without(just_said);
            sentences.push(self.pattern(&Finding { given, ..*link }, supposed, "given.supposed"));
            (supposed, just_said) = (supposed.and(link.facts).closed(self.rules), link.facts);
        }
        sentences.push(self.clash(supposition.clash, supposed));
        sentences.push(self.fill("therefore", &[("facts", self.facts(supposition.fact, known))]));
        sentences.join(self.text("space"))
    }

    fn clash(&self, Clash { technique, cited, given }: Clash, known: Facts) -> String {
        let guesses = indexes(cited);
        let recalled = ("given", self.facts(given.reduced(self.rules), known));
        match technique {
            Technique::OnePlaceLeft => {
                self.fill("clash.no_place", &[("digits", self.symbols(given.present()))])
            }
            Technique::OneSymbolLeft => {
                let places = (0..ANYWHERE).filter(|&place| given.no[place] != 0);
                self.fill("clash.no_symbol", &[("place", self.places(places, "and"))])
            }
            Technique::AllNeeded => self
                .fill("clash.no_symbols", &[recalled, ("count", self.rules.length().to_string())]),
            Technique::Cover if self.is_miscounted(&guesses, known) => self.cover(&guesses, known),
            _ => {
                let key = match Bound::of(technique) {
                    Some(Bound::AtMost) => "clash.too_many",
                    Some(Bound::AtLeast) => "clash.too_few",
                    None => "clash",
                };
                self.fill(
                    key,
                    &[recalled, ("premise", self.premise(technique, cited, given, known))],
                )
            }
        }
    }

    fn cases(&self, clues: &[usize], codes: &[Code], facts: Facts, known: Facts) -> String {
        let mut sets: Vec<Symbols> = codes.iter().map(|&code| symbols_of(code)).collect();
        sets.sort_unstable_by_key(|set| Reverse(set.reverse_bits()));
        sets.dedup();
        let is_about_symbols = facts == Facts::about_symbols(facts.present(), facts.absent());
        let (key, cases) = if codes.len() <= MOST_LISTED {
            ("cases.codes", codes.iter().map(Code::to_string).collect())
        } else if is_about_symbols && sets.len() <= MOST_LISTED {
            let written = |&set| members(set).map(|it| symbol_char(it as u8)).collect();
            ("cases.sets", sets.iter().map(written).collect())
        } else {
            ("cases.many_ways", Vec::new())
        };
        let tried = match clues {
            [] => self.fill("cases.notes", &[]),
            _ => self.counted("cases.guesses", clues.len(), &[("guess", self.guesses(clues))]),
        };
        let values = [
            ("tried", tried),
            ("count", codes.len().to_string()),
            ("cases", self.list(cases, "comma", "or")),
            ("facts", self.facts(facts, known)),
        ];
        self.fill(key, &values)
    }

    /// "4 and 7 are in, and 5 is not first".
    fn facts(&self, facts: Facts, known: Facts) -> String {
        let (length, after) = (usize::from(self.rules.length()), known.and(facts));
        let mut clauses = Vec::new();
        for (key, symbols) in [("in", facts.present()), ("out", facts.absent())] {
            let (count, digits) = (symbols.count_ones() as usize, self.symbols(symbols));
            clauses.extend((count > 0).then(|| self.counted(key, count, &[("digits", digits)])));
        }
        let among = |rows: [Symbols; ANYWHERE + 1], symbol: usize| -> Vec<usize> {
            (0..length).filter(|&place| rows[place] >> symbol & 1 == 1).collect()
        };
        // Symbols of which the same is said share a clause, in the order in which a guess is read.
        let mut said: Vec<(&str, Vec<usize>, Symbols)> = Vec::new();
        for symbol in (0..length).flat_map(|place| members(facts.yes[place] | facts.no[place])) {
            let (not, left) =
                (among(facts.no, symbol), Vec::from_iter(after.places_for(symbol, length)));
            let left =
                if left.is_empty() { facts.places_for(symbol, length).collect() } else { left };
            let ruled_out =
                if left.len() == 1 && not.len() > 1 { ("only_at", left) } else { ("not_at", not) };
            for (key, places) in [("at", among(facts.yes, symbol)), ruled_out] {
                match said.iter_mut().find(|it| (it.0, &it.1) == (key, &places)) {
                    Some(clause) => clause.2 |= 1 << symbol,
                    None => said.push((key, places, 1 << symbol)),
                }
            }
        }
        for (key, places, symbols) in said.into_iter().filter(|it| !it.1.is_empty()) {
            let places = self.places(places, if key == "not_at" { "nor" } else { "and" });
            let values = [("digits", self.symbols(symbols)), ("place", places)];
            clauses.push(self.counted(key, symbols.count_ones() as usize, &values));
        }
        self.list(clauses, "clause_comma", "clause_and")
    }

    fn symbols(&self, symbols: Symbols) -> String {
        let written = members(symbols).map(|symbol| symbol_char(symbol as u8).to_string());
        self.list(written.collect(), "comma", "and")
    }

    fn guesses(&self, indexes: &[usize]) -> String {
        self.list(indexes.iter().map(|index| (index + 1).to_string()).collect(), "comma", "and")
    }

    fn places(&self, places: impl IntoIterator<Item = usize>, last: &str) -> String {
        let name = |place: usize| self.text("places").split('|').nth(place).map(str::to_owned);
        self.list(places.into_iter().filter_map(name).collect(), "comma", last)
    }

    fn list(&self, items: Vec<String>, between: &str, before_last: &str) -> String {
        match items.as_slice() {
            [most @ .., last] if !most.is_empty() => {
                [&most.join(self.text(between)), self.text(before_last), last].concat()
            }
            _ => items.concat(),
        }
    }

    /// The texts are worded so that no language needs more forms than those for one and for several.
    fn counted(&self, key: &str, count: usize, values: &[(&str, String)]) -> String {
        let singular = format!("{key}.one");
        let has_singular = count == 1 && self.texts.contains_key(&singular);
        self.fill(if has_singular { &singular } else { key }, values)
    }

    fn fill(&self, key: &str, values: &[(&str, String)]) -> String {
        let fill = |text: String, (name, value): &(&str, String)| {
            text.replace(&format!("{{{name}}}"), value)
        };
        values.iter().fold(self.text(key).to_owned(), fill)
    }

    fn text(&self, key: &str) -> &'static str {
        &self.texts[key]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    #[test]
    fn every_language_has_the_same_keys_and_placeholders() {
        fn shape(texts: &Texts) -> BTreeMap<&String, BTreeSet<&str>> {
            let plain = texts.iter().filter(|(key, _)| !key.ends_with(".one"));
            plain
                .map(|(key, it)| (key, it.split(['{', '}']).skip(1).step_by(2).collect()))
                .collect()
        }
        for (tag, texts) in LANGUAGES.iter() {
            assert_eq!(shape(texts), shape(&LANGUAGES[0].1), "{tag}");
        }
    }
}
