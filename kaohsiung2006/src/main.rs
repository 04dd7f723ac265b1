//! # Shift Cipher (Kaohsiung 2006)
//!
//! Each cipher is a message with its spaces removed and its letters shifted by a key. Recover the
//! message in the fewest dictionary words, with no two one-letter words side by side and more than
//! two letters a word on average.
//!
//! For each key, a breadth-first search steps from word to word, so the first split to reach the
//! end has the fewest. It visits only positions that a split can reach: a wrong key dies within a
//! few letters.
//!
//! Each step asks which words begin here. In a sorted dictionary, every word that begins a text
//! also begins the last entry that sorts no later than the text. So each entry records which of
//! its own prefixes are words, and one binary search gives every length at once, as a bit mask.
//!
//! Loading the dictionary is most of the work, and a dictionary comes sorted, so loading is little
//! more than packing each word into an integer. A cipher of n letters takes at most 2n
//! look-ups a key.

use common::error::{Error, exit_code, written};
use common::input::Lines;
use std::io::{self, BufWriter, Read, Write};
use std::ops::Range;
use std::process::ExitCode;

fn main() -> ExitCode {
    exit_code(Input::read(io::stdin().lock()).and_then(|input| {
        let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        written(solve(&input, &mut output).and_then(|()| output.flush()))
    }))
}

pub fn solve(input: &Input, output: &mut impl Write) -> io::Result<()> {
    let mut splitter = Splitter::default();
    for cipher in input.ciphers.split_inclusive(|&byte| byte == b'\n') {
        match splitter.best_message(&cipher[..cipher.len() - 1], &input.dictionary) {
            Some((Shift(key), message)) => {
                write!(output, "k={key}:")?;
                output.write_all(message)?;
                output.write_all(b"\n")?;
            }
            None => output.write_all(b"NO SOLUTIONS\n")?,
        }
    }
    Ok(())
}

// ---- Splitting a cipher ----

/// A key, from 0 to 25.
#[derive(Clone, Copy)]
struct Shift(u8);

impl Shift {
    fn decrypt(self, letter: u8) -> u8 {
        let plain = letter - self.0;
        if plain < b'a' { plain + 26 } else { plain }
    }
}

/// A split of the text as far as `end`.
#[derive(Clone, Copy, Default)]
struct Split {
    end: u32,
    words: u32,
    /// Where in the queue this split is without its last word.
    parent: u32,
    ends_in_single: bool,
}

/// The search, with buffers that serve every key and cipher.
#[derive(Default)]
struct Splitter {
    /// The cipher under one key, then `WINDOW` zeros.
    plain: Vec<u8>,
    queue: Vec<Split>,
    /// A bit for each position that a word of two or more letters has reached.
    reached: Vec<u64>,
    message: Vec<u8>,
}

impl Splitter {
    /// The best key, and its message with a space before each word.
    fn best_message(&mut self, cipher: &[u8], dictionary: &Dictionary) -> Option<(Shift, &[u8])> {
        // An average above 2 means fewer words than half the letters.
        let mut most_words = cipher.len().checked_sub(1)? as u32 / 2;
        let mut best = None;
        for key in (0..26).map(Shift) {
            self.plain.clear();
            self.plain.extend(cipher.iter().map(|&letter| key.decrypt(letter)));
            self.plain.extend([0; WINDOW]);
            if let Some(split) = self.fewest_words(most_words, dictionary) {
                self.spell(split);
                // A tie goes to the smaller key.
                (best, most_words) = (Some(key), split.words - 1);
            }
        }
        Some((best?, &self.message))
    }

    /// Shorter words are queued first, so the first split to arrive anywhere also wins its ties.
    fn fewest_words(&mut self, most_words: u32, dictionary: &Dictionary) -> Option<Split> {
        let letters = self.plain.len() - WINDOW;
        let (queue, reached) = (&mut self.queue, &mut self.reached);
        queue.clear();
        queue.push(Split::default());
        reached.clear();
        reached.resize(letters / 64 + 2, 0);
        let mut next = 0;
        while let Some(&split) = queue.get(next) {
            let (start, parent) = (split.end as usize, next as u32);
            next += 1;
            if start == letters {
                return Some(split);
            }
            // Skip a split that even the longest words could not finish in time.
            if (most_words - split.words) as usize * dictionary.longest < letters - start {
                continue;
            }
            dictionary.word_lengths(&self.plain[start..], |shortest, lengths| {
                // A one-letter word bars another after it, so it leaves its position unclaimed.
                let single = if shortest == 0 { lengths & 0b10 } else { 0 };
                let allowed = if split.ends_in_single { lengths ^ single } else { lengths };
                let mut fresh = allowed & !claim(reached, start + shortest, lengths ^ single);
                while fresh != 0 {
                    let length = shortest as u32 + fresh.trailing_zeros();
                    let (end, words) = (split.end + length, split.words + 1);
                    queue.push(Split { end, words, parent, ends_in_single: length == 1 });
                    fresh &= fresh - 1;
                }
            });
        }
        None
    }

    /// Writes the message from its last word back.
    fn spell(&mut self, mut split: Split) {
        self.message.clear();
        self.message.resize((split.end + split.words) as usize, b' ');
        while split.words > 0 {
            let parent = self.queue[split.parent as usize];
            let word = &self.plain[parent.end as usize..split.end as usize];
            self.message[(parent.end + split.words) as usize..][..word.len()].copy_from_slice(word);
            split = parent;
        }
    }
}

/// Sets `bits` in the 64 positions from `start`, and returns what those held before.
fn claim(positions: &mut [u64], start: usize, bits: u64) -> u64 {
    let (block, offset) = (start / 64, start % 64);
    let before = u128::from(positions[block]) | u128::from(positions[block + 1]) << 64;
    let after = before | u128::from(bits) << offset;
    (positions[block], positions[block + 1]) = (after as u64, (after >> 64) as u64);
    (before >> offset) as u64
}

// ---- The dictionary ----

/// How many bytes are loaded at once.
const WINDOW: usize = 16;
/// How many letters a `Head` holds.
const HEAD: usize = 12;

/// The first letters of a word, at five bits each, above four bits of length. Heads sort as their
/// words do. A word that goes on has the length `HEAD + 1`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Head(u64);

impl Head {
    /// Sorts before every word, so a search always has an entry to fall back on.
    const EMPTY: Head = Head(0);

    /// Packs by halves, three steps for eight letters, where a loop would mispredict its end.
    fn new(window: u128, length: usize) -> Head {
        let pack = |bytes: u64| {
            let bytes = bytes.swap_bytes();
            let twos = bytes >> 3 & 0x03E0_03E0_03E0_03E0 | bytes & 0x001F_001F_001F_001F;
            let fours = twos >> 6 & 0x000F_FC00_000F_FC00 | twos & 0x0000_03FF_0000_03FF;
            fours >> 12 & 0xFF_FFF0_0000 | fours & 0xF_FFFF
        };
        let letters = pack(window as u64) << 24 | pack((window >> 64) as u64) >> 16;
        let kept = !(u64::MAX >> (5 * length.min(HEAD)));
        Head(letters & kept | length.min(HEAD + 1) as u64)
    }

    fn length(self) -> usize {
        self.0 as usize % 16
    }

    /// The first three letters, as an index.
    fn bucket(self) -> usize {
        (self.0 >> 49) as usize
    }

    /// A bit for each length up to which the two agree.
    fn shared_lengths(self, other: Head) -> u16 {
        (2 << ((self.0 ^ other.0).leading_zeros() / 5)) - 1
    }
}

fn window(bytes: &[u8]) -> u128 {
    let mut window = [0; WINDOW];
    window.copy_from_slice(&bytes[..WINDOW]);
    u128::from_le_bytes(window)
}

struct Dictionary {
    /// Sorted, from `Head::EMPTY` on.
    heads: Vec<Head>,
    /// For each head, a bit for each length at which its prefix is a word.
    lengths: Vec<u16>,
    /// Where each bucket starts in `heads`, which spares a search its first ten steps.
    buckets: Vec<u32>,
    long: LongWords,
    longest: usize,
}

impl Dictionary {
    fn new(Words { mut heads, mut long }: Words) -> Dictionary {
        // One pass if they came sorted.
        heads.sort_unstable();
        let (mut lengths, mut buckets) = (vec![0; heads.len()], vec![0; 27 << 10]);
        let (mut previous, mut mask, mut longest) = (Head::EMPTY, 0, 0);
        for (index, (&head, lengths)) in heads.iter().zip(&mut lengths).enumerate().skip(1) {
            mask = mask & head.shared_lengths(previous) | 1 << head.length();
            (*lengths, previous, longest) = (mask, head, head.length().max(longest));
            buckets[head.bucket() + 1] = index as u32 + 1;
        }
        // An empty bucket ends where the one before it does.
        let mut end = 1;
        for start in &mut buckets {
            end = end.max(*start);
            *start = end;
        }
        long.index();
        let longest = long.words.iter().map(|word| word.letters.len()).fold(longest, usize::max);
        Dictionary { heads, lengths, buckets, long, longest }
    }

    /// Calls `found(n, mask)` for rising n, where bit i means that `text` begins with a word of
    /// n + i letters. The text ends in `WINDOW` zeros.
    fn word_lengths(&self, text: &[u8], mut found: impl FnMut(usize, u64)) {
        let head = Head::new(window(text), HEAD + 1);
        let start = self.buckets[head.bucket()] as usize;
        let bucket = &self.heads[start..self.buckets[head.bucket() + 1] as usize];
        let last = start + bucket.partition_point(|&entry| entry <= head) - 1;
        found(0, u64::from(self.lengths[last] & head.shared_lengths(self.heads[last])));
        if self.heads[last] == head {
            self.long.word_lengths(text, found);
        }
    }
}

/// The few words that outgrow a `Head`, searched in the same way but spelled out.
#[derive(Default)]
struct LongWords {
    words: Vec<LongWord>,
    letters: Vec<u8>,
    lengths: Vec<u64>,
}

struct LongWord {
    letters: Range<usize>,
    /// Where its mask of lengths starts, a block for each 64 letters.
    lengths: usize,
}

impl LongWords {
    fn add(&mut self, word: &[u8]) {
        let letters = self.letters.len()..self.letters.len() + word.len();
        self.words.push(LongWord { letters, lengths: 0 });
        self.letters.extend(word);
    }

    fn index(&mut self) {
        let LongWords { words, letters, lengths } = self;
        words.sort_unstable_by_key(|word| &letters[word.letters.clone()]);
        let (mut previous, mut previous_lengths): (&[u8], usize) = (&[], 0);
        lengths.push(0);
        for word in words {
            let text = &letters[word.letters.clone()];
            let shared = shared_prefix(text, previous);
            word.lengths = lengths.len();
            lengths.extend_from_within(previous_lengths..=previous_lengths + shared / 64);
            lengths[word.lengths + shared / 64] &= up_to(shared % 64);
            lengths.resize(word.lengths + text.len() / 64 + 1, 0);
            lengths[word.lengths + text.len() / 64] |= 1 << (text.len() % 64);
            (previous, previous_lengths) = (text, word.lengths);
        }
    }

    fn word_lengths(&self, text: &[u8], mut found: impl FnMut(usize, u64)) {
        let spelled = |word: &LongWord| &self.letters[word.letters.clone()];
        let after = self.words.partition_point(|word| spelled(word) <= text);
        if let Some(word) = self.words[..after].last() {
            let shared = shared_prefix(text, spelled(word));
            for start in (0..=shared).step_by(64) {
                found(start, self.lengths[word.lengths + start / 64] & up_to(shared - start));
            }
        }
    }
}

fn shared_prefix(a: &[u8], b: &[u8]) -> usize {
    let windows = a.chunks_exact(WINDOW).zip(b.chunks_exact(WINDOW));
    let skipped = WINDOW * windows.take_while(|(a, b)| a == b).count();
    skipped + a[skipped..].iter().zip(&b[skipped..]).take_while(|(a, b)| a == b).count()
}

/// Bits 0 to `last`.
fn up_to(last: usize) -> u64 {
    u64::MAX >> 63_usize.saturating_sub(last)
}

// ---- Reading ----

pub struct Input {
    dictionary: Dictionary,
    /// A line of a to z for each cipher, empty if the cipher had some other character.
    ciphers: Vec<u8>,
}

impl Input {
    /// Reads no further than the closing `0`.
    pub fn read(source: impl Read) -> Result<Input, Error> {
        let no_blank_line = || Error("no blank line after the dictionary".into());
        let mut lines = Lines::new(source)?;
        let mut words = Words::new();
        let mut ended_in_zero = false;
        loop {
            match lines.entry().as_bytes() {
                [] => break,
                entry => {
                    ended_in_zero = entry == b"0";
                    words.add(entry);
                }
            }
            if !ended_in_zero {
                lines.lend_buffer(|buffer| words.add_tidy_lines(buffer));
            }
            if !lines.advance()? {
                return Err(no_blank_line());
            }
        }

        let mut ciphers = Vec::new();
        while lines.advance_past_blanks()? {
            ended_in_zero = false;
            match &*lines.entry() {
                "0" => break,
                cipher => add_cipher(cipher, &mut ciphers),
            }
        }
        // The only blank lines came after the closing `0`.
        if ended_in_zero {
            return Err(no_blank_line());
        }
        Ok(Input { dictionary: Dictionary::new(words), ciphers })
    }
}

fn add_cipher(line: &str, ciphers: &mut Vec<u8>) {
    let is_dropped = |c: char| {
        let typographic = matches!(c, '¡' | '«' | '»' | '¿' | '\u{2010}'..='\u{2027}');
        c.is_whitespace() || c.is_ascii_punctuation() || typographic
    };
    if is_word(line.as_bytes()) {
        ciphers.extend(line.as_bytes());
    } else if line.chars().all(|c| c.is_ascii_alphabetic() || is_dropped(c)) {
        ciphers.extend(line.to_ascii_lowercase().bytes().filter(u8::is_ascii_lowercase));
    }
    ciphers.push(b'\n');
}

/// Has no early exit, so that it vectorises.
fn is_word(text: &[u8]) -> bool {
    text.iter().fold(true, |so_far, byte| so_far & byte.is_ascii_lowercase())
}

/// The dictionary's words in the order read.
struct Words {
    heads: Vec<Head>,
    long: LongWords,
}

impl Words {
    fn new() -> Words {
        // Memory costs nothing until it is touched, and growing would touch it twice.
        let mut heads = Vec::with_capacity(1 << 16);
        heads.push(Head::EMPTY);
        Words { heads, long: LongWords::default() }
    }

    fn add(&mut self, entry: &[u8]) {
        if !is_word(entry) {
            return;
        }
        let mut padded = [0; WINDOW];
        let head = entry.get(..HEAD).unwrap_or(entry);
        padded[..head.len()].copy_from_slice(head);
        self.heads.push(Head::new(window(&padded), entry.len()));
        if entry.len() > HEAD {
            self.long.add(entry);
        }
    }

    /// The fast path for lines that fit a window and need no trimming, which is nearly all of
    /// them: each test covers the window at once. Returns how many bytes it took.
    fn add_tidy_lines(&mut self, buffer: &[u8]) -> usize {
        const ONES: u128 = u128::MAX / 255;
        let first_marked = |marks: u128| (marks & ONES << 7).trailing_zeros() as usize / 8;
        let mut rest = buffer;
        while rest.len() > WINDOW {
            let bytes = window(rest);
            // A byte's top bit says that it is at least `bound`, if all before it are ASCII.
            let at_least = |bound: u8| bytes.wrapping_add(ONES * u128::from(128 - bound));
            let length = first_marked(bytes | !at_least(b'!'));
            let ending = match rest[length..] {
                [b'\n', ..] => 1,
                [b'\r', b'\n', ..] => 2,
                _ => break,
            };
            // A blank line and a `0` are the caller's to see.
            if rest[0] < b'A' {
                break;
            }
            if first_marked(!at_least(b'a') | at_least(b'z' + 1)) == length {
                self.heads.push(Head::new(bytes, length));
                if length > HEAD {
                    self.long.add(&rest[..length]);
                }
            }
            rest = &rest[length + ending..];
        }
        buffer.len() - rest.len()
    }
}
