//! Orders the letters for the join, by beam search: 26² tries for each order in the beam.
//!
//! In a random dictionary, each letter multiplies the partial keys by the plain letters left, and
//! each of its words keeps the share that has a candidate. So a good order finishes words early.

use crate::letters::{ALPHABET, Letter, LetterSet};
use crate::puzzle::Puzzle;
use std::collections::HashSet;

/// The join tries this many options in the time of a guess.
pub const OPTIONS_PER_GUESS: u64 = 16;
/// More would take too many tables.
const MOST_SLOTS: usize = 520;
/// More would fill them.
const MOST_CANDIDATES: usize = 4_000;
/// A dearer join repays a wider beam.
const GUESSES_PER_WIDTH: u64 = 25_000;
const NARROWEST: u64 = 4;
const WIDEST: u64 = 256;
/// Partial keys go on costing for about this many more letters.
const LOOKAHEAD: f32 = 3.0;

pub struct Plan {
    pub order: Vec<Letter>,
    /// What the join should cost.
    pub guesses: u64,
}

#[derive(Clone, Copy, Default)]
struct Prefix {
    order: [Letter; ALPHABET],
    placed: LetterSet,
    partial_keys: f32,
    cost: f32,
}

/// `None` if a join does not suit.
pub fn plan(puzzle: &Puzzle) -> Option<Plan> {
    let (mut words, mut slots) = (vec![], 0);
    for (word, group) in puzzle.words() {
        words.push((LetterSet::of_all(word), group.count()));
        slots += word.len();
        if slots > MOST_SLOTS || group.count() > MOST_CANDIDATES {
            return None;
        }
    }
    // On pairs alone, backtracking is faster.
    words.iter().find(|(word, _)| word.size() > 2)?;
    let draft = beam_search(&words, NARROWEST);
    let width = WIDEST.min(draft.guesses / GUESSES_PER_WIDTH);
    Some(if width > NARROWEST { beam_search(&words, width) } else { draft })
}

/// A word is its letters and its number of candidates.
fn beam_search(words: &[(LetterSet, usize)], width: u64) -> Plan {
    let letters = words.iter().fold(LetterSet::NONE, |all, &(word, _)| all | word);
    let length = letters.size() as usize;
    let mut beam = vec![Prefix { partial_keys: 1.0, ..Prefix::default() }];
    for depth in 0..length {
        let mut longer = vec![];
        for prefix in &beam {
            for cipher in letters - prefix.placed {
                let mut next = *prefix;
                next.order[depth] = cipher;
                next.placed.add(cipher);
                next.partial_keys *= (ALPHABET - depth) as f32;
                for &(word, candidates) in words.iter().filter(|(word, _)| word.has(cipher)) {
                    let known = (word & prefix.placed).size() as usize;
                    next.partial_keys *= share(candidates, known + 1) / share(candidates, known);
                }
                next.cost += next.partial_keys;
                longer.push(next);
            }
        }
        longer.sort_by_cached_key(|it| (it.cost + LOOKAHEAD * it.partial_keys).to_bits());
        let mut seen = HashSet::new();
        beam =
            longer.into_iter().filter(|it| seen.insert(it.placed.0)).take(width as usize).collect();
    }
    let guesses = beam[0].cost as u64 / OPTIONS_PER_GUESS;
    Plan { order: beam[0].order[..length].to_vec(), guesses }
}

/// The share of all ways to fill some slots that have a candidate.
fn share(candidates: usize, slots: usize) -> f32 {
    (0..slots).fold(candidates as f32, |share, slot| share / (ALPHABET - slot) as f32).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{planted, small_puzzles, unnarrowed};

    /// The options tried from here on in the best order, by trying every order.
    fn least_cost(words: &[(LetterSet, usize)], left: LetterSet, placed: LetterSet) -> f32 {
        let cost = |cipher| {
            let placed = placed | LetterSet::of(cipher);
            let ways: f32 = (0..placed.size()).map(|taken| 26.0 - taken as f32).product();
            let shares =
                words.iter().map(|&(word, count)| share(count, (word & placed).size() as usize));
            ways * shares.product::<f32>() + least_cost(words, left - placed, placed)
        };
        left.map(cost).reduce(f32::min).unwrap_or(0.0)
    }

    #[test]
    fn a_wide_beam_finds_the_best_order() {
        for seed in 0..20 {
            let puzzle = planted(seed, 7, &[(2, 200, 3), (3, 3000, 2)]);
            let words: Vec<_> =
                puzzle.words().map(|(it, group)| (LetterSet::of_all(it), group.count())).collect();
            let best = least_cost(&words, unnarrowed(&puzzle).open, LetterSet::NONE);
            let planned = (beam_search(&words, 64).guesses * OPTIONS_PER_GUESS) as f32;
            assert!((planned / best - 1.0).abs() < 0.01, "{planned} for {best}");
        }
    }

    #[test]
    fn an_order_has_each_letter_once() {
        for puzzle in small_puzzles().filter(|it| it.groups.iter().any(|group| group.slots > 2)) {
            let (order, letters) = (plan(&puzzle).unwrap().order, unnarrowed(&puzzle).open);
            assert_eq!((LetterSet::of_all(&order), order.len() as u32), (letters, letters.size()));
        }
    }

    #[test]
    fn shares_are_of_words_without_repeats() {
        assert_eq!(
            [share(13, 0), share(13, 1), share(325, 2), share(9999, 2)],
            [1.0, 0.5, 0.5, 1.0]
        );
    }

    #[test]
    fn there_is_no_plan_for_many_words_or_candidates_or_for_pairs() {
        assert!(plan(&planted(1, 26, &[(2, 99, 9)])).is_none());
        assert!(plan(&planted(1, 26, &[(2, 99, 9), (3, 9, 1)])).is_some());
        for (listed, used, has_plan) in [(4000, 130, true), (4000, 131, false), (4001, 2, false)] {
            assert_eq!(plan(&planted(1, 26, &[(4, listed, used)])).is_some(), has_plan);
        }
    }
}
