//! The rule that a cipher word becomes a candidate, where pairs of slots do not say it all.
//!
//! *Revising* a word keeps the options that some candidate supports. It starts from the settled
//! letters each time, so the words of a shape share an index and backtracking undoes nothing.

use super::*;

pub(super) struct WordRule<'a> {
    words: Vec<(LetterSet, &'a [Letter])>,
    index: Index<'a>,
}

enum Index<'a> {
    Triples(Triples),
    BitSets(BitSets<'a>),
}

impl WordRule<'_> {
    pub fn new(group: &Group) -> Option<WordRule<'_>> {
        let index = match (group.slots, group.count()) {
            (0..=2, _) | (_, 1) => return None,
            (3, 65..) => Index::Triples(Triples::new(group)),
            _ => Index::BitSets(BitSets::new(group)),
        };
        let add = |set, &letter: &Letter| set | LetterSet::of(letter);
        let words = group.cipher_words.chunks(group.slots);
        let words = words.map(|word| (word.iter().fold(LetterSet::NONE, add), word)).collect();
        Some(WordRule { words, index })
    }

    pub fn revise(&self, node: &mut Node, was_open: LetterSet) -> Result<(), DeadEnd> {
        for &(letters, word) in &self.words {
            let settled = letters - node.open;
            // A word that had one letter open was left only options that fit.
            if settled.is_empty() || !(letters & was_open).has_several() {
                continue;
            }
            // Bit sets wait for two settled letters, which leave few candidates.
            let is_due = settled.has_several() && !(settled & was_open).is_empty();
            match &self.index {
                Index::Triples(index) => index.revise(word, settled, &mut node.options),
                Index::BitSets(index) if is_due => index.revise(word, settled, &mut node.options),
                Index::BitSets(_) => continue,
            }
            .ok_or(letters)?;
        }
        Ok(())
    }
}

/// For each of three slots and each letter in it, how the other two go together, both ways round.
/// Revising takes 14 look-ups, however many candidates there are.
struct Triples(Vec<ByLetter<[Partners; 2]>>);

/// For each four letters of the alphabet and each subset of them, the letters that go with it.
type Partners = [[LetterSet; 16]; 7];

impl Triples {
    fn new(group: &Group) -> Triples {
        let mut tables = vec![ByLetter::<[Partners; 2]>::default(); 3];
        for candidate in group.candidates.chunks(3) {
            for (slot, table) in tables.iter_mut().enumerate() {
                let [x, y, z] = rotated(candidate, slot);
                let [of_y, of_z] = &mut table[x];
                of_y[y.index() / 4][1 << (y.index() % 4)].add(z);
                of_z[z.index() / 4][1 << (z.index() % 4)].add(y);
            }
        }
        for subsets in tables.iter_mut().flat_map(|table| &mut table.0).flatten().flatten() {
            for bits in 1..16 {
                subsets[bits] = subsets[bits & (bits - 1)] | subsets[bits & !(bits - 1)];
            }
        }
        Triples(tables)
    }

    fn revise(&self, word: &[Letter], settled: LetterSet, options: &mut Options) -> Option<()> {
        let slot = word.iter().position(|&cipher| settled.has(cipher))?;
        let [x, y, z] = rotated(word, slot);
        let [of_y, of_z] = &self.0[slot][options[x].first()?];
        let partners = |table: &Partners, set: LetterSet| {
            (0..7).fold(LetterSet::NONE, |all, i| all | table[i][(set.0 >> (4 * i)) as usize % 16])
        };
        let (ys, zs) = (options[y], options[z]);
        options[y] = ys & partners(of_z, zs);
        options[z] = zs & partners(of_y, ys);
        options[y].first().map(drop)
    }
}

fn rotated(word: &[Letter], first: usize) -> [Letter; 3] {
    [word[first], word[(first + 1) % 3], word[(first + 2) % 3]]
}

/// For each block of 64 candidates, each slot and each letter, the candidates that have it there.
struct BitSets<'a>(&'a Group, Vec<ByLetter<u64>>);

impl BitSets<'_> {
    fn new(group: &Group) -> BitSets<'_> {
        let mut sets = vec![ByLetter::all(0); (group.count() + 63) / 64 * group.slots];
        for (number, candidate) in group.candidates.chunks(group.slots).enumerate() {
            let block = sets[number / 64 * group.slots..].iter_mut();
            block.zip(candidate).for_each(|(sets, &plain)| sets[plain] |= 1 << (number % 64));
        }
        BitSets(group, sets)
    }

    fn revise(&self, word: &[Letter], settled: LetterSet, options: &mut Options) -> Option<()> {
        let mut slots = (0..word.len()).filter(|&slot| settled.has(word[slot]));
        let (i, j) = (slots.next()?, slots.next()?);
        let (x, y) = (options[word[i]].first()?, options[word[j]].first()?);
        let mut supported = Options::default();
        for (block, sets) in self.1.chunks(word.len()).enumerate() {
            let mut left = sets[i][x] & sets[j][y];
            while left != 0 {
                let number = block * 64 + left.trailing_zeros() as usize;
                left &= left - 1;
                let pairs = word.iter().zip(&self.0.candidates[number * word.len()..]);
                if pairs.clone().all(|(&cipher, &plain)| options[cipher].has(plain)) {
                    pairs.for_each(|(&cipher, &plain)| supported[cipher].add(plain));
                }
            }
        }
        word.iter().for_each(|&cipher| options[cipher] = supported[cipher]);
        options[word[0]].first().map(drop)
    }
}
