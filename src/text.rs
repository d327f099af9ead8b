//! From bytes to text, and from a text with `{placeholders}` to a sentence.
//!
//! Bytes are UTF-8, or whatever a byte-order mark announces. Any that are neither become U+FFFD.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::mem;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;

const BUFFER_BYTES: usize = 1 << 20;
const LONGEST_LINE: usize = 1 << 20;

/// A file's text.
pub fn read(path: impl AsRef<Path>) -> io::Result<String> {
    Ok(String::from_utf8_lossy(&read_unchecked(path)?).into_owned())
}

/// The same, with any bytes that are not UTF-8 left as they are.
pub fn read_unchecked(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    DecodeReaderBytes::new(File::open(path)?).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A stream's lines, without their ends. One that is too long is passed over with an error of the
/// kind `InvalidData`, and reading can go on after it.
pub struct Lines {
    input: BufReader<Box<dyn Read>>,
    has_started: bool,
    /// Lines that came with the last one, parted from it by a carriage return alone.
    waiting: VecDeque<String>,
}

impl Lines {
    pub fn new(input: impl Read + 'static) -> Self {
        let input = BufReader::with_capacity(BUFFER_BYTES, Box::new(input) as _);
        Self { input, has_started: false, waiting: VecDeque::new() }
    }

    /// Whether the next line can be had without waiting.
    pub fn is_ready(&self) -> bool {
        !self.waiting.is_empty() || self.input.buffer().contains(&b'\n')
    }

    fn read(&mut self) -> io::Result<()> {
        // The decoder waits for three bytes, and a first line that is typed may have only two.
        if !mem::replace(&mut self.has_started, true)
            && matches!(self.input.fill_buf()?, [0xEF | 0xFE | 0xFF, ..])
        {
            let marked = mem::replace(&mut self.input, BufReader::new(Box::new(io::empty())));
            self.input = Self::new(DecodeReaderBytes::new(marked)).input;
        }
        let mut bytes = Vec::new();
        (&mut self.input).take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes)?;
        if bytes.len() > LONGEST_LINE && !bytes.ends_with(b"\n") {
            self.input.skip_until(b'\n')?;
            let cause = format!("a line is at most {LONGEST_LINE} bytes");
            return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
        }
        if !bytes.is_empty() {
            let text = String::from_utf8_lossy(&bytes);
            self.waiting.extend(text.trim_end_matches(['\r', '\n']).split('\r').map(String::from));
        }
        Ok(())
    }
}

impl Iterator for Lines {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        let read = if self.waiting.is_empty() { self.read() } else { Ok(()) };
        read.map(|()| self.waiting.pop_front()).transpose()
    }
}

/// Fills each `{name}` in one pass, so that braces in a value stay as they are. A placeholder with
/// no value is left out.
pub fn fill(template: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let mut text = String::new();
    for (index, piece) in template.split(['{', '}']).enumerate() {
        match index % 2 {
            0 => text += piece,
            _ => text.extend(value(piece)),
        }
    }
    text
}
