//! 24.

use ratatui::layout::Rect;
use ratatui::text::Line;
use serde::Deserialize;
use serde_json::Value;

use super::{Choice, Game, Moves, Position, Puzzle};
use crate::protocol::RaceView;
use crate::puzzles::Invalid;
use crate::puzzles::twenty_four::game::{Board, MOST_HANDS, Options, Past, SKIP, is_skip, reader};
use crate::puzzles::twenty_four::{Hand, Solution, Step, TARGET};
use crate::terminal::Words;
use crate::terminal::saved::Notes;
use crate::terminal::ui::{
    Canvas, FAINT, Found, GOOD, Key, NEAR, PLAIN, WARM, Walkthrough, big, split_off, wrap,
};

pub const GAME: Game = Game {
    name: "24",
    choices: &[Choice::Grade, Choice::Hands, Choice::Highest],
    open: |options| Some(Box::new(TwentyFour(Options::deserialize(options).ok()?))),
    solve: Some(solve),
};

struct TwentyFour(Options);

fn board(board: &Value) -> Board {
    Board::deserialize(board).unwrap_or_default()
}

fn spaced(cards: &[u32]) -> String {
    cards.iter().map(u32::to_string).collect::<Vec<_>>().join(" ")
}

/// An expression with the signs that people write.
fn pretty(expression: &str) -> String {
    expression.replace('*', "×").replace('/', "÷").replace('-', "−")
}

/// A skipped hand's solution is told only where a hint could be: nobody else has that hand.
fn outcome(words: Words, Past { cards, answer }: &Past, may_hint: bool) -> String {
    let easiest = || Hand::new(cards).ok()?.solve(TARGET).into_iter().next();
    match answer {
        Some(answer) => words.fill("24.right", &[("answer", &pretty(answer))]),
        None if may_hint && let Some(solution) = easiest() => {
            words.fill("24.skipped", &[("solution", &pretty(&solution.to_string()))])
        }
        None => words.say("24.skipped.later"),
    }
}

fn count(words: Words, board: &Board) -> String {
    words.fill("24.hand", &[("hand", &(board.hand + 1)), ("hands", &board.hands)])
}

/// The latest answers, as many as fit.
fn draw_past(canvas: &mut Canvas, past: &[Past], area: Rect) {
    let skipped = canvas.words.say("24.was_skipped");
    let row = |Past { cards, answer }: &Past| {
        let (text, style) =
            answer.as_deref().map_or((skipped.clone(), WARM), |it| (pretty(it), GOOD));
        Line::styled(format!("{:13}{text}", spaced(cards)), style)
    };
    let hidden = past.len().saturating_sub(area.height.into());
    canvas.lines(past[hidden..].iter().map(row).collect(), area);
}

impl Puzzle for TwentyFour {
    fn terms(&self, words: Words) -> String {
        let Options { grade, hands, highest } = self.0;
        let mut terms = vec![
            words.say("game.24"),
            words.grade(grade),
            words.fill("24.hands", &[("count", &hands)]),
        ];
        terms.extend((highest < 13).then(|| words.fill("24.range", &[("highest", &highest)])));
        terms.join(" · ")
    }

    fn lesson(&self, words: Words) -> Vec<String> {
        ["24.how.goal", "24.how.terminal", "24.how.tips"].map(|key| words.say(key)).into()
    }

    fn is_done(&self, board: &Value) -> bool {
        self::board(board).cards.is_empty()
    }

    fn is_timed(&self) -> bool {
        true
    }

    fn grid(&self, _: Words, position: Position) -> Vec<String> {
        let Board { hands, past, .. } = board(position.board);
        let mark = |at: usize| match past.get(at).and_then(|it| it.answer.as_ref()) {
            None => '⬜',
            Some(_) if position.hinted.contains(&(at as u32 + 1)) => '💡',
            Some(_) => '🟩',
        };
        vec![(0..hands.min(MOST_HANDS)).map(mark).collect()]
    }

    fn reveal(&self, words: Words, view: &RaceView) -> Vec<String> {
        let Some(solution) = &view.solution else { return Vec::new() };
        // Those that the reader made are on their board, and twenty would not fit.
        let past = view.board.as_ref().map(board).unwrap_or_default().past;
        let is_open = |at: &usize| past.get(*at).is_none_or(|it| it.answer.is_none());
        let open = solution.split("; ").enumerate().filter(|(at, _)| is_open(at));
        let open: Vec<_> = open.map(|(_, it)| pretty(it)).collect();
        let line = || words.label(&words.say("race.solution"), open.join(" · "));
        (!open.is_empty()).then(line).into_iter().collect()
    }

    fn hint(&self, words: Words, position: Position) -> Option<String> {
        let hint = position.hint?;
        Some(match hint.answer.why.as_ref().and_then(|why| why["steps"][0].as_str()) {
            Some(step) if hint.times == 1 => words.fill("24.hint", &[("step", &step)]),
            _ => words.fill("race.hint", &[("move", &hint.answer.r#move)]),
        })
    }

    fn keys(&self) -> Vec<(Key, &'static str)> {
        vec![(Key::Enter, "24.check"), (Key::Tab, "24.skip")]
    }

    fn is_text(&self, key: &Key, notes: &Notes) -> bool {
        !notes.draft.is_empty() && matches!(key.folded(), Key::Char('A' | 'J' | 'Q' | 'K' | 'X'))
    }

    fn press(&mut self, key: &Key, position: Position, notes: &mut Notes, words: Words) -> Moves {
        // A move made while another is on its way would be played on a hand not yet seen.
        let may_move = position.unconfirmed.is_empty();
        let moves = match key {
            _ if !position.is_live => return Ok(Vec::new()),
            Key::Tab if may_move => vec![SKIP.into()],
            Key::Enter if may_move && !notes.draft.trim().is_empty() => {
                self.read(&notes.draft, position, words)?
            }
            _ => {
                key.edit(&mut notes.draft);
                return Ok(Vec::new());
            }
        };
        notes.draft.clear();
        Ok(moves)
    }

    fn width(&self) -> u16 {
        WIDTH
    }

    fn draw(&self, canvas: &mut Canvas, position: Position, notes: &Notes, area: Rect) {
        let (words, board) = (canvas.words, board(position.board));
        if !position.is_live {
            return draw_past(canvas, &board.past, area);
        }
        let (rest, field) = split_off(area, 1);
        let placeholder =
            if notes.draft.is_empty() { words.say("24.prompt") } else { String::new() };
        canvas.field(&notes.draft, &placeholder, field);

        let last = board.past.last().map(|past| outcome(words, past, position.may_hint));
        let last = last.map(|text| wrap(&text, FAINT, area.width)).unwrap_or_default();
        let (rest, below) = split_off(rest, last.len() as u16);
        canvas.lines(last, below);
        let mut lines = vec![Line::styled(count(words, &board), PLAIN.bold())];
        lines.extend(card_row(&board.cards, rest.width, rest.height.saturating_sub(1)));
        canvas.middle(lines, rest);
    }

    fn read(&self, line: &str, position: Position, words: Words) -> Moves {
        if !is_skip(line)
            && let Ok(hand) = Hand::new(&board(position.board).cards)
            && let Err(mistake) = hand.check(line, TARGET)
        {
            let key = format!("24.mistake.{}", mistake.reason());
            return Err(words.fill(&key, &[("detail", &mistake.detail())]));
        }
        Ok(vec![line.into()])
    }

    fn tell(&self, words: Words, position: Position, known: usize) -> Vec<String> {
        let board = board(position.board);
        let told =
            board.past.iter().skip(known).map(|past| outcome(words, past, position.may_hint));
        let next = || words.label(&count(words, &board), spaced(&board.cards));
        told.chain(position.is_live.then(next)).collect()
    }

    fn commands(&self) -> &'static [(&'static str, &'static str)] {
        &[(SKIP, "24.skip")]
    }
}

/// Room for two large digits.
const FACE: usize = 6;
/// Of four large cards.
const WIDTH: u16 = 4 * (FACE as u16 + 3) - 1;

/// In large digits where there is room, else on one line.
fn card_row(cards: &[u32], width: u16, height: u16) -> Vec<Line<'static>> {
    let row = |part: &dyn Fn(u32) -> String| {
        Line::styled(
            cards.iter().map(|&card| part(card)).collect::<Vec<_>>().join(" "),
            NEAR.bold(),
        )
    };
    if width < WIDTH || height < 5 {
        return vec![row(&|card| format!("[{card}]"))];
    }
    let edge = "─".repeat(FACE);
    let face = |card: u32, at: usize| big(&card.to_string(), NEAR, 0)[at].to_string();
    let mut lines = vec![row(&|_| format!("┌{edge}┐"))];
    lines.extend((0..3).map(|at| row(&|card| format!("│{:^FACE$}│", face(card, at)))));
    lines.push(row(&|_| format!("└{edge}┘")));
    lines
}

/// The solver page: every solution of a hand, and the easiest one step by step.
struct Working {
    hand: Hand,
    solutions: Vec<Solution>,
    steps: Vec<Step>,
}

fn solve(text: &str, words: Words) -> Found {
    let hand = reader().only(text).map_err(|cause| match cause.reason {
        "cards" => words.say("game.24.solver"),
        _ => words.refusal(&Invalid::Puzzle(cause).into(), None),
    })?;
    let solutions = hand.solve(TARGET);
    let steps = solutions.first().map(Solution::steps).unwrap_or_default();
    Ok(Box::new(Working { hand, solutions, steps }))
}

impl Walkthrough for Working {
    fn summary(&self, words: Words) -> Vec<String> {
        let key = if self.solutions.is_empty() { "24.none" } else { "24.found" };
        let mut lines =
            vec![words.fill(key, &[("count", &self.solutions.len()), ("target", &TARGET)])];
        lines.extend(self.hand.difficulty().map(|it| {
            let takes = words.fill("24.takes", &[("count", &it.seconds.round())]);
            format!("{} · {takes}", words.grade(it.grade))
        }));
        lines.extend(self.solutions.iter().map(|it| pretty(&it.to_string())));
        lines
    }

    fn steps(&self) -> usize {
        self.steps.len()
    }

    fn caption(&self, _: Words, step: usize) -> String {
        self.steps[step - 1].to_string()
    }

    fn width(&self) -> u16 {
        24
    }

    fn draw(&self, canvas: &mut Canvas, step: usize, area: Rect) {
        let mut lines = vec![Line::styled(self.hand.to_string(), NEAR.bold()), Line::default()];
        lines.extend(self.steps[..step].iter().map(|it| Line::styled(it.to_string(), PLAIN)));
        canvas.lines(lines, area);
    }

    fn puzzle(&self) -> Option<String> {
        self.hand.difficulty().map(|_| self.hand.to_string())
    }
}
