//! A node to search from, with the rules that apply below it.
//!
//! After each guess comes *forward checking*, which crosses off what the settled letters rule out.
//! That may force another letter, which is settled in its turn, so one guess can run a long way. A
//! letter that merely loses options sets no rule to work. That keeps a guess cheap: each letter
//! that it settles costs one table row, and at most one revision of each long word that has the
//! letter.
//!
//! A task is *reduced*: its rules are made for the words without their settled letters. So words of
//! five letters that share an ending of three become words of two, which need only the table of
//! pairs. That takes a few passes over the candidates, and again if the new rules settle more.

use super::node::{Conflict, Guess, Node};
use super::words::{Index, Word};
use super::{pairs::PairTable, patterns::without_settled, work::Work};
use crate::{group::Group, letters::*};
use std::rc::Rc;

/// The price of choosing a guess and of applying the rules about pairs to it.
pub const GUESS: Work = 16.0;
/// The price of checking whether a word is due for revision.
pub const GLANCE: Work = 0.25;
/// The price of making a task, before its words and candidates.
const MAKING: Work = 2_000.0;
/// What each letter of a word adds to that price.
const LETTER_OF_WORD: Work = 20.0;
/// What each letter of a candidate adds to it.
const LETTER_OF_CANDIDATE: Work = 2.0;
/// A task that is dearer than this is not reduced again, as each copy takes memory. It takes a
/// dictionary of some 250,000 letters to reach this price.
const DEAREST_TO_REDUCE: Work = 500_000.0;

pub(super) struct Task {
    /// Its open letters are the letters of the words, and none of them is forced.
    pub root: Node,
    pub pairs: PairTable,
    /// The words about which `pairs` does not say everything.
    pub long_words: Vec<Word>,
    short_words: Vec<Word>,
    indexes: Vec<Rc<Index>>,
    /// Roughly the work of making this task, or of making another from its groups.
    pub price: Work,
}

impl Task {
    /// The task of finding every key for the words of `groups`.
    pub fn whole(groups: &[Group]) -> Result<Task, Conflict> {
        let mut root = Node::default();
        for &cipher in groups.iter().flat_map(|group| &group.cipher_words) {
            root.domains[cipher] = LetterSet::ALL;
            root.open.add(cipher);
        }
        Task::new(groups.to_vec(), root, &mut 0.0)
    }

    /// Whether a task of its own would make the guesses under `node` cheaper.
    pub fn can_reduce(&self, node: &Node) -> bool {
        node.open != self.root.open && !self.long_words.is_empty() && self.price < DEAREST_TO_REDUCE
    }

    /// The task of searching `node`, which lies under this task's root.
    pub fn reduced(&self, node: Node, work: &mut Work) -> Result<Task, Conflict> {
        *work += self.price;
        let groups = self.indexes.iter().map(|index| &index.group);
        Task::new(without_settled(groups, &node)?, node, work)
    }

    fn new(groups: Vec<Group>, mut root: Node, work: &mut Work) -> Result<Task, Conflict> {
        let price_of = |group: &Group| {
            LETTER_OF_WORD * group.cipher_words.len() as Work
                + LETTER_OF_CANDIDATE * group.candidates.len() as Work
        };
        let price = MAKING + groups.iter().map(price_of).sum::<Work>();
        let (pairs, was_open) = (PairTable::new(&groups, &mut root), root.open);
        pairs.settle_forced(&mut root)?;
        if root.open != was_open {
            *work += price;
            let shorter = without_settled(groups.iter(), &root)?;
            drop(groups);
            return Task::new(shorter, root, work);
        }
        let indexes: Vec<Rc<Index>> = groups.into_iter().map(Index::new).map(Rc::new).collect();
        let words = indexes.iter().flat_map(|index| {
            index.group.words().map(move |word| Word {
                slots: word.to_vec(),
                letters: LetterSet::of_all(word),
                index: index.clone(),
            })
        });
        let (long_words, short_words) = words.partition(|word| word.slots.len() > 2);
        Ok(Task { root, pairs, long_words, short_words, indexes, price })
    }

    pub fn words(&self) -> impl Iterator<Item = &Word> {
        self.long_words.iter().chain(&self.short_words)
    }

    /// Makes `guess` in `node`, and crosses off what follows from it.
    #[inline(always)]
    pub fn assume(&self, node: &mut Node, guess: Guess, work: &mut Work) -> Result<(), Conflict> {
        let was_open = node.open;
        self.pairs.settle(node, guess);
        self.follow_up(node, was_open, work)
    }

    /// Settles the forced letters of `node`, and crosses off what follows from them.
    pub fn forward_check(&self, node: &mut Node, work: &mut Work) -> Result<(), Conflict> {
        self.follow_up(node, node.open, work)
    }

    /// Settles forced letters and revises words by turns, until no more letters are forced.
    /// `was_open` has the letters that were open when the words were last revised.
    #[inline(always)]
    fn follow_up(
        &self,
        node: &mut Node,
        mut was_open: LetterSet,
        work: &mut Work,
    ) -> Result<(), Conflict> {
        *work += GUESS;
        loop {
            self.pairs.settle_forced(node)?;
            if node.open == was_open || self.long_words.is_empty() {
                return Ok(());
            }
            *work += GLANCE * self.long_words.len() as Work;
            for word in &self.long_words {
                if is_due(word.letters, was_open, node.open) {
                    word.revise(node, work)?;
                }
            }
            was_open = node.open;
        }
    }
}

/// Whether revising a word with these letters can tell more than is known already.
///
/// Say that the letters of `xyz` are settled one by one. After x, the table of pairs has done all
/// that x alone can do. After y, the word is due, and z keeps just the options that complete a
/// candidate. After z it is not due, since whichever of those options z took, the word fits.
fn is_due(word: LetterSet, was_open: LetterSet, open: LetterSet) -> bool {
    let has_newly_settled_letter = word.meets(was_open - open);
    let has_two_settled = (word - open).has_several();
    let had_two_open = (word & was_open).has_several();
    has_newly_settled_letter && has_two_settled && had_two_open
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{guess, letter, node, planted, puzzle, set, task};

    #[test]
    fn a_word_is_revised_at_its_second_settled_letter() {
        // Each pair of slots allows "pqu", but no candidate does.
        let task = task(&puzzle("abc", "pqr pqs ptu vqu"));
        let mut current = task.root;
        assert!(task.assume(&mut current, guess('a', 'p'), &mut 0.0).is_ok());
        assert_eq!(current.domains, node(&["p", "qt", "rsu"]).domains);
        assert!(task.assume(&mut current, guess('b', 'q'), &mut 0.0).is_ok());
        assert_eq!((current.domains, current.open), (node(&["p", "q", "rs"]).domains, set("c")));
    }

    #[test]
    fn a_guess_runs_on_through_forced_letters_to_a_key_or_a_conflict() {
        let task = task(&puzzle("ab bcc bcb", "at go off too tot oho tft"));
        let (mut right, mut wrong) = (task.root, task.root);
        assert!(
            task.assume(&mut right, guess('a', 'a'), &mut 0.0).is_ok() && right.open.is_empty()
        );
        assert_eq!(right.domains, node(&["a", "t", "o"]).domains);
        assert!(task.assume(&mut wrong, guess('a', 'g'), &mut 0.0).is_err());
    }

    #[test]
    fn a_word_is_due_only_when_revising_it_can_tell_something() {
        let is_due = |was_open, open| is_due(set("abc"), set(was_open), set(open));
        assert!(is_due("bcz", "cz") && is_due("abc", ""));
        assert!(!is_due("abc", "bc") && !is_due("cz", "z"));
        assert!(!super::is_due(set("abcd"), set("cdz"), set("cd")));
    }

    #[test]
    fn a_guess_pays_for_each_long_word_that_it_passes_over() {
        for (length, glances) in [(2, 0.0), (3, 20.0)] {
            let task = task(&planted(1, 26, &[(length, 1500, 20)]));
            let (mut node, mut work) = (task.root, 0.0);
            assert!(task.assume(&mut node, task.root.guesses()[0], &mut work).is_ok());
            assert_eq!(work, GUESS + GLANCE * glances);
        }
    }

    #[test]
    fn words_that_share_their_frame_become_pairs() {
        let task = task(&puzzle("pxyq pyzq", "sabt sbat sbct scat"));
        assert_eq!(task.root.open, set("xyz"));
        assert_eq!(task.root.domains[letter('q')], set("t"));
        assert!(task.long_words.is_empty() && task.words().count() == 2);
    }

    #[test]
    fn a_letter_that_the_shorter_words_settle_is_taken_out_too() {
        // With p settled on s, "abs" cannot be `xyz`, so x is c.
        let task = task(&puzzle("p xyz", "s abs asb cde ced"));
        assert_eq!(task.root.open, set("yz"));
        assert!(task.long_words.is_empty());
        assert!(Task::whole(&puzzle("p xyz", "s abs asb sab sba bas bsa").groups).is_err());
    }

    #[test]
    fn a_shared_ending_is_taken_out_before_any_word_is_revised() {
        let puzzle = puzzle("xyzp yzxp", "abcs bcas cabs bacs");
        let (root, mut work) = (node(&["abcs"; 26]), 0.0);
        let task = Task::new(puzzle.groups.clone(), root, &mut work).ok().unwrap();
        assert!(task.words().all(|word| word.slots.len() == 3));
        assert_eq!(work, MAKING + LETTER_OF_WORD * 8.0 + LETTER_OF_CANDIDATE * 16.0);
    }

    #[test]
    fn reducing_is_for_a_settled_letter_in_long_words_of_a_task_that_is_not_huge() {
        for (message, price, expected) in
            [("abc", MAKING, true), ("ab", MAKING, false), ("abc", DEAREST_TO_REDUCE, false)]
        {
            let puzzle = puzzle(message, "pqr psq tqr pq ps tq");
            let task = Task { price, ..Task::whole(&puzzle.groups).unwrap() };
            let (mut node, mut work) = (task.root, 0.0);
            assert!(!task.can_reduce(&node));
            assert!(task.assume(&mut node, guess('a', 'p'), &mut 0.0).is_ok());
            assert_eq!(task.can_reduce(&node), expected);
            assert!(task.reduced(node, &mut work).unwrap().long_words.is_empty());
            assert_eq!(work, price);
        }
    }
}
