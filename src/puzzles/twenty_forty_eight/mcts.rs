//! Monte Carlo tree search. The tree alternates between the player's choices and chance's, and each
//! descent through it adds one choice.

use std::ops::Range;

use super::packed::Packed;
use super::tiles::Generator;
use super::worth::worth;

/// How far a move that is little tried is given the benefit of the doubt, as a share of its worth.
const EXPLORATION: f32 = 0.05;
/// Every search draws the same numbers, so that a board always gets the same move.
const SEED: u32 = 0;

/// The worth of each move, given as the board that it leaves, after so many descents.
pub fn search(moves: &[Packed], descents: u32) -> Vec<f32> {
    let mut tree = Tree { choices: Vec::new(), chances: Vec::new(), rng: Generator(SEED) };
    let root = tree.grow(Packed::default(), moves.iter().copied(), None);
    (0..descents).for_each(|_| tree.choose(root));
    tree.chances[..moves.len()].iter().map(Chance::worth).collect()
}

struct Tree {
    choices: Vec<Choice>,
    chances: Vec<Chance>,
    rng: Generator,
}

/// The player is to move.
struct Choice {
    board: Packed,
    /// Its legal moves, among the chances.
    moves: Range<usize>,
    /// Another outcome of the same chance.
    sibling: Option<usize>,
    visits: f32,
    /// That of its best move, or nothing if it is stuck.
    worth: f32,
}

/// A move has been made, and a tile is to come.
struct Chance {
    slid: Packed,
    /// The latest of the tiles that have come up here, among the choices.
    outcome: Option<usize>,
    /// Its first estimate counts as one.
    visits: f32,
    /// That estimate, plus each outcome's worth for every time that it came up.
    total: f32,
}

impl Chance {
    fn worth(&self) -> f32 {
        self.total / self.visits
    }
}

impl Tree {
    fn grow(
        &mut self,
        board: Packed,
        moves: impl Iterator<Item = Packed>,
        sibling: Option<usize>,
    ) -> usize {
        let first = self.chances.len();
        let chance = |slid| Chance { slid, outcome: None, visits: 1.0, total: worth(slid) };
        self.chances.extend(moves.map(chance));
        let moves = first..self.chances.len();
        let worth = self.best_of(moves.clone());
        self.choices.push(Choice { board, moves, sibling, visits: 1.0, worth });
        self.choices.len() - 1
    }

    fn best_of(&self, moves: Range<usize>) -> f32 {
        self.chances[moves].iter().map(|it| 1.0 + it.worth()).fold(0.0, f32::max)
    }

    /// Descends by the move with the highest upper confidence bound.
    fn choose(&mut self, at: usize) {
        let Choice { ref moves, visits, worth, .. } = self.choices[at];
        let (moves, doubt) = (moves.clone(), EXPLORATION * worth * visits.sqrt());
        let bound = |at: usize| self.chances[at].worth() + doubt / self.chances[at].visits;
        let bounds = moves.clone().map(|at| (at, bound(at)));
        if let Some((chance, _)) = bounds.max_by(|a, b| a.1.total_cmp(&b.1)) {
            self.draw(chance);
        }
        (self.choices[at].visits, self.choices[at].worth) = (visits + 1.0, self.best_of(moves));
    }

    /// Descends by a tile that is drawn as the game would draw it.
    fn draw(&mut self, at: usize) {
        let Chance { slid, outcome, .. } = self.chances[at];
        let board = slid.with_tile(self.rng.draw());
        let mut outcomes = std::iter::successors(outcome, |&it| self.choices[it].sibling);
        let share = |choice: &Choice| choice.visits * choice.worth;
        let gain = if let Some(known) = outcomes.find(|&it| self.choices[it].board == board) {
            let before = share(&self.choices[known]);
            self.choose(known);
            share(&self.choices[known]) - before
        } else {
            let new = self.grow(board, board.moves(), outcome);
            self.chances[at].outcome = Some(new);
            share(&self.choices[new])
        };
        self.chances[at].total += gain;
        self.chances[at].visits += 1.0;
    }
}
