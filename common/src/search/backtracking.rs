//! Depth-first search, with propagation that escalates by cost.
//!
//! Each guess gets forward checking, which is cheap but short-sighted. Probing sees far, but on a
//! random input costs more than it saves. So a node is probed once the guesses under it have cost
//! several times what probing does. If it fails, its parent has cost more still, and is next.

use super::branching::{self, Question, Weights};
use super::node::Node;
use super::probing::probe;
use super::propagation::{Propagator, STEPS_PER_GUESS};
use super::tally::{Stop, Tally};
use crate::letters::{ByLetter, Key, LetterSet};
use crate::puzzle::Puzzle;

/// Guessing may cost this many times what probing does.
const PATIENCE: u64 = 8;
/// About 0.1 ms: less is not worth saving.
const LEAST_WAIT: u64 = 16_000;

pub(super) struct Backtracker<'a> {
    pub propagator: Propagator<'a>,
    weights: Weights,
    /// The steps under a node before it is probed.
    wait: u64,
}

impl Backtracker<'_> {
    pub fn new(puzzle: &Puzzle) -> Backtracker<'_> {
        let propagator = Propagator::new(puzzle);
        Backtracker { propagator, weights: Weights::all(1.0), wait: LEAST_WAIT }
    }

    /// Records the keys within `node`.
    pub fn start(&mut self, mut node: Node, tally: &mut Tally) -> Result<(), Stop> {
        let checked = self.propagator.forward_check(&mut node, LetterSet::ALL);
        checked.map_or(Ok(()), |()| self.explore(&mut node, tally))
    }

    fn explore(&mut self, node: &mut Node, tally: &mut Tally) -> Result<(), Stop> {
        let question = match branching::choose(node, &self.weights) {
            Some(question) => question,
            None => return tally.record(Key(ByLetter(node.domains.0.map(LetterSet::first)))),
        };
        let (start, mut is_probed) = (self.propagator.steps, false);
        for guess in question.guesses(node.domains) {
            let spent = self.propagator.steps - start;
            if spent > self.wait && !is_probed {
                if self.probing_refutes(node, spent, tally)? {
                    return Ok(());
                }
                // If the wait is still over, it did not run out of steps.
                is_probed = spent > self.wait;
            }
            if node.domains[guess.cipher].has(guess.plain) {
                tally.spend(1)?;
                let mut child = *node;
                match self.propagator.assume(&mut child, guess) {
                    Ok(()) => self.explore(&mut child, tally)?,
                    Err(conflict) => branching::record_failure(conflict, &mut self.weights),
                }
            }
        }
        if let Question::WhoTakes { maybe_none: true, .. } = question {
            for guess in question.guesses(node.domains) {
                node.domains[guess.cipher].remove(guess.plain);
                // Probing may have settled it.
                node.open.add(guess.cipher);
            }
            return self.start(*node, tally);
        }
        Ok(())
    }

    fn probing_refutes(
        &mut self,
        node: &mut Node,
        spent: u64,
        tally: &mut Tally,
    ) -> Result<bool, Stop> {
        let start = self.propagator.steps;
        // Twice its share, so that each try in vain doubles the wait.
        let is_refuted = probe(&mut self.propagator, node, 2 * spent / PATIENCE).is_err();
        let cost = self.propagator.steps - start;
        let wait = LEAST_WAIT.max(PATIENCE * cost);
        self.wait = if is_refuted { wait.min(self.wait) } else { wait };
        tally.spend(cost / STEPS_PER_GUESS).map(|()| is_refuted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{all_keys, guesses_needed, puzzle, recorded, small_puzzles};

    #[test]
    fn it_finds_every_key_however_soon_it_probes() {
        let mut total = 0;
        for puzzle in small_puzzles() {
            let expected = all_keys(&puzzle);
            for wait in [0, 20, 100, u64::MAX] {
                let mut backtracker = Backtracker { wait, ..Backtracker::new(&puzzle) };
                let root = backtracker.propagator.root;
                assert_eq!(recorded(|tally| backtracker.start(root, tally)), expected);
            }
            total += expected.len();
        }
        assert!(total > 3_000, "only {total} keys were compared");
    }

    #[test]
    fn it_escalates_to_see_that_13_letters_do_not_fit_into_12() {
        // The doubled letters may be anything, so counting all the options together shows nothing.
        let doubles: Vec<String> = ('a'..='z').map(|c| format!("{c}{c}")).collect();
        let dictionary = format!("a b c d e f g h i j k l {}", doubles.join(" "));
        let puzzle = puzzle("a b c d e f g h i j k l m yy zz", &dictionary);
        let root = Propagator::new(&puzzle).root;
        assert_eq!(guesses_needed(|tally| Backtracker::new(&puzzle).start(root, tally)), 2048);
    }
}
