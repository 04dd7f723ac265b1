//! Probing: try each option, and remove it if arc consistency then fails. It sees round a ring of
//! words that each look fine alone. A pass is up to 26² tries.

use super::node::{Conflict, Guess, Node};
use super::propagation::Propagator;
use crate::letters::LetterSet;

/// Ends when a pass, or `allowance` steps, go by without a removal.
pub(super) fn probe(
    propagator: &mut Propagator,
    node: &mut Node,
    allowance: u64,
) -> Result<(), Conflict> {
    propagator.make_arc_consistent(node, node.open)?;
    let mut last_removal = propagator.steps;
    loop {
        let old = *node;
        for cipher in old.open {
            for plain in node.domains[cipher] {
                let is_in_doubt = node.open.has(cipher) && node.domains[cipher].has(plain);
                let has_time = propagator.steps - last_removal <= allowance;
                if is_in_doubt && has_time && fails(propagator, node, Guess { cipher, plain }) {
                    node.domains[cipher].remove(plain);
                    propagator.make_arc_consistent(node, LetterSet::of(cipher))?;
                    last_removal = propagator.steps;
                }
            }
        }
        if node.domains == old.domains {
            return Ok(());
        }
    }
}

fn fails(propagator: &mut Propagator, node: &Node, guess: Guess) -> bool {
    let mut trial = *node;
    let is_conflict = propagator.assume(&mut trial, guess).is_err();
    let changed = trial.changed_since(node);
    is_conflict || propagator.make_arc_consistent(&mut trial, changed).is_err()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{puzzle, small_puzzles};

    fn naive(propagator: &mut Propagator, mut node: Node) -> Option<Node> {
        let all = node.open;
        'again: loop {
            propagator.make_arc_consistent(&mut node, all).ok()?;
            for cipher in node.open {
                for plain in node.domains[cipher] {
                    let mut trial = node;
                    trial.domains[cipher] = LetterSet::of(plain);
                    if propagator.make_arc_consistent(&mut trial, all).is_err() {
                        node.domains[cipher].remove(plain);
                        continue 'again;
                    }
                }
            }
            return Some(node);
        }
    }

    #[test]
    fn it_agrees_with_starting_over_after_each_removal() {
        for puzzle in small_puzzles() {
            let mut propagator = Propagator::new(&puzzle);
            let mut node = propagator.root;
            let expected = naive(&mut propagator, node).map(|it| it.domains);
            assert_eq!(
                probe(&mut propagator, &mut node, u64::MAX).ok().map(|()| node.domains),
                expected
            );
        }
    }

    #[test]
    fn it_sees_round_a_ring_if_it_has_the_steps() {
        // The ring closes from "g", which is tried first, but leads from "h" to "i" and back.
        let puzzle = puzzle("ab bbc cdd dad", "gj hk il jjm kkn llo mpp nqq orr pgp qiq rhr");
        let mut propagator = Propagator::new(&puzzle);
        for (allowance, open) in [(0, 4), (10_000, 0)] {
            let mut node = propagator.root;
            assert!(probe(&mut propagator, &mut node, allowance).is_ok());
            assert_eq!(node.open.size(), open);
        }
    }
}
