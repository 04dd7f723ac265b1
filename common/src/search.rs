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
//! | *Root* | The node before any guess |
//! | *Conflict* | Proof that a node holds no key, such as an empty domain |
//! | *Revise* | To cross off the options that one rule excludes |
//! | *Question* | What a guess answers, such as "which plain letter is x?" |
//! | *Choice* | A question about a node, with the answers that have not been tried |
//! | *Engine* | A way to find every key. There are two: backtracking and the join |
//! | *Turn* | A spell in which one engine runs, a short *step* at a time |
//! | *Work* | A count that stands for time, and is the same on every machine |
//! | *Random input* | One with entries drawn by lot, and with no pattern to exploit |
//! | *Structured input* | One built so that a wrong guess meets no conflict until many words on |
//!
//! # Reading order
//!
//! Begin outside this folder, with `letters` for sets of letters and `puzzle` for groups. The files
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
//! | `backtracking` | Guesses, depth first |
//! | `backtracking/choice` | Hands out the answers to one question |
//! | `backtracking/branching` | Picks the question |
//! | `backtracking/counts` | Counts 26 things at once, for `branching` |
//! | `lookahead` | Decides when backtracking should stop guessing and reason harder |
//! | `lookahead/arc_consistency` | Follows the rules from letters that are still open |
//! | `lookahead/matching` | Checks that the open letters can all differ |
//! | `lookahead/probing` | Tries out each option, and crosses off those that fail |
//! | `join` | Fills in the letters in a fixed order, for many possibilities at once |
//! | `join/level` | Gives one letter its options, and tries them |
//! | `join/lookup` | Finds a letter's options in a table |
//! | `join/plan` | Picks the order |
//! | `join/model` | Estimates what an order will cost |
//! | This file | Decides which engine gets which turn |

use self::backtracking::Backtracker;
use self::budget::{Budget, End};
use self::join::{Join, Planner};
use self::lookahead::Lookahead;
use self::rules::Rules;
use self::work::Work;
use crate::error::Error;
use crate::letters::Key;
use crate::puzzle::Puzzle;
use std::ops::ControlFlow;

/// Backtracking has this long to itself, which is enough for natural text. A shorter turn would
/// plan joins that are not needed, and a longer one would delay those that are.
const FIRST_TURN: Work = Work(30_000);
/// The join runs alone for this many times the cost that its plan estimates, which tends to be too
/// low. More would forgive a worse estimate, and waste more on an input that it cannot finish.
const JOIN_OVERRUN: u64 = 2;
/// After that the engines alternate in turns of this length. Longer turns would refill the
/// processor's cache less often, and keep the better engine waiting longer.
const SHARED_TURN: Work = Work(50_000);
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
    // The keys found are the answer, whether or not the second look ran out.
    let _ = search(puzzle, &Rules::new(puzzle), &mut budget);
    let mut keys = budget.keys.into_iter();
    let key = keys.next().ok_or_else(|| no_key(puzzle))?;
    Ok((key, keys.next()))
}

/// Up to `wanted` keys, or `None` if finding them is more work than `guesses` guesses.
pub fn find_keys(puzzle: &Puzzle, wanted: usize, guesses: u64) -> Option<Vec<Key>> {
    if wanted == 0 {
        return Some(Vec::new());
    }
    let rules = Rules::new(puzzle);
    let mut budget = Budget::new(wanted, rules.typical_guess() * guesses, None);
    match search(puzzle, &rules, &mut budget) {
        ControlFlow::Break(End::OutOfWork) => None,
        _ => Some(budget.keys),
    }
}

fn no_key(puzzle: &Puzzle) -> Error {
    puzzle.unsolvable("no consistent key: the words cannot all fit at once")
}

/// Gives the engines turns until the search ends. Each goes on from where its last turn stopped.
///
/// Backtracking picks each guess by what the last ones showed, so it is quick wherever a guess soon
/// forces other letters, as in natural text. The join keeps to one order, but tries an option in a
/// small part of the time. It wins where several letters must be guessed blindly before any word
/// can fail, as among 1,500 random three-letter entries. Only running them tells which an input is.
fn search(puzzle: &Puzzle, rules: &Rules, budget: &mut Budget) -> ControlFlow<End> {
    let mut backtracking = Lookahead::new(Backtracker::new(puzzle, rules));
    // Without long words, a guess is nearly as cheap as the join's step, and it rules out more.
    if puzzle.groups.iter().all(|group| group.slots <= 2) {
        return budget.take_turn(&mut backtracking, Work::ENDLESS);
    }
    budget.take_turn(&mut backtracking, FIRST_TURN)?;

    // Before each new plan, backtracking gets a turn as long as making that plan will take.
    let root = rules.sifted_root();
    let mut planner = Planner::new(puzzle, &root);
    while let Some(cost) = planner.cost_of_improving() {
        budget.take_turn(&mut backtracking, cost)?;
        planner.improve();
    }
    let plan = planner.plan;
    let mut join = Join::new(puzzle, rules, &root, &plan.order);
    budget.take_turn(&mut join, plan.cost * JOIN_OVERRUN)?;

    // The estimate was wrong, so there is no telling which engine is nearer to the end.
    loop {
        budget.take_turn(&mut join, SHARED_TURN)?;
        budget.take_turn(&mut backtracking, SHARED_TURN)?;
    }
}

// The one-file program that is made for a judge has the modules in this order, which is the reading
// order. The blank lines keep rustfmt from sorting them.
mod node;
mod work;

mod budget;
mod census;
mod rules;

mod backtracking;
mod lookahead;

mod join;

#[cfg(test)]
mod testing;

#[cfg(test)]
mod tests {
    use super::testing::{
        all_keys, finishes, keys_of, planted, puzzle, small_puzzles, spelt, thirteen_into_twelve,
    };
    use super::*;

    fn backtracking<'a>(puzzle: &Puzzle, rules: &'a Rules<'a>) -> Lookahead<'a> {
        Lookahead::new(Backtracker::new(puzzle, rules))
    }

    fn search_finishes(puzzle: &Puzzle, limit: Work) -> bool {
        let end = search(puzzle, &Rules::new(puzzle), &mut Budget::new(2, limit, None));
        end == ControlFlow::Break(End::Finished)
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
        let rules = Rules::new(&puzzle);
        assert!(finishes(backtracking(&puzzle, &rules), 1, FIRST_TURN));
        assert!(!finishes(backtracking(&puzzle, &rules), usize::MAX, FIRST_TURN * 2));
        let keys = find_keys(&puzzle, usize::MAX, u64::MAX).unwrap();
        assert_eq!(spelt(&keys), keys_of(backtracking(&puzzle, &rules)));
    }

    #[test]
    fn the_join_finishes_what_backtracking_would_not() {
        let (puzzle, limit) = (planted(2, 26, &[(3, 1500, 36)]), Work(3_000_000));
        assert!(!finishes(backtracking(&puzzle, &Rules::new(&puzzle)), 2, limit));
        assert!(search_finishes(&puzzle, limit));
    }

    #[test]
    fn backtracking_finishes_what_the_join_would_not() {
        let (puzzle, limit) = (thirteen_into_twelve("uvw", "uvw wvu"), Work(1_000_000));
        let rules = Rules::new(&puzzle);
        let order = Planner::new(&puzzle, &rules.root).plan.order;
        assert!(!finishes(Join::new(&puzzle, &rules, &rules.root, &order), 2, limit));
        assert!(search_finishes(&puzzle, limit));
    }

    #[test]
    fn a_failure_names_the_first_letter_outside_the_alphabet() {
        let cause = "no consistent key: the words cannot all fit at once";
        assert_eq!(find_key(&puzzle("xy yx ’…", "at to")).err().unwrap().0, cause);
        let error = find_key_and_rival(&puzzle("xyé yxß", "at to")).err().unwrap();
        assert_eq!(error.0, format!("{cause}; the message has 'é', a letter outside A-Z"));
    }
}
