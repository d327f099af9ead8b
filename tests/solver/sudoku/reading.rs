use bullpen::puzzles::sudoku::{Fault, Grid, ReadError, Reader};

use super::{PUZZLE, grid};

fn rows(write: impl Fn(&str) -> String) -> Vec<String> {
    (0..9).map(|row| write(&PUZZLE[row * 9..][..9])).collect()
}

fn apart(row: &str, between: &str) -> String {
    row.chars().map(String::from).collect::<Vec<_>>().join(between)
}

fn banded(rows: Vec<String>, border: &str) -> String {
    let bands: Vec<_> = rows.chunks(3).map(|band| band.join("\n")).collect();
    format!("{border}\n{}\n{border}\n", bands.join(&format!("\n{border}\n")))
}

fn all(text: &str) -> Vec<Result<Grid, (usize, Fault)>> {
    let mut reader = Reader::default();
    let mut found: Vec<_> =
        (1..).zip(text.lines()).flat_map(|(n, it)| reader.line(n, it)).collect();
    found.extend(reader.finish().map(Err));
    found.into_iter().map(|it| it.map_err(|ReadError { line, fault, .. }| (line, fault))).collect()
}

#[test]
fn every_usual_form_is_the_same_puzzle() {
    let (puzzle, zeros) = (grid(PUZZLE), PUZZLE.replace('.', "0"));
    let solution = puzzle.solve().unique().unwrap();
    let plain = || rows(str::to_owned);
    let walled = || rows(|row| format!("|{}|{}|{}|", &row[..3], &row[3..6], &row[6..]));
    let fields = |between| rows(|row| apart(row, between).replace('.', "")).join("\r\n");
    let wide = |symbol| char::from_u32(u32::from(symbol) + 0xFEE0).unwrap();
    let mut forms = vec![
        format!("\u{feff}{zeros}\r\n"),
        PUZZLE.chars().map(wide).collect(),
        PUZZLE.replace("...", "…"),
        format!("0a1b2c3d4e5f {zeros}  1.5"),
        format!("# set 12 of 2026\n\n{PUZZLE} # rated 1.5"),
        format!("Puzzle,Solution,Givens\n{PUZZLE},{solution},28,"),
        format!("17,\"{solution}\",\"{zeros}\""),
        format!("Try this: https://example.com/play-9/?s={zeros}&t=3"),
        format!("https://example.com/#{zeros}"),
        format!("Grid 07\n{}", plain().join("\n")),
        format!("第 12 题\n{}", plain().join("\n\n")),
        format!("#B01-02-2026\n[Puzzle]\n{}", plain().join("\n")),
        format!("{puzzle:#}"),
        plain().join(" "),
        plain().join("/"),
        apart(&zeros, ","),
        fields(","),
        fields(";"),
        fields("\t"),
        rows(|row| apart(row, ",").replace('.', "") + ",").join("\n"),
        rows(|row| (apart(row, ";,") + ";").replace(".;", "").replace(';', ".0")).join("\n"),
        format!(
            "[{}]",
            rows(|row| format!("[{}]", apart(row, ", ").replace('.', "0"))).join(",\n")
        ),
        rows(|row| apart(row, " ").replace('.', "-")).join("\n"),
        rows(|row| apart(row, ",") + ",").join("\n"),
        format!("<set>\n<game data=\"{PUZZLE}\"/>\n</set>"),
        format!(
            "{PUZZLE}\nNumber of Givens: 28\nNumber of Box/Line Intersections: 0\nDifficulty: Easy"
        ),
        format!("1\n{PUZZLE}"),
        format!("Monday,,,,,,,,\n,,,,,,,,\n{}", fields(",")),
        format!("{}{}\n,,,,,,,,", ",,,,,,,,\n".repeat(12), fields(",")),
        rows(|row| apart(row, " ").replace('.', "–")).join("\n"),
        format!(":0000:x:{}:::", PUZZLE.replace('4', "+4")),
        banded(rows(|row| format!("| {} |", apart(row, "  ").replace('.', "1579"))), ":----+----:"),
        PUZZLE
            .chars()
            .map(|it| if it == '.' { "123456789".into() } else { format!("{it:.<9}") })
            .collect(),
    ];
    let headings = ["17", "2026-01-02", "2/1/2026", "12.1.2026"];
    forms.extend(headings.map(|heading| format!("{heading}\n{}", plain().join("\n"))));
    forms.extend(["_", "*", "x", "-", "–", "?"].map(|blank| PUZZLE.replace('.', blank)));
    let borders =
        ["", "---------", "-----------", "*-----------*", ".---.---.---.", "+===+===+===+"];
    forms.extend(borders.map(|border| banded(walled(), border)));
    for form in forms {
        assert_eq!(form.parse(), Ok(puzzle), "{form}");
        assert_eq!(all(&format!("{form}\n{form}")), [Ok(puzzle); 2], "twice: {form}");
    }
}

#[test]
fn every_puzzle_on_a_line_is_accounted_for() {
    let (puzzle, starred) = (grid(PUZZLE), PUZZLE.replace('.', "*"));
    let solution = puzzle.solve().unique().unwrap();
    for text in [
        format!("[\"{PUZZLE}\",\"{PUZZLE}\"]"),
        format!("<set><game data=\"{PUZZLE}\"/><game data=\"{PUZZLE}\"/></set>"),
        format!("{PUZZLE},{solution},{starred},{solution}"),
        format!("<set>\n<game data=\"{PUZZLE}\"/>\n<game data=\"{PUZZLE}\"/>\n</set>"),
    ] {
        assert_eq!(all(&text), [Ok(puzzle); 2], "{text}");
    }
    assert_eq!(
        all(&format!("{PUZZLE} {}", &PUZZLE[1..])),
        [Ok(puzzle), Err((1, Fault::Cells(80)))]
    );
    assert_eq!(all(&format!("{PUZZLE}\n#N/A")), [Ok(puzzle), Err((2, Fault::Missing))]);
}

#[test]
fn empty_fields_are_a_row_where_a_grid_needs_one() {
    let text = format!(",,,,,,,,\n5,,,,,,,,{}", "\n,,,,,,,,".repeat(7));
    assert_eq!(text.parse(), Ok(grid(".........5")));
    let ran = crate::run(&mut crate::command("sudoku solve"), text.as_bytes());
    assert_eq!((ran.status, &*ran.stdout), (0, "many\n"));
}

#[test]
fn nine_dashes_are_an_empty_row_among_dashed_rows() {
    let text = format!("---------\n5--------\n{}", "---------\n".repeat(7));
    assert_eq!(text.parse(), Ok(grid(".........5")));
}

#[test]
fn a_puzzle_of_the_wrong_size_is_refused_with_its_line_and_count_and_the_next_is_read() {
    let solution = grid(PUZZLE).solve().unique().unwrap();
    let lines = rows(str::to_owned).join("\n");
    for (text, line, fault) in [
        (PUZZLE[1..].to_owned(), 2, Fault::Cells(80)),
        (format!("{PUZZLE}7"), 2, Fault::Cells(82)),
        (format!("{} 1", &PUZZLE[1..]), 2, Fault::Cells(80)),
        (format!("{},{solution}", &PUZZLE[1..]), 2, Fault::Cells(80)),
        ("123".into(), 2, Fault::Cells(3)),
        (PUZZLE.replacen("63", "6e", 1), 2, Fault::Symbol('e')),
        ("no puzzle at all".into(), 2, Fault::Missing),
        (lines[10..].to_owned(), 2, Fault::Rows(8)),
        (lines.replacen(".925", "925", 1), 3, Fault::Row(8)),
        (lines.replacen(".925", "l925", 1), 3, Fault::Symbol('l')),
    ] {
        for next in [PUZZLE.to_owned(), format!("\n{lines}")] {
            let found = all(&format!("{PUZZLE}\n{text}\n{next}"));
            assert_eq!(found, [Ok(grid(PUZZLE)), Err((line, fault)), Ok(grid(PUZZLE))], "{text}");
        }
    }
}

#[test]
fn one_puzzle_is_wanted_of_a_message() {
    let fault = |text: &str| text.parse::<Grid>().unwrap_err().fault;
    assert_eq!(format!("Look:\n{PUZZLE}\nGood luck!").parse(), Ok(grid(PUZZLE)));
    assert_eq!([fault(""), fault("hello")], [Fault::Missing; 2]);
    assert_eq!(fault(&format!("{PUZZLE}\n{PUZZLE}")), Fault::Several);
}
