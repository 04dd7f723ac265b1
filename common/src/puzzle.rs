//! A message, a count, and that many dictionary words, read in linear time.
//!
//! A key keeps a word's *shape*, its pattern of repeats: "that" and "else" are both 0-1-2-0. So
//! the dictionary words of a cipher word's shape are its *candidates*, and each needs only its
//! distinct letters, one to a *slot*. Shapes that the message lacks are dropped.

use crate::error::{Error, report};
use crate::input::Lines;
use crate::letters::{Key, Letter};
use std::collections::{HashMap, HashSet};
use std::{io::Read, iter::repeat};

/// Straight, curly, and curly as Windows-1252 writes it.
const APOSTROPHES: [char; 3] = ['\'', '\u{2019}', '\u{92}'];
const LONGEST_QUOTE: usize = 24;

/// A message in which every word has a candidate.
pub struct Puzzle {
    /// In its own encoding.
    message: Vec<u8>,
    text: String,
    pub(crate) groups: Vec<Group>,
    is_short: bool,
}

/// The words of one shape, each as `slots` letters in a row.
pub(crate) struct Group {
    pub slots: usize,
    pub cipher_words: Vec<Letter>,
    pub candidates: Vec<Letter>,
    /// To name in an error.
    example: String,
}

impl Group {
    pub fn count(&self) -> usize {
        self.candidates.len() / self.slots
    }

    pub fn candidates(&self) -> std::slice::Chunks<'_, Letter> {
        self.candidates.chunks(self.slots)
    }
}

impl Puzzle {
    /// Reads no further than the last dictionary word.
    pub fn read(source: impl Read) -> Result<Puzzle, Error> {
        let mut lines = Lines::new(source)?;
        let (message, text) = (lines.line.clone(), lines.entry().into_owned());
        let words_stated = read_count(&mut lines)?;

        let mut groups: Vec<Group> = vec![];
        let mut group_of_shape: HashMap<Vec<u8>, usize> = HashMap::new();
        let (mut word, mut seen) = (Word::default(), HashSet::new());
        for text in text.split(separates_words) {
            if word.parse(text) && seen.insert(text) {
                let index = *group_of_shape.entry(word.shape.clone()).or_insert_with(|| {
                    let (slots, example) = (word.letters.len(), quote(text));
                    groups.push(Group { slots, cipher_words: vec![], candidates: vec![], example });
                    groups.len() - 1
                });
                groups[index].cipher_words.extend(&word.letters);
            }
        }

        let mut words_read = 0;
        while words_read < words_stated && lines.advance_past_blanks()? {
            words_read += 1;
            let is_word = word.parse(&lines.entry());
            if let (true, Some(&index)) = (is_word, group_of_shape.get(&word.shape)) {
                groups[index].candidates.extend(&word.letters);
            }
        }

        let puzzle = Puzzle { message, text, groups, is_short: words_read < words_stated };
        if let Some(Group { example, .. }) = puzzle.groups.iter().find(|it| it.count() == 0) {
            let cause = format!("nothing fits {example} (dictionary words read: {words_read})");
            return Err(puzzle.unsolvable(&cause));
        }
        Ok(puzzle)
    }

    /// The message decrypted, as a line.
    pub fn plaintext(&self, key: &Key) -> Vec<u8> {
        self.message.iter().map(|&byte| key.decrypt(byte.into()) as u8).chain(*b"\n").collect()
    }

    /// Warns if words were missing. Call it last: an error should stand alone.
    pub fn warn_if_short(&self) {
        if self.is_short {
            report("warning", "the input has fewer dictionary words than its count says");
        }
    }

    /// Warns of the first word that a rival key reads differently.
    pub fn warn_if_ambiguous(&self, key: &Key, rival: &Key) {
        for word in self.text.split(separates_words) {
            let read = |key: &Key| word.chars().map(|c| key.decrypt(c)).collect::<String>();
            let (one, other) = (read(key), read(rival));
            if one != other {
                return report("warning", &format!("{word:?} may be {one:?} or {other:?}"));
            }
        }
    }

    /// Each cipher word's slots, and its group.
    pub(crate) fn words(&self) -> impl Iterator<Item = (&[Letter], &Group)> {
        self.groups.iter().flat_map(|it| it.cipher_words.chunks(it.slots).zip(repeat(it)))
    }

    /// An accented letter splits its word, and is a likely cause.
    pub(crate) fn unsolvable(&self, cause: &str) -> Error {
        Error(match self.text.chars().find(|c| c.is_alphabetic() && !c.is_ascii()) {
            Some(letter) => format!("{cause}; the message has {letter:?}, a letter outside A-Z"),
            None => cause.into(),
        })
    }
}

fn separates_words(c: char) -> bool {
    !c.is_ascii_alphabetic() && !APOSTROPHES.contains(&c)
}

fn read_count(lines: &mut Lines<impl Read>) -> Result<usize, Error> {
    let next = lines.number + 1;
    if !lines.advance_past_blanks()? {
        return Err(Error(format!("line {next}: the word count is missing")));
    }
    let (line, text) = (lines.number, lines.entry());
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        let text = quote(&text);
        return Err(Error(format!("line {line}: the word count is not a number: {text}")));
    }
    // Only overflow is left, and then the input ends first anyway.
    Ok(text.parse().unwrap_or(usize::MAX))
}

fn quote(text: &str) -> String {
    let start: String = text.chars().take(LONGEST_QUOTE).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}

#[derive(Default)]
struct Word {
    /// Each letter's slot, with apostrophes as themselves.
    shape: Vec<u8>,
    letters: Vec<Letter>,
}

impl Word {
    /// False if `text` is no word.
    fn parse(&mut self, text: &str) -> bool {
        self.shape.clear();
        self.letters.clear();
        for c in text.chars() {
            if let Some(letter) = Letter::from_char(c) {
                let slot = self.letters.iter().take_while(|&&seen| seen != letter).count();
                self.letters.extend((slot == self.letters.len()).then_some(letter));
                self.shape.push(slot as u8);
            } else if APOSTROPHES.contains(&c) {
                self.shape.push(b'\'');
            } else {
                return false;
            }
        }
        !self.letters.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::letters::ByLetter;
    use crate::testing::stderr_of;

    fn read(input: &str) -> Puzzle {
        Puzzle::read(input.as_bytes()).unwrap()
    }

    /// Each group's cipher words and candidates.
    fn groups(input: &str) -> Vec<String> {
        let spell = |letters: &[Letter]| letters.iter().map(|it| it.to_upper()).collect::<String>();
        let row = |it: &Group| {
            format!("{} {}: {}", spell(&it.cipher_words), it.count(), spell(&it.candidates))
        };
        read(input).groups.iter().map(row).collect()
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
        assert_eq!(groups(input), ["XYZ 2: THAELS", "PQRS 1: TO", "PQ 1: IM"]);
    }

    #[test]
    fn an_entry_that_is_not_a_word_is_counted_and_ignored() {
        assert_eq!(groups("xy\n6\nat1\nto be\nné\nš\n'\nif\nso\n"), ["XY 1: IF"]);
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
