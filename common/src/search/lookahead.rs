//! Backtracking that stops to reason harder wherever guessing has grown costly.
//!
//! Forward checking looks only one word away from a settled letter. If an input's contradiction
//! lies twenty words along a chain, backtracking meets it again for every way to fill in the
//! nineteen between. *Probing* sees that far: it tries out every option of every letter, and
//! crosses off those that fail. But it costs as much as thousands of guesses, and on a random input
//! it seldom finds anything.
//!
//! So a choice is probed only once the guesses under it have cost many times what probing does.
//! If probing shows that the choice holds no key, the choice before it has cost more still and is
//! probed next, and so on up the path to the guess that was wrong. Where probing never helps, it
//! adds a fraction to the time.

use super::backtracking::{Backtracker, Remainder};
use super::budget::{Engine, Step};
use super::work::Work;

/// The guesses under a choice may cost this many times what probing does. More patience wastes
/// less on random inputs, and more on those that need probing.
const PATIENCE: u64 = 24;
/// A probe may go this many times as far as the last one did. So if an input needs a long probe, a
/// few tries get there.
const ESCALATION: u64 = 2;
/// No choice is probed before it has cost this much. Less would rescue a structured input a little
/// sooner, and interrupt many searches that were about to finish.
const LEAST_WAIT: Work = Work(16_000);

pub(crate) struct Lookahead {
    pub backtracker: Backtracker,
    /// A choice is probed when it has cost more than this.
    wait: Work,
}

impl Engine for Lookahead {
    #[inline(always)]
    fn step(&mut self) -> Step {
        match self.backtracker.abandon_if_over(self.wait) {
            Some(remainder) => self.probe(remainder),
            None => self.backtracker.step(),
        }
    }

    fn work(&self) -> Work {
        self.backtracker.work
    }
}

impl Lookahead {
    pub fn new(backtracker: Backtracker) -> Lookahead {
        // Until probing has run, its cost is estimated as a full revision of each long word.
        let words = backtracker.rules.words.iter();
        let estimate = words.fold(Work::NONE, |sum, word| sum + word.dearest_revision());
        Lookahead { backtracker, wait: wait_for(estimate) }
    }

    /// Whether the next step will probe.
    pub fn is_due(&self) -> bool {
        self.backtracker.latest_if_over(self.wait).is_some()
    }

    /// Probes what is left of a costly choice, and resets the wait.
    fn probe(&mut self, Remainder { mut node, share, spent }: Remainder) -> Step {
        // The wait was PATIENCE times the last probe's cost, so this gives that cost back, roughly.
        let last_cost = spent / PATIENCE;
        // Probing gives up after this much work in which it crosses nothing off.
        let allowance = last_cost * ESCALATION;
        let mut cost = Work::NONE;
        let probed = probing::probe(&self.backtracker.rules, &mut node, allowance, &mut cost);
        self.backtracker.work += cost;
        let may_hold_a_key = probed.is_ok();
        if may_hold_a_key {
            self.wait = wait_for(cost);
            self.backtracker.enter(&node, share)
        } else {
            // The choice is disposed of. The wait must not grow now, so that the choice before this
            // one, which has cost even more, is probed next.
            self.wait = self.wait.min(wait_for(cost));
            Step::Searching
        }
    }
}

fn wait_for(cost_of_probing: Work) -> Work {
    LEAST_WAIT.max(cost_of_probing * PATIENCE)
}

mod arc_consistency;
mod matching;
mod probing;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::task::Task;
    use crate::search::testing::{
        all_keys, finishes, keys_by, planted, small_puzzles, task, thirteen_into_twelve,
    };

    /// Probes as soon as a choice has cost more than the given work, whatever the wait has become.
    struct Impatient(Lookahead, Work);

    impl Engine for Impatient {
        fn step(&mut self) -> Step {
            self.0.wait = self.1;
            self.0.step()
        }

        fn work(&self) -> Work {
            self.0.work()
        }
    }

    #[test]
    fn it_finds_every_key_once_however_soon_it_probes() {
        for puzzle in small_puzzles() {
            let expected = all_keys(&puzzle);
            for wait in [0, 50, 500] {
                let lookahead = |task: &Task| Lookahead::new(Backtracker::new(task));
                assert_eq!(keys_by(&puzzle, |it| Impatient(lookahead(it), Work(wait))), expected);
            }
        }
    }

    #[test]
    fn it_sees_that_13_letters_do_not_fit_into_12_where_guessing_does_not() {
        let (puzzle, limit) = (thirteen_into_twelve("", ""), Work(100_000));
        let task = task(&puzzle);
        assert!(!finishes(Backtracker::new(&task), 1, limit));
        assert!(finishes(Lookahead::new(Backtracker::new(&task)), 1, limit));
    }

    #[test]
    fn it_adds_little_where_it_does_not_help() {
        for kind in [(2, 620, 160), (3, 1500, 150)] {
            let puzzle = planted(1, 26, &[kind]);
            let task = task(&puzzle);
            let mut plain = Backtracker::new(&task);
            while !matches!(plain.step(), Step::Exhausted) {}
            assert!(plain.work > LEAST_WAIT * 4, "{kind:?} is too easy to be probed");
            let lookahead = Lookahead::new(Backtracker::new(&task));
            assert!(finishes(lookahead, usize::MAX, plain.work * 2), "{kind:?}");
        }
    }
}
