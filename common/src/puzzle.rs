//! A message and a dictionary, taken from text or from the caller's own words.
//!
//! The text is a line with the message, a line with a count, and that many dictionary words.

use self::grouping::{Grouping, separates_words};
use crate::error::{Error, warn};
use crate::{group::Group, input::Lines, letters::Key};
use std::io::Read;

/// An error or a warning quotes at most this many characters of the input.
const LONGEST_QUOTE: usize = 24;

/// A message in which every word has a candidate.
pub struct Puzzle {
    /// The message's bytes. The answer decrypts the letters among them, and copies the rest.
    message: Vec<u8>,
    /// The same message as text.
    text: String,
    pub(crate) groups: Vec<Group>,
    /// Real word lists have some entries that are not words, so a few explain no failure.
    is_mostly_non_words: bool,
    /// Whether the input ended before the stated number of dictionary words.
    is_short: bool,
}

impl Puzzle {
    /// Makes a puzzle, or fails if some word of the message has no entry of its shape.
    pub fn new(
        message: &str,
        dictionary: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Puzzle, Error> {
        let mut grouping = Grouping::new(message);
        for entry in dictionary {
            grouping.add_entry(entry.as_ref().trim());
        }
        Puzzle::from_grouping(message.into(), message.into(), grouping)
    }

    /// Reads a puzzle, and stops at the last dictionary word without waiting for the input to end.
    pub fn read(source: impl Read) -> Result<Puzzle, Error> {
        let mut lines = Lines::new(source)?;
        let (message, text) = (lines.line.clone(), lines.entry().to_owned());
        let words_stated = read_count(&mut lines)?;
        let mut grouping = Grouping::new(&text);
        while grouping.entries < words_stated && lines.advance_past_blanks()? {
            grouping.add_entry(lines.entry());
        }
        let is_short = grouping.entries < words_stated;
        Ok(Puzzle { is_short, ..Puzzle::from_grouping(message, text, grouping)? })
    }

    fn from_grouping(
        message: Vec<u8>,
        text: String,
        mut grouping: Grouping,
    ) -> Result<Puzzle, Error> {
        let misfit = grouping.first_misfit(&text).map(quote);
        let Grouping { mut groups, entries, non_words, .. } = grouping;
        groups.iter_mut().for_each(Group::sort);
        let is_mostly_non_words = non_words > entries / 2;
        let puzzle = Puzzle { message, text, groups, is_mostly_non_words, is_short: false };
        match misfit {
            Some(word) => Err(puzzle
                .unsolvable(&format!("nothing fits {word} (dictionary words read: {entries})"))),
            None => Ok(puzzle),
        }
    }

    /// The message decrypted, as a line.
    pub fn plaintext(&self, key: &Key) -> Vec<u8> {
        // In UTF-8, a byte that looks like an ASCII letter is one.
        self.message.iter().map(|&byte| key.decrypt(byte.into()) as u8).chain(*b"\n").collect()
    }

    /// Warns if dictionary words were missing.
    pub fn warn_if_short(&self) {
        if self.is_short {
            warn("the input has fewer dictionary words than its count says");
        }
    }

    /// Warns of the first word that a rival key reads differently.
    pub fn warn_if_ambiguous(&self, key: &Key, rival: &Key) {
        for word in self.text.split(separates_words) {
            let read = |key: &Key| word.chars().map(|c| key.decrypt(c)).collect::<String>();
            let (one, other) = (read(key), read(rival));
            if one != other {
                let [word, one, other] = [word, &one, &other].map(quote);
                return warn(&format!("{word} may be {one} or {other}"));
            }
        }
    }

    pub(crate) fn no_key(&self) -> Error {
        self.unsolvable(
            "no consistent key: a word of the message may be missing from the dictionary",
        )
    }

    /// The error for a message that has no key, with any other likely cause: entries that went
    /// unused, and a letter outside A-Z or a byte that is not UTF-8, which splits its word in two.
    fn unsolvable(&self, finding: &str) -> Error {
        let mut line = String::from(finding);
        if self.is_mostly_non_words {
            line += "; most entries are not words";
        }
        if let Some(letter) = self.text.chars().find(|c| c.is_alphabetic() && !c.is_ascii()) {
            line += &format!("; the message has {letter:?}, a letter outside A-Z");
        } else if self.text.contains('\u{fffd}') {
            line += "; the message is not UTF-8";
        }
        Error(line)
    }
}

fn read_count(lines: &mut Lines<impl Read>) -> Result<usize, Error> {
    let next = lines.number + 1;
    if !lines.advance_past_blanks()? {
        return Err(Error(format!("line {next}: the word count is missing")));
    }
    let (line, text) = (lines.number, lines.entry());
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        let text = quote(text);
        return Err(Error(format!("line {line}: the word count is not a number: {text}")));
    }
    // Digits fail to parse only by overflowing, and the input ends long before such a count.
    Ok(text.parse().unwrap_or(usize::MAX))
}

fn quote(text: &str) -> String {
    let start: String = text.chars().take(LONGEST_QUOTE).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}

mod grouping;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::letters::{ByLetter, Letter};
    use crate::testing::stderr_of;

    fn read(input: &str) -> Puzzle {
        Puzzle::read(input.as_bytes()).unwrap()
    }

    /// Each group's cipher words and candidates.
    fn groups(input: &str) -> Vec<String> {
        read(input).groups.iter().map(Group::spelt).collect()
    }

    fn shift(places: usize) -> Key {
        let mut key = Key(ByLetter::default());
        for cipher in Letter::all() {
            key.0[cipher] = Letter::all().nth((cipher.index() + places) % 26);
        }
        key
    }

    #[test]
    fn words_are_grouped_by_shape() {
        let input = "xyzx, Pq-rs xyzx 17 ' p’q\n6\nthat\nELSE\n\nto\nnoon\nI'm\nim'\nso\n";
        assert_eq!(groups(input), ["XYZ: ELS THA", "PQ RS: TO", "PQ: IM"]);
    }

    #[test]
    fn a_puzzle_made_from_words_is_the_one_read_from_text() {
        let made = Puzzle::new("Xyzx, pq’r", ["that", " ELSE\r", "", "né", "it's"]).unwrap();
        let spelt: Vec<String> = made.groups.iter().map(Group::spelt).collect();
        assert_eq!(spelt, groups("Xyzx, pq’r\n4\nthat\n ELSE\r\n\nné\nit's"));
        assert_eq!(made.plaintext(&shift(1)), "Yzay, qr’s\n".as_bytes());
        let error = Puzzle::new("xy xyy", vec![String::from("at")]).err().unwrap();
        assert_eq!(error.0, r#"nothing fits "xyy" (dictionary words read: 1)"#);
    }

    #[test]
    fn a_failure_says_if_the_message_is_not_utf8() {
        let error = Puzzle::read(&b"ju\x92t\n1\nit's"[..]).err().unwrap();
        assert!(error.0.ends_with("; the message is not UTF-8"), "{error}");
    }

    #[test]
    fn an_entry_that_is_not_a_word_is_counted_and_ignored() {
        assert_eq!(groups("xy\n6\nat1\nto be\nné\nš\n'\nif\nso\n"), ["XY: IF"]);
    }

    #[test]
    fn a_failure_blames_entries_that_are_not_words_only_if_they_are_most() {
        let error = Puzzle::new("xyy", ["too 2313", "see-saw", "at"]).err().unwrap();
        let finding = r#"nothing fits "xyy" (dictionary words read: 3)"#;
        assert_eq!(error.0, format!("{finding}; most entries are not words"));
        let finding = "no consistent key: a word of the message may be missing from the dictionary";
        for entries in ["at\nto 7", "at\nto\nné", "at\nto\nné\nsee-saw"] {
            assert_eq!(read(&format!("xy yx\n9\n{entries}")).no_key().0, finding);
        }
    }

    #[test]
    fn an_ambiguous_word_is_cut_short_if_it_is_long() {
        let stderr = stderr_of("an_ambiguous_word_is_cut", || {
            let word = "a".repeat(25);
            read(&format!("{word}\n1\n{word}")).warn_if_ambiguous(&shift(1), &shift(2));
        });
        let [a, b, c] = ["a", "b", "c"].map(|letter| letter.repeat(24));
        assert_eq!(stderr, format!("warning: {a:?}... may be {b:?}... or {c:?}...\n"));
    }

    #[test]
    fn the_plaintext_keeps_the_bytes_of_the_message() {
        let puzzle = Puzzle::read(&b" Ab \xa7\r\n1\nto"[..]).unwrap();
        assert_eq!(puzzle.plaintext(&shift(1)), b" Bc \xa7\n");
    }

    #[test]
    fn each_failure_is_named() {
        let (whole, cut) = ("x".repeat(24), "x".repeat(25));
        for (input, cause) in [
            ("\nxy\n\n", "line 3: the word count is missing"),
            ("xy\n\n-1\u{1b}\n", r#"line 3: the word count is not a number: "-1\u{1b}""#),
            ("xy xyy\n3\nat\nto", r#"nothing fits "xyy" (dictionary words read: 2)"#),
            (
                "xé\n0",
                r#"nothing fits "x" (dictionary words read: 0); the message has 'é', a letter outside A-Z"#,
            ),
            (&format!("x\n{whole}"), &format!("line 2: the word count is not a number: {whole:?}")),
            (
                &format!("x\n{cut}"),
                &format!("line 2: the word count is not a number: {whole:?}..."),
            ),
        ] {
            assert_eq!(Puzzle::read(input.as_bytes()).err().unwrap().0, cause);
        }
    }

    #[test]
    fn warnings_come_only_with_a_cause() {
        let stderr = stderr_of("warnings_come_only", || {
            for count in ["1", "2", "99999999999999999999999"] {
                read(&format!("x\n{count}\na\ni")).warn_if_short();
            }
            let mut rival = shift(1);
            rival.0.0.swap(1, 2);
            read("a Bc cb\n2\ni\nto").warn_if_ambiguous(&shift(1), &rival);
        });
        let short = "warning: the input has fewer dictionary words than its count says";
        assert_eq!(stderr, format!("{short}\nwarning: \"Bc\" may be \"Cd\" or \"Dc\"\n"));
    }
}
