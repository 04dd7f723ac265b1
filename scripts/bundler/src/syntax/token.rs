//! Cursors for moving among a file's tokens. Each step takes constant time, even over a bracket.
//!
//! A cursor may step past either end of its file, where every token reads as `""`. So a test such
//! as `token.previous().follows("$")` needs no check of its bounds.

use super::keywords;
use super::lexer::{Class, Lexeme};
use super::source::Source;
use crate::error::Error;
use std::hash::{Hash, Hasher};
use std::iter::successors;
use std::ops::Range;
use std::ptr;

/// One token of one file. Two are equal only if they are at the same place.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub source: &'a Source,
    pub index: usize,
}

/// The tokens from `start` up to, but not including, `end`.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub start: Token<'a>,
    pub end: Token<'a>,
}

impl Source {
    pub fn token(&self, index: usize) -> Token<'_> {
        Token { source: self, index }
    }

    pub fn tokens(&self) -> Span<'_> {
        self.token(0).until(self.token(self.lexemes.len()))
    }
}

impl<'a> Token<'a> {
    fn lexeme(self) -> Option<&'a Lexeme> {
        self.source.lexemes.get(self.index)
    }

    pub fn class(self) -> Class {
        self.lexeme().map_or(Class::Other, |lexeme| lexeme.class)
    }

    pub fn bytes(self) -> Range<usize> {
        let end = self.source.text.len();
        self.lexeme().map_or(end..end, |lexeme| lexeme.bytes.clone())
    }

    /// The bytes of the comments and white space before it.
    pub fn gap(self) -> Range<usize> {
        self.previous().lexeme().map_or(0, |lexeme| lexeme.bytes.end)..self.bytes().start
    }

    /// Its text, exactly as it is written.
    pub fn spelling(self) -> &'a str {
        &self.source.text[self.bytes()]
    }

    /// Its text, in which a name has one spelling and never reads as a keyword. So `r#size` is
    /// `size`, while the word in `r#type` and in the variable `$type` is `r#type`.
    pub fn text(self) -> &'a str {
        match self.spelling() {
            other if !self.is_word() => other,
            word if word.starts_with("r#") || self.names_variable() => {
                keywords::as_name(keywords::without_prefix(word))
            }
            word => word,
        }
    }

    /// Whether it follows the `$` of a variable. Outside a macro's rules, a `$` that stands apart is
    /// an argument of its own, as in `define!($ fn f() {})`.
    fn names_variable(self) -> bool {
        let opens_rules =
            |open: Token| open.previous().previous().previous().spelling() == "macro_rules";
        self.previous().spelling() == "$"
            && (self.gap().is_empty() || self.brackets_around().any(opens_rules))
    }

    /// If this token is a string literal, the text between its quotes, with escapes as written.
    pub fn unquoted(self) -> Option<&'a str> {
        let (_, rest) = self.text().split_once('"').filter(|_| self.class() == Class::Text)?;
        Some(rest.rsplit_once('"')?.0)
    }

    pub fn is_word(self) -> bool {
        self.class() == Class::Word
    }

    pub fn is(self, text: &str) -> bool {
        self.text() == text
    }

    pub fn follows(self, text: &str) -> bool {
        self.previous().is(text)
    }

    pub fn precedes(self, text: &str) -> bool {
        self.next().is(text)
    }

    /// Whether the tokens from this one on are `texts`.
    pub fn reads(self, texts: &[&str]) -> bool {
        texts.iter().enumerate().all(|(steps, text)| self.ahead(steps).is(text))
    }

    pub fn previous(self) -> Token<'a> {
        self.source.token(self.index.wrapping_sub(1))
    }

    pub fn next(self) -> Token<'a> {
        self.ahead(1)
    }

    pub fn ahead(self, steps: usize) -> Token<'a> {
        self.source.token(self.index.wrapping_add(steps))
    }

    pub fn opens_bracket(self) -> bool {
        matches!(self.class(), Class::Open(_))
    }

    /// The next token or, if this one opens a bracket, the first token after the closing bracket.
    pub fn skip(self) -> Token<'a> {
        match self.class() {
            Class::Open(closer) => self.source.token(closer + 1),
            _ => self.next(),
        }
    }

    /// The tokens inside the bracket that this one opens. There are none if it opens no bracket.
    pub fn inside(self) -> Span<'a> {
        self.next().until(self.skip().previous())
    }

    /// The opening brackets that it is inside, from the innermost.
    pub fn brackets_around(self) -> impl Iterator<Item = Token<'a>> {
        let around = |token: &Token<'a>| Some(token.source.token(token.lexeme()?.bracket?));
        successors(around(&self), around)
    }

    /// Everything in the innermost bracket around it, or else in its file.
    pub fn surroundings(self) -> Span<'a> {
        self.brackets_around().next().map_or(self.source.tokens(), Token::inside)
    }

    /// The tokens from this one to the end of its surroundings.
    pub fn onward(self) -> Span<'a> {
        self.until(self.surroundings().end)
    }

    pub fn until(self, end: Token<'a>) -> Span<'a> {
        Span { start: self, end }
    }

    pub fn error(self, cause: &str) -> Error {
        self.source.error(self.bytes().start, cause)
    }
}

impl PartialEq for Token<'_> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.source, other.source) && self.index == other.index
    }
}

impl Eq for Token<'_> {}

impl Hash for Token<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (ptr::from_ref(self.source), self.index).hash(hasher);
    }
}

impl<'a> Span<'a> {
    pub fn is_empty(self) -> bool {
        self.start.index >= self.end.index
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Token<'a>> {
        (self.start.index..self.end.index).map(|index| self.start.source.token(index))
    }

    /// Its tokens that are not inside its brackets. The opening token stands for each bracket.
    pub fn outermost(self) -> impl Iterator<Item = Token<'a>> {
        successors(Some(self.start), |token| Some(token.skip()))
            .take_while(move |token| token.index < self.end.index)
    }

    /// The parts between its outermost commas, other than empty ones.
    pub fn split_at_commas(self) -> impl Iterator<Item = Span<'a>> {
        let commas = move || self.outermost().filter(|token| token.is(","));
        let starts = [self.start].into_iter().chain(commas().map(Token::next));
        let parts = starts.zip(commas().chain([self.end])).map(|(start, end)| start.until(end));
        parts.filter(|part| !part.is_empty())
    }

    pub fn contains(self, token: Token) -> bool {
        ptr::eq(self.start.source, token.source)
            && (self.start.index..self.end.index).contains(&token.index)
    }

    /// Whether any of its tokens, at any depth, is `text`.
    pub fn has(self, text: &str) -> bool {
        self.iter().any(|token| token.is(text))
    }

    /// The bytes from its first token to its last. It must not be empty.
    pub fn bytes(self) -> Range<usize> {
        self.start.bytes().start..self.end.previous().bytes().end
    }
}
