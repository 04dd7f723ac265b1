//! One level of the join: the partial keys that wait there, and the two things done to them.
//!
//! `admit` finds each newcomer's options for this level's letter, and `extend_batch` tries one
//! option of each that waits. Whether a partial key has an option left is close to a coin toss, and
//! a processor that bets wrongly on an `if` loses more time than the option itself takes. So each
//! loop here does the same to a whole batch, with no `if` inside. In this file, `key` always means
//! a partial key.

use super::lookup::{Lookup, row};
use super::work::Work;
use crate::letters::*;

/// The most partial keys that a level extends at once. Larger batches spread the cost of starting
/// each loop more thinly, and smaller ones leave more of the processor's cache to the tables.
const BATCH_SIZE: usize = 256;
/// The price of making one partial key.
const OPTION: Work = 1.0;
/// The price of hashing one letter for a look-up.
const HASHING: Work = 0.125;

#[derive(Clone, Copy, Default)]
pub(super) struct PartialKey {
    /// The plain letter of each cipher letter so far. The other elements mean nothing.
    pub plain: ByLetter<Letter>,
    /// The same plain letters, as a set.
    taken: LetterSet,
    /// The options not yet tried for the letter of the level where this key waits.
    untried: LetterSet,
}

pub(super) struct Level {
    cipher: Letter,
    /// The options that sifting has left `cipher`.
    domain: LetterSet,
    lookups: Vec<Lookup>,
    /// Each of these has an untried option.
    waiting: Vec<PartialKey>,
    /// The number of options tried so far.
    pub tried: usize,
}

impl Level {
    pub fn new(cipher: Letter, domain: LetterSet, lookups: Vec<Lookup>) -> Level {
        Level { cipher, domain, lookups, waiting: Vec::new(), tried: 0 }
    }

    pub fn untried(&self) -> usize {
        self.waiting.iter().map(|key| key.untried.size()).sum()
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.waiting.len() >= BATCH_SIZE
    }

    /// Empties `batch`, and keeps those of its keys that have an option for this level's letter.
    pub fn admit(&mut self, batch: &mut Vec<PartialKey>, work: &mut Work) {
        for key in batch.iter_mut() {
            key.untried = self.domain - key.taken;
        }
        for Lookup { known, table } in &self.lookups {
            *work += HASHING * (batch.len() * known.len()) as Work;
            // Both arms do the same, but the first lets the compiler unroll the hash for three-slot
            // words, on which the join has the most to do.
            match known[..] {
                [first, second] => look_up(batch, &[first, second], table),
                _ => look_up(batch, known, table),
            }
        }
        drop_spent(batch, 0);
        self.waiting.append(batch);
    }

    /// Tries one option of each of the last waiting keys, which are the cheapest to remove. The
    /// longer keys that result go into `children`, which must be empty.
    pub fn extend_batch(&mut self, children: &mut Vec<PartialKey>, work: &mut Work) {
        let start = self.waiting.len().saturating_sub(BATCH_SIZE);
        let (parents, cipher) = (&mut self.waiting[start..], self.cipher);
        *work += OPTION * parents.len() as Work;
        self.tried += parents.len();
        children.extend_from_slice(parents);
        for (parent, child) in parents.iter_mut().zip(children) {
            // Every waiting key has an option, so the default is never used.
            let plain = parent.untried.take_first().unwrap_or_default();
            child.plain[cipher] = plain;
            child.taken.add(plain);
        }
        drop_spent(&mut self.waiting, start);
    }
}

/// Crosses off each key's options that `table` does not allow, given what the key says of `known`.
#[inline(always)]
fn look_up(batch: &mut [PartialKey], known: &[Letter], table: &[LetterSet]) {
    for key in batch {
        let allowed = table[row(known.iter().map(|&cipher| key.plain[cipher]), table.len())];
        key.untried = key.untried & allowed;
    }
}

/// Removes the keys from `start` on that have no untried option.
///
/// This is `retain` without its `if`. Every key is copied to the end of those kept so far, but that
/// end moves on only past a key that stays, so a spent key is overwritten by the next.
fn drop_spent(keys: &mut Vec<PartialKey>, start: usize) {
    let slice = &mut keys[start..];
    let mut kept = 0;
    for index in 0..slice.len() {
        let key = slice[index];
        slice[kept] = key;
        kept += usize::from(!key.untried.is_empty());
    }
    keys.truncate(start + kept);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::lookup::{Tables, choose_lookups};
    use crate::search::testing::{letter, puzzle, set, task};

    #[test]
    fn each_option_that_is_allowed_and_not_taken_is_tried_once() {
        let task = task(&puzzle("xy", "at an ab to be"));
        let lookups = choose_lookups(&task, letter('y'), set("x"), &mut Tables::new(), &mut 0.0);
        let mut first = Level::new(letter('x'), set("abt"), Vec::new());
        let mut second = Level::new(letter('y'), set("bnot"), lookups);
        let (mut batch, mut work, mut words) = (vec![PartialKey::default()], 0.0, Vec::new());
        first.admit(&mut batch, &mut work);
        while !first.is_idle() {
            first.extend_batch(&mut batch, &mut work);
            second.admit(&mut batch, &mut work);
        }
        while !second.is_idle() {
            second.extend_batch(&mut batch, &mut work);
            let spell = |key: PartialKey| ['x', 'y'].map(|c| key.plain[letter(c)].to_upper());
            words.extend(batch.drain(..).map(spell).map(String::from_iter));
        }
        assert_eq!(work, OPTION * 7.0 + HASHING * 3.0);
        words.sort();
        assert_eq!(words, ["AB", "AN", "AT", "TO"]);
    }

    #[test]
    fn a_look_up_pays_for_each_letter_of_each_key() {
        let task = task(&puzzle("xyz", "cat cot cut pan"));
        let lookups = choose_lookups(&task, letter('y'), set("xz"), &mut Tables::new(), &mut 0.0);
        let (mut level, mut work) = (Level::new(letter('y'), set("aou"), lookups), 0.0);
        level.admit(&mut vec![PartialKey::default(); 5], &mut work);
        assert_eq!(work, HASHING * 10.0);
    }

    #[test]
    fn a_level_is_full_at_one_batch_and_extends_no_more_at_once() {
        let mut level = Level::new(letter('x'), set("a"), Vec::new());
        let (mut batch, mut work) = (vec![PartialKey::default(); BATCH_SIZE + 1], 0.0);
        level.admit(&mut batch, &mut work);
        assert!(level.is_full());
        level.extend_batch(&mut batch, &mut work);
        assert!(batch.len() == BATCH_SIZE && !level.is_full() && !level.is_idle());
    }
}
