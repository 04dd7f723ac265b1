//! Letters, sets of letters, tables with an element for each letter, and keys.
//!
//! A set of letters is one 32-bit number, so each operation on sets takes an instruction or two.

use std::iter;
use std::ops::{BitAnd, BitOr, BitXor, Index, IndexMut, Sub};

pub(crate) const ALPHABET: usize = 26;
/// A table by letter is padded to the next multiple of four, as one vector instruction of the
/// processor handles four elements at a time.
const ELEMENTS: usize = 28;

/// One of a to z, without case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Letter(u8);

impl Letter {
    /// The letters from a to z.
    pub fn all() -> impl Iterator<Item = Letter> {
        LetterSet::ALL.iter()
    }

    pub(crate) fn from_char(c: char) -> Option<Letter> {
        c.is_ascii_alphabetic().then(|| Letter(c.to_ascii_lowercase() as u8 - b'a'))
    }

    /// The letter as a capital.
    pub fn to_upper(self) -> char {
        char::from(b'A' + self.0)
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A set of letters, with bit 0 for a: `0b1101` is {a, c, d}.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct LetterSet(u32);

impl LetterSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << ALPHABET) - 1);

    pub fn of(letter: Letter) -> Self {
        Self(1 << letter.0)
    }

    pub fn of_all(letters: &[Letter]) -> Self {
        Self(letters.iter().fold(0, |set, letter| set | 1 << letter.0))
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

    /// Whether the two sets have a letter in common.
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Whether the set has two letters or more.
    pub fn has_several(self) -> bool {
        !self.without_first().is_empty()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn size(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn first(self) -> Option<Letter> {
        (self.0 != 0).then_some(Letter(self.0.trailing_zeros() as u8))
    }

    /// The set's letter, if it has just one.
    pub fn only(self) -> Option<Letter> {
        self.first().filter(|_| !self.has_several())
    }

    /// Removes the first letter, and returns it.
    pub fn take_first(&mut self) -> Option<Letter> {
        let first = self.first();
        *self = self.without_first();
        first
    }

    /// The set's letters, from a to z.
    pub fn iter(mut self) -> impl Iterator<Item = Letter> {
        iter::from_fn(move || self.take_first())
    }

    /// Subtracting 1 flips the lowest set bit and the zeros below it: `0b1100 & 0b1011 = 0b1000`.
    fn without_first(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }
}

impl BitAnd for LetterSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for LetterSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitXor for LetterSet {
    type Output = Self;
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl Sub for LetterSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// A table with an element for each letter.
///
/// Its loops have a fixed length and no early exit, so that the compiler can turn them into vector
/// instructions. They are always inlined for the same reason.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ByLetter<T>(pub [T; ELEMENTS]);

impl<T: Copy> ByLetter<T> {
    pub fn all(value: T) -> Self {
        Self([value; ELEMENTS])
    }

    /// The letters whose elements pass `test`. If an unused element passes too, the caller must
    /// intersect the result with a set of real letters.
    #[inline(always)]
    pub fn letters_where(&self, test: impl Fn(T) -> bool) -> LetterSet {
        let bit = |index: usize| if test(self.0[index]) { 1 << index } else { 0 };
        LetterSet((0..ELEMENTS).fold(0, |set, index| set | bit(index)))
    }

    /// Combines each letter's element with its element in `other`.
    #[inline(always)]
    pub fn zip<U: Copy>(&self, other: &ByLetter<U>, combine: impl Fn(T, U) -> T) -> Self {
        let mut combined = *self;
        for index in 0..ELEMENTS {
            combined.0[index] = combine(self.0[index], other.0[index]);
        }
        combined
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
    /// The cipher letter that stands for `plain`, or `None` if the plaintext lacks `plain`.
    pub fn cipher_for(&self, plain: Letter) -> Option<Letter> {
        Letter::all().find(|&cipher| self.0[cipher] == Some(plain))
    }

    /// Decrypts a letter and keeps its case. Any other character stays as it is, and so does a
    /// letter that the message lacks.
    pub fn decrypt(&self, c: char) -> char {
        let decrypt = |cipher: Letter| Some(char::from(c as u8 - cipher.0 + self.0[cipher]?.0));
        Letter::from_char(c).and_then(decrypt).unwrap_or(c)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_agree_with_lists() {
        let lists: [&[u8]; 5] = [&[], &[0], &[25], &[0, 7], &[3, 7, 25]];
        let letters = |list: &[u8]| list.iter().copied().map(Letter).collect::<Vec<_>>();
        for (a, b) in lists.iter().flat_map(|a| lists.map(|b| (letters(a), letters(b)))) {
            let (x, y) = (LetterSet::of_all(&[&a[..], &a].concat()), LetterSet::of_all(&b));
            assert_eq!(x.iter().take(99).collect::<Vec<_>>(), a);
            assert_eq!(
                (x.size(), x.is_empty(), x.has_several()),
                (a.len(), a.is_empty(), a.len() > 1)
            );
            assert_eq!(x.meets(y), a.iter().any(|it| b.contains(it)));
            for letter in Letter::all() {
                let (in_a, in_b) = (a.contains(&letter), b.contains(&letter));
                assert_eq!(
                    [x & y, x | y, x ^ y, x - y].map(|it| it.has(letter)),
                    [in_a && in_b, in_a || in_b, in_a != in_b, in_a && !in_b]
                );
                let (mut more, mut fewer) = (x, x);
                more.add(letter);
                fewer.remove(letter);
                assert_eq!((more, fewer), (x | LetterSet::of(letter), x - LetterSet::of(letter)));
            }
        }
    }

    #[test]
    fn the_alphabet_is_a_to_z() {
        assert_eq!(
            Letter::all().map(Letter::to_upper).collect::<String>(),
            "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
        );
        assert_eq!(
            "aZ`{éš".chars().filter_map(Letter::from_char).collect::<Vec<_>>(),
            [Letter(0), Letter(25)]
        );
    }

    #[test]
    fn a_key_keeps_case_and_whatever_it_lacks() {
        let mut key = Key(ByLetter::default());
        key.0[Letter(2)] = Some(Letter(25));
        assert_eq!("cC, dé".chars().map(|c| key.decrypt(c)).collect::<String>(), "zZ, dé");
        assert_eq!(
            [key.cipher_for(Letter(25)), key.cipher_for(Letter(2))],
            [Some(Letter(2)), None]
        );
    }
}
