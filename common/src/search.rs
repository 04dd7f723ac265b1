//! The search for a key, by backtracking and constraint propagation. It is exponential at worst.
//!
//! A cipher letter's *domain* is its *options*: the plain letters that it may still be. It is
//! *open* until it is *settled* on one. Take three cipher words and their candidates:
//!
//! ```text
//! wx: at go if    xyy: off see too    xyz: aft oat ton
//!
//!                                      w      x    y     z
//! keep what fits every slot            a g i  o t  f o   n t
//! guess x = o, so go, off and oat      g      o    none  t
//! undo; guess x = t, so at, too, ton   a      t    o     n
//! ```

use self::backtracking::Backtracker;
use self::tally::{Stop, Tally};
use crate::error::Error;
use crate::letters::Key;
use crate::puzzle::Puzzle;

/// Most inputs need fewer guesses, and so no plan.
const FIRST_TURN: u64 = 2_000;
/// Backtracking may need far less than a join, so it first gets this share.
const JOIN_SHARE: u64 = 64;
/// A join this many times over its estimate was misjudged.
const JOIN_OVERRUN: u64 = 2;
/// Enough guesses for a real text's other reading, and too few to notice.
const SECOND_LOOK: u64 = 1_000;

/// A key, and a second if a brief look finds one.
pub fn find_key_and_rival(puzzle: &Puzzle) -> Result<(Key, Option<Key>), Error> {
    let mut tally = Tally::new(2, u64::MAX, Some(SECOND_LOOK));
    let _ = search(puzzle, &mut tally);
    let mut keys = tally.keys.into_iter();
    Ok((keys.next().ok_or_else(|| no_key(puzzle))?, keys.next()))
}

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

/// Up to `wanted` keys, or `None` if that is more work than `guesses` guesses.
pub fn find_keys(puzzle: &Puzzle, wanted: usize, guesses: u64) -> Option<Vec<Key>> {
    let mut tally = Tally::new(wanted, guesses, None);
    let gave_up = wanted > 0 && search(puzzle, &mut tally) == Err(Stop::OutOfGuesses);
    (!gave_up).then_some(tally.keys)
}

fn no_key(puzzle: &Puzzle) -> Error {
    puzzle.unsolvable("no consistent key: the words cannot all fit at once")
}

/// Backtracking adapts to any input, but on loosely linked words a join is faster. So they take
/// turns, each starting afresh, until one finishes.
fn search(puzzle: &Puzzle, tally: &mut Tally) -> Result<(), Stop> {
    let mut backtracker = Backtracker::new(puzzle);
    let root = backtracker.propagator.root;
    tally.turn(FIRST_TURN, |it| backtracker.start(root, it))?;
    if let Some(plan::Plan { order, guesses }) = plan::plan(puzzle) {
        tally.turn(guesses / JOIN_SHARE, |it| backtracker.start(root, it))?;
        tally.turn(guesses * JOIN_OVERRUN, |it| join::run(puzzle, &order, &mut backtracker, it))?;
    }
    tally.turn(u64::MAX, |it| backtracker.start(root, it))
}

mod node;

mod backtracking;
mod branching;
mod propagation;

mod pairs;
mod words;

mod all_different;
mod probing;

mod plan;

mod join;
mod tally;

#[cfg(test)]
mod testing;

#[cfg(test)]
mod tests {
    use super::testing::{all_keys, planted, puzzle, recorded, small_puzzles};
    use super::*;

    #[test]
    fn it_stops_at_the_keys_wanted_or_gives_up() {
        let puzzle = puzzle("x y", "a i o");
        let count = |wanted, guesses| find_keys(&puzzle, wanted, guesses).map(|keys| keys.len());
        assert_eq!(
            [count(0, 0), count(2, 99), count(9, 99), count(9, 3)],
            [Some(0), Some(2), Some(6), None]
        );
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
    fn every_turn_gives_each_key_once() {
        // The first ends in the join. The second has far more keys than planned, and outlasts it.
        for puzzle in [planted(2, 26, &[(3, 1500, 40)]), planted(1, 8, &[(3, 900, 3)])] {
            let mut backtracker = Backtracker::new(&puzzle);
            let expected = recorded(|tally| backtracker.start(backtracker.propagator.root, tally));
            assert_eq!(recorded(|tally| search(&puzzle, tally)), expected);
            assert!(find_keys(&puzzle, usize::MAX, FIRST_TURN).is_none());
        }
    }

    #[test]
    fn a_failure_names_the_first_letter_outside_the_alphabet() {
        let cause = "no consistent key: the words cannot all fit at once";
        assert_eq!(find_key(&puzzle("xy yx ’…", "at to")).err().unwrap().0, cause);
        let error = find_key_and_rival(&puzzle("xyé yxß", "at to")).err().unwrap();
        assert_eq!(error.0, format!("{cause}; the message has 'é', a letter outside A-Z"));
    }
}
