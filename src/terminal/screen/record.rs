//! The record on the screen, where Enter challenges the chosen opponent.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::protocol::{GameSkill, RoomId};
use crate::terminal::net::if_any;
use crate::terminal::player::record::{RecordReader, Section, sections};
use crate::terminal::saved::Profile;
use crate::terminal::screen::step::Step;
use crate::terminal::ui::{Canvas, FAINT, Key, NEAR, choice, inset, pad, window, wrap};
use crate::terminal::{Mode, Options, Trouble, Words};

const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const CHART_ROWS: usize = 3;
/// The chart's scale, and the indent before it.
const AXIS: usize = 7;

pub struct RecordPage {
    /// A player on each server. The first is on show.
    players: Vec<Profile>,
    name: Option<String>,
    reader: RecordReader,
    /// Why that player's cannot be read, where it is no reason to give up on the others.
    trouble: Option<Trouble>,
    words: Words,
    chosen: usize,
}

impl RecordPage {
    pub fn new(options: &Options) -> Self {
        let mut players = options.players();
        players.extend(players.is_empty().then(|| options.lone_player()));
        Self::of(players, options)
    }

    fn of(players: Vec<Profile>, options: &Options) -> Self {
        let (name, reader) =
            (options.saved.name(&players[0]), RecordReader::open(options, players[0].clone()));
        Self { players, name, reader, trouble: None, words: options.words, chosen: 0 }
    }

    pub async fn advance(&mut self) -> Result<(), Trouble> {
        match if_any(self.trouble.is_none().then(|| self.reader.advance())).await {
            Err(trouble) if self.players.len() > 1 => self.trouble = Some(trouble),
            advanced => advanced?,
        }
        Ok(())
    }

    pub fn press(&mut self, key: &Key, options: &Options) -> Step {
        match key.folded() {
            Key::Esc => return Step::Menu,
            Key::Enter if let Some(room) = self.earlier() => {
                return Step::OpenAs(self.players[0].clone(), Mode::Challenge(room.into()));
            }
            Key::Tab => {
                self.players.rotate_left(1);
                *self = Self::of(self.players.clone(), options);
            }
            Key::Vertical(by) => {
                let rows: usize = self.sections().iter().map(|section| section.rows.len()).sum();
                self.chosen = self.chosen.saturating_add_signed(by).min(rows.saturating_sub(1));
            }
            _ => {}
        }
        Step::Stay
    }

    fn sections(&self) -> Vec<Section> {
        self.reader.record.iter().flat_map(|record| sections(record, self.words)).collect()
    }

    /// The duel by which the chosen row's opponent is challenged.
    fn earlier(&self) -> Option<RoomId> {
        self.sections().into_iter().flat_map(|section| section.rows).nth(self.chosen)?.earlier
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let words = canvas.words;
        let mut keys = vec![(Key::UP_DOWN, "action.select")];
        keys.extend(self.earlier().map(|_| (Key::Enter, "challenge.again")));
        keys.extend((self.players.len() > 1).then_some((Key::Tab, "games.next")));
        keys.push((Key::Esc, "action.menu"));
        let place = self.players[0].place(words);
        let title = words.say("record.title");
        let title = self.name.as_ref().map_or(title.clone(), |name| words.label(&title, name));
        let area = inset(canvas.page(&title, &place, &keys));

        let (lines, chosen) = self.lines(area.width);
        if !lines.is_empty() {
            return canvas.lines(window(lines, chosen, area), area);
        }
        let text = match &self.trouble {
            Some(trouble) => trouble.sentence(words),
            None if self.reader.is_whole() => words.say("record.empty"),
            None => words.say("link.connecting"),
        };
        canvas.middle(wrap(&text, FAINT, area.width), area);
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
