//! The puzzle commands, on files as people, Windows and spreadsheets save them.

use std::io::Write;

use crate::{command, run};

/// The answers, joined by ` / `. The status must say whether any is `invalid`.
fn answers(line: &str, input: &str) -> String {
    let ran = run(&mut command(line), input.as_bytes());
    let status = if ran.stdout.contains("invalid") { 2 } else { 0 };
    assert_eq!(ran.status, status, "{input}: {}", ran.stderr);
    ran.stdout.lines().collect::<Vec<_>>().join(" / ")
}

fn check(line: &str, cases: &[(&str, &str)]) {
    for (input, expected) in cases {
        assert_eq!(answers(line, input), *expected, "{input}");
    }
}

#[test]
fn a_lists_number_is_no_card_and_a_missing_card_is_an_error() {
    check(
        "24 solve",
        &[
            ("7) 1 1 1 3\n7. 1 1 1 3\n７）1113\n7,1 1 1 3", "none / none / none / none"),
            ("7,\"1,1,1,3\"\n7\t1 1 1 3\t\n7;1113", "none / none / none"),
            ("2\n\t1 1 1 3\n,,,\n# easy\n1,1,1,3,,", "none / none"),
            ("3,,8,8\n3,8,8,\n,3,3,8,8", "invalid / invalid / invalid"),
            ("(7) 1 1 1 3\n7, \"1,1,1,3\"\n(1, 1, 1, 3)", "none / none / none"),
            ("[3,,8,8]\n3, 3 8 8", "invalid / invalid"),
            ("7,1 1 1 3,12\n1,1,\"1,3", "invalid / invalid"),
            ("#N/A,3,8,8\n#REF!\n1 1 1 3\n7\n1 1 1 3", "invalid / invalid / none / invalid / none"),
        ],
    );
}

#[test]
fn all_four_commands_take_the_same_separators_and_quotes() {
    let sudoku = crate::sudoku::PUZZLE.chars().map(|cell| format!("{cell} ")).collect::<String>();
    for (line, cells) in [
        ("24 solve", "3 3 8 8"),
        ("slide solve", "1 2 3 4 0 6 7 5 8"),
        ("2048 best", "2 4 8 0 4 8 2 0 2 4 8 0 4 8 2 0"),
        ("sudoku solve", sudoku.trim()),
    ] {
        let expected = answers(line, cells);
        assert_ne!(expected, "invalid");
        for between in [",", ", ", ";", "\t", "，", "、", "|"] {
            for quote in ["", "\"", "'"] {
                let fields: Vec<_> =
                    cells.split(' ').map(|it| [quote, it, quote].concat()).collect();
                check(line, &[(&(fields.join(between) + "\r\n"), &expected)]);
            }
        }
    }
}

#[test]
fn a_board_may_have_a_line_for_each_row() {
    check(
        "slide solve",
        &[
            ("1 2 3\n4 0 6\n7 5 8", "5 8"),
            ("3\n1 2 3\n4 0 6\n7 5 8\n3\n1,2,3\n4,5,6\n7,8,", "5 8 / solved"),
            ("[\n [1, 2, 3],\n [4, 0, 6],\n [7, 5, 8]\n]", "5 8"),
            ("+---+\n|1 2 3|\n+---+\n|4 _ 6|\n|7 5 8|\n+---+", "5 8"),
            ("1,2,3,4,,6,7,5,8\n1,2,3,4,0,6,7,5,8,,,,,,,", "5 8 / 5 8"),
            ("1\t1 2 3 4 0 6 7 5 8\n2\t123406758", "5 8 / 5 8"),
            ("1 2 3\n4 0 6\n\n1 2 3\n4 0 6\n123406758", "invalid / invalid / 5 8"),
            ("1,2,3\n#N/A,0,6\n7,5,8\n3", "invalid / invalid"),
        ],
    );
    check(
        "2048 best",
        &[
            ("2 4 8 0\n4 8 2 0\n2 4 8 0\n4 8 2 0", "R"),
            (",,,\n2,4,8,\n4,8,2,\n2,4,8,\n4,8,2,\n,,,", "R"),
            ("2,4,8,\n4,8,2,\n2,4,8,\n,,,", "invalid"),
        ],
    );
}

#[test]
fn what_frames_a_table_is_passed_over_and_a_mistake_on_its_first_line_is_not() {
    check(
        "24 solve",
        &[
            ("sep=;\nMonday;;;\n\"Card 1\";card2;牌3;Last\n1;1;1;3", "none"),
            ("```csv\n1.0,1.0,1.0,3.0\n```", "none"),
            (",card1,card2,card3,card4\n7,1,1,1,3\n8,1,1,1,3", "none / none"),
            (",0,1,2,3\n7,1,1,1,3", "none"),
            ("No.,a,b,c,d\n7,1,1,1,3\n1 1 1 3", "none / none"),
            ("#;first;second;third;fourth\n7;1;1;1;3", "none"),
            ("题目,牌1,牌2,牌3,牌4\n7,1,1,1,3", "none"),
            ("id,hand\n7,\"1,1,1,3\"", "none"),
            (",Monday,,\n1,1,1,3\n# a, b\n1,1,1,3", "none / none"),
            ("KKKK,\nJJJJ\t\n1113,", "none / none / none"),
            ("J,Q,K,Z\n1 1 1 3", "invalid / none"),
            ("AS,KH,QD,JC\nhello\none,two\n1,1,1,3.5", "invalid / invalid / invalid / invalid"),
        ],
    );
    check(
        "slide solve",
        &[
            ("1,2,3,\n4,,6,\n7,5,8,\n1;2;3;;\n4;5;6;;\n7;8;;;", "5 8 / solved"),
            ("id,board\n1,1 2 3 4 0 6 7 5 8", "5 8"),
            ("row,a,b,c\n1,1,2,3\n2,4,0,6\n3,7,5,8", "5 8"),
            ("1,2,3,0\n4,0,6,0\n7,5,8,0", "invalid"),
        ],
    );
}

#[test]
fn a_clue_puzzle_is_a_line_a_row_of_fields_or_a_clue_on_each_line() {
    let lock = "682=1A0B 614=0A1B 206=0A2B 738=0A0B 780=0A1B";
    let quoted = format!("\"{}\"", lock.replace(' ', "\";\""));
    let (row, column) = (lock.replace(' ', ";"), lock.replace(' ', "\r\n"));
    for text in [
        format!("1) {lock}\n2) {lock}"),
        format!("{lock}; {lock}"),
        format!("First;Second\n{row};;\n;;;;\n{quoted}"),
        format!("{column}\n\n{column}"),
        format!("{column};\n{column}"),
        format!("{column}\n{lock}"),
    ] {
        check("clues grade", &[(&text, "easy 042 / easy 042")]);
    }
    check(
        "clues grade",
        &[
            (&format!("oops\n{lock}"), "invalid / easy 042"),
            ("123=3A0B;456=3A0B", "easy 123 / easy 456"),
        ],
    );
}

#[test]
fn a_carriage_return_alone_ends_a_line() {
    let play = |input: &[u8]| run(&mut command("solve --seed 1"), input).stdout;
    assert_eq!(play(b"0A1B\r1A1B\r"), play(b"0A1B\n1A1B\n"));
    check("24 solve", &[("1 1 1 3\r1 1 1 3\r\r\n1 1 1 3", "none / none / none")]);
}

#[test]
fn a_board_for_the_goal_with_the_gap_first_is_explained_once() {
    let korf = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3\n".repeat(2);
    let ran = run(&mut command("slide solve"), korf.as_bytes());
    assert_eq!((ran.status, &*ran.stdout), (0, "none\nnone\n"));
    assert_eq!(ran.stderr.matches("gap first").count(), 1);
}

#[test]
fn a_command_ends_quietly_when_nobody_reads_its_output_or_its_errors() {
    for (line, input) in [("slide solve", "x"), ("sudoku solve", &format!("{:.<81}", "55"))] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child =
            command(line).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        child.stdin.take().unwrap().write_all(format!("{input}\n").repeat(30).as_bytes()).unwrap();
        assert!(matches!(child.wait().unwrap().code(), Some(0 | 2)), "{line}");
    }
}
