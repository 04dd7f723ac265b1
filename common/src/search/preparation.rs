//! The join together with its preparation, as one engine.
//!
//! Before the join can run, its root is sifted and its order is planned. That can cost more than
//! backtracking needs for the whole search. So the preparation moves in short steps too, and its
//! work counts as the join's.

use super::budget::{Contender, Engine, Step};
use super::join::{Join, Planner, Sieve};
use super::node::Conflict;
use super::task::Task;
use super::work::Work;

/// The first two stages carry the work so far, which the join then takes over.
pub(crate) enum StagedJoin {
    Sifting(Sieve, Work),
    Planning(Box<Planner>, Work),
    Running(Join),
}

impl StagedJoin {
    pub fn new(task: &Task) -> StagedJoin {
        StagedJoin::Sifting(Sieve::new(task), Work::NONE)
    }
}

impl Engine for StagedJoin {
    fn step(&mut self) -> Step {
        match self {
            StagedJoin::Sifting(sieve, work) => match sieve.step(work) {
                Ok(None) => {}
                Ok(Some(task)) => {
                    *self = StagedJoin::Planning(Box::new(Planner::new(&task)), *work);
                }
                Err(Conflict) => return Step::Exhausted,
            },
            StagedJoin::Planning(planner, work) => {
                if let Some(plan) = planner.step(work) {
                    *self = StagedJoin::Running(Join::new(&planner.task, &plan, *work));
                }
            }
            StagedJoin::Running(join) => return join.step(),
        }
        Step::Searching
    }

    fn work(&self) -> Work {
        match self {
            StagedJoin::Sifting(_, work) | StagedJoin::Planning(_, work) => *work,
            StagedJoin::Running(join) => join.work(),
        }
    }
}

impl Contender for StagedJoin {
    /// Until there is a plan, the join claims to be nearly done, so that it soon gets to make one.
    fn work_left(&self) -> Work {
        match self {
            StagedJoin::Sifting(..) => Work::NONE,
            StagedJoin::Planning(planner, _) => planner.best_cost().unwrap_or(Work::NONE),
            StagedJoin::Running(join) => join.work_left(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{all_keys, keys_by, planted, small_puzzles, task};

    #[test]
    fn it_finds_every_key_once() {
        for puzzle in small_puzzles() {
            assert_eq!(keys_by(&puzzle, StagedJoin::new), all_keys(&puzzle));
        }
    }

    #[test]
    fn each_stage_is_counted_in_short_steps() {
        let mut join = StagedJoin::new(&task(&planted(1, 26, &[(3, 1500, 20)])));
        let (mut sifting, mut planning, mut longest) = (Work::NONE, Work::NONE, Work::NONE);
        while !matches!(join, StagedJoin::Running(_)) {
            let stage =
                if let StagedJoin::Sifting(..) = join { &mut sifting } else { &mut planning };
            let before = join.work();
            join.step();
            *stage += join.work() - before;
            longest = longest.max(join.work() - before);
        }
        assert!(
            sifting > Work(26 * 20 * 16) && planning > longest * 10,
            "{sifting:?} {planning:?}"
        );
    }
}
