//! Text that remembers where each of its lines came from, so that an error in a bundle can be
//! shown in the user's own file. Each operation is linear in the text that it adds.

use std::iter::repeat;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// A line of one of the user's files.
#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    /// Absolute, or relative to the workspace.
    pub file: PathBuf,
    /// Counted from 1.
    pub line: usize,
}

#[derive(Debug, Default)]
pub struct Listing {
    text: String,
    lines: Vec<Line>,
}

#[derive(Debug)]
struct Line {
    /// Its first byte in the text.
    start: usize,
    /// `None` if the bundler made the whole line up.
    origin: Option<Origin>,
}

impl Listing {
    /// Text that starts on `first_line` of `file`, and has the file's line breaks.
    pub fn copied(text: &str, file: &Path, first_line: usize) -> Listing {
        let mut listing = Listing::default();
        listing.add(text, (first_line..).map(|line| Some(Origin { file: file.into(), line })));
        listing
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where a line came from. Lines are counted from 1.
    pub fn origin(&self, line: usize) -> Option<&Origin> {
        self.lines.get(line.checked_sub(1)?)?.origin.as_ref()
    }

    /// Adds text that the bundler made up.
    pub fn push(&mut self, text: &str) {
        self.add(text, repeat(None));
    }

    pub fn append(&mut self, other: &Listing) {
        self.add(&other.text, other.lines.iter().map(|line| line.origin.clone()));
    }

    pub fn part(&self, bytes: Range<usize>) -> Listing {
        let first = self.lines.partition_point(|line| line.start <= bytes.start).saturating_sub(1);
        let mut part = Listing::default();
        part.add(&self.text[bytes], self.lines[first..].iter().map(|line| line.origin.clone()));
        part
    }

    /// The same text without the line breaks at its start.
    pub fn trim_start(&self) -> Listing {
        self.part(self.text.len() - self.text.trim_start_matches('\n').len()..self.text.len())
    }

    /// The same text without the line breaks at either end.
    pub fn trim(&self) -> Listing {
        self.part(0..self.text.trim_end_matches('\n').len()).trim_start()
    }

    /// Adds `text`, whose lines come from `origins` in turn.
    fn add(&mut self, text: &str, origins: impl Iterator<Item = Option<Origin>>) {
        for (piece, origin) in text.split_inclusive('\n').zip(origins) {
            let unfinished_line = self.lines.last_mut().filter(|_| !self.text.ends_with('\n'));
            match unfinished_line {
                None => self.lines.push(Line { start: self.text.len(), origin }),
                Some(line) if line.origin.is_none() => line.origin = origin,
                Some(line) if origin.is_none() || origin == line.origin => {}
                Some(_) if piece.trim().is_empty() => {}
                // Dropping an item can bring code from two lines together. A line break keeps them
                // apart, because a line has only one origin.
                Some(_) => {
                    self.text.push('\n');
                    self.lines.push(Line { start: self.text.len(), origin });
                }
            }
            self.text += piece;
        }
    }
}
