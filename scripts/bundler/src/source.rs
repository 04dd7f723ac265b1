//! A source file with its tokens, and constant-time questions about a token by its index.

use crate::lexer::{self, Kind, Token};
use crate::{Error, foreign};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// Stands in a path for a macro's variable.
pub const VARIABLE: &str = "$";
/// Keywords that a path can follow, as in `use ::common::x`.
const BEFORE_PATH: &str = "as break dyn else for if impl in let match mut return use where while";

#[derive(Default)]
pub struct Source {
    /// Relative to the workspace.
    pub path: PathBuf,
    pub text: String,
    pub tokens: Vec<Token>,
    /// The byte of each line break.
    line_ends: Vec<usize>,
}

impl Source {
    /// Drops a byte-order mark and a shebang, and turns CRLF into LF, as the compiler does.
    pub fn read(workspace: &Path, path: PathBuf) -> Result<Source, Error> {
        let text = fs::read_to_string(workspace.join(&path))
            .map_err(|error| Error(format!("{}: {error}", path.display())))?;
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let is_shebang =
            text.strip_prefix("#!").is_some_and(|it| !it.trim_start().starts_with('['));
        let text = if is_shebang { text.trim_start_matches(|c| c != '\n').into() } else { text };
        Source::new(path, text)
    }

    pub fn new(path: PathBuf, text: String) -> Result<Source, Error> {
        let line_ends = text.match_indices('\n').map(|(byte, _)| byte).collect();
        let mut source = Source { path, text, tokens: Vec::new(), line_ends };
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

    pub fn opens_bracket(&self, index: usize) -> bool {
        self.after(index) > index + 1
    }

    /// The opening brackets that a token is inside, from the innermost.
    pub fn brackets_around(&self, index: usize) -> impl Iterator<Item = usize> {
        let around = |&index: &usize| self.tokens.get(index)?.bracket;
        std::iter::successors(around(&index), around)
    }

    /// Whether a token is inside the arguments of a macro.
    pub fn is_argument(&self, index: usize) -> bool {
        self.brackets_around(index).any(|open| {
            let name = open.wrapping_sub(2);
            self.before(open) == "!"
                && self.is_word(name)
                && !foreign::lists(BEFORE_PATH, self.at(name))
        })
    }

    pub fn is_in_function(&self, index: usize) -> bool {
        self.brackets_around(index).any(|open| {
            let head = (0..open).rev().map(|at| self.at(at));
            head.take_while(|text| !matches!(*text, ";" | "{" | "}")).any(|text| text == "fn")
        })
    }

    /// Whether a token is the name in a `macro_rules!`.
    pub fn defines_macro(&self, index: usize) -> bool {
        self.before(index) == "!" && self.before(index - 1) == "macro_rules"
    }

    /// Whether a macro of this token's name is defined earlier in a block around it.
    pub fn has_local_macro(&self, index: usize) -> bool {
        self.brackets_around(index).any(|open| {
            let mut earlier = self.outermost(open + 1..index);
            self.before(open.wrapping_sub(1)) != "mod"
                && earlier.any(|at| self.at(at) == self.at(index) && self.defines_macro(at))
        })
    }

    /// Whether the `::` at `index` starts a path, and does not continue one.
    pub fn starts_path(&self, index: usize) -> bool {
        let before = self.before(index);
        before != ">"
            && (!self.is_word(index.wrapping_sub(1)) || foreign::lists(BEFORE_PATH, before))
    }

    /// If a `use` statement starts at `index`, the tokens of its paths.
    pub fn use_statement(&self, index: usize) -> Option<Range<usize>> {
        if self.at(index) != "use" || self.at(index + 1) == "<" {
            return None;
        }
        let limit =
            self.brackets_around(index).next().map_or(self.tokens.len(), |it| self.after(it));
        self.outermost(index..limit).find(|&at| self.at(at) == ";").map(|end| index + 1..end)
    }

    /// A segment of a path, and the token after it.
    pub fn segment(&self, index: usize) -> (String, usize) {
        match (self.at(index), self.at(index + 1)) {
            ("$", "crate") => ("$crate".into(), index + 2),
            ("$", _) => (VARIABLE.into(), self.after(index + 1)),
            (word, _) => (word.into(), index + 1),
        }
    }

    pub fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].bytes.start..self.tokens[tokens.end - 1].bytes.end
    }

    /// The line that a byte is on, counted from 1.
    pub fn line_of(&self, byte: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < byte)
    }

    pub fn error(&self, index: usize, cause: &str) -> Error {
        let byte = self.tokens.get(index).map_or(self.text.len(), |token| token.bytes.start);
        self.error_at_byte(byte, cause)
    }

    fn error_at_byte(&self, byte: usize, cause: &str) -> Error {
        Error(format!("{}:{}: {cause}", self.path.display(), self.line_of(byte)))
    }
}
