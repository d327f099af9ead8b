use std::collections::{HashMap, VecDeque};
use std::sync::LazyLock;

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::patterns::{LARGE, MEDIUM, Patterns};
use super::*;

/// How far each 3×3 board is from the goal, by plain breadth-first search.
static DISTANCES: LazyLock<HashMap<Board, usize>> = LazyLock::new(|| {
    let goal = Board::solved(Size::Three);
    let (mut known, mut queue) = (HashMap::from([(goal, 0)]), VecDeque::from([(goal, 0)]));
    while let Some((board, distance)) = queue.pop_front() {
        for next in beside(&board) {
            known.entry(next).or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
    }
    known
});

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn beside(board: &Board) -> Vec<Board> {
    let tiles = Direction::ALL.iter().filter_map(|&way| board.tile_going(way));
    tiles.map(|tile| after(*board, &[tile])).collect()
}

/// Each move must be of one tile.
fn after(mut board: Board, moves: &[u8]) -> Board {
    moves.iter().for_each(|&tile| assert_eq!(board.slide(tile), Ok(vec![tile])));
    board
}

fn solved(board: &Board, budget: Budget) -> (usize, bool) {
    let solution = board.solve(budget).unwrap();
    assert!(after(*board, &solution.moves).is_solved(), "{board}");
    (solution.moves.len(), solution.optimal)
}

fn deals(size: Size, count: usize) -> impl Iterator<Item = Board> {
    let mut rng = StdRng::seed_from_u64(7);
    (0..count).map(move |_| Board::deal(size, rng.random()))
}

fn scrambled(size: Size, moves: usize, rng: &mut StdRng) -> Board {
    (0..moves).fold(Board::solved(size), |board, _| *beside(&board).choose(rng).unwrap())
}

#[test]
fn half_of_all_small_boards_can_be_solved_and_the_longest_two_take_31() {
    assert_eq!(DISTANCES.len(), 181_440);
    for reached in DISTANCES.keys() {
        let mut twin = *reached;
        twin.swap(reached.cell_of(1).unwrap(), reached.cell_of(2).unwrap());
        assert!(reached.is_solvable() && !twin.is_solvable(), "{reached}");
    }
    assert_eq!(DISTANCES.values().filter(|&&distance| distance >= 31).count(), 2);
    for longest in ["8 6 7/2 5 4/3 0 1", "6 4 7/8 5 0/3 2 1"] {
        assert_eq!(solved(&board(longest), Budget::Small), (31, true));
    }
    assert_eq!(solved(&board("0 8 7/6 5 4/3 2 1"), Budget::Small), (28, true));
}

#[test]
fn the_small_budget_finds_the_shortest_solution_of_every_small_board() {
    for (board, &distance) in DISTANCES.iter() {
        if distance >= 28 || board.tiles()[0] + board.tiles()[5] == 2 {
            assert_eq!(solved(board, Budget::Small), (distance, true), "{board}");
        }
    }
}

#[test]
fn swapping_two_tiles_leaves_no_solution_wherever_the_gap_is() {
    let near = board("1 2 3 4/5 6 7 8/9 10 11 0/13 14 15 12");
    assert_eq!(near.solve(Budget::Standard).unwrap().moves, [12]);
    let swapped = board("1 2 3 4/5 6 7 8/9 10 11 0/13 15 14 12");
    assert_eq!((swapped.solve(Budget::Unlimited), swapped.hint()), (None, None));

    let mut rng = StdRng::seed_from_u64(1);
    for (size, moves) in Size::ALL.into_iter().cycle().zip(0..150) {
        let mut board = scrambled(size, moves, &mut rng);
        assert!(board.is_solvable());
        board.swap(board.cell_of(3).unwrap(), board.cell_of(8).unwrap());
        assert!(!board.is_solvable());
    }
}

#[test]
fn tables_of_every_size_lead_to_the_same_solution() {
    let mut rng = StdRng::seed_from_u64(2);
    for _ in 0..30 {
        let board = scrambled(Size::Four, 120, &mut rng);
        let by_small = search::shortest(&board, Patterns::small(Size::Four), u64::MAX).unwrap();
        let by_large = search::shortest(&board, &LARGE, u64::MAX).unwrap();
        let by_medium = search::shortest(&board, &MEDIUM, u64::MAX).unwrap();
        assert_eq!([&by_small, &by_medium], [&by_large; 2], "{board}");
        assert!(after(board, &by_large).is_solved());
    }
    assert!(deals(Size::Four, 3).all(|board| solved(&board, Budget::Standard).1));
}

#[test]
fn a_spent_budget_still_gives_a_good_solution_and_does_not_call_it_the_shortest() {
    let farthest = board("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1");
    let (length, optimal) = solved(&farthest, Budget::Small);
    assert!((80..=100).contains(&length) && !optimal, "{length}");
    // The shortest solutions of shuffled 5×5 boards average about 101.
    let total: usize = deals(Size::Five, 10).map(|board| solved(&board, Budget::Small).0).sum();
    assert!(total < 1300, "{total}");
}

#[test]
fn a_beam_that_is_lost_is_made_good_by_stages() {
    for board in deals(Size::Five, 3) {
        let mut solving = Solving::new(board, Work { small: 1, large: 0, width: 0 }).unwrap();
        let solution = (0..5).find_map(|_| solving.step()).unwrap();
        assert!(after(board, &solution.moves).is_solved() && !solution.optimal);
    }
}

#[test]
fn hints_lead_to_the_goal_from_anywhere_and_on_a_small_board_by_a_shortest_way() {
    let mut rng = StdRng::seed_from_u64(3);
    for (size, most) in Size::ALL.into_iter().zip([31, 110, 280]) {
        let near: Vec<_> = (0..15).map(|moves| scrambled(size, moves * 10, &mut rng)).collect();
        for start in deals(size, 15).chain(near) {
            let (mut board, mut made) = (start, 0);
            while let Some(tile) = board.hint() {
                (board, made) = (after(board, &[tile]), made + 1);
                assert!(made <= most, "{start}");
            }
            assert!(board.is_solved() && (size != Size::Three || made == DISTANCES[&start]));
        }
    }
}

#[test]
fn deals_are_uniform_over_the_boards_that_are_not_nearly_solved() {
    let count = 9000;
    let fit = || DISTANCES.iter().filter(|(_, moves)| **moves >= 14);
    let (mut excess, each) = ([[0.0; 9]; 9], count as f64 / fit().count() as f64);
    let mut tally = |board: &Board, weight: f64| {
        board
            .tiles()
            .iter()
            .zip(&mut excess)
            .for_each(|(&it, cell)| cell[usize::from(it)] += weight);
    };
    fit().for_each(|(board, _)| tally(board, -each));
    for board in deals(Size::Three, count) {
        assert!(DISTANCES[&board] >= 14);
        tally(&board, 1.0);
    }
    // Each tile is expected on each cell 1,000 times, give or take 30.
    assert!(excess.as_flattened().iter().all(|excess| excess.abs() < 120.0), "{excess:?}");
    assert!(deals(Size::Four, 50).chain(deals(Size::Five, 50)).all(|it| it.is_solvable()));
}

#[test]
fn a_tile_pushes_those_between_it_and_the_gap() {
    let mut board = board("1 2 3/0 5 6/4 7 8");
    assert_eq!(board.slide(2), Err(MoveError::Blocked(2)));
    assert_eq!(board.slide(0), Err(MoveError::NoSuchTile(0)));
    assert_eq!(board.slide(9), Err(MoveError::NoSuchTile(9)));
    let going = Direction::ALL.map(|way| board.tile_going(way));
    assert_eq!(going, [Some(4), Some(1), Some(5), None]);
    assert_eq!((board.slide(6), board.slide(8)), (Ok(vec![5, 6]), Ok(vec![8])));
    assert_eq!((board.to_string().as_str(), board.in_place()), ("1 2 3 5 6 8 4 7 0", 3));
}

#[test]
fn a_board_is_read_however_it_is_typed() {
    for typed in [
        "1,2,3,4,0,5,7,8,6",
        " [[1, 2, 3], [4, 0, 5], [7, 8, 6]]\r\n",
        "１　２　３／４，０，５／７、８、６。",
        "\u{feff}1\t2\t3\n4\t_\t5\n7\t8\t6",
        "| 01 | 02 | 03 | 04 | x | 05 | 07 | 08 | 06 |",
        "123405786",
        "123/4.5/786",
    ] {
        assert_eq!(board(typed).tiles(), [1, 2, 3, 4, 0, 5, 7, 8, 6], "{typed}");
    }
    let mut rng = StdRng::seed_from_u64(4);
    for _ in 0..50 {
        let mut tiles = Board::solved(Size::ALL[rng.random_range(0..3)]).tiles().to_vec();
        tiles.shuffle(&mut rng);
        let shuffled = Board::new(&tiles).unwrap();
        assert_eq!([board(&format!("{shuffled}")), board(&format!("{shuffled:#}"))], [shuffled; 2]);
    }
}

#[test]
fn a_wrong_board_is_refused_naming_the_tile() {
    for (typed, cause) in [
        ("1 2 3 4 5 5 7 8 0", "tile 5 is there twice, and tile 6 is missing"),
        ("1 2 3 4 5 6 7 7 8 0", "tile 7 is there twice"),
        ("1 2 3 4 5 7 8 0", "tile 6 is missing"),
        ("1 2 3 4 5 6 7 8", "the gap (0) is missing"),
        ("1 2 3 4 5 6 7 8 9", "a board of this size has no tile 9, and the gap (0) is missing"),
        ("1 2 3 0", "a board has 9, 16 or 25 numbers, with 0 for the gap, and this has 4"),
        ("1 2 3 4 5 6 7 -8 0", "\"-8\" is not a tile; type numbers, with 0 for the gap"),
        ("1 2 3 4 5 6 7 264 0", "\"264\" is not a tile; type numbers, with 0 for the gap"),
    ] {
        assert_eq!(typed.parse::<Board>().unwrap_err().to_string(), cause);
    }
}
