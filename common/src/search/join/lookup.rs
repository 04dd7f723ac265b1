//! Look-ups, which tell the join what a word allows in one slot, given its letters that are known.
//!
//! For the word `xyz`, where x and z come before y in the order:
//!
//! ```text
//! candidates    cat cot cut pan
//! x=c z=t       allow y to be a, o or u
//! x=p z=n       allow y to be a
//! ```
//!
//! The table behind a look-up is indexed by a hash of the known letters. Rows whose hashes collide
//! are simply merged. That can only add options, so no key is lost, and a look-up is a single read.
//! Building a table takes one pass over the candidates, and words share a table wherever they can.

use crate::letters::{ByLetter, Letter, LetterSet};
use crate::puzzle::{Group, Puzzle};
use crate::search::census::Census;
use std::collections::HashMap;
use std::rc::Rc;

/// With three known letters or more, a table aims at this many rows for each candidate. More would
/// merge fewer rows, and take longer to clear and more of the processor's cache.
const ROWS_PER_CANDIDATE: usize = 4;
/// This many rows are enough for two known letters: no two pairs of letters share one.
const FEWEST_ROWS: usize = 1 << 10;
/// This caps a table at a megabyte. Only a group of over 65,000 candidates is held back by it.
const MOST_ROWS: usize = 1 << 18;
/// Before its last letter, a word is looked up only if its estimated pass rate is under this. A
/// higher limit drops hopeless partial keys sooner, but makes more look-ups on each.
const USEFUL_PASS_RATE: f64 = 0.95;
/// A level takes no more look-ups once the estimated pass rates of those that it has multiply to
/// under this. A word that is skipped for this reason may go untested until `Join::check`. A lower
/// limit relies less on the estimates, and builds more tables.
const SUFFICIENT_PASS_RATE: f64 = 0.003;

pub(crate) struct Lookup {
    /// The word's cipher letters that come earlier in the order, from its first slot to its last.
    pub known: Vec<Letter>,
    pub table: Table,
}

/// For each cipher letter, the look-ups that its level makes if the letters come in `order`.
pub(super) fn choose_lookups(puzzle: &Puzzle, order: &[Letter]) -> ByLetter<Vec<Lookup>> {
    let mut lookups: ByLetter<Vec<Lookup>> = ByLetter::default();
    let mut joint_pass_rate = ByLetter::all(1.0);
    for group in &puzzle.groups {
        let pass_rates = Census::new(group).pass_rates();
        let mut tables = HashMap::new();
        for word in group.words() {
            let slot_of = |cipher| word.iter().position(|letter| letter == cipher);
            let mut known_slots = Vec::new();
            for (slot, &pass_rate) in order.iter().filter_map(slot_of).zip(&pass_rates) {
                let cipher = word[slot];
                // A weak look-up can be left to the word's next letter, unless there is none.
                let is_useful = known_slots.len() + 1 == word.len() || pass_rate < USEFUL_PASS_RATE;
                if is_useful && joint_pass_rate[cipher] >= SUFFICIENT_PASS_RATE {
                    joint_pass_rate[cipher] *= pass_rate;
                    let table = tables
                        .entry((known_slots.clone(), slot))
                        .or_insert_with(|| Table::new(group, &known_slots, slot));
                    let known = known_slots.iter().map(|&slot| word[slot]).collect();
                    lookups[cipher].push(Lookup { known, table: table.clone() });
                }
                // Sorting lets words share a table whichever of its known slots came first.
                known_slots.push(slot);
                known_slots.sort_unstable();
            }
        }
    }
    lookups
}

/// The rows, each a set of options. A clone shares them.
#[derive(Clone)]
pub(crate) struct Table(Rc<[LetterSet]>);

impl Table {
    fn new(group: &Group, known_slots: &[usize], asked_slot: usize) -> Table {
        let size = match known_slots.len() {
            0..=2 => FEWEST_ROWS,
            _ => (ROWS_PER_CANDIDATE * group.count())
                .next_power_of_two()
                .clamp(FEWEST_ROWS, MOST_ROWS),
        };
        let mut rows = vec![LetterSet::NONE; size];
        for candidate in group.candidates() {
            let known = known_slots.iter().map(|&slot| candidate[slot]);
            rows[row(known, size)].add(candidate[asked_slot]);
        }
        Table(rows.into())
    }

    /// The options that the word allows, if its known slots have these plain letters.
    #[inline(always)]
    pub fn options(&self, known: impl Iterator<Item = Letter>) -> LetterSet {
        self.0[row(known, self.0.len())]
    }
}

/// Reads the letters as the digits of a number in base 27, and wraps that to a power of two of
/// rows. The base is odd so that every letter still counts after the wrapping.
#[inline(always)]
fn row(letters: impl Iterator<Item = Letter>, rows: usize) -> usize {
    let number = letters
        .fold(0, |number: usize, letter| number.wrapping_mul(27).wrapping_add(letter.index()));
    number & (rows - 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{letter, letters, planted, puzzle, set};

    #[test]
    fn two_known_letters_give_exactly_what_the_candidates_have() {
        let puzzle = puzzle("xyz", "cat cot cut pan");
        let lookups = &choose_lookups(&puzzle, &letters("zxy"))[letter('y')];
        assert_eq!(lookups[0].known, [letter('x'), letter('z')]);
        for (x, z) in Letter::all().flat_map(|x| Letter::all().map(move |z| (x, z))) {
            let expected = match (x.to_upper(), z.to_upper()) {
                ('C', 'T') => "aou",
                ('P', 'N') => "a",
                _ => "",
            };
            assert_eq!(lookups[0].table.options([x, z].into_iter()), set(expected));
        }
    }

    #[test]
    fn merged_rows_lose_no_option_and_add_few() {
        let puzzle = planted(1, 26, &[(6, 1500, 1)]);
        let (word, group) = puzzle.words().next().unwrap();
        let lookups = &choose_lookups(&puzzle, word)[word[5]];
        let mut total = 0;
        for candidate in group.candidates() {
            let options = lookups[0].table.options(candidate[..5].iter().copied());
            assert!(options.has(candidate[5]));
            total += options.size();
        }
        assert!(total < 2000, "{total} options for 1500 candidates");
    }

    #[test]
    fn a_level_skips_what_is_useless_or_more_than_enough() {
        let count = |alphabet, kind, order| {
            let puzzle = planted(1, alphabet, &[kind]);
            choose_lookups(&puzzle, &letters(order))[letter('a')].len()
        };
        // Every pair of letters is in some candidate, so one known letter tells nothing.
        assert_eq!(count(8, (3, 200, 100), "bacdefgh"), 0);
        // Words that the level completes are looked up even if they pass nearly everything.
        assert!(count(4, (3, 100, 100), "bcda") > 1);
        assert!((2..6).contains(&count(26, (3, 1500, 500), "bcdefghijklmnopqrstuvwxyza")));
    }
}
