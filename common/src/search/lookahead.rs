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

use self::probing::Probe;
use super::backtracking::{Backtracker, Remainder};
use super::budget::{Engine, Step};
use super::node::Conflict;
use super::work::Work;

/// The guesses under a choice may cost this many times what probing does. More patience wastes
/// less on random inputs, and more on those that need probing.
const PATIENCE: u64 = 24;
/// A probe's allowance is its choice's cost divided by this. A probe that uses it up sets the wait
/// to `PATIENCE` allowances, which is twice that cost, so the next probe can go twice as far.
const COST_PER_ALLOWANCE: u64 = PATIENCE / 2;
/// No choice is probed before it has cost this much. Less would rescue a structured input a little
/// sooner, and interrupt many searches that were about to finish.
const LEAST_WAIT: Work = Work(16_000);

pub(crate) struct Lookahead {
    pub backtracker: Backtracker,
    /// A choice is probed when it has cost more than this.
    wait: Work,
    /// While this is set, each step makes a trial in place of a guess.
    pause: Option<Pause>,
}

/// A choice that has been taken off the path to be probed.
struct Pause {
    probe: Probe,
    /// The share of the tree that is under the probe's node.
    share: f64,
    /// The backtracker's work when the probe began.
    work_before: Work,
}

impl Engine for Lookahead {
    #[inline(always)]
    fn step(&mut self) -> Step {
        if self.pause.is_some() {
            return self.go_on_probing();
        }
        match self.backtracker.abandon_if_over(self.wait) {
            Some(remainder) => self.begin_probing(remainder),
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
        Lookahead { backtracker, wait: wait_for(estimate), pause: None }
    }

    /// Whether the next step will probe.
    pub fn is_due(&self) -> bool {
        self.pause.is_some() || self.backtracker.latest_if_over(self.wait).is_some()
    }

    /// The share of the tree that has not been searched.
    pub fn share_left(&self) -> f64 {
        self.backtracker.share_left() + self.pause.as_ref().map_or(0.0, |pause| pause.share)
    }

    fn begin_probing(&mut self, Remainder { node, share, spent }: Remainder) -> Step {
        let Backtracker { rules, work, .. } = &mut self.backtracker;
        let work_before = *work;
        match Probe::new(rules, node, spent / COST_PER_ALLOWANCE, work) {
            Ok(probe) => self.pause = Some(Pause { probe, share, work_before }),
            Err(Conflict) => self.note_refutation(work_before),
        }
        Step::Searching
    }

    fn go_on_probing(&mut self) -> Step {
        if let Some(mut pause) = self.pause.take() {
            match pause.probe.advance(&self.backtracker.rules, &mut self.backtracker.work) {
                Ok(true) => self.pause = Some(pause),
                Ok(false) => {
                    self.wait = wait_for(self.work() - pause.work_before);
                    return self.backtracker.enter(&pause.probe.node, pause.share);
                }
                Err(Conflict) => self.note_refutation(pause.work_before),
            }
        }
        Step::Searching
    }

    /// Follows a probe which showed that its choice holds no key. The wait must not grow now, so
    /// that the choice before that one, which has cost even more, is probed next.
    fn note_refutation(&mut self, work_before: Work) {
        self.wait = self.wait.min(wait_for(self.work() - work_before));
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
    fn a_probe_pauses_after_each_trial_and_keeps_its_share() {
        let mut lookahead =
            Lookahead::new(Backtracker::new(&task(&planted(1, 26, &[(2, 620, 160)]))));
        while !lookahead.is_due() {
            lookahead.step();
        }
        let (share_left, mut steps) = (lookahead.share_left(), 0);
        lookahead.step();
        while lookahead.pause.is_some() {
            assert_eq!(lookahead.share_left(), share_left);
            lookahead.step();
            steps += 1;
        }
        assert!(steps > 1, "{steps}");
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
