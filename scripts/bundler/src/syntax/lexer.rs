//! Cuts text into Rust's tokens and pairs their brackets, in one linear pass.
//!
//! Comments and white space are not tokens: they are the gaps between them. Most operators are
//! left as single characters, because no later stage needs to tell `<<` from `<`.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    /// A name or a keyword.
    Word,
    /// A string literal of any kind.
    Text,
    /// An opening bracket, with the index of the token that closes it.
    Open(usize),
    /// Punctuation, a closing bracket, a number, a character, a lifetime or a label.
    Other,
}

/// What is stored for one token.
pub struct Lexeme {
    pub class: Class,
    pub bytes: Range<usize>,
    /// The index of the innermost bracket that is still open before it.
    pub bracket: Option<usize>,
}

/// What is malformed, and the byte at which it starts.
pub struct Fault {
    pub cause: &'static str,
    pub byte: usize,
}

/// Operators whose halves would be misread alone.
const PAIRS: [&str; 5] = ["::", "..", "->", "=>", "!="];

pub fn tokenize(text: &str) -> Result<Vec<Lexeme>, Fault> {
    let mut lexemes: Vec<Lexeme> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let fault = |cause| Fault { cause, byte: start };
        let (class, length) = scan(&text[start..]).map_err(fault)?;
        let (bytes, bracket) = (start..start + length, open.last().copied());
        match &text[bytes.clone()] {
            "(" | "[" | "{" => open.push(lexemes.len()),
            closer @ (")" | "]" | "}") => {
                let opener = open.pop().ok_or(fault("this bracket closes nothing"))?;
                let pair = (&text[lexemes[opener].bytes.clone()], closer);
                if !matches!(pair, ("(", ")") | ("[", "]") | ("{", "}")) {
                    return Err(fault("this bracket closes one of another kind"));
                }
                lexemes[opener].class = Class::Open(lexemes.len());
            }
            _ => {}
        }
        lexemes.extend(class.map(|class| Lexeme { class, bytes, bracket }));
        start += length;
    }
    match open.pop() {
        Some(opener) => Err(Fault { cause: "unclosed bracket", byte: lexemes[opener].bytes.start }),
        None => Ok(lexemes),
    }
}

/// The class and length of the token that `rest` starts with. A piece of a gap has no class.
fn scan(rest: &str) -> Result<(Option<Class>, usize), &'static str> {
    let first = rest.chars().next().unwrap_or(' ');
    let (class, length) = match first {
        _ if first.is_whitespace() => return Ok((None, first.len_utf8())),
        '/' if rest.starts_with("//") || rest.starts_with("/*") => {
            return Ok((None, comment_length(rest).ok_or("unclosed comment")?));
        }
        '"' => (Class::Text, quoted_length(rest, '"').ok_or("unclosed string")?),
        '\'' => (Class::Other, character_or_lifetime(rest).ok_or("unclosed character")?),
        '0'..='9' => (Class::Other, word_length(rest)),
        _ if word_length(rest) > 0 => word_or_prefixed_literal(rest).ok_or("unclosed string")?,
        _ if PAIRS.iter().any(|pair| rest.starts_with(pair)) => (Class::Other, 2),
        _ => (Class::Other, first.len_utf8()),
    };
    Ok((Some(class), length))
}

/// Outside literals and comments, anything beyond ASCII but white space is part of a name.
fn word_length(rest: &str) -> usize {
    let in_word = |c: char| c == '_' || c.is_alphanumeric() || !c.is_ascii() && !c.is_whitespace();
    rest.find(|c| !in_word(c)).unwrap_or(rest.len())
}

fn word_or_prefixed_literal(rest: &str) -> Option<(Class, usize)> {
    let (word, after) = rest.split_at(word_length(rest));
    let hashes = after.len() - after.trim_start_matches('#').len();
    let (class, more) = match (word, after[hashes..].strip_prefix('"')) {
        ("r" | "br" | "cr", Some(body)) => {
            let closer = format!("\"{}", &after[..hashes]);
            (Class::Text, body.find(&closer)? + 2 * closer.len())
        }
        ("b" | "c", Some(_)) if hashes == 0 => (Class::Text, quoted_length(after, '"')?),
        ("b", None) if after.starts_with('\'') => (Class::Other, quoted_length(after, '\'')?),
        ("r", None) if hashes == 1 => (Class::Word, 1 + word_length(&after[1..])),
        _ => (Class::Word, 0),
    };
    Some((class, word.len() + more))
}

fn character_or_lifetime(rest: &str) -> Option<usize> {
    let name = word_length(&rest[1..]);
    let is_lifetime = name > 0 && !rest[1 + name..].starts_with('\'');
    if is_lifetime { Some(1 + name) } else { quoted_length(rest, '\'') }
}

fn quoted_length(rest: &str, quote: char) -> Option<usize> {
    let mut characters = rest.char_indices().skip(1);
    loop {
        match characters.next()? {
            (_, '\\') => _ = characters.next(),
            (index, c) if c == quote => return Some(index + 1),
            _ => {}
        }
    }
}

/// The length of the comment that `rest` starts with, short of a line comment's newline.
fn comment_length(rest: &str) -> Option<usize> {
    if rest.starts_with("//") {
        return Some(rest.find('\n').unwrap_or(rest.len()));
    }
    let (mut depth, mut length) = (0, 0);
    loop {
        match rest.as_bytes().get(length..length + 2)? {
            b"/*" => (depth, length) = (depth + 1, length + 2),
            b"*/" => (depth, length) = (depth - 1, length + 2),
            _ => length += 1,
        }
        if depth == 0 {
            return Some(length);
        }
    }
}

/// The bytes of each comment in a gap between the tokens of `text`.
pub fn comments(text: &str, mut gap: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let start = gap.start + text[gap.clone()].find('/')?;
        gap.start = start + comment_length(&text[start..gap.end])?;
        Some(start..gap.start)
    })
}

/// Whether a comment is one that the compiler turns into a `doc` attribute.
pub fn is_doc_comment(comment: &str) -> bool {
    let starts_with_any = |marks: &[&str]| marks.iter().any(|mark| comment.starts_with(mark));
    starts_with_any(&["///", "//!", "/**", "/*!"]) && !starts_with_any(&["////", "/***", "/**/"])
}
