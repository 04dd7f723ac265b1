//! Letters, sets of letters as bit masks, and keys. Set operations take constant time.

use std::ops::{BitAnd, BitOr, Index, IndexMut, Sub};

pub(crate) const ALPHABET: usize = 26;
const LANES: usize = 28;

/// One of a to z, without case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Letter(u8);

impl Letter {
    pub fn all() -> impl Iterator<Item = Letter> {
        (0..ALPHABET as u8).map(Letter)
    }

    pub(crate) fn from_ascii(byte: u8) -> Option<Letter> {
        byte.is_ascii_alphabetic().then(|| Letter(byte.to_ascii_lowercase() - b'a'))
    }

    pub fn to_upper(self) -> char {
        char::from(b'A' + self.0)
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct LetterSet(pub u32);

impl LetterSet {
    pub const NONE: LetterSet = LetterSet(0);
    pub const ALL: LetterSet = LetterSet((1 << ALPHABET) - 1);

    pub fn of(letter: Letter) -> LetterSet {
        LetterSet(1 << letter.0)
    }

    pub fn add(&mut self, letter: Letter) {
        self.0 |= 1 << letter.0;
    }

    pub fn has(self, letter: Letter) -> bool {
        self.0 >> letter.0 & 1 == 1
    }

    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn first(self) -> Option<Letter> {
        (self.0 != 0).then(|| Letter(self.0.trailing_zeros() as u8))
    }

    pub fn iter(mut self) -> impl Iterator<Item = Letter> {
        std::iter::from_fn(move || {
            let first = self.first()?;
            self.0 &= self.0 - 1;
            Some(first)
        })
    }
}

impl BitAnd for LetterSet {
    type Output = LetterSet;
    fn bitand(self, other: LetterSet) -> LetterSet {
        LetterSet(self.0 & other.0)
    }
}

impl BitOr for LetterSet {
    type Output = LetterSet;
    fn bitor(self, other: LetterSet) -> LetterSet {
        LetterSet(self.0 | other.0)
    }
}

impl Sub for LetterSet {
    type Output = LetterSet;
    fn sub(self, other: LetterSet) -> LetterSet {
        LetterSet(self.0 & !other.0)
    }
}

/// A value for each letter, padded to a multiple of four so that loops over it vectorise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub(crate) struct ByLetter<T>(pub [T; LANES]);

impl<T: Copy> ByLetter<T> {
    pub fn all(value: T) -> ByLetter<T> {
        ByLetter([value; LANES])
    }

    #[inline(always)]
    pub fn letters_where(&self, test: impl Fn(T) -> bool) -> LetterSet {
        let mut set = 0;
        for index in 0..LANES {
            set |= if test(self.0[index]) { 1 << index } else { 0 };
        }
        LetterSet(set)
    }

    /// Combines the two values of each letter.
    #[inline(always)]
    pub fn zip<U: Copy>(&self, other: &ByLetter<U>, join: impl Fn(T, U) -> T) -> ByLetter<T> {
        let mut joined = *self;
        for index in 0..LANES {
            joined.0[index] = join(self.0[index], other.0[index]);
        }
        joined
    }
}

impl<T> Index<Letter> for ByLetter<T> {
    type Output = T;
    fn index(&self, letter: Letter) -> &T {
        &self.0[letter.index()]
    }
}

impl<T> IndexMut<Letter> for ByLetter<T> {
    fn index_mut(&mut self, letter: Letter) -> &mut T {
        &mut self.0[letter.index()]
    }
}

/// The plain letter for each cipher letter of a message, one to one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Key(pub(crate) ByLetter<Option<Letter>>);

impl Key {
    /// The cipher letter that stands for `plain`, if the message has one.
    pub fn cipher_for(&self, plain: Letter) -> Option<Letter> {
        Letter::all().find(|&cipher| self.0[cipher] == Some(plain))
    }

    /// Replaces letters, keeping their case and every other byte.
    pub fn decrypt(&self, text: &[u8]) -> Vec<u8> {
        let decrypt = |&byte: &u8| {
            let cipher = Letter::from_ascii(byte);
            cipher.and_then(|cipher| Some(byte - cipher.0 + self.0[cipher]?.0)).unwrap_or(byte)
        };
        text.iter().map(decrypt).collect()
    }
}
