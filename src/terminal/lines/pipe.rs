//! Standard input and output.

use std::io::{self, ErrorKind, IsTerminal, Write, stdin, stdout};

use tokio::sync::mpsc;

use crate::text::Lines;

/// On a thread of its own, since a blocked read would keep the runtime from shutting down.
pub fn lines() -> mpsc::Receiver<String> {
    let (sender, receiver) = mpsc::channel(64);
    std::thread::spawn(move || {
        // A line that is too long is passed over.
        let is_readable = |line: &io::Result<_>| {
            !line.as_ref().is_err_and(|it| it.kind() == ErrorKind::InvalidData)
        };
        let mut lines = Lines::new(stdin()).filter(is_readable).map_while(Result::ok);
        lines.try_for_each(|line| sender.blocking_send(line))
    });
    receiver
}

/// Whether anyone still reads.
pub fn print(lines: impl IntoIterator<Item = String>) -> io::Result<bool> {
    let mut out = stdout().lock();
    match lines.into_iter().try_for_each(|line| writeln!(out, "{line}")) {
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true),
    }
}

/// The terminal's bell, which a pipe has no use for.
pub fn ring() -> io::Result<()> {
    let mut out = stdout().lock();
    if out.is_terminal() { out.write_all(b"\x07").and_then(|()| out.flush()) } else { Ok(()) }
}
