//! Flattens a TOML file into a list of settings, in linear time.
//!
//! ```text
//! [dependencies]                                   dependencies.common.path       ../common
//! common = { path = "../common",             =>    dependencies.common.features   a
//!            features = ["a", "b"] }               dependencies.common.features   b
//! ```
//!
//! Cargo has the last word on whether a file is valid, so nothing is an error here. Escapes are
//! left as they are written, since the names and paths that matter to the bundler have none.

use std::iter::Peekable;

/// A value, or one element of an array.
#[derive(Debug, PartialEq)]
pub struct Setting {
    /// The full key, with dots between its parts.
    pub key: String,
    pub value: String,
    /// Counted from 1.
    pub line: usize,
}

pub fn parse(text: &str) -> Vec<Setting> {
    let mut parser = Parser { words: words(text).peekable(), settings: Vec::new() };
    let mut table = String::new();
    while parser.words.peek().is_some() {
        if parser.take("[") {
            // `[[bin]]` is read as `[bin]`.
            parser.take("[");
            table = parser.key_before("]") + ".";
            parser.take("]");
        } else {
            parser.pair(&table);
        }
    }
    parser.settings
}

/// A bare word, a string with its quotes, or a mark of punctuation.
struct Word<'a> {
    text: &'a str,
    line: usize,
}

impl Word<'_> {
    fn unquoted(&self) -> &str {
        self.text.trim_matches(['"', '\''])
    }
}

struct Parser<'a, Words: Iterator<Item = Word<'a>>> {
    words: Peekable<Words>,
    settings: Vec<Setting>,
}

impl<'a, Words: Iterator<Item = Word<'a>>> Parser<'a, Words> {
    /// Steps over the next word if it is `mark`, and says whether it did.
    fn take(&mut self, mark: &str) -> bool {
        self.words.next_if(|word| word.text == mark).is_some()
    }

    fn key_before(&mut self, mark: &str) -> String {
        let words = self.words.by_ref().take_while(|word| word.text != mark);
        words.map(|word| word.unquoted().to_owned()).collect()
    }

    fn pair(&mut self, table: &str) {
        let key = self.key_before("=");
        self.value(&format!("{table}{key}"));
    }

    fn value(&mut self, key: &str) {
        let Some(word) = self.words.next() else { return };
        match word.text {
            "[" => {
                while self.has_more_before("]") {
                    self.value(key);
                }
            }
            "{" => {
                while self.has_more_before("}") {
                    self.pair(&format!("{key}."));
                }
            }
            _ => {
                let (key, value) = (key.into(), word.unquoted().into());
                self.settings.push(Setting { key, value, line: word.line });
            }
        }
    }

    fn has_more_before(&mut self, closer: &str) -> bool {
        self.take(",");
        !self.take(closer) && self.words.peek().is_some()
    }
}

fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    let (mut rest, mut next_line) = (text.trim_start_matches('\u{feff}'), 1);
    let pieces = std::iter::from_fn(move || {
        let (text, line);
        (text, rest) = rest.split_at(piece_length(rest)?);
        (line, next_line) = (next_line, next_line + text.matches('\n').count());
        Some(Word { text, line })
    });
    pieces.filter(|word| !word.text.starts_with(|c: char| c == '#' || c.is_whitespace()))
}

/// The length of the word, comment or space that `rest` starts with, unless it is empty.
fn piece_length(rest: &str) -> Option<usize> {
    let ends_word = |c: char| c.is_whitespace() || "[]{}=,#\"'".contains(c);
    let length = match rest.chars().next()? {
        '#' => rest.find('\n'),
        '"' | '\'' => string_length(rest),
        mark if ends_word(mark) => Some(mark.len_utf8()),
        _ => rest.find(ends_word),
    };
    Some(length.unwrap_or(rest.len()))
}

fn string_length(rest: &str) -> Option<usize> {
    let quotes = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|it| rest.starts_with(it))?;
    let mut characters = rest.char_indices().skip(quotes.len());
    loop {
        match characters.next()? {
            (_, '\\') if quotes.starts_with('"') => _ = characters.next(),
            (byte, _) if rest[byte..].starts_with(quotes) => return Some(byte + quotes.len()),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "\u{feff}[package] # it's [not] a = key\r
about = \"\"\"\n[lib] \\\"\"\" # \"\"\"
[[bin]]
'path'='é\\'
[target.'cfg(unix)' . dependencies]
a = { \"b\".c = [\n  \"d\", # e\n  [true],\n], f = {} }";

    #[test]
    fn every_form_is_flattened() {
        let settings = parse(TEXT);
        let settings: Vec<_> = settings.iter().map(|it| (&*it.key, &*it.value, it.line)).collect();
        let expected = [
            ("package.about", "\n[lib] \\\"\"\" # ", 2),
            ("bin.path", "é\\", 5),
            ("target.cfg(unix).dependencies.a.b.c", "d", 8),
            ("target.cfg(unix).dependencies.a.b.c", "true", 9),
        ];
        assert_eq!(settings, expected);
    }

    #[test]
    fn a_file_that_is_cut_short_gives_no_more_settings() {
        for (end, _) in TEXT.char_indices() {
            assert!(parse(&TEXT[..end]).len() <= 4);
        }
    }
}
