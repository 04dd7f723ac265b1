//! A source file with its tokens, and constant-time questions about a token by its index.

use crate::Error;
use crate::lexer::{self, Kind, Token};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub struct Source {
    /// Relative to the workspace.
    pub path: PathBuf,
    pub text: String,
    pub tokens: Vec<Token>,
}

impl Source {
    /// Drops a byte-order mark and turns CRLF into LF, as the compiler does.
    pub fn read(workspace: &Path, path: PathBuf) -> Result<Source, Error> {
        let text = fs::read_to_string(workspace.join(&path))
            .map_err(|error| Error(format!("{}: {error}", path.display())))?;
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let mut source = Source { path, text, tokens: Vec::new() };
        source.tokens = lexer::tokenize(&source.text)
            .map_err(|(fault, byte)| source.error_at_byte(byte, fault))?;
        Ok(source)
    }

    /// A token's text, without the `r#` of a raw name. Empty past either end.
    pub fn at(&self, index: usize) -> &str {
        let text = self.tokens.get(index).map_or("", |token| &self.text[token.bytes.clone()]);
        if self.is_word(index) { text.trim_start_matches("r#") } else { text }
    }

    pub fn before(&self, index: usize) -> &str {
        self.at(index.wrapping_sub(1))
    }

    pub fn is_word(&self, index: usize) -> bool {
        self.tokens.get(index).is_some_and(|token| token.kind == Kind::Word)
    }

    /// Whether the tokens from `index` on are `texts`.
    pub fn reads(&self, index: usize, texts: &[&str]) -> bool {
        texts.iter().zip(index..).all(|(&text, index)| self.at(index) == text)
    }

    /// The index after this token or, if it opens a bracket, after the one that closes it.
    pub fn after(&self, index: usize) -> usize {
        match self.tokens.get(index) {
            Some(Token { kind: Kind::Open(close), .. }) => close + 1,
            _ => index + 1,
        }
    }

    /// The tokens of `range` that are outside its brackets, and each opening bracket.
    pub fn outermost(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(range.start), |&index| Some(self.after(index)))
            .take_while(move |&index| index < range.end)
    }

    /// The tokens inside the bracket that opens at `index`.
    pub fn inside(&self, index: usize) -> Range<usize> {
        index + 1..self.after(index) - 1
    }

    /// The tokens from `index` up to the next semicolon.
    pub fn statement(&self, index: usize) -> Range<usize> {
        index..(index..self.tokens.len()).find(|&end| self.at(end) == ";").unwrap_or(index)
    }

    pub fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].bytes.start..self.tokens[tokens.end - 1].bytes.end
    }

    pub fn error(&self, index: usize, cause: &str) -> Error {
        let byte = self.tokens.get(index).map_or(self.text.len(), |token| token.bytes.start);
        self.error_at_byte(byte, cause)
    }

    fn error_at_byte(&self, byte: usize, cause: &str) -> Error {
        let line = 1 + self.text[..byte].matches('\n').count();
        Error(format!("{}:{line}: {cause}", self.path.display()))
    }
}
