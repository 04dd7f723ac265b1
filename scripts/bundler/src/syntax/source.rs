//! One source file, read as the compiler reads it. Reading is linear in its length.

use super::lexer::{self, Lexeme};
use crate::error::Error;
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Source {
    /// Absolute, or relative to the workspace.
    pub path: PathBuf,
    pub text: String,
    pub lexemes: Vec<Lexeme>,
    /// The byte of each line break.
    line_ends: Vec<usize>,
}

impl Source {
    /// Drops a byte-order mark and a shebang, and turns CRLF into LF. Line numbers stay the same.
    pub fn read(workspace: &Path, path: PathBuf) -> Result<Source, Error> {
        let naming = |cause: &dyn Display| Error::new(format!("{}: {cause}", path.display()));
        let bytes = fs::read(workspace.join(&path)).map_err(|error| naming(&error))?;
        let text = String::from_utf8(bytes).map_err(|error| naming(&error).in_reading(&path))?;
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let is_shebang =
            text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('['));
        let text = if is_shebang { text.trim_start_matches(|c| c != '\n').into() } else { text };
        Source::new(path, text)
    }

    pub fn new(path: PathBuf, text: String) -> Result<Source, Error> {
        let line_ends = text.match_indices('\n').map(|(byte, _)| byte).collect();
        let mut source = Source { path, text, lexemes: Vec::new(), line_ends };
        source.lexemes = lexer::tokenize(&source.text)
            .map_err(|fault| source.error(fault.byte, fault.cause).in_reading(&source.path))?;
        Ok(source)
    }

    /// The line that a byte is on, counted from 1.
    pub fn line_of(&self, byte: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < byte)
    }

    pub fn error(&self, byte: usize, cause: &str) -> Error {
        Error::at(&self.path, self.line_of(byte), cause)
    }
}
