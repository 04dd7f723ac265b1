//! A message, a count, and that many dictionary words, read in linear time.
//!
//! The words are sorted into a `Group` for each shape. Dictionary words of a shape that the message
//! lacks are dropped.

use crate::error::{Error, report};
use crate::group::Group;
use crate::input::Lines;
use crate::letters::{Key, Letter};
use std::collections::{HashMap, HashSet};
use std::io::Read;

/// The straight apostrophe, the curly one, and the curly one of Windows-1252 when read as Latin-1.
const APOSTROPHES: [char; 3] = ['\'', '\u{2019}', '\u{92}'];
/// An error quotes at most this many characters of the input.
const LONGEST_QUOTE: usize = 24;

/// A message in which every word has a candidate.
pub struct Puzzle {
    /// The message's bytes. The answer decrypts the letters among them, and copies the rest.
    message: Vec<u8>,
    /// The same message, decoded.
    text: String,
    pub(crate) groups: Vec<Group>,
    /// Whether the input ended before the stated number of dictionary words.
    is_short: bool,
}

impl Puzzle {
    /// Reads a puzzle, and stops at the last dictionary word without waiting for the input to end.
    pub fn read(source: impl Read) -> Result<Puzzle, Error> {
        let mut lines = Lines::new(source)?;
        let (message, text) = (lines.line.clone(), lines.entry().into_owned());
        let words_stated = read_count(&mut lines)?;

        let (mut groups, group_of_shape) = group_by_shape(&text);

        let (mut buffer, mut words_read) = (Word::default(), 0);
        while words_read < words_stated && lines.advance_past_blanks()? {
            words_read += 1;
            if let Some(word) = buffer.parse(&lines.entry()) {
                if let Some(&index) = group_of_shape.get(&word.shape) {
                    groups[index].candidates.extend(&word.letters);
                }
            }
        }

        let puzzle = Puzzle { message, text, groups, is_short: words_read < words_stated };
        let mut fits_nothing = |text: &&str| {
            let word = buffer.parse(text);
            word.map_or(false, |word| puzzle.groups[group_of_shape[&word.shape]].count() == 0)
        };
        if puzzle.groups.iter().any(|group| group.count() == 0) {
            let example = quote(
                puzzle.text.split(separates_words).find(&mut fits_nothing).unwrap_or_default(),
            );
            let cause = format!("nothing fits {example} (dictionary words read: {words_read})");
            return Err(puzzle.unsolvable(&cause));
        }
        Ok(puzzle)
    }

    /// The message decrypted, as a line.
    pub fn plaintext(&self, key: &Key) -> Vec<u8> {
        // In UTF-8 and Latin-1 alike, a byte that looks like an ASCII letter is one.
        self.message.iter().map(|&byte| key.decrypt(byte.into()) as u8).chain(*b"\n").collect()
    }

    /// Warns if dictionary words were missing. Call this after the answer is written, so that an
    /// error is the only line on stderr.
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
    #[cfg(test)]
    pub(crate) fn words(&self) -> impl Iterator<Item = (&[Letter], &Group)> {
        self.groups.iter().flat_map(|group| group.words().zip(std::iter::repeat(group)))
    }

    /// The error for a message that has no key. It names any letter outside A-Z, since such a
    /// letter splits its word in two and is the likely cause.
    pub(crate) fn unsolvable(&self, cause: &str) -> Error {
        Error(match self.text.chars().find(|c| c.is_alphabetic() && !c.is_ascii()) {
            Some(letter) => format!("{cause}; the message has {letter:?}, a letter outside A-Z"),
            None => cause.into(),
        })
    }
}

/// Makes a group for each shape in `message`, as yet without candidates. The map gives each shape's
/// index among the groups.
fn group_by_shape(message: &str) -> (Vec<Group>, HashMap<Shape, usize>) {
    let (mut groups, mut group_of_shape) = (Vec::new(), HashMap::new());
    let (mut buffer, mut seen) = (Word::default(), HashSet::new());
    for text in message.split(separates_words).filter(|&text| seen.insert(text)) {
        if let Some(word) = buffer.parse(text) {
            let index = *group_of_shape.entry(word.shape.clone()).or_insert_with(|| {
                groups.push(Group::new(word.letters.len()));
                groups.len() - 1
            });
            groups[index].cipher_words.extend(&word.letters);
        }
    }
    (groups, group_of_shape)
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
    // Digits fail to parse only by overflowing, and the input ends long before such a count.
    Ok(text.parse().unwrap_or(usize::MAX))
}

fn quote(text: &str) -> String {
    let start: String = text.chars().take(LONGEST_QUOTE).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}

/// The slot of each character of a word. An apostrophe is its ASCII code, which is above any slot.
type Shape = Vec<u8>;

/// A word as its shape and its slots. One value is filled again for every word, to save allocating.
#[derive(Default)]
struct Word {
    shape: Shape,
    /// The letter in each slot.
    letters: Vec<Letter>,
}

impl Word {
    /// Fills this from `text`. The result is `None` unless `text` is a word: letters, of which
    /// there must be one, and apostrophes.
    fn parse(&mut self, text: &str) -> Option<&Word> {
        self.shape.clear();
        self.letters.clear();
        for c in text.chars() {
            let code = match Letter::from_char(c) {
                Some(letter) => self.slot_for(letter) as u8,
                None if APOSTROPHES.contains(&c) => b'\'',
                None => return None,
            };
            self.shape.push(code);
        }
        if self.letters.is_empty() { None } else { Some(self) }
    }

    /// The slot that has `letter`. A letter that is new to the word gets the next slot.
    fn slot_for(&mut self, letter: Letter) -> usize {
        self.letters.iter().position(|&seen| seen == letter).unwrap_or_else(|| {
            self.letters.push(letter);
            self.letters.len() - 1
        })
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
        assert_eq!(groups(input), ["XYZ: THA ELS", "PQ RS: TO", "PQ: IM"]);
    }

    #[test]
    fn a_shape_has_each_letters_slot_and_the_apostrophes() {
        let shape = |text| Word::default().parse(text).map(|word| word.shape.clone());
        assert_eq!(shape("That’s"), Some(vec![0, 1, 2, 0, b'\'', 3]));
        assert_eq!(shape("that-s"), None);
    }

    #[test]
    fn an_entry_that_is_not_a_word_is_counted_and_ignored() {
        assert_eq!(groups("xy\n6\nat1\nto be\nné\nš\n'\nif\nso\n"), ["XY: IF"]);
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
