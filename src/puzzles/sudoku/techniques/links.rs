//! Skyscrapers, kites and empty rectangles. Two houses each hold a digit at a near end or a far
//! one. If the near ends see each other, one of the far ends has it.

use crate::puzzles::sudoku::cell::Cells;
use crate::puzzles::sudoku::notes::{DIGITS, Notes};
use crate::puzzles::sudoku::{House, Step, Technique};

/// A house's places for a digit, in two parts.
#[derive(Clone, Copy)]
struct Link {
    house: House,
    near: Cells,
    far: Cells,
    /// The cells that see all of the far end.
    sees: Cells,
}

/// Two lines, with one cell at each end.
pub fn simple(notes: &Notes) -> Option<Step> {
    easiest(notes, |link| !matches!(link.house, House::Box(_)) && (link.near | link.far).len() == 2)
}

/// One house may be a box, and an end may be several cells where a line crosses a box.
pub fn grouped(notes: &Notes) -> Option<Step> {
    easiest(notes, |_| true)
}

fn easiest(notes: &Notes, is_wanted: fn(&Link) -> bool) -> Option<Step> {
    let mut steps = Vec::new();
    for digit in DIGITS {
        let links = House::all().flat_map(|house| links(house, notes.places_in(digit, house)));
        let links: Vec<_> = links.filter(is_wanted).collect();
        for &line in links.iter().filter(|link| !matches!(link.house, House::Box(_))) {
            let seen = line.near.common_peers();
            let targets = line.sees & notes.places(digit);
            let joined = links
                .iter()
                .filter(|other| other.near.is_within(seen) && !(other.sees & targets).is_empty());
            steps.extend(joined.filter_map(|&other| step(notes, digit, line, other)));
        }
    }
    steps.into_iter().min_by(|one, other| one.rating.total_cmp(&other.rating))
}

/// Each way to part the places so that either end lies in one other house.
fn links(house: House, places: Cells) -> impl Iterator<Item = Link> {
    let crossing = places.iter().flat_map(|cell| cell.houses()).filter(move |&it| it != house);
    crossing.filter_map(move |across| {
        let (near, far) = (places & across.cells(), places - across.cells());
        let sees = far.common_peers();
        let has_end = !far.is_empty() && !(sees - house.cells()).is_empty();
        has_end.then_some(Link { house, near, far, sees })
    })
}

fn step(notes: &Notes, digit: u8, line: Link, other: Link) -> Option<Step> {
    let ends = [line.far, line.near, other.near, other.far];
    let cells = Cells::from_iter(ends);
    let seeing = (line.sees & other.sees) - cells;
    if (seeing & notes.places(digit)).is_empty()
        || cells.len() != ends.map(Cells::len).iter().sum::<usize>()
    {
        return None;
    }
    let (technique, rating) = match (line.house, other.house) {
        (_, House::Box(_)) => (Technique::EmptyRectangle, 4.3),
        (House::Row(_), House::Row(_)) | (House::Column(_), House::Column(_)) => {
            (Technique::Skyscraper, 4.0)
        }
        _ => (Technique::Kite, 4.1),
    };
    let marks = ends.into_iter().flat_map(|end| notes.marks(end, [digit])).collect();
    Step::new(technique, if cells.len() > 4 { 4.3 } else { rating }, marks)
        .within([line.house, other.house])
        .removing(notes.marks(seeing, [digit]))
}
