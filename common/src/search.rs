//! The quick search for a key under which every word of the message is in the dictionary.
//!
//! The simple solver, `word_by_word`, guesses whole words. That is slow where many entries fit a
//! word, as a wrong letter then fails again in each entry that has it. So this search guesses
//! single letters. It keeps a list of the plain letters that each cipher letter may still be,
//! crosses off what the words rule out, and takes a guess back if a list runs empty. It misses no
//! key, and takes exponential time at worst.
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
//! That is *backtracking*, which is quick wherever a guess soon forces other letters. Each addition
//! is for a kind of input where it does not:
//!
//! - **Probing** tries every option ahead, for a wrong guess that fails only many words away.
//! - **Reducing** takes known letters out of the words, for a prefix or an ending that they share.
//! - **The join** is for words that cannot fail until several letters have been guessed blindly, as
//!   among 1,500 random three-letter entries. It keeps to one order, but is far quicker per try.
//! - **The race** runs backtracking and the join by turns. Each of these two *engines* would find
//!   every key alone, and only running them tells which suits an input.
//!
//! # Glossary
//!
//! | Term | Meaning |
//! |---|---|
//! | *Word* | A cipher word of the message. The dictionary's are *entries* |
//! | *Slot* | A word's place for one letter and its repeats: `xyy` has two slots |
//! | *Long word* | A word of three slots or more |
//! | *Candidate* | An entry whose letters repeat as a word's do: `too` for `xyy` |
//! | *Group* | The words whose letters repeat alike, with their candidates |
//! | *Rule* | A demand on the letters: that they differ, or that a word becomes a candidate |
//! | *Option* | A plain letter that a cipher letter may still be |
//! | *Domain* | All of a cipher letter's options |
//! | *Settle* | To fix a cipher letter on one option, and cross off what that rules out |
//! | *Open* | Not yet settled |
//! | *Forced* | Open, but with only one option left |
//! | *Node* | Every letter's domain at one point of the search: a line of the example |

use self::race::{End, Race};
use self::task::{GUESS, Task};
use self::{backtracking::Backtracker, words::REVISION, work::Work};
use crate::{error::Error, letters::Key, puzzle::Puzzle};
use std::rc::Rc;

/// The search for a second key goes on for this long after the first. More would notice more
/// ambiguous inputs, and slow down every input that has one answer.
const SECOND_LOOK: Work = 20_000.0;

/// The first key found under which every word of the message is in the dictionary.
pub fn find_key(puzzle: &Puzzle) -> Result<Key, Error> {
    find_keys(puzzle, 1, u64::MAX).and_then(|mut keys| keys.pop()).ok_or_else(|| puzzle.no_key())
}

/// The first key found, and a second if a brief look finds one.
pub fn find_key_and_rival(puzzle: &Puzzle) -> Result<(Key, Option<Key>), Error> {
    let task = Rc::new(Task::whole(&puzzle.groups).map_err(|_| puzzle.no_key())?);
    let mut race = Race::new(&task, 2, Work::INFINITY);
    race.second_look = Some(SECOND_LOOK);
    // The keys found are the answer, whether or not the second look ran out.
    let _ = Backtracker::new(&task, &mut race).explore(task.root, 1.0);
    let mut keys = race.keys.into_iter();
    Ok((keys.next().ok_or_else(|| puzzle.no_key())?, keys.next()))
}

/// Up to `wanted` keys, or `None` if finding them is more work than `guesses` typical guesses.
pub fn find_keys(puzzle: &Puzzle, wanted: usize, guesses: u64) -> Option<Vec<Key>> {
    let task = match Task::whole(&puzzle.groups) {
        Ok(task) => Rc::new(task),
        Err(_) => return Some(Vec::new()),
    };
    let typical_guess = GUESS + REVISION * task.long_words.len() as Work;
    let mut race = Race::new(&task, wanted, typical_guess * guesses as Work);
    let outcome = Backtracker::new(&task, &mut race).explore(task.root, 1.0);
    (outcome != Err(End::OutOfWork)).then_some(race.keys)
}

// These are in reading order.
mod node;
mod work;
mod census;
mod pairs;
mod words;
mod patterns;
mod task;
mod branching;
mod backtracking;
mod arc_consistency;
mod probing;
mod join;
mod level;
mod lookup;
mod plan;
mod race;

#[cfg(test)]
pub(crate) mod testing;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{all_keys, puzzle, small_puzzles};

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
    fn a_guess_among_many_long_words_may_be_more_work() {
        // Five more words nearly triple the work, but they also do that to the price of a guess.
        let fewest_guesses = |message| {
            let puzzle = puzzle(message, "abc acb bac bca cab cba");
            (0..99).find(|&guesses| find_keys(&puzzle, 9, guesses).is_some())
        };
        assert_eq!(["xyz", "xyz xzy yxz yzx zxy zyx"].map(fewest_guesses), [Some(10), Some(11)]);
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
    fn a_failure_names_the_first_letter_outside_the_alphabet() {
        let cause = "no consistent key: a word of the message may be missing from the dictionary";
        assert_eq!(find_key(&puzzle("xy yx ’…", "at to")).err().unwrap().0, cause);
        let error = find_key_and_rival(&puzzle("xyé yxß", "at to")).err().unwrap();
        assert_eq!(error.0, format!("{cause}; the message has 'é', a letter outside A-Z"));
    }
}
