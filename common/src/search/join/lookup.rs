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

use crate::group::Group;
use crate::letters::{ByLetter, Letter, LetterSet};
use crate::search::rules::Rules;
use crate::search::work::Work;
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
/// The price of choosing the look-ups for one word.
const WORD: Work = Work(20);
/// The price of entering one candidate in a table.
const CANDIDATE: Work = Work(1);
/// Clearing a table's row is so quick that this many take one unit of work.
const ROWS_PER_UNIT: u64 = 8;

pub(crate) struct Lookup {
    /// The word's cipher letters that come earlier in the order, from its first slot to its last.
    pub known: Vec<Letter>,
    /// The place of its table's blueprint in the list that `choose_lookups` gives.
    pub table_number: usize,
}

/// For each cipher letter, the look-ups that its level makes if the letters come in `order`, and
/// the blueprints of their tables.
pub(super) fn choose_lookups(
    rules: &Rules,
    order: &[Letter],
    work: &mut Work,
) -> (ByLetter<Vec<Lookup>>, Vec<Blueprint>) {
    let (mut lookups, mut blueprints) = (ByLetter::<Vec<Lookup>>::default(), Vec::new());
    let mut joint_pass_rate = ByLetter::all(1.0);
    for (group, census) in &rules.groups {
        let pass_rates = census.pass_rates();
        let mut table_numbers = HashMap::new();
        for word in group.words() {
            *work += WORD;
            let slot_of = |cipher| word.iter().position(|letter| letter == cipher);
            let mut slots_in_order = order.iter().filter_map(slot_of);
            // The word's first letter needs no look-up, as its domain has only what fits its slot.
            let mut known_slots: Vec<usize> = slots_in_order.next().into_iter().collect();
            for slot in slots_in_order {
                // The census goes by how many slots are filled, whichever they are.
                let (cipher, pass_rate) = (word[slot], pass_rates[known_slots.len()]);
                // A weak look-up can be left to the word's next letter, unless there is none.
                let is_useful = known_slots.len() + 1 == word.len() || pass_rate < USEFUL_PASS_RATE;
                // A level takes its look-ups as the words come, until it has enough.
                if is_useful && joint_pass_rate[cipher] >= SUFFICIENT_PASS_RATE {
                    joint_pass_rate[cipher] *= pass_rate;
                    let entry = table_numbers.entry((known_slots.clone(), slot));
                    let table_number = *entry.or_insert_with(|| {
                        let (group, known_slots) = (group.clone(), known_slots.clone());
                        blueprints.push(Blueprint { group, known_slots, asked_slot: slot });
                        blueprints.len() - 1
                    });
                    let known = known_slots.iter().map(|&slot| word[slot]).collect();
                    lookups[cipher].push(Lookup { known, table_number });
                }
                // Sorting lets words share a table whichever of its known slots came first.
                known_slots.push(slot);
                known_slots.sort_unstable();
            }
        }
    }
    (lookups, blueprints)
}

/// A table that has not been built yet.
pub(crate) struct Blueprint {
    group: Rc<Group>,
    known_slots: Vec<usize>,
    asked_slot: usize,
}

impl Blueprint {
    pub fn build(&self, work: &mut Work) -> Table {
        let size = match self.known_slots.len() {
            0..=2 => FEWEST_ROWS,
            _ => (ROWS_PER_CANDIDATE * self.group.count())
                .next_power_of_two()
                .clamp(FEWEST_ROWS, MOST_ROWS),
        };
        *work += CANDIDATE * self.group.count() as u64 + Work(size as u64 / ROWS_PER_UNIT);
        let mut rows = vec![LetterSet::NONE; size];
        for candidate in self.group.candidates() {
            let known = self.known_slots.iter().map(|&slot| candidate[slot]);
            rows[row(known, size)].add(candidate[self.asked_slot]);
        }
        Table(rows)
    }
}

/// The rows, each a set of options.
pub(crate) struct Table(Vec<LetterSet>);

impl Table {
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

/// The look-ups of the level for `cipher`, and all the tables.
#[cfg(test)]
pub fn built_lookups(
    puzzle: &crate::puzzle::Puzzle,
    order: &[Letter],
    cipher: Letter,
) -> (Vec<Lookup>, Vec<Table>) {
    let work = &mut Work::default();
    let (mut lookups, blueprints) = choose_lookups(&Rules::new(puzzle), order, work);
    (std::mem::take(&mut lookups[cipher]), blueprints.iter().map(|it| it.build(work)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{letter, letters, planted, puzzle, set};

    #[test]
    fn two_known_letters_give_exactly_what_the_candidates_have() {
        let puzzle = puzzle("xyz", "cat cot cut pan");
        let (lookups, tables) = built_lookups(&puzzle, &letters("zxy"), letter('y'));
        assert_eq!(lookups[0].known, [letter('x'), letter('z')]);
        for (x, z) in Letter::all().flat_map(|x| Letter::all().map(move |z| (x, z))) {
            let expected = match (x.to_upper(), z.to_upper()) {
                ('C', 'T') => "aou",
                ('P', 'N') => "a",
                _ => "",
            };
            assert_eq!(tables[lookups[0].table_number].options([x, z].into_iter()), set(expected));
        }
    }

    #[test]
    fn merged_rows_lose_no_option_and_add_few() {
        let puzzle = planted(1, 26, &[(6, 1500, 1)]);
        let (word, group) = puzzle.words().next().unwrap();
        let (lookups, tables) = built_lookups(&puzzle, word, word[5]);
        let mut total = 0;
        for candidate in group.candidates() {
            let options = tables[lookups[0].table_number].options(candidate[..5].iter().copied());
            assert!(options.has(candidate[5]));
            total += options.size();
        }
        assert!(total < 2000, "{total} options for 1500 candidates");
    }

    #[test]
    fn a_level_skips_what_is_useless_or_more_than_enough() {
        let count = |alphabet, kind, order| {
            let puzzle = planted(1, alphabet, &[kind]);
            built_lookups(&puzzle, &letters(order), letter('a')).0.len()
        };
        // Every pair of letters is in some candidate, so one known letter tells nothing.
        assert_eq!(count(8, (3, 200, 100), "bacdefgh"), 0);
        // Words that the level completes are looked up even if they pass nearly everything.
        assert!(count(4, (3, 100, 100), "bcda") > 1);
        assert!((2..6).contains(&count(26, (3, 1500, 500), "bcdefghijklmnopqrstuvwxyza")));
    }
}
