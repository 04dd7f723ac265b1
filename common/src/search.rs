//! The search for a key, by constraint propagation.
//!
//! Each cipher letter has *options*, the plain letters that it may still be, and is *open* until
//! it is *settled* on one. Settling a letter narrows the others, which may settle more. When that
//! stops, we guess. The search is complete and deterministic, and exponential at worst.

use self::survey::Survey;
use self::words::WordRule;
use crate::error::Error;
use crate::letters::{ALPHABET, ByLetter, Key, Letter, LetterSet};
use crate::puzzle::{Group, Puzzle};

type Options = ByLetter<LetterSet>;
/// The cipher letters to blame for a contradiction.
type DeadEnd = LetterSet;

/// A matching is slow, so it waits until guessing is slower.
const GUESSES_BEFORE_MATCHING: u64 = 1024;

pub fn find_key(puzzle: &Puzzle) -> Result<Key, Error> {
    let key = find_keys(puzzle, 1, u64::MAX).and_then(|mut keys| keys.pop());
    key.ok_or_else(|| Error("no consistent key: the words cannot all fit at once".into()))
}

/// Up to `wanted` keys, or `None` if that takes over `guesses`.
pub fn find_keys(puzzle: &Puzzle, wanted: usize, guesses: u64) -> Option<Vec<Key>> {
    let rules = puzzle.groups.iter().filter_map(WordRule::new).collect();
    let mut search = Search { survey: Survey::new(puzzle), rules, guesses, wanted, keys: vec![] };
    let is_done = wanted == 0 || search.explore(search.survey.root).is_some();
    (is_done || search.keys.len() == wanted).then_some(search.keys)
}

#[derive(Clone, Copy, Default)]
struct Node {
    options: Options,
    open: LetterSet,
}

struct Search<'a> {
    survey: Survey,
    rules: Vec<WordRule<'a>>,
    guesses: u64,
    wanted: usize,
    keys: Vec<Key>,
}

impl Search<'_> {
    /// `None` stops the search.
    fn explore(&mut self, mut node: Node) -> Option<()> {
        if let Err(dead_end) = self.propagate(&mut node) {
            dead_end.iter().for_each(|cipher| self.survey.blame[cipher] += 1.0);
            return Some(());
        }
        if node.open.is_empty() {
            self.keys.push(Key(ByLetter(node.options.0.map(LetterSet::first))));
            return (self.keys.len() < self.wanted).then_some(());
        }
        // The letter with the most blame per option ends a wrong path soonest.
        let urgency = self.survey.blame.zip(&node.options, |blame, set| blame / set.len() as f32);
        let cipher = highest(node.open, |cipher| urgency[cipher])?;
        let options = node.options[cipher];
        if let Some((plain, spare)) = distinct::scarcest(&node, options.len()) {
            let takers = node.options.letters_where(|set| set.has(plain)) & node.open;
            self.guess(node, takers, |cipher| [cipher, plain])?;
            // Or it is one of the spares.
            takers.iter().for_each(|it| node.options[it].remove(plain));
            return if spare > 0 { self.explore(node) } else { Some(()) };
        }
        self.guess(node, options, |plain| [cipher, plain])
    }

    /// Tries each choice, which `pair` makes a cipher and a plain letter, the likeliest first.
    fn guess<F>(&mut self, node: Node, mut choices: LetterSet, pair: F) -> Option<()>
    where
        F: Fn(Letter) -> [Letter; 2],
    {
        let before = self.guesses;
        while let Some(choice) = highest(choices, |it| self.survey.odds[pair(it)[0]][pair(it)[1]]) {
            if before - self.guesses > GUESSES_BEFORE_MATCHING && !distinct::can_match(&node) {
                break;
            }
            self.guesses = self.guesses.checked_sub(1)?;
            choices.remove(choice);
            let (mut next, [cipher, plain]) = (node, pair(choice));
            next.options[cipher] = LetterSet::of(plain);
            self.explore(next)?;
        }
        Some(())
    }

    /// Narrows until no letter settles. Going on to a fixed point costs more than it saves.
    fn propagate(&self, node: &mut Node) -> Result<(), DeadEnd> {
        let mut was_open = node.open;
        loop {
            let forced = node.options.letters_where(|set| !set.has_several()) & node.open;
            node.open = node.open - forced;
            for cipher in forced.iter() {
                let plain = node.options[cipher].first().ok_or(LetterSet::of(cipher))?;
                let implied = &self.survey.implied[cipher.index()][plain];
                node.options = node.options.zip(implied, |a, b| a & b);
            }
            if node.open == was_open {
                return Ok(());
            } else if forced.is_empty() {
                self.rules.iter().try_for_each(|rule| rule.revise(node, was_open))?;
                was_open = node.open;
            }
        }
    }
}

fn highest(letters: LetterSet, score: impl Fn(Letter) -> f32) -> Option<Letter> {
    // Positive floats are ordered as their bits are.
    letters.iter().max_by_key(|&letter| score(letter).to_bits())
}

// Last, so that a bundle reads from the top down.
mod distinct;
mod survey;
mod words;
