//! Shares the work between the two engines, and collects the keys that they find.
//!
//! Backtracking calls in here before each guess. After each *turn* of its own, it waits while the
//! join catches up. Each engine estimates its whole cost, and one that expects a third of the
//! other's may do three times the other's work, and so on up to eight times. So however wrong the
//! estimates are, the better engine gets at least a ninth of the work.

use super::join::{Join, Step};
use super::{task::Task, work::Work};
use crate::letters::*;
use std::{collections::HashSet, rc::Rc};

/// The length of a turn. The first is enough for backtracking to solve natural text. Shorter turns
/// would start joins that are not needed, and longer ones would delay those that are.
const TURN: Work = 40_000.0;
/// An engine may do at most this many times the other's work. A larger lead would waste less where
/// the estimates are right, and more where they are wrong.
const LEAD: f64 = 8.0;

/// Why the search is over.
#[derive(Debug, PartialEq)]
pub enum End {
    /// The wanted keys are found, or the join has shown that there are no more.
    Finished,
    OutOfWork,
}

pub(super) struct Race {
    pub backtracking_work: Work,
    /// The part of its search that backtracking has done, from 0 to 1.
    pub share_done: f64,
    turn_end: Work,
    join: Join,
    pub keys: Vec<Key>,
    /// The same keys, to notice when one engine finds what the other already has.
    seen: HashSet<ByLetter<Option<Letter>>>,
    /// This drops to the number found, once the join shows that no key is left.
    wanted: usize,
    /// The most work that the engines may do between them.
    limit: Work,
    /// If this is set, the first key moves the limit to this much work later.
    pub second_look: Option<Work>,
}

impl Race {
    pub fn new(task: &Rc<Task>, wanted: usize, limit: Work) -> Race {
        Race {
            backtracking_work: 0.0,
            share_done: 0.0,
            turn_end: TURN,
            join: Join::new(task.clone()),
            keys: Vec::new(),
            seen: HashSet::new(),
            wanted,
            limit,
            second_look: None,
        }
    }

    /// Lets the join catch up if backtracking's turn is over, and says whether the search goes on.
    #[inline(always)]
    pub fn let_join_run(&mut self) -> Result<(), End> {
        if self.backtracking_work >= self.turn_end {
            self.turn_end = self.backtracking_work + TURN;
            self.catch_up()?;
        }
        self.goes_on()
    }

    fn catch_up(&mut self) -> Result<(), End> {
        self.join.measure_progress();
        // Dividing by zero gives infinity here, which the clamp turns into `LEAD`.
        let (work, estimate) = (self.backtracking_work, self.backtracking_work / self.share_done);
        while self.join.work < work * (estimate / self.join.estimate()).clamp(1.0 / LEAD, LEAD) {
            self.goes_on()?;
            match self.join.step() {
                Step::Searching => {}
                Step::Found(key) => self.record(key)?,
                Step::Exhausted => self.wanted = self.keys.len(),
            }
        }
        Ok(())
    }

    /// Takes a key, unless the step that found it went past the limit.
    pub fn record(&mut self, key: Key) -> Result<(), End> {
        self.goes_on()?;
        if let Some(look) = self.second_look.take() {
            self.limit = self.backtracking_work + self.join.work + look;
            // A second key is likeliest near the first, so no engine's turn may end now.
            self.turn_end = Work::INFINITY;
        }
        if self.seen.insert(key.0) {
            self.keys.push(key);
        }
        self.goes_on()
    }

    fn goes_on(&self) -> Result<(), End> {
        if self.keys.len() == self.wanted {
            Err(End::Finished)
        } else if self.backtracking_work + self.join.work > self.limit {
            Err(End::OutOfWork)
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
impl Race {
    /// A race for every key, in which backtracking's first turn never ends.
    pub fn without_join(task: &Rc<Task>, limit: Work) -> Race {
        Race { turn_end: Work::INFINITY, ..Race::new(task, usize::MAX, limit) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::backtracking::Backtracker;
    use crate::search::join::tests::{prepared, step};
    use crate::search::testing::{
        AMPLE, backtracked, joined, letter, planted, puzzle, skewed_pairs, spelt, task,
        thirteen_into_twelve,
    };

    /// The work that the two engines do between them to find every key. Backtracking takes its
    /// search to be `share` of the whole, and `share_done` to be done already.
    fn work_of_race(task: &Rc<Task>, share: f64, share_done: f64) -> Work {
        let mut race = Race { share_done, ..Race::new(task, usize::MAX, AMPLE) };
        let outcome = Backtracker::new(task, &mut race).explore(task.root, share);
        assert_ne!(outcome, Err(End::OutOfWork));
        race.backtracking_work + race.join.work
    }

    /// Checks the cost of the search against `alone`, which is what the better engine needs. With
    /// the engines' own estimates it is near that, and with any others within the guarantee.
    fn assert_bounded(task: &Rc<Task>, alone: Work) {
        let honest = work_of_race(task, 1.0, 0.0);
        assert!(honest < alone * 1.5, "{honest} for {alone}");
        // Backtracking first claims that it will never be done, and then that it needs no work.
        let worst = work_of_race(task, 0.0, 0.0).max(work_of_race(task, 0.0, 1e9));
        // The second turn allows for the step that ends the first.
        assert!(worst <= alone * 9.0 + TURN * 2.0, "{worst} for {alone}");
        assert!(worst > alone * 5.0, "the other engine is too good to put the bound to the test");
    }

    fn key(plain: char) -> Key {
        let mut key = Key(ByLetter::default());
        key.0[letter('a')] = Some(letter(plain));
        key
    }

    #[test]
    fn where_the_join_is_better_the_search_costs_at_most_nine_times_its_work() {
        let task = task(&planted(2, 26, &[(3, 1500, 36)]));
        assert_bounded(&task, joined(Join::new(task.clone())).1);
    }

    #[test]
    fn where_backtracking_is_better_the_search_costs_at_most_nine_times_its_work() {
        let task = task(&planted(2, 26, &[(2, 1000, 370), (3, 900, 1)]));
        assert_bounded(&task, backtracked(&task).1);
    }

    #[test]
    fn a_join_whose_plan_is_too_cheap_soon_loses_its_share() {
        // If the plan is believed to the end, this takes over twice backtracking's work.
        let task = task(&skewed_pairs());
        let (work, alone) = (work_of_race(&task, 1.0, 0.0), backtracked(&task).1);
        assert!(work < alone * 1.4, "{work} for {alone}");
    }

    #[test]
    fn backtracking_finishes_what_the_join_would_not() {
        let task = task(&thirteen_into_twelve("uvw", "uvw wvu vwu"));
        let mut join = Join::new(task.clone());
        while join.work < 1e6 {
            step(&mut join);
        }
        assert!(work_of_race(&task, 1.0, 0.0) < 1e6);
    }

    /// A race whose join has a plan, and so an estimate, but has done no work.
    fn race_with_long_join() -> Race {
        let task = task(&thirteen_into_twelve("", ""));
        let mut join = prepared(task.clone());
        join.work = 0.0;
        Race { join, ..Race::new(&task, 1, AMPLE) }
    }

    #[test]
    fn the_joins_lead_follows_the_estimates_up_to_eight_either_way() {
        for (ratio, lead) in [(0.01, 0.125), (0.5, 0.5), (1.5, 1.5), (100.0, 8.0)] {
            let (mut race, work) = (race_with_long_join(), 1e6);
            (race.backtracking_work, race.share_done) =
                (work, work / (ratio * race.join.estimate()));
            assert_eq!(race.let_join_run(), Ok(()));
            assert!((race.join.work / work / lead - 1.0).abs() < 0.05, "{}", race.join.work);
        }
    }

    #[test]
    fn the_join_runs_only_between_turns() {
        let mut race = race_with_long_join();
        let join_work = [0.9, 1.0, 1.9, 2.0].map(|turns| {
            race.backtracking_work = TURN * turns;
            assert_eq!(race.let_join_run(), Ok(()));
            (race.join.work / TURN) as u32
        });
        assert_eq!(join_work, [0, 8, 8, 16]);
    }

    #[test]
    fn keys_that_both_engines_find_are_given_once() {
        let task = task(&planted(1, 8, &[(3, 200, 3)]));
        let (expected, alone) = backtracked(&task);
        assert!(alone > TURN * 2.0);
        let mut race = Race::new(&task, usize::MAX, AMPLE);
        let _ = Backtracker::new(&task, &mut race).explore(task.root, 1.0);
        assert_eq!(spelt(&race.keys), expected);
    }

    #[test]
    fn it_ends_at_the_keys_wanted_and_takes_no_more() {
        let mut race = Race::new(&task(&puzzle("x", "a i")), 2, AMPLE);
        let outcomes = ['a', 'a', 'b', 'c'].map(|plain| race.record(key(plain)));
        assert_eq!(outcomes, [Ok(()), Ok(()), Err(End::Finished), Err(End::Finished)]);
        assert_eq!(spelt(&race.keys), ["A", "B"]);
    }

    #[test]
    fn the_engines_share_one_limit() {
        for (join_work, outcome) in [(2.0, Ok(())), (3.0, Err(End::OutOfWork))] {
            let mut race = Race::new(&task(&puzzle("x", "a i")), 2, 5.0);
            (race.backtracking_work, race.join.work) = (3.0, join_work);
            assert_eq!((race.record(key('a')), race.keys.len()), (outcome, 3 - join_work as usize));
        }
    }

    #[test]
    fn the_second_look_outlasts_the_turn_and_ends_the_search() {
        let mut race = Race::new(&task(&puzzle("x", "a i")), 2, AMPLE);
        (race.backtracking_work, race.join.work, race.second_look) = (TURN - 1.0, 7.0, Some(3.0));
        assert_eq!(race.record(key('a')), Ok(()));
        race.backtracking_work += 3.0;
        assert_eq!((race.let_join_run(), race.join.work), (Ok(()), 7.0));
        race.backtracking_work += 1.0;
        assert_eq!(race.let_join_run(), Err(End::OutOfWork));
    }
}
