//! Letters, keys, and sets of letters as constant-time bit masks.

use std::ops::{BitAnd, BitOr, Index, IndexMut, Sub};

pub(crate) const ALPHABET: usize = 26;
const LANES: usize = 28;

/// One of a to z, without case.
#[derive(Clone, Copy, Default, PartialEq)]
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

#[derive(Clone, Copy, Default, PartialEq)]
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

    pub fn remove(&mut self, letter: Letter) {
        self.0 &= !(1 << letter.0);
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
        (self.0 != 0).then_some(Letter(self.0.trailing_zeros() as u8))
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
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        LetterSet(self.0 & other.0)
    }
}

impl BitOr for LetterSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        LetterSet(self.0 | other.0)
    }
}

impl Sub for LetterSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        LetterSet(self.0 & !other.0)
    }
}

/// A value for each letter, padded to a multiple of four so that loops over it vectorise.
#[derive(Clone, Copy, Default)]
pub(crate) struct ByLetter<T>(pub [T; LANES]);

impl<T: Copy> ByLetter<T> {
    pub fn all(value: T) -> ByLetter<T> {
        ByLetter([value; LANES])
    }

    #[inline(always)]
    pub fn letters_where(&self, test: impl Fn(T) -> bool) -> LetterSet {
        let bit = |index: usize| if test(self.0[index]) { 1 << index } else { 0 };
        LetterSet((0..LANES).fold(0, |set, index| set | bit(index)))
    }

    #[inline(always)]
    pub fn zip<U: Copy>(&self, other: &ByLetter<U>, join: impl Fn(T, U) -> T) -> ByLetter<T> {
        let mut joined = *self;
        (0..LANES).for_each(|index| joined.0[index] = join(self.0[index], other.0[index]));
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
pub struct Key(pub(crate) ByLetter<Option<Letter>>);

impl Key {
    /// `None` if the plaintext lacks `plain`.
    pub fn cipher_for(&self, plain: Letter) -> Option<Letter> {
        Letter::all().find(|&cipher| self.0[cipher] == Some(plain))
    }

    /// Keeps a letter's case, and leaves any other byte alone.
    pub(crate) fn decrypt(&self, byte: u8) -> u8 {
        let decrypt = |cipher: Letter| Some(byte - cipher.0 + self.0[cipher]?.0);
        Letter::from_ascii(byte).and_then(decrypt).unwrap_or(byte)
    }
}
