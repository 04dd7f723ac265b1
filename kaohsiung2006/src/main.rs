//! # Shift Cipher (Kaohsiung 2006)
//!
//! Each cipher is a message with its spaces removed and its letters shifted by a key. Recover the
//! message in the fewest dictionary words, with no two one-letter words side by side and more than
//! two letters a word on average. <http://poj.org/problem?id=3395>
//!
//! For each key, a breadth-first search steps from word to word, so the first split to reach the
//! end has the fewest. With the words a, at, hen, the and then, key 3 makes `dwwkhkhq` `atthehen`:
//!
//! ```text
//! words  splits                  what can come next
//! 1      a|tthehen               nothing
//!        at|thehen               the
//! 2      at|the|hen              hen
//! 3      at|the|hen|             the end: 8 letters in 3 words
//! ```
//!
//! A wrong key dies within a few letters. Any key reaches a position at most twice, once by a
//! one-letter word and once by a longer one. Each time takes one binary search of the dictionary,
//! which compares as many letters as match. So loading the dictionary is most of the work, and that
//! is little more than packing each word into an integer.

use common::error::{Error, exit_code, warn, written};
use common::input::Lines;
use std::io::{self, BufWriter, Read, Write};
use std::iter;
use std::process::ExitCode;

fn main() -> ExitCode {
    exit_code(run())
}

fn run() -> Result<(), Error> {
    let input = Input::read(io::stdin().lock())?;
    written(solve(&input, io::stdout()))?;
    if input.dictionary.longest == 0 {
        warn("the dictionary has no word of a-z alone");
    }
    Ok(())
}

/// Writes a line for each cipher.
pub fn solve(input: &Input, output: impl Write) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(OUTPUT_BUFFER, output);
    let mut splitter = Splitter::default();
    // `Input::read` has left each cipher as the letters a to z alone, and then a newline.
    for line in input.ciphers.split_inclusive(|&byte| byte == b'\n') {
        match splitter.best_message(&line[..line.len() - 1], &input.dictionary) {
            Some((Shift(key), message)) => {
                write!(output, "k={key}:")?;
                output.write_all(message)?;
                output.write_all(b"\n")?;
            }
            None => output.write_all(b"NO SOLUTIONS\n")?,
        }
    }
    output.flush()
}

/// Bytes for each write. The default would spend a twentieth of the time in system calls.
const OUTPUT_BUFFER: usize = 65_536;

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

/// A way to split the first `end` letters of the text into words.
#[derive(Clone, Copy, Default)]
struct Split {
    end: usize,
    words: usize,
    /// Where in the queue this split is without its last word.
    parent: usize,
    /// Whether its last word is a *single*, which has one letter.
    ends_in_single: bool,
}

/// The search, with buffers that serve every key and cipher.
#[derive(Default)]
struct Splitter {
    /// The cipher under one key, then `WINDOW` zeros, as a look-up reads that many bytes at once.
    plain: Vec<u8>,
    /// Every split so far, in order of their words. None is removed, so each can name its parent.
    queue: Vec<Split>,
    /// The positions at which some split in the queue ends in a word of two letters or more.
    reached: BitSet,
    /// The lengths of the words that start where one split ends. `word_lengths` overwrites it.
    lengths: BitSet,
    message: Vec<u8>,
}

impl Splitter {
    /// The best key, and its message with a space before each word.
    fn best_message(&mut self, cipher: &[u8], dictionary: &Dictionary) -> Option<(Shift, &[u8])> {
        // An average above 2 means fewer words than half the letters.
        let mut most_words = cipher.len().checked_sub(1)? / 2;
        let mut best = None;
        for key in (0..26).map(Shift) {
            self.plain.clear();
            self.plain.extend(cipher.iter().map(|&letter| key.decrypt(letter)));
            self.plain.extend([0; WINDOW]);
            if let Some(split) = self.fewest_words(most_words, dictionary) {
                self.spell(split);
                // A later key must do better, so a tie goes to the smaller.
                (best, most_words) = (Some(key), split.words - 1);
            }
        }
        Some((best?, &self.message))
    }

    /// The split of `plain` with the fewest words, if one has no more than `most_words`. A tie goes
    /// to the shortest first word, and so on, because shorter words are queued first.
    fn fewest_words(&mut self, most_words: usize, dictionary: &Dictionary) -> Option<Split> {
        let Splitter { plain, queue, reached, lengths, .. } = self;
        let letters = plain.len() - WINDOW;
        queue.clear();
        queue.push(Split::default());
        reached.clear();
        for parent in 0.. {
            let split = *queue.get(parent)?;
            if split.end == letters {
                return Some(split);
            }
            // The split is hopeless if even the longest words could not finish within `most_words`.
            if (most_words - split.words) * dictionary.longest < letters - split.end {
                continue;
            }
            dictionary.word_lengths(&plain[split.end..], lengths);
            // Words that end at a reached position are dropped, as the split that came first is as
            // short or shorter, and any word may follow it.
            lengths.subtract(reached, split.end);
            for length in lengths.iter() {
                let (end, is_single) = (split.end + length, length == 1);
                if is_single && split.ends_in_single {
                    continue;
                }
                // A single leaves its position unreached. No single may follow it, but one may
                // follow a later split that ends there in a longer word.
                if !is_single {
                    reached.insert(end);
                }
                queue.push(Split {
                    end,
                    words: split.words + 1,
                    parent,
                    ends_in_single: is_single,
                });
            }
        }
        None
    }

    /// Writes the message from its last word back.
    fn spell(&mut self, mut split: Split) {
        self.message.clear();
        self.message.resize(split.end + split.words, b' ');
        while split.words > 0 {
            let parent = self.queue[split.parent];
            let word = &self.plain[parent.end..split.end];
            // Each word so far, this one included, has a space before it.
            self.message[parent.end + split.words..][..word.len()].copy_from_slice(word);
            split = parent;
        }
    }
}

/// A set of small numbers, in blocks of 64 bits. Bit i of block b stands for the number 64b + i.
#[derive(Default)]
struct BitSet(Vec<u64>);

/// The bits in a block.
const BLOCK: usize = 64;

impl BitSet {
    fn clear(&mut self) {
        self.0.clear();
    }

    fn set_to_block(&mut self, bits: u64) {
        self.0.clear();
        self.0.push(bits);
    }

    fn insert(&mut self, number: usize) {
        self.insert_block(number / BLOCK, 1 << (number % BLOCK));
    }

    fn insert_block(&mut self, index: usize, bits: u64) {
        while self.0.len() <= index {
            self.0.push(0);
        }
        self.0[index] |= bits;
    }

    /// Removes each number n for which `other` has `offset + n`, a block at a time. Unless `offset`
    /// is a multiple of 64, a block here lines up with parts of two there. With an offset of 62:
    ///
    /// ```text
    /// n                0    1    2    3
    /// 62 + n           62   63 | 64   65     the bar is where a block of `other` ends
    /// `other` has it   no   yes| yes  no
    /// so n is          kept gone gone kept
    /// ```
    fn subtract(&mut self, other: &BitSet, offset: usize) {
        let block = |index: usize| u128::from(other.0.get(index).copied().unwrap_or(0));
        for (index, bits) in (offset / BLOCK..).zip(&mut self.0) {
            let two_blocks = block(index) + (block(index + 1) << BLOCK);
            *bits &= !(two_blocks >> (offset % BLOCK)) as u64;
        }
    }

    /// The numbers, smallest first.
    fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        let (mut index, mut bits) = (0, self.0.first().copied().unwrap_or(0));
        iter::from_fn(move || {
            while bits == 0 {
                index += 1;
                bits = *self.0.get(index)?;
            }
            let lowest = bits.trailing_zeros() as usize;
            bits -= 1 << lowest;
            Some(index * BLOCK + lowest)
        })
    }
}

// ---- Looking words up ----

/// In sorted order, every word that begins a text also begins the last entry that sorts no later
/// than the text. So each entry has a *prefix mask* of its own prefixes that are words, and one
/// binary search gives all the words that begin a text.
///
/// ```text
/// entry    lengths
/// the      3
/// them     3 4
/// theme    3 4 5    the last entry before "themto": they share 4 letters, which leaves 3 and 4
/// then     3 4
/// ```
struct Dictionary {
    /// These are sorted, from `Head::EMPTY` on, and have no repeats.
    heads: Vec<Head>,
    prefix_masks: Vec<u16>,
    /// Where each bucket starts in `heads`. A binary search then needs about ten steps fewer.
    buckets: Vec<u32>,
    long: LongWords,
    longest: usize,
}

impl Dictionary {
    fn new(Words { mut heads, long }: Words) -> Dictionary {
        let long = LongWords::new(long);
        // The sort takes one pass if the words came in order.
        heads.sort_unstable();
        heads.dedup();
        let (mut prefix_masks, mut buckets) = (vec![0; heads.len()], vec![0; BUCKETS + 1]);
        let (mut mask, mut longest) = (0, long.longest);
        for (index, pair) in (1..).zip(heads.windows(2)) {
            let (previous, head) = (pair[0], pair[1]);
            mask = mask & head.shared_lengths(previous) | 1 << head.length();
            prefix_masks[index] = mask;
            buckets[head.bucket() + 1] = index as u32 + 1;
            longest = longest.max(head.length());
        }
        // An empty bucket ends where the one before it does.
        let mut end = 1;
        for start in &mut buckets {
            end = end.max(*start);
            *start = end;
        }
        Dictionary { heads, prefix_masks, buckets, long, longest }
    }

    /// Sets `lengths` to those of the words that begin `text`. The caller pads `text` with `WINDOW`
    /// zeros, so that a whole window can be loaded even at its last letter.
    fn word_lengths(&self, text: &[u8], lengths: &mut BitSet) {
        let head = Head::new(window(text), LONG);
        let start = self.buckets[head.bucket()] as usize;
        let bucket = &self.heads[start..self.buckets[head.bucket() + 1] as usize];
        // If the whole bucket sorts after the text, this is the entry just before the bucket. That
        // is right too: for "atthe" it may be "atom", whose mask has the word "at". There always
        // is such an entry, as `Head::EMPTY` is first and in no bucket, so `start` is at least 1.
        let last = start + bucket.partition_point(|&entry| entry <= head) - 1;
        let short_lengths = self.prefix_masks[last] & head.shared_lengths(self.heads[last]);
        lengths.set_to_block(short_lengths.into());
        // The text's head has the length `LONG`, so an equal entry is the head of a long word.
        if self.heads[last] == head {
            self.long.add_word_lengths(text, lengths);
        }
    }
}

/// The start of a word, packed so that heads sort as their words do.
///
/// ```text
///        12 letters of 5 bits           length
/// cat    00011 00001 10100 00000 ...    0011
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Head(u64);

const HEAD_LETTERS: usize = 12;
const LETTER_BITS: usize = 5;
const LENGTH_BITS: usize = 4;
/// The bits of an ASCII letter that make a 1, b 2, and so on.
const PLACE_IN_ALPHABET: u8 = 0b11111;
/// The length in the head of any word that goes on.
const LONG: usize = HEAD_LETTERS + 1;
/// A bucket is the heads with the same first three letters.
const BUCKET_BITS: usize = 3 * LETTER_BITS;
const BUCKETS: usize = 27 << (2 * LETTER_BITS);

impl Head {
    /// Sorts before every word, so a search always has an entry to fall back on.
    const EMPTY: Head = Head(0);

    /// Packs all 12 bytes and then clears those past the word, as a shorter loop would mispredict.
    fn new(window: Window, length: usize) -> Head {
        let places = window[..HEAD_LETTERS].iter().map(|&byte| u64::from(byte & PLACE_IN_ALPHABET));
        let letters =
            places.fold(0, |letters, place| (letters << LETTER_BITS) + place) << LENGTH_BITS;
        let past_the_word = u64::MAX >> (LETTER_BITS * length.min(HEAD_LETTERS));
        Head((letters & !past_the_word) + length.min(LONG) as u64)
    }

    fn length(self) -> usize {
        self.0 as usize % (1 << LENGTH_BITS)
    }

    fn bucket(self) -> usize {
        (self.0 >> (u64::BITS as usize - BUCKET_BITS)) as usize
    }

    /// A bit for each length up to which the two agree.
    fn shared_lengths(self, other: Head) -> u16 {
        up_to((self.0 ^ other.0).leading_zeros() as usize / LETTER_BITS) as u16
    }
}

/// The bytes that are loaded at once.
type Window = [u8; WINDOW];
const WINDOW: usize = 16;

fn window(bytes: &[u8]) -> Window {
    let mut window = [0; WINDOW];
    window.copy_from_slice(&bytes[..WINDOW]);
    window
}

/// Bits 0 to `last`.
fn up_to(last: usize) -> u64 {
    u64::MAX >> (u64::BITS as usize - 1).saturating_sub(last)
}

/// The few words that outgrow a `Head`, searched in the same way but spelled out.
struct LongWords {
    list: WordList,
    /// Each word's prefix mask starts here in `masks`, and has a block for every 64 letters.
    mask_starts: Vec<usize>,
    masks: Vec<u64>,
    longest: usize,
}

impl LongWords {
    fn new(mut list: WordList) -> LongWords {
        list.sort();
        let (mut mask_starts, mut masks, mut longest) = (Vec::new(), Vec::new(), 0);
        let (mut previous, mut mask): (&[u8], Vec<u64>) = (&[], vec![0]);
        for &span in &list.spans {
            let word = span.of(&list.letters);
            let shared = shared_prefix(word, previous);
            mask.truncate(shared / BLOCK + 1);
            mask[shared / BLOCK] &= up_to(shared % BLOCK);
            mask.resize(word.len() / BLOCK + 1, 0);
            mask[word.len() / BLOCK] |= 1 << (word.len() % BLOCK);
            mask_starts.push(masks.len());
            masks.extend(&mask);
            (previous, longest) = (word, word.len().max(longest));
        }
        LongWords { list, mask_starts, masks, longest }
    }

    fn add_word_lengths(&self, text: &[u8], lengths: &mut BitSet) {
        let WordList { spans, letters, .. } = &self.list;
        if let Some(last) = spans.partition_point(|it| it.of(letters) <= text).checked_sub(1) {
            let shared = shared_prefix(text, spans[last].of(letters));
            let mask = &self.masks[self.mask_starts[last]..][..=shared / BLOCK];
            for (index, bits) in mask.iter().enumerate() {
                lengths.insert_block(index, bits & up_to(shared - index * BLOCK));
            }
        }
    }
}

fn shared_prefix(one: &[u8], other: &[u8]) -> usize {
    one.iter().zip(other).take_while(|(one, other)| one == other).count()
}

// ---- Reading ----

/// The dictionary and the ciphers.
pub struct Input {
    dictionary: Dictionary,
    /// A line of a to z for each cipher, without its spaces and punctuation. The line is empty if
    /// the cipher had any other character, such as a digit, and so has no solution.
    ciphers: Vec<u8>,
}

impl Input {
    /// Reads the dictionary up to its blank line, and then ciphers up to a `0` or the input's end.
    pub fn read(source: impl Read) -> Result<Input, Error> {
        let no_blank_line = || Error("no blank line after the dictionary".into());
        let mut lines = Lines::new(source)?;
        let mut words = Words::new();
        // If the blank line is missing, the ciphers and the closing `0` pass for dictionary
        // entries. That shows as a last entry of `0`, with nothing but blank lines after it.
        let mut is_last_entry_zero = false;
        while !lines.entry().is_empty() {
            is_last_entry_zero = lines.entry() == "0";
            words.add(lines.entry().as_bytes());
            // If the fast path took the entries after a `0`, that `0` would still seem to be the
            // last.
            if !is_last_entry_zero {
                lines.lend_buffer(|buffer| words.add_tidy_lines(buffer));
            }
            if !lines.advance()? {
                return Err(no_blank_line());
            }
        }

        let mut has_line = lines.advance_past_blanks()?;
        if is_last_entry_zero && !has_line {
            return Err(no_blank_line());
        }
        let mut ciphers = Vec::new();
        while has_line && lines.entry() != "0" {
            add_cipher(lines.entry(), &mut ciphers);
            has_line = lines.advance_past_blanks()?;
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

fn is_word(text: &[u8]) -> bool {
    text.iter().all(u8::is_ascii_lowercase)
}

/// The dictionary as it is read.
struct Words {
    heads: Vec<Head>,
    long: WordList,
}

/// Room for a spelling list. Memory costs nothing until touched, and growing touches it twice.
const USUAL_WORDS: usize = 65_536;

impl Words {
    fn new() -> Words {
        let mut heads = Vec::with_capacity(USUAL_WORDS);
        heads.push(Head::EMPTY);
        Words { heads, long: WordList::default() }
    }

    /// Drops an entry with anything outside a to z, even a capital, as the statement asks.
    fn add(&mut self, entry: &[u8]) {
        if is_word(entry) {
            let (mut padded, kept) = ([0; WINDOW], entry.len().min(WINDOW));
            padded[..kept].copy_from_slice(&entry[..kept]);
            self.add_word(entry, padded);
        }
    }

    #[inline(always)]
    fn add_word(&mut self, word: &[u8], window: Window) {
        self.heads.push(Head::new(window, word.len()));
        if word.len() >= LONG {
            self.long.add(word);
        }
    }

    /// The fast path for lines that fit a window and need no trimming, which is nearly all of
    /// them. Returns how many bytes it took.
    fn add_tidy_lines(&mut self, buffer: &[u8]) -> usize {
        let mut rest = buffer;
        // A blank line and a `0` are the caller's to see.
        while rest.len() > WINDOW && rest[0] >= b'A' {
            let bytes = u128::from_le_bytes(window(rest));
            // The first space, control character or byte beyond ASCII.
            let length = first_marked(!at_least(bytes, b'!') | bytes);
            let ending = match rest[length..] {
                [b'\n', ..] => 1,
                [b'\r', b'\n', ..] => 2,
                _ => break,
            };
            if first_marked(!at_least(bytes, b'a') | at_least(bytes, b'z' + 1)) == length {
                self.add_word(&rest[..length], window(rest));
            }
            rest = &rest[length + ending..];
        }
        buffer.len() - rest.len()
    }
}

/// A 1 in each byte of a window, read as one integer with its first byte lowest.
const EACH_BYTE: u128 = u128::from_le_bytes([1; WINDOW]);
/// A byte is marked by its top bit.
const MARK: u8 = 0x80;

/// Marks each byte that is at least `bound`, by adding what carries just those into the top bit.
/// A byte beyond ASCII spoils itself and those after it.
///
/// ```text
/// bytes     c  a  t  '  s  \n
///           63 61 74 27 73 0a
/// + 80 - a  82 80 93 46 92 29
/// marked    *  *  *     *
/// ```
fn at_least(bytes: u128, bound: u8) -> u128 {
    bytes.wrapping_add(EACH_BYTE * u128::from(MARK - bound))
}

/// `WINDOW` if no byte is marked.
fn first_marked(bytes: u128) -> usize {
    (bytes & (EACH_BYTE * u128::from(MARK))).trailing_zeros() as usize / 8
}

/// Words end to end in one buffer.
#[derive(Default)]
struct WordList {
    letters: Vec<u8>,
    spans: Vec<Span>,
}

/// Small, as there may be millions. The input limit keeps it within 32 bits.
#[derive(Clone, Copy)]
struct Span {
    start: u32,
    end: u32,
}

impl Span {
    fn of(self, letters: &[u8]) -> &[u8] {
        &letters[self.start as usize..self.end as usize]
    }
}

impl WordList {
    fn add(&mut self, word: &[u8]) {
        let start = self.letters.len() as u32;
        self.letters.extend(word);
        self.spans.push(Span { start, end: self.letters.len() as u32 });
    }

    /// Also drops the spans of repeats.
    fn sort(&mut self) {
        let letters = &self.letters;
        self.spans.sort_by_key(|span| span.of(letters));
        self.spans.dedup_by_key(|span| span.of(letters));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer(input: impl AsRef<[u8]>) -> String {
        let mut output = Vec::new();
        solve(&Input::read(input.as_ref()).unwrap(), &mut output).unwrap();
        String::from_utf8(output).unwrap()
    }

    fn shifted(text: &str, key: u8) -> String {
        text.bytes().map(|letter| char::from(b'a' + (letter - b'a' + key) % 26)).collect()
    }

    /// The answer for a message under key 3.
    fn recovered(dictionary: &str, plain: &str) -> String {
        let input = format!("{}\n\n{}\n0\n", dictionary.replace(' ', "\n"), shifted(plain, 3));
        answer(input).trim_end().into()
    }

    /// The best split of every suffix under every key, trying each word at each place.
    fn naive(words: &[String], cipher: &str) -> String {
        let messages = (0..26).filter_map(|key| {
            let plain = shifted(cipher, 26 - key);
            // By where the suffix starts, then by whether a one-letter word comes before it.
            let mut best: Vec<[Option<Vec<&str>>; 2]> =
                vec![[Some(vec![]), Some(vec![])]; plain.len() + 1];
            for start in (0..plain.len()).rev() {
                best[start] = [false, true].map(|after_single| {
                    let firsts = words.iter().filter(|word| plain[start..].starts_with(*word));
                    let splits =
                        firsts.filter(|word| !after_single || word.len() > 1).filter_map(|word| {
                            let rest =
                                best[start + word.len()][usize::from(word.len() == 1)].as_ref()?;
                            Some([&[word.as_str()], &rest[..]].concat())
                        });
                    splits.min_by_key(|split| (split.len(), split[0].len()))
                });
            }
            let split = best[0][0].take().filter(|split| plain.len() > 2 * split.len())?;
            Some((split.len(), key, split.join(" ")))
        });
        messages
            .min()
            .map_or("NO SOLUTIONS\n".into(), |(_, key, text)| format!("k={key}: {text}\n"))
    }

    #[test]
    fn it_agrees_with_the_naive_search() {
        let mut state = 1_u64;
        let mut below = |bound: usize| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 33) as usize % bound
        };
        for round in 0..600 {
            // Pieces of one text over few letters, so that words overlap and share long prefixes.
            let (longest, odds) = [(3, 2), (6, 2), (16, 5), (80, 30), (140, 60)][round % 5];
            let letters = [['a', 'b'], ['z', 'a'], ['p', 'o']][round % 3];
            let text: String = (0..150).map(|_| letters[usize::from(below(odds) == 0)]).collect();
            let mut piece = |longest: usize| text[below(10)..][..=below(longest)].to_owned();
            let words: Vec<String> =
                (0..12).map(|index| piece(if index < 3 { 2 } else { longest })).collect();
            let ciphers: Vec<String> = (0..4)
                .map(|_| {
                    let plain: String = (0..=below(5)).map(|_| words[below(12)].as_str()).collect();
                    shifted(&plain, below(26) as u8)
                })
                .collect();
            let input = format!("{}\n\n{}\n0\n", words.join("\n"), ciphers.join("\n"));
            let expected: String = ciphers.iter().map(|cipher| naive(&words, cipher)).collect();
            assert_eq!(answer(&input), expected, "{input}");
        }
    }

    #[test]
    fn it_takes_the_fewest_words_over_all_keys() {
        assert_eq!(recovered("car pet carp et carpet", "carpet"), "k=3: carpet");
        assert_eq!(recovered("che err jollyy", "cheerr"), "k=22: jollyy");
        assert_eq!(recovered("over overt time", "overtime"), "k=3: over time");
    }

    #[test]
    fn it_spends_words_to_keep_singles_apart() {
        assert_eq!(recovered("a i elephant", "aielephant"), "NO SOLUTIONS");
        assert_eq!(recovered("a i elephant aie le ph ant", "aielephant"), "k=3: aie le ph ant");
        assert_eq!(recovered("a i elephant", "aelephanti"), "k=3: a elephant i");
    }

    #[test]
    fn it_needs_a_real_average_above_two() {
        assert_eq!(recovered("up on", "upon"), "NO SOLUTIONS");
        assert_eq!(recovered("up one", "upone"), "k=3: up one");
    }

    #[test]
    fn ties_go_to_the_smallest_key_then_the_shortest_words() {
        assert_eq!(recovered("jolly cheer", "cheer"), "k=3: cheer");
        assert_eq!(recovered("jolly cheer", "jolly"), "k=3: jolly");
        assert_eq!(recovered("abc def ghi abcd ef de fghi", "abcdefghi"), "k=3: abc de fghi");
    }

    #[test]
    fn it_drops_entries_outside_a_to_z() {
        // Repeated, so that both the fast and the slow way of reading meet each entry.
        let entries =
            b"Rome\nrome's\nrom\xe9\nrom\xc3\xa9\nro me\nrom{\n`ome\n0\nr\xffome\n".repeat(3);
        let input = [&entries[..], b"lamp\n\nrome\nromes\nrom\nlamp\n0\n"].concat();
        assert_eq!(answer(input), "NO SOLUTIONS\n".repeat(3) + "k=0: lamp\n");
    }

    #[test]
    fn it_tells_long_words_apart_at_every_length() {
        for length in 3..200 {
            let word: String = "thequickbrownfox".chars().cycle().take(length).collect();
            let near_miss = format!("{}z", &word[..length - 1]);
            let dictionary = format!("{word}z {word} {word}aa");
            assert_eq!(recovered(&dictionary, &word.repeat(2)), format!("k=3: {word} {word}"));
            assert_eq!(recovered(&dictionary, &near_miss), "NO SOLUTIONS");
        }
    }

    #[test]
    fn it_takes_ciphers_as_typed() {
        let ciphers = "UHG, IRA!\n\n“uhg—ira”\nuhg1ira\nuhgirà\n...\nuhg\u{a0}ira";
        let expected = "k=3: red fox\n".repeat(2) + &"NO SOLUTIONS\n".repeat(3) + "k=3: red fox\n";
        assert_eq!(answer(format!("fox\nred\n\n\n{ciphers}")), expected);
    }

    #[test]
    fn it_has_no_limit_on_a_cipher() {
        let expected = format!("k=3:{}", " red fox".repeat(40_000));
        assert!(recovered("fox red", &"redfox".repeat(40_000)) == expected);
    }

    #[test]
    fn a_position_reached_by_a_single_is_still_open_to_a_longer_word() {
        assert_eq!(recovered("abc d abcd e x fghij xab cd", "xabcdefghij"), "k=3: x abcd e fghij");
        assert_eq!(recovered("abc d ab cd e fghijk", "abcdefghijk"), "k=3: ab cd e fghijk");
        assert_eq!(recovered("ab c abcde de d efghij", "abcdefghij"), "NO SOLUTIONS");
        let long = "xy".repeat(32) + "z";
        assert_eq!(recovered(&format!("a {long}"), &format!("a{long}")), format!("k=3: a {long}"));
    }

    #[test]
    fn a_bit_set_subtracts_across_its_blocks() {
        let set = |numbers: &[usize]| {
            let mut set = BitSet::default();
            numbers.iter().for_each(|&number| set.insert(number));
            set
        };
        let (numbers, others) = ([0, 1, 2, 2, 63, 64, 200], [3, 63, 64, 127, 128, 201]);
        for offset in 0..210 {
            let mut left = set(&numbers);
            left.subtract(&set(&others), offset);
            let mut expected = numbers.to_vec();
            expected.dedup();
            expected.retain(|number| !others.contains(&(offset + number)));
            assert_eq!(left.iter().take(9).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn the_fast_path_takes_just_the_tidy_lines() {
        for untidy in ["", "0", " at", "at ", "né", "a\rb", "seventeenletterss"] {
            let tidy = "at\nOz\nit's\r\nzoo{\n`a\nabcdefghijklmnop\n";
            let mut words = Words::new();
            assert_eq!(
                words.add_tidy_lines(format!("{tidy}{untidy}\n{tidy}").as_bytes()),
                tidy.len()
            );
            assert_eq!(
                words.heads.iter().map(|head| head.length()).collect::<Vec<_>>(),
                [0, 2, LONG]
            );
        }
        assert_eq!(Words::new().add_tidy_lines(b"abcdefghijklmno\n"), 0);
    }

    #[test]
    fn repeated_words_change_nothing() {
        let dictionary = format!("first {}", "b a abcdefghijklmz abcdefghijklm ".repeat(50));
        let message = recovered(dictionary.trim(), "firstbabcdefghijklmz");
        assert_eq!(message, "k=3: first b abcdefghijklmz");
    }

    #[test]
    fn a_repeated_word_is_searched_once() {
        let input = "b\na\n".repeat(50) + "\n0";
        let heads = Input::read(input.as_bytes()).unwrap().dictionary.heads;
        assert_eq!(heads.iter().map(|head| head.length()).collect::<Vec<_>>(), [0, 1, 1]);
    }

    #[test]
    fn the_dictionary_needs_a_blank_line_before_the_closing_zero() {
        let padding = "\n".repeat(20);
        for input in ["red\nuhg\n0\n".into(), format!("red\nuhg\n0\n{padding}"), "red".into()] {
            assert_eq!(
                Input::read(input.as_bytes()).err().unwrap().0,
                "no blank line after the dictionary"
            );
        }
        assert_eq!(answer("0\nred\nfoxes\nandmorewords\nandyetmore\n\n"), "");
        assert_eq!(answer("red\n0\n\nuhg\n0\nuhg\n"), "k=3: red\n");
    }

    #[test]
    fn a_failed_write_is_an_error() {
        assert!(solve(&Input::read(&b"red\n\nuhg"[..]).unwrap(), &mut [0; 3][..]).is_err());
    }

    /// The program's exit status, stdout and stderr.
    fn outcome_of_program(input: &str) -> (Option<i32>, String, String) {
        use std::process::{Command, Stdio};
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--quiet", "--package", "kaohsiung2006"]);
        cargo.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = cargo.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code(), text(output.stdout), text(output.stderr))
    }

    #[test]
    fn the_program_reports_bad_input() {
        let (status, stdout, stderr) = outcome_of_program("");
        assert_eq!((status, stdout.as_str()), (Some(1), ""));
        assert!(stderr.ends_with("error: the input is empty\n"), "{stderr}");
    }

    #[test]
    fn the_program_warns_just_if_no_entry_is_usable() {
        for (entries, warns) in [("RED\nred 2313\nre-d", true), ("RED\na", false)] {
            let (status, stdout, stderr) = outcome_of_program(&format!("{entries}\n\nuhg\n0\n"));
            assert_eq!((status, stdout.as_str()), (Some(0), "NO SOLUTIONS\n"));
            let warning = "warning: the dictionary has no word of a-z alone\n";
            assert_eq!(stderr.ends_with(warning), warns, "{stderr}");
        }
    }
}
