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

use super::node::{Conflict, Guess, Node};
use super::{arc_consistency::enforce, race::Race, task::Task, work::Work};
use crate::letters::*;

/// Probes `node` until a whole pass crosses nothing off, or until `allowance` has been spent since
/// anything was, or until the race ends. The caller's next guess meets that end again.
pub(super) fn probe(
    task: &Task,
    node: &mut Node,
    allowance: Work,
    race: &mut Race,
) -> Result<(), Conflict> {
    enforce(task, node, node.open, &mut race.backtracking_work)?;
    let mut deadline = race.backtracking_work + allowance;
    loop {
        let before_pass = node.domains;
        for guess in node.guesses() {
            if race.backtracking_work > deadline || race.let_join_run().is_err() {
                return Ok(());
            }
            let work = &mut race.backtracking_work;
            // What was crossed off earlier in this pass may have decided the guess either way.
            if node.is_in_doubt(guess) && try_out(task, node, guess, work).is_err() {
                node.cross_off(guess);
                enforce(task, node, LetterSet::of(guess.cipher), work)?;
                deadline = *work + allowance;
            }
        }
        if node.domains == before_pass {
            return Ok(());
        }
    }
}

fn try_out(task: &Task, node: &Node, guess: Guess, work: &mut Work) -> Result<(), Conflict> {
    let mut trial = *node;
    task.assume(&mut trial, guess, work)?;
    let changed = trial.changed_since(node);
    enforce(task, &mut trial, changed, work)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{AMPLE, planted, puzzle, small_puzzles, task};
    use std::rc::Rc;

    fn probed(task: &Rc<Task>, allowance: Work) -> Result<Node, Conflict> {
        let mut node = task.root;
        probe(task, &mut node, allowance, &mut Race::without_join(task, AMPLE)).map(|()| node)
    }

    fn naive(task: &Task, mut node: Node) -> Option<Node> {
        let all = node.open;
        let enforce = |node: &mut Node| enforce(task, node, all, &mut 0.0);
        loop {
            enforce(&mut node).ok()?;
            let fails = |guess: &Guess| {
                let mut trial = node;
                trial.domains[guess.cipher] = LetterSet::of(guess.plain);
                enforce(&mut trial).is_err()
            };
            let failed = node.guesses().into_iter().find(fails);
            match failed {
                Some(guess) => node.domains[guess.cipher].remove(guess.plain),
                None => return Some(node),
            }
        }
    }

    #[test]
    fn it_agrees_with_starting_over_after_each_removal() {
        for task in small_puzzles().filter_map(|it| Task::whole(&it.groups).ok()).map(Rc::new) {
            let expected = naive(&task, task.root).map(|it| it.domains);
            assert_eq!(probed(&task, AMPLE).ok().map(|it| it.domains), expected);
        }
    }

    #[test]
    fn it_sees_round_a_ring_if_it_has_the_allowance() {
        // The ring closes from "g", which is tried first, but leads from "h" to "i" and back.
        let task = task(&puzzle("ab bbc cdd dad", "gj hk il jjm kkn llo mpp nqq orr pgp qiq rhr"));
        for (allowance, open) in [(0.0, 4), (1e4, 0)] {
            assert_eq!(probed(&task, allowance).unwrap().open.size(), open);
        }
    }

    #[test]
    fn it_stops_within_a_trial_of_its_allowance_or_of_the_end_of_the_search() {
        let task = task(&planted(1, 26, &[(2, 620, 160)]));
        let work_within = |allowance, limit| {
            let mut race = Race::without_join(&task, limit);
            assert!(probe(&task, &mut task.root.clone(), allowance, &mut race).is_ok());
            race.backtracking_work
        };
        assert!(work_within(AMPLE, AMPLE) > 1e5);
        assert!(work_within(AMPLE, 1e4) < 2e4 && work_within(1e4, AMPLE) < 2e4);
    }
}
