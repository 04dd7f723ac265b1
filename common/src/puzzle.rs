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
