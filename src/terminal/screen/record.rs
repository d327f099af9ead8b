//! The record on the screen, where Enter challenges the chosen opponent.

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::player_page::Content;
use super::step::Step;
use crate::protocol::{GameSkill, RoomId};
use crate::terminal::player::record::{RecordReader, Section, sections};
use crate::terminal::saved::Profile;
use crate::terminal::ui::{Canvas, Key, NEAR, choice, inset, pad, window};
use crate::terminal::{Mode, Options, Trouble, Words};

const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const CHART_ROWS: usize = 3;
/// The chart's scale, and the indent before it.
const AXIS: usize = 7;

struct RecordPage {
    reader: RecordReader,
    words: Words,
    chosen: usize,
}

pub fn open(options: &Options, player: Profile) -> Box<dyn Content> {
    Box::new(RecordPage {
        reader: RecordReader::open(options, player),
        words: options.words,
        chosen: 0,
    })
}

impl Content for RecordPage {
    fn advance(&mut self) -> LocalBoxFuture<'_, Result<Step, Trouble>> {
        self.reader.advance().map(|advanced| advanced.map(|()| Step::Stay)).boxed_local()
    }

    fn keys(&self) -> Vec<(Key, &'static str)> {
        let challenge = self.earlier().map(|_| (Key::Enter, "challenge.again"));
        [(Key::UP_DOWN, "action.select")].into_iter().chain(challenge).collect()
    }

    fn press(&mut self, key: Key, _: &Options) -> Step {
        match key {
            Key::Enter if let Some(room) = self.earlier() => {
                return Step::OpenAs(
                    self.reader.client.player.clone(),
                    Mode::Challenge(room.into(), Default::default()),
                );
            }
            Key::Vertical(by) => {
                let rows: usize = self.sections().iter().map(|section| section.rows.len()).sum();
                self.chosen = self.chosen.saturating_add_signed(by).min(rows.saturating_sub(1));
            }
            _ => {}
        }
        Step::Stay
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let (area, (lines, chosen)) = (inset(area), self.lines(inset(area).width));
        if lines.is_empty() {
            let status = if self.reader.is_whole() { "record.empty" } else { "link.connecting" };
            return canvas.remark(&self.words.say(status), area);
        }
        canvas.lines(window(lines, chosen, area), area);
    }
}

impl RecordPage {
    fn sections(&self) -> Vec<Section> {
        self.reader.record.iter().flat_map(|record| sections(record, self.words)).collect()
    }

    /// The duel by which the chosen row's opponent is challenged.
    fn earlier(&self) -> Option<RoomId> {
        self.sections().into_iter().flat_map(|section| section.rows).nth(self.chosen)?.earlier
    }

    /// With the place of the chosen row's last line. A row that is too wide takes two.
    fn lines(&self, width: u16) -> (Vec<Line<'static>>, usize) {
        let (mut lines, mut chosen, mut at) = (Vec::new(), 0, 0);
        for Section { title, rows } in self.sections() {
            lines.extend([Line::default(), self.words.say(title).bold().into()]);
            if let ("record.lost", Some(record)) = (title, &self.reader.record) {
                lines.extend(chart(&record.skill, width.into()));
            }
            let column = rows.iter().map(|row| row.subject.width()).max().unwrap_or(0) + 2;
            for row in rows {
                let texts = match 2 + column + row.figures.width() <= width.into() {
                    true => vec![pad(&row.subject, column) + &row.figures],
                    false => vec![row.subject, format!("  {}", row.figures)],
                };
                lines.push(choice(&texts[0], at == self.chosen, width));
                lines.extend(texts[1..].iter().map(|text| choice(text, false, width)));
                if at == self.chosen {
                    chosen = lines.len() - 1;
                }
                at += 1;
            }
        }
        (lines, chosen)
    }
}

/// A bar for each of the latest games that fit.
fn chart(games: &[GameSkill], width: usize) -> Vec<Line<'static>> {
    let games = games.rchunks(width - AXIS).next().unwrap_or_default();
    let highest = games.iter().map(|game| game.lost).fold(1.0, f64::max).ceil();
    let eighths = |lost: f64| (lost / highest * (8 * CHART_ROWS) as f64) as usize;
    let line = |row: usize| {
        let bar = |game: &GameSkill| BARS[eighths(game.lost).max(1).saturating_sub(8 * row).min(8)];
        let mark = [(CHART_ROWS - 1, highest), (0, 0.0)].into_iter().find(|it| it.0 == row);
        let mark = mark.map(|(_, lost)| lost.to_string()).unwrap_or_default();
        let bars = Span::styled(games.iter().map(bar).collect::<String>(), NEAR);
        Line::from(vec![format!("  {mark:>4} ").dim(), bars])
    };
    (0..CHART_ROWS).rev().map(line).collect()
}
