//! Reads the input a line at a time, in linear time. The reader never waits for more than the line
//! that it is asked for, so a judge may leave stdin open.

use crate::error::Error;
use std::io::{BufRead, BufReader, Read, Take};

const MIB: u64 = 1 << 20;
/// The most bytes in a line, with its ending. Within this limit and the next, no solution needs
/// more than 256 MB.
const LINE_LIMIT: u64 = MIB;
/// The most bytes in the whole input.
const INPUT_LIMIT: u64 = 16 * MIB;
/// Some editors put this at the start of a UTF-8 file.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A reader that always has a current line, and moves on when asked.
///
/// ```
/// assert_eq!(common::input::Lines::new(&b"\n red \n"[..]).unwrap().entry(), "red");
/// ```
pub struct Lines<R> {
    /// It ends one byte past the limit, so reaching that end shows that the input is too long.
    source: BufReader<Take<R>>,
    /// The current line's bytes, without the line ending.
    pub(crate) line: Vec<u8>,
    /// The same line as text, with U+FFFD for any bytes that are not UTF-8.
    text: String,
    /// The current line's number, from 1. Lines taken through `lend_buffer` are not counted.
    pub(crate) number: usize,
}

impl<R: Read> Lines<R> {
    /// Starts on the first line that is not blank.
    pub fn new(source: R) -> Result<Lines<R>, Error> {
        let source = BufReader::new(source.take(INPUT_LIMIT + 1));
        let mut lines = Lines { source, line: Vec::new(), text: String::new(), number: 0 };
        if !lines.advance_past_blanks()? {
            return Err(Error("the input is empty".into()));
        }
        Ok(lines)
    }

    /// The current line, without the white space around it.
    pub fn entry(&self) -> &str {
        self.text.trim()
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
        self.line.clear();
        let read = self.source.by_ref().take(LINE_LIMIT + 1).read_until(b'\n', &mut self.line);
        let length = read.map_err(|error| Error(format!("cannot read the input: {error}")))?;
        if self.number == 0 && self.line.starts_with(BYTE_ORDER_MARK) {
            self.line.drain(..BYTE_ORDER_MARK.len());
        }
        while let Some(b'\n' | b'\r') = self.line.last() {
            self.line.pop();
        }
        self.text.clear();
        self.text.push_str(&String::from_utf8_lossy(&self.line));
        self.refuse_if_unfit(length as u64)?;
        self.number += usize::from(length > 0);
        Ok(length > 0)
    }

    /// Lends the bytes already read to a caller that splits lines faster itself. `take_lines`
    /// returns how many bytes of whole lines it has dealt with.
    pub fn lend_buffer(&mut self, take_lines: impl FnOnce(&[u8]) -> usize) {
        let taken = take_lines(self.source.buffer());
        self.source.consume(taken);
    }

    fn refuse_if_unfit(&self, line_length: u64) -> Result<(), Error> {
        if self.source.get_ref().limit() == 0 {
            Err(Error(format!("the input is over the limit of {} MiB", INPUT_LIMIT / MIB)))
        } else if self.line.contains(&0) {
            Err(Error("the input has a zero byte, as UTF-16 does: save it as UTF-8".into()))
        } else if self.entry().contains('\r') {
            Err(Error("a line ends in a lone CR: save the input with LF or CRLF".into()))
        } else if line_length > LINE_LIMIT {
            Err(Error(format!("a line is over the limit of {} MiB", LINE_LIMIT / MIB)))
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io;

    #[test]
    fn lines_are_numbered_and_trimmed() {
        let mut lines = Lines::new(&b"\n \n a \r\n\n\t\nb"[..]).unwrap();
        assert_eq!((lines.number, lines.entry(), &lines.line[..]), (3, "a", &b" a "[..]));
        assert!(lines.advance().unwrap() && lines.entry().is_empty());
        assert!(lines.advance_past_blanks().unwrap());
        assert_eq!((lines.number, lines.entry()), (6, "b"));
        assert!(!lines.advance_past_blanks().unwrap() && lines.number == 6);
    }

    #[test]
    fn only_the_first_line_loses_a_byte_order_mark() {
        let mut lines = Lines::new("\u{feff}a\n\u{feff}b".as_bytes()).unwrap();
        assert_eq!((lines.entry(), &lines.line[..]), ("a", &b"a"[..]));
        assert!(lines.advance().unwrap());
        assert_eq!(lines.entry(), "\u{feff}b");
    }

    #[test]
    fn a_line_keeps_its_bytes_that_are_not_utf8() {
        let lines = Lines::new(&b"n\xe9"[..]).unwrap();
        assert_eq!((lines.entry(), &lines.line[..]), ("n\u{fffd}", &b"n\xe9"[..]));
    }

    #[test]
    fn a_lent_buffer_loses_the_lines_taken() {
        let mut lines = Lines::new(&b"one\nb\nc\n"[..]).unwrap();
        lines.lend_buffer(|buffer| buffer.len() - 2);
        assert!(lines.advance().unwrap());
        assert_eq!(lines.entry(), "c");
    }

    #[test]
    fn the_limits_are_exact() {
        let read_all = |input: &[u8]| {
            let mut lines = Lines::new(input)?;
            while lines.advance()? {}
            Ok(lines.number)
        };
        let outcome = |input: String| read_all(input.as_bytes()).map_err(|error: Error| error.0);
        let line = "a".repeat(1_048_575) + "\n";
        assert_eq!(outcome(line.repeat(16)), Ok(16));
        assert_eq!(
            outcome(line.repeat(16) + "a").unwrap_err(),
            "the input is over the limit of 16 MiB"
        );
        assert_eq!(outcome(format!("a{line}")).unwrap_err(), "a line is over the limit of 1 MiB");
    }

    #[test]
    fn a_lone_cr_is_refused_just_where_it_parts_two_lines() {
        let cause = "a line ends in a lone CR: save the input with LF or CRLF";
        for input in ["a\rb".into(), "\n\ra\r\r1\r\n".into(), "a\r".repeat(1 << 20)] {
            assert_eq!(Lines::new(input.as_bytes()).err().unwrap().0, cause);
        }
        for input in ["a\r", "a\r\r\n", "\n\ra\n\r", "a\r \n"] {
            assert_eq!(Lines::new(input.as_bytes()).unwrap().entry(), "a");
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
            Lines::new(&b"\xff\xfea\0\r\0\n\0"[..]).err().unwrap().0,
            "the input has a zero byte, as UTF-16 does: save it as UTF-8"
        );
    }
}
