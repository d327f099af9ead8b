//! The lanes, in as many columns as it takes and with as much of each as then fits.

use ratatui::layout::Rect;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use crate::terminal::Words;
use crate::terminal::room::{Race, Standing};
use crate::terminal::ui::{Canvas, FAINT, GOOD, NEAR, PLAIN, pad};

/// Of a column. Four of them hold 50 lanes on the smallest screen.
pub const NARROWEST: u16 = 12;
/// Where all cannot be shown anyway, fewer are shown with more of their names.
const COMFORTABLE: u16 = 20;
const WIDEST: usize = 46;
const SHORTEST_NAME: usize = 8;

pub struct Lanes<'a> {
    race: &'a Race,
    standings: Vec<Standing<'a>>,
    chosen: Option<usize>,
}

impl<'a> Lanes<'a> {
    pub fn of(race: &'a Race, words: Words, chosen: Option<usize>) -> Self {
        Self { race, standings: race.standings(words), chosen }
    }

    /// How many it takes to show every lane.
    pub fn rows(&self, width: u16) -> usize {
        self.standings.len().div_ceil(usize::from(width / NARROWEST).max(1))
    }

    /// Returns how many lanes stand in a column. If some are left out, the chosen one is not, or
    /// else the reader's own, and the last cell counts them.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> usize {
        let (height, count) = (usize::from(area.height).max(1), self.standings.len());
        let columns = match self.rows(area.width) <= height {
            true => count.div_ceil(height),
            false => usize::from(area.width / COMFORTABLE),
        };
        let columns = columns.max(1);
        let width = (usize::from(area.width) / columns).min(WIDEST);
        let mut shown: Vec<_> = self.standings.iter().collect();
        if count > columns * height {
            let room = (columns * height - 1).max(1);
            let is_pinned = |it: &&Standing| self.chosen.map_or(it.is_mine, |at| at == it.number);
            if let Some(at) = shown.iter().position(is_pinned).filter(|at| *at >= room) {
                shown.swap(room - 1, at);
            }
            shown.truncate(room);
        }
        let mut cells: Vec<_> = shown.iter().map(|it| self.cell(it, width)).collect();
        let left_out = count - shown.len();
        cells.extend((left_out > 0).then(|| Line::styled(format!("   +{left_out}"), FAINT)));
        let rows = cells.len().div_ceil(columns).max(1);
        for (column, cells) in cells.chunks(rows).enumerate() {
            let x = area.x + (column * width) as u16;
            canvas
                .lines(cells.to_vec(), Rect { x, width: width as u16, ..area }.intersection(area));
        }
        rows
    }

    fn cell(&self, it: &Standing, width: usize) -> Line<'static> {
        let (race, lane) = (self.race, it.lane);
        let has_begun = race.has_scores();
        let mark = match lane {
            _ if lane.solved => '✓',
            _ if lane.done && has_begun => '✗',
            _ if it.is_away() => '○',
            _ => ' ',
        };
        let is_chosen = self.chosen == Some(it.number);
        let is_marked = self.chosen.map_or(it.is_mine, |_| is_chosen);
        let place = it.place.map(|place| place.to_string()).unwrap_or_default();
        let place = if has_begun { format!("{place:>2}") } else { String::new() };
        let head = format!("{place}{}", if is_marked { '›' } else { ' ' });
        let digits = self.standings.iter().map(|it| it.lane.score.to_string().len()).max();
        let score = format!("{:>1$}", lane.score, digits.unwrap_or(0));
        let mut tail = if has_begun { format!(" {score}{mark}") } else { mark.to_string() };
        let room = |tail: &str| width.saturating_sub(head.width() + tail.width());
        let time = has_begun.then(|| format!(" {:>5}", it.time().unwrap_or_default()));
        let points = race.has_points().then(|| format!("{:>6}", format!("[{}]", lane.points)));
        // Points come before the time where only one of them fits.
        let wanted = [[&time, &points], [&None, &points], [&None, &None]];
        let extras = wanted.map(|it| it.into_iter().flatten().cloned().collect::<String>() + " ");
        tail +=
            extras.iter().find(|it| room(&tail) >= it.width() + SHORTEST_NAME).map_or("", |it| it);
        let style = match lane {
            _ if is_chosen => NEAR.reversed().bold(),
            _ if it.is_mine => NEAR.bold(),
            _ if lane.solved => GOOD,
            _ if mark != ' ' => FAINT,
            _ => PLAIN,
        };
        Line::styled(format!("{head}{}{tail}", fit(&it.name, room(&tail))), style)
    }
}

/// A name in exactly `width`. It keeps the number that tells it from others like it.
fn fit(name: &str, width: usize) -> String {
    match name.rfind(" (").map(|at| name.split_at(at)) {
        Some((name, number))
            if name.width() + number.width() > width && number.width() + 3 <= width =>
        {
            pad(name, width - number.width()) + number
        }
        _ => pad(name, width),
    }
}
