//! A join: tries the letters in a fixed order, with nothing to choose.
//!
//! Two letters of a word give a third's options from a table, so an option costs a few look-ups.
//! Partial keys go down the levels in batches, so that no branch is mispredicted.

use super::tally::{Stop, Tally};
use super::{backtracking::Backtracker, node::Domains, plan::OPTIONS_PER_GUESS};
use crate::letters::{ByLetter, Letter, LetterSet};
use crate::puzzle::Puzzle;
use std::mem::take;

/// Few enough for the cache.
const BATCH: usize = 512;
/// This many letters nearly fix a candidate.
const KNOWN_SLOTS: usize = 4;

#[derive(Clone, Copy, Default)]
struct PartialKey {
    plain: ByLetter<Letter>,
    free: LetterSet,
    /// Still to try for the next letter.
    options: LetterSet,
}

struct Lookup {
    known: [Letter; 2],
    table: ByLetter<Domains>,
}

#[derive(Default)]
struct Level {
    cipher: Letter,
    /// These give the next letter's options.
    next: Vec<Lookup>,
    /// These must leave an option to a later letter.
    ahead: Vec<Lookup>,
    children: Vec<PartialKey>,
}

pub(super) fn run(
    puzzle: &Puzzle,
    order: &[Letter],
    checker: &mut Backtracker,
    tally: &mut Tally,
) -> Result<(), Stop> {
    let root = PartialKey { free: LetterSet::ALL, options: LetterSet::ALL, ..Default::default() };
    extend(&mut levels(puzzle, order), &mut [root], checker, tally)
}

fn levels(puzzle: &Puzzle, order: &[Letter]) -> Vec<Level> {
    let mut levels: Vec<_> =
        order.iter().map(|&cipher| Level { cipher, ..Level::default() }).collect();
    for (word, group) in puzzle.words() {
        let place = |depth| Some((depth, word.iter().position(|&it| it == order[depth])?));
        let places: Vec<(usize, usize)> = (0..order.len()).filter_map(place).collect();
        for (k, &(due, third)) in places.iter().enumerate() {
            for (j, &(ready, second)) in places[..k].iter().take(KNOWN_SLOTS).enumerate() {
                // A word of two slots uses its first twice.
                for &(_, first) in &places[..if word.len() == 2 { 1 } else { j }] {
                    let (known, mut table) =
                        ([word[first], word[second]], ByLetter::<Domains>::default());
                    for candidate in group.candidates() {
                        table[candidate[first]][candidate[second]].add(candidate[third]);
                    }
                    levels[due - 1].next.push(Lookup { known, table });
                    if ready + 1 < due && word.len() > 2 {
                        levels[ready].ahead.push(Lookup { known, table });
                    }
                }
            }
        }
    }
    levels
}

fn extend(
    levels: &mut [Level],
    batch: &mut [PartialKey],
    checker: &mut Backtracker,
    tally: &mut Tally,
) -> Result<(), Stop> {
    let root = checker.propagator.root;
    if levels.is_empty() {
        // Triples do not say all about a word.
        for key in batch {
            let mut node = root;
            node.narrow(&ByLetter(key.plain.0.map(LetterSet::of)));
            tally.spend(1)?;
            checker.start(node, tally)?;
        }
        return Ok(());
    }
    let domain = levels.get(1).map_or(LetterSet::ALL, |next| root.domains[next.cipher]);
    let mut children = take(&mut levels[0].children);
    let mut live: Vec<usize> = (0..batch.len()).collect();
    let (mut alive, mut made) = (batch.len(), 0);
    while alive > 0 {
        tally.spend(1 + alive as u64 / OPTIONS_PER_GUESS)?;
        children.resize(children.len().max(made + alive), batch[0]);
        // Each entry is written, but counted only if it stays.
        for index in 0..take(&mut alive) {
            let parent = &mut batch[live[index]];
            made += usize::from(try_option(&levels[0], domain, parent, &mut children[made]));
            live[alive] = live[index];
            alive += usize::from(!parent.options.is_empty());
        }
        while made >= BATCH || (alive == 0 && made > 0) {
            let start = made.saturating_sub(BATCH);
            extend(&mut levels[1..], &mut children[start..made], checker, tally)?;
            made = start;
        }
    }
    levels[0].children = children;
    Ok(())
}

/// Takes an option from `parent` to make `child`, and says whether that may lead to a key.
fn try_option(
    level: &Level,
    domain: LetterSet,
    parent: &mut PartialKey,
    child: &mut PartialKey,
) -> bool {
    let plain = parent.options.next().unwrap_or_default();
    let free = parent.free - LetterSet::of(plain);
    let plain_of = |cipher| if cipher == level.cipher { plain } else { parent.plain[cipher] };
    let look_up = |it: &Lookup| it.table[plain_of(it.known[0])][plain_of(it.known[1])] & free;
    let options = level.next.iter().fold(domain & free, |set, it| set & look_up(it));
    *child = PartialKey { plain: parent.plain, free, options };
    child.plain[level.cipher] = plain;
    let is_alive = !options.is_empty() | free.is_empty();
    level.ahead.iter().fold(is_alive, |so_far, it| so_far & !look_up(it).is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::plan::plan;
    use crate::search::testing::{
        all_keys, guesses_needed, planted, recorded, small_puzzles, unnarrowed,
    };

    fn join(puzzle: &Puzzle, order: &[Letter], tally: &mut Tally) -> Result<(), Stop> {
        run(puzzle, order, &mut Backtracker::new(puzzle), tally)
    }

    #[test]
    fn it_finds_every_key_in_either_order() {
        for puzzle in small_puzzles() {
            let (mut order, expected): (Vec<_>, _) =
                (unnarrowed(&puzzle).open.collect(), all_keys(&puzzle));
            for _ in 0..2 {
                assert_eq!(recorded(|tally| join(&puzzle, &order, tally)), expected);
                order.reverse();
            }
        }
    }

    #[test]
    fn over_many_batches_and_all_26_letters_it_agrees_with_backtracking() {
        for kinds in [
            &[(3, 900, 45)][..],
            &[(2, 300, 30), (4, 900, 12)],
            &[(2, 9, 1), (26, 1, 1)],
            &[(3, 2000, 1)],
        ] {
            let puzzle = planted(1, 26, kinds);
            let (order, mut backtracker) =
                (plan(&puzzle).unwrap().order, Backtracker::new(&puzzle));
            let expected = recorded(|tally| backtracker.start(backtracker.propagator.root, tally));
            assert!(!expected.is_empty());
            assert_eq!(recorded(|tally| join(&puzzle, &order, tally)), expected);
        }
    }

    #[test]
    fn it_costs_no_more_than_was_planned() {
        for kinds in [&[(3, 1500, 32)][..], &[(4, 1500, 12)], &[(2, 300, 25), (3, 1500, 15)]] {
            let puzzle = planted(2, 26, kinds);
            let plan = plan(&puzzle).unwrap();
            let needed = guesses_needed(|tally| join(&puzzle, &plan.order, tally));
            assert!(needed < 2 * plan.guesses, "{needed} for {}", plan.guesses);
        }
    }
}
