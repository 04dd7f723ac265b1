//! Backtracking, the first engine: guess a letter, cross off what follows, and go on from there.
//! After a conflict, try the next answer, and when there is none, go back to the question before.
//!
//! When the answers to a question have been costly, what is left of its node gets a *remedy*: it is
//! probed, or reduced to a task of its own. Either costs as much as hundreds of guesses, and on a
//! random input seldom helps. So a remedy waits until the answers have cost many times what it
//! does, and adds only a fraction to the time. The question before has cost more still and gets the
//! remedy next, and so on up to the guess that was wrong.

use super::branching::{Question, Weights, weights};
use super::race::{End, Race};
use super::{node::Node, probing::probe, task::Task, words::CANDIDATE, work::Work};

/// The answers to a question may cost this many times what probing does. More patience wastes less
/// on random inputs, and more on those that need probing.
const PROBING_PATIENCE: f64 = 24.0;
/// No node is probed before its answers have cost this much. Less would rescue a hard input a
/// little sooner, and interrupt many searches that were about to finish.
const LEAST_PROBING_WAIT: Work = 16_000.0;
/// The answers may cost this many times what reducing does. Less would reduce nodes that were
/// nearly finished, and more would keep the long words for longer.
const REDUCING_PATIENCE: f64 = 4.0;

pub(super) struct Backtracker<'a> {
    task: &'a Task,
    race: &'a mut Race,
    weights: Weights,
    /// A node is probed when its answers have cost more than this.
    probing_wait: Work,
}

impl<'a> Backtracker<'a> {
    pub fn new(task: &'a Task, race: &'a mut Race) -> Backtracker<'a> {
        // Until probing has run, its cost is taken to be a look at every long word's candidates.
        let counts = task.long_words.iter().map(|word| word.index.group.candidate_count());
        let probing_wait = wait_for_probing(CANDIDATE * counts.sum::<usize>() as Work);
        Backtracker { task, race, weights: weights(task), probing_wait }
    }

    /// Records every key under `node`, which has passed forward checking. `share` is the part of
    /// the whole search that the node is taken to be, and the answers to its question split it
    /// equally.
    pub fn explore(&mut self, mut node: Node, share: f64) -> Result<(), End> {
        if node.open.is_empty() {
            return self.race.record(node.key());
        }
        let question = match Question::best(&node, &self.weights) {
            Some(question) => question,
            None => return Ok(()),
        };
        let (mut guesses, per_answer) = (question.guesses(), share / question.answers as f64);
        let (work_before, done_before) = (self.race.backtracking_work, self.race.share_done);
        for tried in 0..question.answers {
            let spent = self.race.backtracking_work - work_before;
            let done = per_answer * tried as f64;
            self.race.share_done = done_before + done;
            if spent > self.probing_wait {
                return self.probe_and_explore(node, share - done, spent);
            }
            if spent > REDUCING_PATIENCE * self.task.price && self.task.can_reduce(&node) {
                return self.reduce_and_explore(node, share - done);
            }
            self.race.let_join_run()?;
            let mut child = node;
            let checked = match guesses.next() {
                Some(guess) => {
                    // Neither a later answer nor a remedy may try this guess again.
                    node.cross_off(guess);
                    self.task.assume(&mut child, guess, &mut self.race.backtracking_work)
                }
                // The answer is "nobody", and the plain letter is crossed off every domain by now.
                None => self.task.forward_check(&mut child, &mut self.race.backtracking_work),
            };
            if checked.is_ok() {
                self.explore(child, per_answer)?;
            }
        }
        Ok(())
    }

    fn probe_and_explore(&mut self, mut node: Node, share: f64, spent: Work) -> Result<(), End> {
        // Probing may waste a small part of what the answers cost. If it wastes all of that, the
        // next probe waits twice as long and may waste twice as much, so in the end one has enough.
        let allowance = 2.0 * spent / PROBING_PATIENCE;
        let work_before = self.race.backtracking_work;
        let probed = probe(self.task, &mut node, allowance, self.race);
        let wait = wait_for_probing(self.race.backtracking_work - work_before);
        if probed.is_err() {
            // The wait must not grow after a conflict, so that the node before is probed next.
            self.probing_wait = self.probing_wait.min(wait);
            return Ok(());
        }
        self.probing_wait = wait;
        self.explore(node, share)
    }

    fn reduce_and_explore(&mut self, node: Node, share: f64) -> Result<(), End> {
        match self.task.reduced(node, &mut self.race.backtracking_work) {
            Ok(task) => Backtracker::new(&task, self.race).explore(task.root, share),
            Err(_) => Ok(()),
        }
    }
}

fn wait_for_probing(cost: Work) -> Work {
    LEAST_PROBING_WAIT.max(PROBING_PATIENCE * cost)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Puzzle;
    use crate::search::task::GUESS;
    use crate::search::testing::{
        AMPLE, assert_finds_every_key, backtracked, pairs_with_endings, planted, puzzle,
        small_puzzles, spelt, task, thirteen_into_twelve,
    };
    use std::rc::Rc;

    /// Explores with the given first wait for probing, and the given price of reducing.
    fn explored(mut task: Task, probing_wait: Work, price: Work, limit: Work) -> (Race, bool) {
        task.price = price;
        let task = Rc::new(task);
        let mut race = Race::without_join(&task, limit);
        let mut backtracker = Backtracker { probing_wait, ..Backtracker::new(&task, &mut race) };
        let is_finished = backtracker.explore(task.root, 1.0).is_ok();
        (race, is_finished)
    }

    /// The work without either remedy, if that is within `limit`.
    fn plain_work(puzzle: &Puzzle, limit: Work) -> Option<Work> {
        let (race, is_finished) =
            explored(Task::whole(&puzzle.groups).unwrap(), AMPLE, AMPLE, limit);
        is_finished.then_some(race.backtracking_work)
    }

    #[test]
    fn it_finds_every_key_however_soon_it_probes_or_reduces() {
        for probing_wait in [0.0, 50.0, 500.0, AMPLE] {
            for price in [0.0, 30.0, AMPLE] {
                assert_finds_every_key(|it| {
                    spelt(&explored(it, probing_wait, price, AMPLE).0.keys)
                });
            }
        }
    }

    #[test]
    fn no_key_is_reached_twice() {
        // There are 3 guesses for one letter, and under each of them 3 for the other.
        let puzzle = puzzle("x yy", "a b c dd ee ff");
        assert_eq!(plain_work(&puzzle, AMPLE), Some(GUESS * 12.0));
    }

    #[test]
    fn probing_sees_that_13_letters_do_not_fit_into_12_where_guessing_does_not() {
        let puzzle = thirteen_into_twelve("", "");
        assert_eq!(plain_work(&puzzle, 1e5), None);
        assert!(backtracked(&task(&puzzle)).1 < 1e5);
    }

    #[test]
    fn endings_that_only_a_guess_can_settle_cost_little() {
        let puzzle = pairs_with_endings(&["wx", "yz"]);
        let task = task(&puzzle);
        assert_eq!(task.root.open.size(), 26);
        assert_eq!(plain_work(&puzzle, backtracked(&task).1 * 8.0), None);
    }

    #[test]
    fn the_remedies_add_little_where_they_do_not_help() {
        for kinds in [&[(2, 620, 160)][..], &[(3, 1500, 150)], &[(2, 620, 160), (3, 1500, 1)]] {
            let puzzle = planted(1, 26, kinds);
            let plain = plain_work(&puzzle, AMPLE).unwrap();
            assert!(plain > LEAST_PROBING_WAIT * 4.0, "{kinds:?} is too easy to get a remedy");
            assert!(backtracked(&task(&puzzle)).1 < plain * 2.0, "{kinds:?}");
        }
    }

    #[test]
    fn the_answers_to_a_question_have_equal_shares_whatever_remedy_they_get() {
        // The search is stopped at each guess in turn. The last of its 8 keys is never done.
        let puzzle = puzzle("x yy", "a b c d ee ff");
        for probing_wait in [0.0, AMPLE] {
            let share_done = |guesses| {
                let task = Task::whole(&puzzle.groups).unwrap();
                explored(task, probing_wait, AMPLE, GUESS * f64::from(guesses)).0.share_done
            };
            let mut eighths: Vec<f64> = (0..400).map(|guesses| share_done(guesses) * 8.0).collect();
            eighths.dedup();
            assert_eq!(eighths, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
        }
    }

    #[test]
    fn a_reduced_task_has_only_the_share_that_was_left() {
        for task in small_puzzles().filter_map(|puzzle| Task::whole(&puzzle.groups).ok()) {
            assert!(explored(task, AMPLE, 0.0, AMPLE).0.share_done < 1.0);
        }
    }

    #[test]
    fn halfway_through_reduced_tasks_it_knows_roughly_how_far_it_is() {
        let task = task(&pairs_with_endings(&["wx", "yz"]));
        let mut race = Race::without_join(&task, backtracked(&task).1 / 2.0);
        assert_eq!(Backtracker::new(&task, &mut race).explore(task.root, 1.0), Err(End::OutOfWork));
        assert!((0.25..0.75).contains(&race.share_done), "{}", race.share_done);
    }
}
