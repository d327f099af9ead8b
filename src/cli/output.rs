//! What the solver's subcommands print.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Prints a line of results.
pub fn print(line: impl Display) -> io::Result<()> {
    unless_unread(writeln!(io::stdout(), "{line}"))
}

/// Says something on standard error. Unlike `eprintln!`, it does not panic if nobody reads that.
pub fn warn(line: impl Display) {
    let _ = writeln!(io::stderr(), "bullpen: {line}");
}

/// That nobody reads the results any more, as after `| head`, is no failure.
pub fn unless_unread(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|cause| if cause.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(cause) })
}

/// A bar on standard error, if that is a terminal, which goes when it is dropped.
pub fn progress_bar(task: String, steps: u64) -> ProgressBar {
    shown(ProgressBar::new(steps).with_message(task), "{msg} {wide_bar} {percent:>3}% {elapsed}")
}

/// The same for work whose end is not known.
pub fn counter(things: &'static str) -> ProgressBar {
    shown(ProgressBar::no_length().with_message(things), "{msg}: {human_pos} {spinner} {elapsed}")
}

fn shown(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
    // One step of a search can take minutes, and the clock shows that it is still going.
    bar.enable_steady_tick(Duration::from_millis(250));
    bar
}
