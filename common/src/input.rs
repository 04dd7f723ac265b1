//! Lines of input, however an editor or a shell saved them.
//!
//! Nothing waits for more than a line, so stdin may stay open. Memory is the longest line.

use crate::error::Error;
use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Chain, Cursor, Read, Take};

const LIMIT_MIB: u64 = 64;

/// Reads UTF-8, Latin-1, or UTF-16 after a byte-order mark.
pub struct Lines<R> {
    source: BufReader<Chain<Cursor<Vec<u8>>, Take<R>>>,
    utf16: Option<fn([u8; 2]) -> u16>,
    /// The current line, without its ending.
    pub(crate) line: Vec<u8>,
    pub(crate) number: usize,
}

impl<R: Read> Lines<R> {
    /// Starts on the first line that is not blank.
    pub fn new(source: R) -> Result<Lines<R>, Error> {
        let mut source = source.take((LIMIT_MIB << 20) + 1);
        let mut start = Vec::new();
        source.by_ref().take(3).read_to_end(&mut start).map_err(unreadable)?;
        let (mark, utf16): (usize, Option<fn(_) -> _>) = match start[..] {
            [0xEF, 0xBB, 0xBF] => (3, None),
            [0xFF, 0xFE, ..] => (2, Some(u16::from_le_bytes)),
            [0xFE, 0xFF, ..] => (2, Some(u16::from_be_bytes)),
            _ => (0, None),
        };
        let source = BufReader::new(Cursor::new(start.split_off(mark)).chain(source));
        let mut lines = Lines { source, utf16, line: Vec::new(), number: 0 };
        if lines.advance_past_blanks()? {
            Ok(lines)
        } else {
            Err(Error("the input is empty".into()))
        }
    }

    /// The current line, without white space around it.
    pub fn entry(&self) -> Cow<'_, str> {
        match std::str::from_utf8(&self.line) {
            Ok(text) => text.trim().into(),
            Err(_) => {
                let latin1: String = self.line.iter().map(|&byte| char::from(byte)).collect();
                latin1.trim().to_owned().into()
            }
        }
    }

    pub fn advance_past_blanks(&mut self) -> Result<bool, Error> {
        while self.advance()? {
            if !self.entry().is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// False at the end of the input.
    pub fn advance(&mut self) -> Result<bool, Error> {
        let outcome = self.read_line();
        if self.source.get_ref().get_ref().1.limit() == 0 {
            return Err(Error(format!("the input is over the limit of {LIMIT_MIB} MiB")));
        }
        outcome.map_err(unreadable)?;
        let found = !self.line.is_empty();
        self.number += usize::from(found);
        while let Some(b'\n' | b'\r') = self.line.last() {
            self.line.pop();
        }
        Ok(found)
    }

    /// Lends the bytes already read, unless they are UTF-16, to a caller that splits lines faster
    /// itself. `take_lines` returns how many bytes of whole lines it has dealt with.
    pub fn lend_buffer(&mut self, take_lines: impl FnOnce(&[u8]) -> usize) {
        if self.utf16.is_none() {
            let taken = take_lines(self.source.buffer());
            self.source.consume(taken);
        }
    }

    fn read_line(&mut self) -> io::Result<()> {
        self.line.clear();
        if let Some(unit) = self.utf16 {
            let (mut units, mut pair) = (Vec::new(), [0; 2]);
            while !units.ends_with(&[b'\n'.into()]) && !self.source.fill_buf()?.is_empty() {
                self.source.read_exact(&mut pair)?;
                units.push(unit(pair));
            }
            self.line = String::from_utf16_lossy(&units).into_bytes();
            return Ok(());
        }
        self.source.read_until(b'\n', &mut self.line).map(drop)
    }
}

fn unreadable(error: io::Error) -> Error {
    Error(format!("cannot read the input: {error}"))
}
