//! Look-ups, which tell the join what a word allows in one slot, given its earlier letters.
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

use super::words::{CANDIDATE, Index, Word};
use super::{task::Task, work::Work};
use crate::{group::Group, letters::*};
use std::{collections::HashMap, rc::Rc};

/// A table aims at this many rows for each candidate. More would merge fewer rows, and take longer
/// to clear and more of the processor's cache.
const ROWS_PER_CANDIDATE: usize = 4;
/// This many rows are enough for two known letters: no two pairs of letters share one.
const FEWEST_ROWS: usize = 1 << 10;
/// This caps a table at half a megabyte. Only a group of over 32,000 candidates is held back by it.
const MOST_ROWS: usize = 1 << 17;
/// A level takes no more look-ups once it has built this many rows, so all tables fit in 65 MB.
const ROWS_PER_LEVEL: usize = 4 * MOST_ROWS;
/// Before its last letter, a word is looked up only if the asked slot's rate is under this. A
/// higher limit drops hopeless partial keys sooner, but makes more look-ups on each.
const USEFUL_SLOT_RATE: f64 = 0.95;
/// A level takes no more look-ups once their slot rates multiply to under this. A lower
/// limit relies less on the estimates, and builds more tables.
const SUFFICIENT_PASS_RATE: f64 = 0.003;
/// The price of weighing one word for a level.
const WORD: Work = 2.0;
/// The price of clearing a table's row.
const ROW: Work = 0.125;

/// The rows, each a set of options.
pub(super) type Table = Rc<[LetterSet]>;
/// The tables that have been built, each under its group, its known slots and its asked slot.
pub(super) type Tables = HashMap<(*const Index, Vec<usize>, usize), Table>;

pub(super) struct Lookup {
    /// The word's cipher letters that come earlier in the order, from its first slot to its last.
    pub known: Vec<Letter>,
    pub table: Table,
}

/// The look-ups for `cipher`, if it follows the `placed` letters. A word that gets none may go
/// untested until `Join::check`.
pub(super) fn choose_lookups(
    task: &Task,
    cipher: Letter,
    placed: LetterSet,
    tables: &mut Tables,
    work: &mut Work,
) -> Vec<Lookup> {
    *work += WORD * task.words().count() as Work;
    // A word's first letter in the order needs no look-up, as its domain fits its slot already.
    let is_linked = |word: &&Word| word.letters.has(cipher) && word.letters.meets(placed);
    let mut words: Vec<&Word> = task.words().filter(is_linked).collect();
    // The strictest words come first.
    let pass_rate = |word: &Word| word.pass_rate((word.letters & placed).size() + 1);
    words.sort_by(|one, other| pass_rate(one).total_cmp(&pass_rate(other)));
    let (mut lookups, mut joint_pass_rate, mut rows_built) = (Vec::new(), 1.0, 0);
    for Word { slots, index, .. } in words {
        let known_slots: Vec<usize> =
            (0..slots.len()).filter(|&slot| placed.has(slots[slot])).collect();
        let known: Vec<Letter> = known_slots.iter().map(|&slot| slots[slot]).collect();
        let asked_slot = slots.iter().take_while(|&&letter| letter != cipher).count();
        let slot_rate = index.slot_rates[known.len()];
        // A weak look-up can be left to the word's next letter, unless there is none.
        if slot_rate < USEFUL_SLOT_RATE || known.len() + 1 == slots.len() {
            let entry = tables.entry((Rc::as_ptr(index), known_slots.clone(), asked_slot));
            let table = entry.or_insert_with(|| {
                let table = build(&index.group, &known_slots, asked_slot);
                rows_built += table.len();
                *work +=
                    CANDIDATE * index.group.candidate_count() as Work + ROW * table.len() as Work;
                table
            });
            // Each candidate sets a bit of the table, so this share of options passes by chance.
            let crowding = index.group.candidate_count() as f64 / (ALPHABET * table.len()) as f64;
            joint_pass_rate *= slot_rate.max(crowding.min(1.0));
            lookups.push(Lookup { known, table: table.clone() });
        }
        if joint_pass_rate < SUFFICIENT_PASS_RATE || rows_built >= ROWS_PER_LEVEL {
            break;
        }
    }
    lookups
}

fn build(group: &Group, known_slots: &[usize], asked_slot: usize) -> Table {
    let hashes = 27_usize.saturating_pow(known_slots.len() as u32);
    let size =
        hashes.min(ROWS_PER_CANDIDATE * group.candidate_count()).clamp(FEWEST_ROWS, MOST_ROWS);
    let mut rows = vec![LetterSet::NONE; size.next_power_of_two()];
    for candidate in group.candidates() {
        let row = row(known_slots.iter().map(|&slot| candidate[slot]), rows.len());
        rows[row].add(candidate[asked_slot]);
    }
    rows.into()
}

/// Reads the letters as the digits of a number in base 27, and wraps that to a power of two of
/// rows. The base is odd so that every letter still counts after the wrapping.
#[inline(always)]
pub(super) fn row(letters: impl Iterator<Item = Letter>, rows: usize) -> usize {
    let number = letters
        .fold(0, |number: usize, letter| number.wrapping_mul(27).wrapping_add(letter.index()));
    number & (rows - 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{letter, planted, puzzle, set, task};

    fn lookups(task: &Task, cipher: Letter, placed: LetterSet) -> Vec<Lookup> {
        choose_lookups(task, cipher, placed, &mut Tables::new(), &mut 0.0)
    }

    fn options(lookup: &Lookup, known: &[Letter]) -> LetterSet {
        lookup.table[row(known.iter().copied(), lookup.table.len())]
    }

    #[test]
    fn two_known_letters_give_exactly_what_the_candidates_have() {
        let lookups = lookups(&task(&puzzle("xyz", "cat cot cut pan")), letter('y'), set("xz"));
        assert_eq!(lookups[0].known, [letter('x'), letter('z')]);
        for (x, z) in Letter::all().flat_map(|x| Letter::all().map(move |z| (x, z))) {
            let expected = match (x.to_upper(), z.to_upper()) {
                ('C', 'T') => "aou",
                ('P', 'N') => "a",
                _ => "",
            };
            assert_eq!(options(&lookups[0], &[x, z]), set(expected));
        }
    }

    #[test]
    fn merged_rows_lose_no_option_and_add_few() {
        let puzzle = planted(1, 26, &[(6, 1500, 1)]);
        let (word, group) = puzzle.words().next().unwrap();
        let lookups = lookups(&task(&puzzle), word[5], LetterSet::of_all(&word[..5]));
        let mut total = 0;
        for candidate in group.candidates() {
            let options = options(&lookups[0], &candidate[..5]);
            assert!(options.has(candidate[5]));
            total += options.size();
        }
        assert!(total < 2000, "{total} options for 1500 candidates");
    }

    #[test]
    fn a_level_skips_what_is_useless_or_more_than_enough() {
        let count = |alphabet, kind, placed| {
            lookups(&task(&planted(1, alphabet, &[kind])), letter('a'), set(placed)).len()
        };
        // Every pair of letters is in some candidate, so one known letter tells nothing.
        assert_eq!(count(8, (3, 200, 100), "b"), 0);
        // Words that the level completes are looked up even if they pass nearly everything.
        assert!(count(4, (3, 100, 100), "bcd") > 1);
        assert_eq!(count(26, (3, 1500, 500), "bcdefghijklmnopqrstuvwxyz"), 3);
    }

    #[test]
    fn words_share_a_table_which_is_paid_for_once() {
        let task = task(&puzzle("xy zy wv", "at an to no it"));
        let (mut tables, mut work) = (Tables::new(), 0.0);
        assert_eq!(choose_lookups(&task, letter('y'), set("xz"), &mut tables, &mut work).len(), 2);
        assert_eq!(work, WORD * 3.0 + CANDIDATE * 5.0 + ROW * FEWEST_ROWS as Work);
    }

    #[test]
    fn a_levels_tables_are_bounded_however_many_shapes_there_are() {
        let shapes: Vec<String> = (1..1000).map(|number| format!("{number:011b}")).collect();
        let spell = |a, b| shapes.join(" ").replace('0', a).replace('1', b);
        let entries = [spell("p", "r"), spell("p", "s"), spell("q", "r"), spell("q", "s")];
        let task = task(&puzzle(&spell("x", "y"), &entries.join(" ")));
        let rows = lookups(&task, letter('y'), set("x")).into_iter().map(|it| it.table.len());
        assert_eq!(rows.sum::<usize>(), ROWS_PER_LEVEL);
        assert_eq!(ROWS_PER_LEVEL * std::mem::size_of::<LetterSet>(), 2 << 20);
    }

    #[test]
    fn a_table_has_no_more_rows_than_its_hashes_or_the_cap() {
        let group = &planted(1, 26, &[(6, 70_000, 1)]).groups[0];
        let rows = |known| build(group, &[0, 1, 2, 3][..known], 5).len();
        assert_eq!([2, 3, 4].map(rows), [1 << 10, 1 << 15, 1 << 17]);
    }
}
