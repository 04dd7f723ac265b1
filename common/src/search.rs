//! The search for a key under which every word of the message is in the dictionary.
//!
//! The search keeps a list of the plain letters that each cipher letter may still be, and crosses
//! off what the words rule out. When nothing more can be crossed off, it guesses, and it takes the
//! guess back if a list runs empty. It misses no key, and takes exponential time at worst.
//!
//! Take a message of three words. Each is shown with the dictionary words that it could be:
//!
//! ```text
//! wx: at go if        xyy: off see too        xyz: aft oat ton
//! ```
//!
//! The first word allows x to be t, o or f; the second o, s or t; and the third a, o or t. Only o
//! and t suit all three. The lists for the other letters are made likewise, and then:
//!
//! ```text
//!                                           w      x    y     z
//! before any guess                          a g i  o t  f o   n t
//! guess x = o, which leaves go, off, oat    g      o    none  t
//! guess x = t, which leaves at, too, ton    a      t    o     n
//! ```
//!
//! # Two engines, and a guarantee
//!
//! Backtracking picks each guess by what the last ones showed, so it is quick wherever a guess soon
//! forces other letters, as in natural text. The join keeps to one order, but tries an option in a
//! small part of the time. It wins where several letters must be guessed blindly before any word
//! can fail, as among 1,500 random three-letter entries. Only running them tells which an input is.
//!
//! So they take turns, and each estimates how much work it has left. An engine that has a third as
//! much left as the other may do three times the other's work, and so on up to eight times. However
//! wrong the estimates are, **the search costs at most nine times the work that the better engine
//! would need alone,** plus one turn. The join's preparation counts as its work.
//!
//! # Glossary
//!
//! | Term | Meaning |
//! |---|---|
//! | *Word* | A cipher word of the message. The dictionary's are *entries* |
//! | *Slot* | A word's place for one letter and its repeats: `xyy` has two slots |
//! | *Long word* | A word of three slots or more |
//! | *Candidate* | An entry whose letters repeat as a word's do: `too` for `xyy` |
//! | *Group* | The words whose letters repeat alike, with the candidates that they share |
//! | *Rule* | A demand on the letters: that they differ, or that a word becomes a candidate |
//! | *Key* | A plain letter for each cipher letter of the message, such that every rule holds |
//! | *Option* | A plain letter that a cipher letter may still be |
//! | *Domain* | All of a cipher letter's options |
//! | *Settle* | To fix a cipher letter on one option, and cross off what that rules out |
//! | *Open* | Not yet settled |
//! | *Forced* | Open, but with only one option left |
//! | *Node* | Every letter's domain at one point of the search: a line of the example |
//! | *Root* | The node that a search starts from, before any guess of its own |
//! | *Task* | A root to search from, with the rules that apply below it |
//! | *Conflict* | Proof that a node holds no key, such as an empty domain |
//! | *Revise* | To cross off the options that one rule excludes |
//! | *Question* | What a guess answers, such as "which plain letter is x?" |
//! | *Choice* | A question about a node, with the answers that have not been tried |
//! | *Engine* | A way to find every key. There are two: backtracking and the join |
//! | *Step* | The least that an engine does at once, such as one guess |
//! | *Turn* | A spell of steps by one engine. It ends with the first step that uses up its work |
//! | *Work* | A count that stands for time, and is the same on every machine |
//! | *Share* | A fraction of an engine's search or, in `census`, of the ways to fill a word |
//! | *Random input* | One with entries drawn by lot, and with no pattern to exploit |
//! | *Structured input* | One built so that a wrong guess meets no conflict until many words on |
//!
//! # Reading order
//!
//! Begin outside this folder, with `letters` for sets of letters and `group` for groups. The files
//! down to `backtracking` and its parts are then a complete solver. The rest make it fast on inputs
//! where that solver is slow.
//!
//! | File | Job |
//! |---|---|
//! | `node` | Holds what is known |
//! | `work` | Counts what has been done |
//! | `budget` | Runs an engine for a turn, and collects the keys |
//! | `census` | Estimates how much a word rules out, which steers both engines |
//! | `rules` | Crosses off what follows from a guess: forward checking |
//! | `rules/pairs` | Has the rules about two letters |
//! | `rules/words` | Has the rule about a whole word |
//! | `rules/index` | Finds the candidates that agree with a word's known letters |
//! | `task` | Makes the rules anew without the settled letters |
//! | `task/patterns` | Takes those letters out of the words |
//! | `backtracking` | Guesses, depth first |
//! | `backtracking/choice` | Hands out the answers to one question |
//! | `backtracking/branching` | Picks the question |
//! | `backtracking/counts` | Counts 26 things at once, for `branching` |
//! | `lookahead` | Decides when backtracking should stop guessing and reason harder |
//! | `lookahead/arc_consistency` | Follows the rules from letters that are still open |
//! | `lookahead/matching` | Checks that the open letters can all differ |
//! | `lookahead/probing` | Tries out each option, and crosses off those that fail |
//! | `subtasks` | Makes a costly choice a task of its own. With the above, it is the first engine |
//! | `join` | Fills in the letters in a fixed order, for many possibilities at once |
//! | `join/level` | Gives one letter its options, and tries them |
//! | `join/lookup` | Finds a letter's options in a table |
//! | `join/plan` | Picks the order |
//! | `join/model` | Estimates what an order will cost |
//! | `join/sifting` | Crosses off the options that the join would carry far for nothing |
//! | `preparation` | Sifts, plans and then runs the join. It is the second engine |
//! | This file | Decides which engine gets which turn |

use self::budget::{Budget, Contender, End};
use self::preparation::StagedJoin;
use self::subtasks::Subtasks;
use self::task::Task;
use self::work::Work;
use crate::error::Error;
use crate::letters::Key;
use crate::puzzle::Puzzle;
use std::ops::ControlFlow;

/// The length of a turn. The first is enough for backtracking to solve natural text. Shorter turns
/// would start joins that are not needed, and longer ones would delay those that are.
const TURN: Work = Work(40_000);
/// An engine gets no turn while it has done more than this many times the other's work. A larger
/// lead would waste less where the estimates are right, and more where they are wrong.
const LEAD: f64 = 8.0;
/// The search for a second key goes on for this long after the first. More would notice more
/// ambiguous inputs, and slow down every input that has one answer.
const SECOND_LOOK: Work = Work(20_000);

/// The first key found under which every word of the message is in the dictionary.
///
/// ```
/// let puzzle = common::puzzle::Puzzle::read(&b"xyy.\n2\nto\ntoo"[..]).unwrap();
/// let key = common::search::find_key(&puzzle).unwrap();
/// assert_eq!(puzzle.plaintext(&key), b"too.\n");
/// ```
pub fn find_key(puzzle: &Puzzle) -> Result<Key, Error> {
    find_keys(puzzle, 1, u64::MAX).and_then(|mut keys| keys.pop()).ok_or_else(|| no_key(puzzle))
}

/// The first key found, and a second if a brief look finds one.
pub fn find_key_and_rival(puzzle: &Puzzle) -> Result<(Key, Option<Key>), Error> {
    let mut budget = Budget::new(2, Work::ENDLESS, Some(SECOND_LOOK));
    if let Ok(task) = Task::new(puzzle) {
        // The keys found are the answer, whether or not the second look ran out.
        let _ = search(&task, &mut budget);
    }
    let mut keys = budget.keys.into_iter();
    let key = keys.next().ok_or_else(|| no_key(puzzle))?;
    Ok((key, keys.next()))
}

/// Up to `wanted` keys, or `None` if finding them is more work than `guesses` guesses.
pub fn find_keys(puzzle: &Puzzle, wanted: usize, guesses: u64) -> Option<Vec<Key>> {
    let task = match Task::new(puzzle) {
        Ok(task) if wanted > 0 => task,
        _ => return Some(Vec::new()),
    };
    let mut budget = Budget::new(wanted, task.rules.typical_guess() * guesses, None);
    match search(&task, &mut budget) {
        ControlFlow::Break(End::OutOfWork) => None,
        _ => Some(budget.keys),
    }
}

fn no_key(puzzle: &Puzzle) -> Error {
    puzzle.unsolvable("no consistent key: the words cannot all fit at once")
}

fn search(task: &Task, budget: &mut Budget) -> ControlFlow<End> {
    race(&mut Subtasks::new(task), &mut StagedJoin::new(task), budget)
}

/// Gives the engines turns until the search ends. Each goes on from where its last turn stopped.
fn race(
    backtracking: &mut impl Contender,
    join: &mut impl Contender,
    budget: &mut Budget,
) -> ControlFlow<End> {
    budget.take_turn(backtracking, TURN)?;
    loop {
        // The estimates are rough, so one that is only a little lower earns only a little lead.
        let joins_lead = backtracking.work_left().ratio_to(join.work_left());
        if join.work().ratio_to(backtracking.work()) <= joins_lead.clamp(1.0 / LEAD, LEAD) {
            budget.take_turn(join, TURN)?;
        } else {
            budget.take_turn(backtracking, TURN)?;
        }
    }
}

// The one-file program that is made for a judge has the modules in this order, which is the reading
// order. The blank lines keep rustfmt from sorting them.
mod node;
mod work;

mod budget;
mod census;
mod rules;
mod task;

mod backtracking;
mod lookahead;
mod subtasks;

mod join;
mod preparation;

#[cfg(test)]
mod testing;

#[cfg(test)]
mod tests {
    use super::budget::{Engine, Step};
    use super::testing::{
        all_keys, finishes, keys_of, planted, puzzle, small_puzzles, spelt, task,
        thirteen_into_twelve, work_to_finish,
    };
    use super::*;

    /// An engine that claims to have the given work left, whatever the truth.
    struct Claiming<E>(E, Work);

    impl<E: Engine> Engine for Claiming<E> {
        fn step(&mut self) -> Step {
            self.0.step()
        }

        fn work(&self) -> Work {
            self.0.work()
        }
    }

    impl<E: Engine> Contender for Claiming<E> {
        fn work_left(&self) -> Work {
            self.1
        }
    }

    /// An engine whose every step takes a whole turn.
    struct Plodding {
        steps: u64,
        steps_needed: u64,
    }

    impl Engine for Plodding {
        fn step(&mut self) -> Step {
            self.steps += 1;
            if self.steps < self.steps_needed { Step::Searching } else { Step::Exhausted }
        }

        fn work(&self) -> Work {
            TURN * self.steps
        }
    }

    fn plodding(steps_needed: u64, claim: Work) -> Claiming<Plodding> {
        Claiming(Plodding { steps: 0, steps_needed }, claim)
    }

    /// The work that the two engines do between them to find every key.
    fn work_of_race(mut backtracking: impl Contender, mut join: impl Contender) -> Work {
        let mut budget = Budget::new(usize::MAX, Work(100_000_000), None);
        assert_eq!(
            race(&mut backtracking, &mut join, &mut budget),
            ControlFlow::Break(End::Finished)
        );
        backtracking.work() + join.work()
    }

    /// Checks the cost of the search against `alone`, which is what the better engine needs. With
    /// the engines' own estimates it is near that, and with any others within the guarantee.
    fn assert_bounded(task: &Task, alone: Work) {
        let honest = work_of_race(Subtasks::new(task), StagedJoin::new(task));
        assert!(honest < alone * 3 / 2, "{honest:?} for {alone:?}");
        let totals = [(Work::NONE, Work::ENDLESS), (Work::ENDLESS, Work::NONE)].map(|claims| {
            let backtracking = Claiming(Subtasks::new(task), claims.0);
            work_of_race(backtracking, Claiming(StagedJoin::new(task), claims.1))
        });
        let worst = totals[0].max(totals[1]);
        // The second turn allows for the step that ends the first.
        assert!(worst <= alone * 9 + TURN * 2, "{worst:?} for {alone:?}");
        assert!(worst > alone * 5, "the other engine is too good to put the bound to the test");
    }

    #[test]
    fn it_stops_at_the_keys_wanted_or_gives_up() {
        let puzzle = puzzle("x y", "a i o");
        let count = |wanted, guesses| find_keys(&puzzle, wanted, guesses).map(|keys| keys.len());
        assert_eq!(
            [count(0, 0), count(1, 0), count(2, 99), count(9, 99), count(9, 3)],
            [Some(0), None, Some(2), Some(6), None]
        );
    }

    #[test]
    fn what_follows_without_a_guess_needs_none() {
        let count =
            |message| find_keys(&puzzle(message, "to cat cot tac"), 2, 0).map(|keys| keys.len());
        assert_eq!([count("xy zyx"), count("xy yzx"), count(".")], [Some(1), Some(0), Some(1)]);
    }

    #[test]
    fn a_rival_is_found_just_if_there_is_one() {
        for puzzle in small_puzzles() {
            let found = find_key_and_rival(&puzzle).ok();
            let first = found.as_ref().map(|(key, _)| key.0);
            assert_eq!(first, find_key(&puzzle).ok().map(|key| key.0));
            let count = found.map_or(0, |(_, rival)| 1 + usize::from(rival.is_some()));
            assert_eq!(count, all_keys(&puzzle).len().min(2));
        }
    }

    #[test]
    fn keys_that_both_engines_find_are_given_once() {
        let puzzle = planted(1, 8, &[(3, 200, 3)]);
        let task = task(&puzzle);
        assert!(finishes(Subtasks::new(&task), 1, TURN));
        assert!(!finishes(Subtasks::new(&task), usize::MAX, TURN * 2));
        let keys = find_keys(&puzzle, usize::MAX, u64::MAX).unwrap();
        assert_eq!(spelt(&keys), keys_of(Subtasks::new(&task)));
    }

    #[test]
    fn an_engine_that_claims_to_be_nearly_done_gets_eight_turns_in_nine() {
        let boaster = || plodding(u64::MAX, Work::NONE);
        let winner = || plodding(10, Work::ENDLESS);
        // The winner's tenth turn follows eight for each of its nine. A tie goes to the join.
        assert_eq!(work_of_race(boaster(), winner()), TURN * (10 + 8 * 9));
        assert_eq!(work_of_race(winner(), boaster()), TURN * (10 + 8 * 9 + 1));
    }

    #[test]
    fn closer_estimates_earn_a_lead_in_proportion() {
        let work = |winners_claim, others_claim| {
            work_of_race(plodding(10, Work(winners_claim)), plodding(u64::MAX, Work(others_claim)))
        };
        assert_eq!(work(300, 100), TURN * (10 + 3 * 9 + 1));
        assert_eq!(work(100, 100), TURN * (10 + 9 + 1));
        assert_eq!(work(0, 0), TURN * (10 + 2));
    }

    #[test]
    fn where_the_join_is_better_the_search_costs_at_most_nine_times_its_work() {
        let task = task(&planted(2, 26, &[(3, 1500, 36)]));
        assert_bounded(&task, work_to_finish(StagedJoin::new(&task)));
    }

    #[test]
    fn where_backtracking_is_better_the_search_costs_at_most_nine_times_its_work() {
        let task = task(&planted(2, 26, &[(2, 1000, 370), (3, 900, 1)]));
        assert_bounded(&task, work_to_finish(Subtasks::new(&task)));
    }

    #[test]
    fn backtracking_finishes_what_the_join_would_not() {
        let task = task(&thirteen_into_twelve("uvw", "uvw wvu"));
        assert!(!finishes(StagedJoin::new(&task), 2, Work(1_000_000)));
        assert!(work_of_race(Subtasks::new(&task), StagedJoin::new(&task)) < Work(1_000_000));
    }

    #[test]
    fn a_failure_names_the_first_letter_outside_the_alphabet() {
        let cause = "no consistent key: the words cannot all fit at once";
        assert_eq!(find_key(&puzzle("xy yx ’…", "at to")).err().unwrap().0, cause);
        let error = find_key_and_rival(&puzzle("xyé yxß", "at to")).err().unwrap();
        assert_eq!(error.0, format!("{cause}; the message has 'é', a letter outside A-Z"));
    }
}
