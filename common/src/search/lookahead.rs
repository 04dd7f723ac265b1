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

use super::backtracking::Backtracker;
use super::budget::{Engine, Step};
use super::node::Node;
use super::work::Work;

/// The guesses under a choice may cost this many times what probing does. More patience wastes
/// less on random inputs, and more on those that need probing.
const PATIENCE: u64 = 24;
/// No choice is probed before it has cost this much. Less would rescue a structured input a little
/// sooner, and interrupt many searches that were about to finish.
const LEAST_WAIT: Work = Work(16_000);

pub(crate) struct Lookahead<'a> {
    backtracker: Backtracker<'a>,
    /// A choice is probed when it has cost more than this.
    wait: Work,
}

impl Engine for Lookahead<'_> {
    #[inline(always)]
    fn step(&mut self) -> Step {
        match self.backtracker.abandon_if_over(self.wait) {
            Some((spent, node)) => self.probe(node, spent),
            None => self.backtracker.step(),
        }
    }

    fn work(&self) -> Work {
        self.backtracker.work
    }
}

impl Lookahead<'_> {
    pub fn new(backtracker: Backtracker) -> Lookahead {
        // Until probing has run, its cost is estimated as a full revision of each long word.
        let words = backtracker.rules.words.iter();
        let estimate = words.fold(Work::NONE, |sum, word| sum + word.dearest_revision());
        Lookahead { backtracker, wait: wait_for(estimate) }
    }

    /// Probes what is left of a choice on which guessing has `spent` so much, and resets the wait.
    fn probe(&mut self, mut node: Node, spent: Work) -> Step {
        // Probing gives up after this much work in which it crosses nothing off. If it does, the
        // new wait is about PATIENCE × allowance = 2 × spent, so the next try can go twice as far.
        let allowance = spent / PATIENCE * 2;
        let mut cost = Work::NONE;
        let probed = probing::probe(self.backtracker.rules, &mut node, allowance, &mut cost);
        self.backtracker.work += cost;
        let may_hold_a_key = probed.is_ok();
        if may_hold_a_key {
            self.wait = wait_for(cost);
            self.backtracker.enter(&node)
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
    use crate::search::rules::Rules;
    use crate::search::testing::{
        all_keys, finishes, keys_of, planted, small_puzzles, thirteen_into_twelve,
    };

    /// Probes as soon as a choice has cost more than the given work, whatever the wait has become.
    struct Impatient<'a>(Lookahead<'a>, Work);

    impl Engine for Impatient<'_> {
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
            let (rules, expected) = (Rules::new(&puzzle), all_keys(&puzzle));
            for wait in [0, 50, 500] {
                let lookahead = Lookahead::new(Backtracker::new(&puzzle, &rules));
                assert_eq!(keys_of(Impatient(lookahead, Work(wait))), expected);
            }
        }
    }

    #[test]
    fn it_sees_that_13_letters_do_not_fit_into_12_where_guessing_does_not() {
        let (puzzle, limit) = (thirteen_into_twelve("", ""), Work(100_000));
        let rules = Rules::new(&puzzle);
        assert!(!finishes(Backtracker::new(&puzzle, &rules), 1, limit));
        assert!(finishes(Lookahead::new(Backtracker::new(&puzzle, &rules)), 1, limit));
    }

    #[test]
    fn it_adds_little_where_it_does_not_help() {
        for kind in [(2, 620, 160), (3, 1500, 150)] {
            let puzzle = planted(1, 26, &[kind]);
            let rules = Rules::new(&puzzle);
            let mut plain = Backtracker::new(&puzzle, &rules);
            while !matches!(plain.step(), Step::Exhausted) {}
            assert!(plain.work > LEAST_WAIT * 4, "{kind:?} is too easy to be probed");
            let lookahead = Lookahead::new(Backtracker::new(&puzzle, &rules));
            assert!(finishes(lookahead, usize::MAX, plain.work * 2), "{kind:?}");
        }
    }
}
