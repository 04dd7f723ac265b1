//! Probing: trying out each option on a copy of the node, and crossing it off if arc consistency
//! then finds a conflict. The result is also known as singleton arc consistency.
//!
//! It sees round a ring of words that each look fine alone. Let three words allow only these pairs:
//!
//! ```text
//! x and y    pr or qs
//! y and z    rt or su
//! z and x    tq or up
//! ```
//!
//! Every option has a partner in both its words, so arc consistency crosses off nothing. But trying
//! x = p leads to y = r, z = t and x = q, so p goes. Then q fails likewise: there is no key.
//!
//! Backtracking would see that too, once it asked about x. But it may first guess ten other
//! letters, and then it fails at the ring for every way to fill those in. Probing tries every
//! letter, so it need not pick the right one. A pass makes up to 26² trials.

use super::arc_consistency;
use crate::letters::LetterSet;
use crate::search::node::{Conflict, Guess, Node};
use crate::search::rules::Rules;
use crate::search::work::Work;
use std::{mem, vec};

/// Probing that can pause between trials. It goes on until a whole pass crosses nothing off, or
/// until it has spent its allowance since it last crossed something off.
pub(crate) struct Probe {
    pub node: Node,
    allowance: Work,
    deadline: Work,
    /// The trials left in this pass.
    untried: vec::IntoIter<Guess>,
    needs_another_pass: bool,
}

impl Probe {
    pub fn new(
        rules: &Rules,
        mut node: Node,
        allowance: Work,
        work: &mut Work,
    ) -> Result<Probe, Conflict> {
        let open = node.open;
        arc_consistency::enforce(rules, &mut node, open, work)?;
        let (deadline, untried) = (*work + allowance, every_guess(&node));
        Ok(Probe { node, allowance, deadline, untried, needs_another_pass: false })
    }

    /// Makes at most one trial, and says whether there is more to do.
    pub fn advance(&mut self, rules: &Rules, work: &mut Work) -> Result<bool, Conflict> {
        let node = &mut self.node;
        let guess = match self.untried.next() {
            Some(guess) => guess,
            None => {
                self.untried = every_guess(node);
                return Ok(mem::take(&mut self.needs_another_pass));
            }
        };
        // What was crossed off earlier in this pass may have decided the guess either way.
        if node.is_in_doubt(guess) && try_out(rules, node, guess, work).is_err() {
            node.domains[guess.cipher].remove(guess.plain);
            arc_consistency::enforce(rules, node, LetterSet::of(guess.cipher), work)?;
            self.deadline = *work + self.allowance;
            self.needs_another_pass = true;
        }
        Ok(*work <= self.deadline)
    }
}

fn every_guess(node: &Node) -> vec::IntoIter<Guess> {
    node.guesses().collect::<Vec<Guess>>().into_iter()
}

fn try_out(rules: &Rules, node: &Node, guess: Guess, work: &mut Work) -> Result<(), Conflict> {
    let mut trial = *node;
    rules.assume(&mut trial, guess, work)?;
    let changed = trial.changed_since(node);
    arc_consistency::enforce(rules, &mut trial, changed, work)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{puzzle, small_puzzles};

    fn probed(rules: &Rules, allowance: Work) -> Result<Node, Conflict> {
        let work = &mut Work::default();
        let mut probe = Probe::new(rules, rules.widest, allowance, work)?;
        while probe.advance(rules, work)? {}
        Ok(probe.node)
    }

    fn naive(rules: &Rules, mut node: Node) -> Option<Node> {
        let all = node.open;
        let enforce =
            |node: &mut Node| arc_consistency::enforce(rules, node, all, &mut Work::default());
        loop {
            enforce(&mut node).ok()?;
            let fails = |guess: &Guess| {
                let mut trial = node;
                trial.domains[guess.cipher] = LetterSet::of(guess.plain);
                enforce(&mut trial).is_err()
            };
            let failed = node.guesses().find(fails);
            match failed {
                Some(guess) => node.domains[guess.cipher].remove(guess.plain),
                None => return Some(node),
            }
        }
    }

    #[test]
    fn it_agrees_with_starting_over_after_each_removal() {
        for puzzle in small_puzzles() {
            let rules = Rules::new(&puzzle);
            let expected = naive(&rules, rules.widest).map(|it| it.domains);
            assert_eq!(probed(&rules, Work::ENDLESS).ok().map(|it| it.domains), expected);
        }
    }

    #[test]
    fn it_sees_round_a_ring_if_it_has_the_allowance() {
        // The ring closes from "g", which is tried first, but leads from "h" to "i" and back.
        let puzzle = puzzle("ab bbc cdd dad", "gj hk il jjm kkn llo mpp nqq orr pgp qiq rhr");
        let rules = Rules::new(&puzzle);
        for (allowance, open) in [(0, 4), (10_000, 0)] {
            assert_eq!(probed(&rules, Work(allowance)).unwrap().open.size(), open);
        }
    }
}
