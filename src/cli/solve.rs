//! `bullpen solve`: the computer guesses your number.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, anyhow, ensure};
use indicatif::HumanCount;

use super::Failure;
use super::notation_flag::NotationFlag;
use super::output::print;
use super::rule_flags::RuleFlags;
use crate::protocol::Solved;
use crate::rules::typing::fold;
use crate::rules::{Clue, Code, Feedback, Notation, Rules};
use crate::solver::{Advice, Contradiction, Deduction, Strategy, deduce};
use crate::text::Lines;

const EXAMPLES: &str = "\
Examples:
  bullpen solve                             Think of a number, and answer each guess
  bullpen solve 1234=1A2B 1356=0A1B         The next guess after these clues
  bullpen solve 1234=1A1B 5678=1A1B --steps What they make certain, and why
  bullpen solve --json '1234=1 bull 2 cows' The same as POST /api/solve
  bullpen solve --symbols 6 --repeats       Mastermind

Feedback may be written 1A2B, 1S2B, 1H2B, 1B2C, in words, or as two numbers.";

const COMMANDS: &str = "\
Answer each guess, as in 1A2B. You can also type:
  fix 2 0A1B   to correct your second answer
  1234=1A2B    to add a clue of your own, or correct the one for that code
  secret 5678  to see which answers were wrong for that secret
  undo         to take back the last answer
  quit";

/// Let the computer guess your number, or ask it for the next guess
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Clues so far. Without any, and without --json, it asks for feedback on each guess
    #[arg(value_name = "CODE=FEEDBACK")]
    clues: Vec<String>,
    /// first, random, minimax, expected, entropy, parts or best
    #[arg(long, value_name = "S", default_value_t)]
    strategy: Strategy,
    #[command(flatten)]
    feedback: NotationFlag,
    /// Makes a game repeatable, and varies the advice for given clues
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Explain what the clues make certain, easiest step first
    #[arg(long)]
    steps: bool,
    /// The language of the steps
    #[arg(long, value_name = "TAG", default_value = "en", requires = "steps", ignore_case = true)]
    #[arg(value_parser = ["en", "zh-Hans", "zh-Hant", "ja", "ko", "ru"])]
    language: String,
    /// Print the advice as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let Args { strategy, feedback: NotationFlag { notation }, seed, .. } = args;
    let notation = notation.unwrap_or_default();
    let (rules, steps) = (args.rules.rules()?, args.steps.then_some(args.language));
    let mut board = Board { rules, strategy, notation, seed, steps, clues: Vec::new() };
    if args.clues.is_empty() && !args.json {
        board.seed = seed.or_else(|| Some(rand::random()));
        return converse(board);
    }
    for text in &args.clues {
        let clue = board.read_clue(text).with_context(|| format!("in {text:?}"));
        board.clues.push(clue.map_err(Failure::BadInput)?);
    }
    let advice =
        board.advise().map_err(|cause| Failure::BadInput(anyhow!(board.explain(&cause))))?;
    if args.json {
        return Ok(print(serde_json::to_string(&Solved { advice, deduction: board.deduce() })?)?);
    }
    (0..board.clues.len()).try_for_each(|index| print(board.line(index)))?;
    board.deduce().map_or(Ok(()), print_steps)?;
    Ok(print(format!("Guess {} ({})", advice.guess, outlook(&advice)))?)
}

/// Guesses until the secret is found. A line that cannot be used costs nothing.
fn converse(mut board: Board) -> Result<(), Failure> {
    let mut lines = Lines::new(io::stdin());
    print(invitation(board.rules))?;
    print(legend(&board))?;
    if io::stdin().is_terminal() {
        print(format!("{COMMANDS}\n"))?;
    }
    loop {
        let advice = board.advise();
        let turns = board.clues.len();
        match &advice {
            Ok(advice) if board.clues.iter().any(Clue::solves) => {
                let guesses = if turns == 1 { "guess" } else { "guesses" };
                return Ok(print(format!("Found {} in {turns} {guesses}.", advice.guess))?);
            }
            Ok(advice) => {
                board.deduce().filter(|_| turns > 0).map_or(Ok(()), print_steps)?;
                print(format!("Guess {}: {} ({})", turns + 1, advice.guess, outlook(advice)))?
            }
            Err(cause) => print(format!(
                "But {}\nCorrect one, as in \"fix {} {}\", or type \"undo\".\n\
                 To see which is wrong, type \"secret\" and your secret.",
                board.explain(cause),
                cause.conflict[0] + 1,
                board.notation.write(Feedback { a: 1, b: 0 }),
            ))?,
        }
        loop {
            if io::stdin().is_terminal() {
                let _ = write!(io::stderr(), "> ");
            }
            let Some(line) = lines.next().transpose()? else {
                let unmended = |cause| Failure::BadInput(anyhow!(board.explain(&cause)));
                return advice.map(drop).map_err(unmended);
            };
            match line.trim().to_lowercase().as_str() {
                "" => {}
                "quit" | "q" | "exit" => return Ok(()),
                "help" | "?" => print(COMMANDS)?,
                line if let Some(secret) = line.strip_prefix("secret") => {
                    print(board.compare(secret).unwrap_or_else(not_taken))?
                }
                line => match board.obey(line, advice.as_ref().ok().map(|advice| advice.guess)) {
                    Ok(echo) => break print(echo)?,
                    Err(cause) => print(not_taken(cause))?,
                },
            }
        }
    }
}

fn print_steps(Deduction { fits, steps, stopped_early, .. }: Deduction) -> io::Result<()> {
    steps.iter().try_for_each(|step| print(format!("- {}", step.reason)))?;
    if stopped_early {
        print("The steps stopped early, so more may be certain.")?;
    } else if steps.is_empty() {
        print("Nothing is certain yet.")?;
    }
    let fits = fits.map(|codes| codes.iter().map(Code::to_string).collect::<Vec<_>>().join(" "));
    fits.map_or(Ok(()), |codes| print(format!("Left: {codes}")))
}

fn invitation(rules: Rules) -> String {
    let (length, (lowest, highest)) = (rules.length(), rules.bounds());
    let symbols = if highest.is_ascii_digit() { "digits" } else { "symbols" };
    let repeats = if rules.repeats() { "which may repeat" } else { "all different" };
    let zero = if rules.leading_zero() { "" } else { ", not starting with 0" };
    format!("Think of {length} {symbols} from {lowest} to {highest}, {repeats}{zero}.")
}

fn legend(board: &Board) -> String {
    let write = |a, b| board.notation.write(Feedback { a, b });
    let (one, all) = (write(1, 0), write(board.rules.length(), 0));
    format!(
        "{one} is one symbol in its place, {} one that is elsewhere, and {all} is a find.",
        write(0, 1)
    )
}

fn not_taken(cause: anyhow::Error) -> String {
    format!("Not taken: {cause}. Try again, or type \"help\".")
}

fn outlook(advice: &Advice) -> String {
    match advice {
        Advice { gave_up: true, .. } => {
            "the search gave up before finding a secret that fits".into()
        }
        Advice { remaining, exact: false, .. } => {
            // An estimate is good for two digits at most.
            let unit = 10u64.pow(remaining.max(&10).ilog10() - 1);
            format!("about {} secrets fit", HumanCount((remaining + unit / 2) / unit * unit))
        }
        Advice { remaining: 1, .. } => "the only secret that fits".into(),
        Advice { remaining, .. } => format!("{remaining} secrets fit"),
    }
}

/// The clues so far, and how to read and use them.
struct Board {
    rules: Rules,
    strategy: Strategy,
    notation: Notation,
    seed: Option<u64>,
    /// The language of the steps, if they are wanted.
    steps: Option<String>,
    clues: Vec<Clue>,
}

impl Board {
    fn advise(&self) -> Result<Advice, Contradiction> {
        self.strategy.advise(self.rules, &self.clues, self.seed)
    }

    fn deduce(&self) -> Option<Deduction> {
        deduce(self.rules, &self.clues, self.steps.as_ref()?).ok()
    }

    fn read_feedback(&self, text: &str) -> anyhow::Result<Feedback> {
        let feedback = self.notation.read(text)?;
        self.rules.check_feedback(feedback)?;
        Ok(feedback)
    }

    fn read_clue(&self, text: &str) -> anyhow::Result<Clue> {
        let (code, feedback) = text.split_once(is_equals).context("a clue looks like 1234=1A2B")?;
        Ok(Clue { code: self.rules.parse(code)?, feedback: self.read_feedback(feedback)? })
    }

    /// Changes the clues as `line` says, and tells how it was read. `asked` awaits its feedback.
    fn obey(&mut self, line: &str, asked: Option<Code>) -> anyhow::Result<String> {
        let next = self.clues.len();
        let (index, clue) = if line == "undo" {
            self.clues.pop().context("there is no answer to take back")?;
            return Ok(format!("Took back answer {next}."));
        } else if let Some(correction) = line.strip_prefix("fix") {
            let usage = "a correction looks like \"fix 2 0A1B\"";
            let (number, feedback) =
                correction.trim().split_once(char::is_whitespace).context(usage)?;
            let number: usize =
                number.chars().map(fold).collect::<String>().parse().context(usage)?;
            ensure!((1..=next).contains(&number), "there is no answer {number}");
            (number - 1, Clue { feedback: self.read_feedback(feedback)?, ..self.clues[number - 1] })
        } else if line.contains(is_equals) {
            let clue = self.read_clue(line)?;
            (self.clues.iter().position(|old| old.code == clue.code).unwrap_or(next), clue)
        } else {
            let code = asked.context("one of the answers so far needs correcting first")?;
            (next, Clue { code, feedback: self.read_feedback(line)? })
        };
        let Some(old) = self.clues.get_mut(index).map(|old| std::mem::replace(old, clue)) else {
            self.clues.push(clue);
            return Ok(self.line(index));
        };
        Ok(format!("{}, which was {}", self.line(index), self.notation.write(old.feedback)))
    }

    /// Names the answers that `secret` would not give. The solver learns nothing from it.
    fn compare(&self, secret: &str) -> anyhow::Result<String> {
        let secret = self.rules.parse(secret)?;
        let wrong = (1..).zip(&self.clues).filter(|(_, clue)| !clue.allows(secret));
        let line = |(number, clue): (usize, &Clue)| {
            let [given, truth] =
                [clue.feedback, clue.code.score(secret)].map(|it| self.notation.write(it));
            format!(
                "  {number}. {} is {truth}, not {given}. Type \"fix {number} {truth}\".",
                clue.code
            )
        };
        let lines: Vec<_> = wrong.map(line).collect();
        Ok(match lines.is_empty() {
            true => format!("Every answer is right for {secret}."),
            false => format!("For {secret}:\n{}", lines.join("\n")),
        })
    }

    /// A clue with its number, spelt out so that a misreading shows.
    fn line(&self, index: usize) -> String {
        let Clue { code, feedback } = self.clues[index];
        let (written, Feedback { a, b }) = (self.notation.write(feedback), feedback);
        format!("  {}. {code} {written} ({a} in place, {b} elsewhere)", index + 1)
    }

    fn explain(&self, contradiction: &Contradiction) -> String {
        let lines: Vec<String> =
            contradiction.conflict.iter().map(|&index| self.line(index)).collect();
        format!("{contradiction}:\n{}", lines.join("\n"))
    }
}

fn is_equals(typed: char) -> bool {
    fold(typed) == '='
}
