//! What the solver's subcommands print.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Prints a line of results.
pub fn print(line: impl Display) -> io::Result<()> {
    unless_unread(writeln!(io::stdout(), "{line}"))
}

/// That nobody reads the results any more, as after `| head`, is no failure.
pub fn unless_unread(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|cause| if cause.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(cause) })
}

/// A bar on standard error, if that is a terminal, which goes when it is dropped.
pub fn progress_bar(task: String, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {elapsed}");
    let bar = ProgressBar::new(steps)
        .with_style(style.expect("the template is valid"))
        .with_message(task)
        .with_finish(ProgressFinish::AndClear);
    // One step of a search can take minutes, and the clock shows that it is still going.
    bar.enable_steady_tick(Duration::from_millis(250));
    bar
}
