//! Forward checking: crossing off the options that the settled letters rule out.
//!
//! Settling one letter may leave another with a single option. That letter is *forced*, and is
//! settled in its turn, so one guess can run a long way. Only settling a letter sets a rule to
//! work: a letter that merely loses options does not. That keeps a guess cheap: one table row for
//! each letter that it settles, and at most a revision of each long word that has such a letter.

use self::pairs::PairTable;
use self::words::WordRule;
use super::census::Census;
use super::node::{Conflict, Guess, Node};
use super::work::Work;
use crate::group::Group;
use crate::letters::LetterSet;
use crate::puzzle::Puzzle;
use std::rc::Rc;

/// The price of choosing a guess and of applying the rules about pairs to it.
const GUESS: Work = Work(16);
/// Checking whether a word is due for revision is so quick that this many take one unit of work.
const WORDS_CHECKED_PER_UNIT: u64 = 4;

/// The price of making rules, before their words and candidates. Most of it is the table of pairs.
const MAKING: Work = Work(2_000);
/// What each letter of a word adds to that price.
const LETTER_OF_WORD: Work = Work(20);
/// What each letter of a candidate adds to it.
const LETTER_OF_CANDIDATE: Work = Work(2);

pub(crate) struct Rules {
    /// The widest node that the rules may be applied to. Its open letters are those of the words,
    /// and have only options that fit all their slots.
    pub widest: Node,
    pub groups: Vec<(Rc<Group>, Census)>,
    pub pairs: PairTable,
    /// The words about which `pairs` does not say everything.
    pub words: Vec<WordRule>,
}

impl Rules {
    pub fn new(puzzle: &Puzzle) -> Rules {
        Rules::of(puzzle.groups.clone(), Node::unnarrowed(puzzle))
    }

    /// The rules for searching `widest`, whose open letters are those of the groups' words.
    pub fn of(groups: Vec<Group>, mut widest: Node) -> Rules {
        let groups: Vec<Rc<Group>> = groups.into_iter().map(Rc::new).collect();
        let pairs = PairTable::new(&groups, &mut widest);
        // With only one candidate, the domains alone spell it.
        let long = groups.iter().filter(|group| group.slots > 2 && group.count() > 1);
        let words = long.flat_map(WordRule::all_of).collect();
        let groups = groups.iter().map(|group| (group.clone(), Census::new(group))).collect();
        Rules { widest, groups, pairs, words }
    }

    /// Roughly the work of making these rules, or of making others from their groups.
    pub fn price_of_making(&self) -> Work {
        self.groups.iter().fold(MAKING, |price, (group, _)| {
            price
                + LETTER_OF_WORD * group.cipher_words.len() as u64
                + LETTER_OF_CANDIDATE * group.candidates.len() as u64
        })
    }

    /// Makes `guess` in `node`, and crosses off what follows from it.
    #[inline(always)]
    pub fn assume(&self, node: &mut Node, guess: Guess, work: &mut Work) -> Result<(), Conflict> {
        *work += GUESS;
        let was_open = node.open;
        self.pairs.settle(node, guess);
        self.follow_up(node, was_open, work)
    }

    /// Settles the forced letters of `node`, and crosses off what follows from them.
    pub fn forward_check(&self, node: &mut Node, work: &mut Work) -> Result<(), Conflict> {
        self.follow_up(node, node.open, work)
    }

    /// Roughly the work of a guess in this puzzle, for callers that count in guesses.
    pub fn typical_guess(&self) -> Work {
        GUESS + words::REVISION * self.words.len() as u64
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
        loop {
            self.settle_forced(node)?;
            if node.open == was_open || self.words.is_empty() {
                return Ok(());
            }
            *work += Work(self.words.len() as u64 / WORDS_CHECKED_PER_UNIT);
            for word in &self.words {
                if is_due(word.letters, was_open, node.open) {
                    word.revise(node, work)?;
                }
            }
            was_open = node.open;
        }
    }

    /// Settles each open letter that has one option, until all that are open have several.
    #[inline(always)]
    fn settle_forced(&self, node: &mut Node) -> Result<(), Conflict> {
        loop {
            let forced = node.domains.letters_where(|domain| !domain.has_several()) & node.open;
            if forced.is_empty() {
                return Ok(());
            }
            for cipher in forced.iter() {
                match node.domains[cipher].first() {
                    Some(plain) => self.pairs.settle(node, Guess { cipher, plain }),
                    None => return Err(Conflict),
                }
            }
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

mod pairs;
mod words;

mod index;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{letter, node, planted, puzzle, set};

    fn assume(rules: &Rules, node: &mut Node, cipher: char, plain: char) -> Result<(), Conflict> {
        rules.assume(
            node,
            Guess { cipher: letter(cipher), plain: letter(plain) },
            &mut Work::default(),
        )
    }

    #[test]
    fn a_word_is_revised_at_its_second_settled_letter() {
        // Each pair of slots allows "pqu", but no candidate does.
        let puzzle = puzzle("abc", "pqr pqs ptu vqu");
        let rules = Rules::new(&puzzle);
        let mut current = rules.widest;
        assert!(assume(&rules, &mut current, 'a', 'p').is_ok());
        assert_eq!(current.domains, node(&["p", "qt", "rsu"]).domains);
        assert!(assume(&rules, &mut current, 'b', 'q').is_ok());
        assert_eq!((current.domains, current.open), (node(&["p", "q", "rs"]).domains, set("c")));
    }

    #[test]
    fn a_guess_runs_on_through_forced_letters_to_a_key_or_a_conflict() {
        let puzzle = puzzle("ab bcc bcb", "at go if off see too tot oho");
        let rules = Rules::new(&puzzle);
        let (mut right, mut wrong) = (rules.widest, rules.widest);
        assert!(assume(&rules, &mut right, 'a', 'a').is_ok() && right.open.is_empty());
        assert_eq!(right.domains, node(&["a", "t", "o"]).domains);
        assert!(assume(&rules, &mut wrong, 'a', 'g').is_err());
    }

    #[test]
    fn a_word_is_due_only_when_revising_it_can_tell_something() {
        let is_due = |was_open, open| is_due(set("abc"), set(was_open), set(open));
        assert!(is_due("bcz", "cz") && is_due("abc", ""));
        assert!(!is_due("abc", "bc") && !is_due("cz", "z"));
        assert!(!super::is_due(set("abcd"), set("cdz"), set("cd")));
    }

    #[test]
    fn a_word_with_one_candidate_needs_no_rule_of_its_own() {
        let word_rules = |dictionary| Rules::new(&puzzle("abc", dictionary)).words.len();
        assert_eq!(["cat", "cat dog"].map(word_rules), [0, 1]);
    }

    #[test]
    fn more_words_or_candidates_make_rules_dearer() {
        let price =
            |message, dictionary| Rules::new(&puzzle(message, dictionary)).price_of_making();
        let least = price("abc", "cat");
        assert_eq!(price("abc xyz", "cat") - least, LETTER_OF_WORD * 3);
        assert_eq!(price("abc", "cat dog") - least, LETTER_OF_CANDIDATE * 3);
    }

    #[test]
    fn a_guess_among_many_words_is_more_work() {
        let work_among = |words| {
            let puzzle = planted(1, 26, &[(3, 1500, words)]);
            let rules = Rules::new(&puzzle);
            let (mut node, mut work) = (rules.widest, Work::NONE);
            let guess = Guess { cipher: letter('a'), plain: letter('a') };
            assert!(rules.assume(&mut node, guess, &mut work).is_ok());
            (work, rules.typical_guess())
        };
        let (few, many) = (work_among(20), work_among(500));
        assert!(many.0 > few.0 * 4 && many.1 > few.1 * 4, "{few:?}, {many:?}");
    }
}
