//! Rust's tokens, in one linear pass. Comments and white space are the gaps between them.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A name or a keyword.
    Word,
    /// A string of any kind.
    Text,
    /// An opening bracket, with the index of the token that closes it.
    Open(usize),
    /// Punctuation, a closing bracket, a number, a character, a lifetime or a label.
    Other,
}

#[derive(Debug)]
pub struct Token {
    pub kind: Kind,
    pub bytes: Range<usize>,
    /// The innermost bracket that is open before it.
    pub bracket: Option<usize>,
}

/// What is malformed, and the byte at which it starts.
pub type Fault = (&'static str, usize);

/// Operators whose halves would be misread alone.
const PAIRS: [&str; 5] = ["::", "..", "->", "=>", "!="];

pub fn tokenize(text: &str) -> Result<Vec<Token>, Fault> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let (kind, length) = scan(&text[start..]).map_err(|fault| (fault, start))?;
        let (bytes, bracket) = (start..start + length, open.last().copied());
        match &text[bytes.clone()] {
            "(" | "[" | "{" => open.push(tokens.len()),
            closer @ (")" | "]" | "}") => {
                let opener = open.pop().ok_or(("this bracket closes nothing", start))?;
                let pair = (&text[tokens[opener].bytes.clone()], closer);
                if !matches!(pair, ("(", ")") | ("[", "]") | ("{", "}")) {
                    return Err(("this bracket closes one of another kind", start));
                }
                tokens[opener].kind = Kind::Open(tokens.len());
            }
            _ => {}
        }
        tokens.extend(kind.map(|kind| Token { kind, bytes, bracket }));
        start += length;
    }
    match open.pop() {
        Some(opener) => Err(("unclosed bracket", tokens[opener].bytes.start)),
        None => Ok(tokens),
    }
}

/// The token or gap that `rest` starts with, and its length.
fn scan(rest: &str) -> Result<(Option<Kind>, usize), &'static str> {
    let first = rest.chars().next().unwrap_or(' ');
    let (kind, length) = match first {
        _ if first.is_whitespace() => return Ok((None, first.len_utf8())),
        '/' if rest.starts_with("//") || rest.starts_with("/*") => {
            return Ok((None, comment_length(rest).ok_or("unclosed comment")?));
        }
        '"' => (Kind::Text, quoted_length(rest, '"').ok_or("unclosed string")?),
        '\'' => (Kind::Other, character_or_lifetime(rest).ok_or("unclosed character")?),
        '0'..='9' => (Kind::Other, word_length(rest)),
        _ if word_length(rest) > 0 => word_or_prefixed_literal(rest).ok_or("unclosed string")?,
        _ if PAIRS.iter().any(|pair| rest.starts_with(pair)) => (Kind::Other, 2),
        _ => (Kind::Other, first.len_utf8()),
    };
    Ok((Some(kind), length))
}

/// Outside literals and comments, anything beyond ASCII but white space is part of a name.
fn word_length(rest: &str) -> usize {
    let in_word = |c: char| c == '_' || c.is_alphanumeric() || !c.is_ascii() && !c.is_whitespace();
    rest.find(|c| !in_word(c)).unwrap_or(rest.len())
}

fn word_or_prefixed_literal(rest: &str) -> Option<(Kind, usize)> {
    let (word, after) = rest.split_at(word_length(rest));
    let hashes = after.len() - after.trim_start_matches('#').len();
    let (kind, more) = match (word, after[hashes..].strip_prefix('"')) {
        ("r" | "br" | "cr", Some(body)) => {
            let closer = format!("\"{}", &after[..hashes]);
            (Kind::Text, body.find(&closer)? + 2 * closer.len())
        }
        ("b" | "c", Some(_)) if hashes == 0 => (Kind::Text, quoted_length(after, '"')?),
        ("b", None) if after.starts_with('\'') => (Kind::Other, quoted_length(after, '\'')?),
        ("r", None) if hashes == 1 => (Kind::Word, 1 + word_length(&after[1..])),
        _ => (Kind::Word, 0),
    };
    Some((kind, word.len() + more))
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
pub fn comment_length(rest: &str) -> Option<usize> {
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
            return (length > 1).then_some(length);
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
