//! Reads the input a line at a time, in linear time. The reader never waits for more than the line
//! that it is asked for, so a judge may leave stdin open.

use self::encoding::Encoding;
use self::limit::Limited;
use crate::error::Error;
use std::borrow::Cow;
use std::io::{self, BufReader, Chain, Cursor, Read};

/// A reader that always has a current line, and moves on when asked.
///
/// ```
/// assert_eq!(common::input::Lines::new(&b"\n red \n"[..]).unwrap().entry(), "red");
/// ```
pub struct Lines<R> {
    /// The bytes that were read in looking for a byte-order mark, and then the rest of the input.
    source: BufReader<Chain<Cursor<Vec<u8>>, Limited<R>>>,
    encoding: Encoding,
    /// The current line's bytes, without the line ending. UTF-16 has become UTF-8.
    pub(crate) line: Vec<u8>,
    /// The same line, decoded.
    text: String,
    /// The current line's number, from 1.
    pub(crate) number: usize,
}

impl<R: Read> Lines<R> {
    /// Starts on the first line that is not blank.
    pub fn new(source: R) -> Result<Lines<R>, Error> {
        let mut source = Limited::new(source);
        let (encoding, start) = Encoding::read_mark(&mut source).map_err(unreadable)?;
        let source = BufReader::new(Cursor::new(start).chain(source));
        let mut lines = Lines { source, encoding, line: vec![], text: String::new(), number: 0 };
        if !lines.advance_past_blanks()? {
            return Err(Error("the input is empty".into()));
        }
        Ok(lines)
    }

    /// The current line, without the white space around it.
    pub fn entry(&self) -> Cow<'_, str> {
        self.text.trim().into()
    }

    /// Moves to the next line that is not blank, and says whether there was one.
    pub fn advance_past_blanks(&mut self) -> Result<bool, Error> {
        while self.advance()? {
            if !self.entry().is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Moves to the next line, and says whether there was one.
    pub fn advance(&mut self) -> Result<bool, Error> {
        self.encoding.read_line(&mut self.source, &mut self.line).map_err(unreadable)?;
        let found = !self.line.is_empty();
        self.number += usize::from(found);
        while let Some(b'\n' | b'\r') = self.line.last() {
            self.line.pop();
        }
        encoding::decode(&self.line, &mut self.text);
        Ok(found)
    }

    /// Lends the bytes already read, unless they are UTF-16, to a caller that splits lines faster
    /// itself. `take_lines` returns how many bytes of whole lines it has dealt with.
    pub fn lend_buffer(&mut self, take_lines: impl FnOnce(&[u8]) -> usize) {
        if let Encoding::Bytes = self.encoding {
            let taken = take_lines(self.source.buffer());
            io::BufRead::consume(&mut self.source, taken);
        }
    }
}

/// The size limit reports itself through an `io::Error` too, and its message needs no preface.
fn unreadable(error: io::Error) -> Error {
    let is_size_limit = error.get_ref().map_or(false, |cause| cause.is::<Error>());
    Error(if is_size_limit { error.to_string() } else { format!("cannot read the input: {error}") })
}

mod encoding;
mod limit;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_numbered_and_trimmed() {
        let mut lines = Lines::new(&b"\n \n a \r\n\n\t\nb"[..]).unwrap();
        assert_eq!((lines.number, &*lines.entry(), &lines.line[..]), (3, "a", &b" a "[..]));
        assert!(lines.advance().unwrap() && lines.entry().is_empty());
        assert!(lines.advance_past_blanks().unwrap());
        assert_eq!((lines.number, &*lines.entry()), (6, "b"));
        assert!(!lines.advance_past_blanks().unwrap() && lines.number == 6);
    }

    #[test]
    fn a_lent_buffer_loses_the_lines_taken_unless_it_is_utf16() {
        for (input, next) in [(&b"one\nb\nc\n"[..], "c"), (b"\xff\xfea\0\n\0b\0\n\0", "b")] {
            let mut lines = Lines::new(input).unwrap();
            lines.lend_buffer(|buffer| buffer.len() - 2);
            assert!(lines.advance().unwrap());
            assert_eq!(lines.entry(), next);
        }
    }

    #[test]
    fn each_failure_is_named() {
        struct Broken;
        impl Read for Broken {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                Err(io::Error::new(io::ErrorKind::Other, "bad disk"))
            }
        }
        assert_eq!(Lines::new(&b" \n"[..]).err().unwrap().0, "the input is empty");
        assert_eq!(Lines::new(Broken).err().unwrap().0, "cannot read the input: bad disk");
        assert_eq!(
            Lines::new(io::repeat(b'a')).err().unwrap().0,
            "the input is over the limit of 64 MiB"
        );
    }
}
