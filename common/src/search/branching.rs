//! Picks the question that backtracking asks at a node, in two passes over its open letters.
//!
//! Most guesses are wrong, so a good question has few answers, and its wrong answers fail soon. The
//! usual one is "what is x?", for the cipher letter that has the most *weight* per option. A weight
//! says how much a letter's words rule out. It is 1, plus 1 for each time that those words halve
//! the ways to fill them: a word with a pass rate of 1/8 adds 3 to each of its letters.
//!
//! When nearly every plain letter is needed, the opposite question can be far better. Here the
//! four cipher letters need all of p, q, r and s. "What is w?" has three answers, but "who takes
//! s?" has only one:
//!
//! ```text
//! w: p q r    x: p q r    y: p q r    z: p q r s
//! ```
//!
//! The two questions are compared by their *breadth*, which is their number of guesses. But if
//! there are more plain letters than open ones, some are *spare*, and "who takes it?" may also have
//! the answer "nobody". That tells less than a guess, the more so the more are spare, so it adds 1
//! to the breadth for each spare letter.

use super::node::{Guess, Node};
use super::task::Task;
use crate::letters::*;

/// "Who takes it?" is asked only up to this breadth. A higher limit would leave fewer answers to
/// try, but that question ignores the words, so each wrong answer takes far longer to fail.
const WHO_TAKES_LIMIT: usize = 11;

pub(super) type Weights = ByLetter<f32>;

pub(super) fn weights(task: &Task) -> Weights {
    let mut weights = ByLetter::all(1.0);
    for word in task.words() {
        let halvings = -word.pass_rate(word.slots.len()).log2() as f32;
        word.slots.iter().for_each(|&cipher| weights[cipher] += halvings);
    }
    weights
}

/// Which of `ciphers` stands for which of `plains`? One of the two sets has a single letter. Every
/// key in the node gives exactly one of the answers, so trying them all finds each key once.
pub(super) struct Question {
    ciphers: LetterSet,
    plains: LetterSet,
    /// The number of guesses, plus one if the answer may be "nobody".
    pub answers: usize,
}

impl Question {
    /// The question for a node that has open letters. It is `None` if those letters have fewer
    /// plain letters between them than they need, so that the node holds no key.
    #[inline(always)]
    pub fn best(node: &Node, weights: &Weights) -> Option<Question> {
        let (mut takers, mut available) = (Counts::default(), LetterSet::NONE);
        for cipher in node.open.iter() {
            takers.add_one_to(node.domains[cipher]);
            available = available | node.domains[cipher];
        }
        let spare = available.size().checked_sub(node.open.size())?;
        let (plain, guesses) = takers.lowest_among(available)?;
        let breadth = guesses + spare;
        // Every open letter has two options or more, so no other question can be narrower than 2.
        if breadth > 2 {
            let scores = weights.zip(&node.domains, |weight, domain| weight / domain.size() as f32);
            // Positive floats are in the order of their bit patterns, which are quicker to compare.
            let cipher = node.open.iter().max_by_key(|&cipher| scores[cipher].to_bits())?;
            let (plains, answers) = (node.domains[cipher], node.domains[cipher].size());
            if answers <= breadth || breadth > WHO_TAKES_LIMIT {
                return Some(Question { ciphers: LetterSet::of(cipher), plains, answers });
            }
        }
        let ciphers = node.domains.letters_where(|domain| domain.has(plain));
        Some(Question { ciphers, plains: LetterSet::of(plain), answers: guesses + spare.min(1) })
    }

    pub fn guesses(&self) -> impl Iterator<Item = Guess> + '_ {
        let guesses_for =
            move |cipher| self.plains.iter().map(move |plain| Guess { cipher, plain });
        self.ciphers.iter().flat_map(guesses_for)
    }
}

/// A count of up to 31 for each letter, with which all letters are counted at once.
///
/// The counts are written in binary, and each binary digit is stored as the set of letters that
/// have a 1 there. This is known as bit slicing. After adding one to {p, q, r}, {p, q} and {p}:
///
/// ```text
///            p  q  r
/// digit 0    1  0  1    = {p, r}
/// digit 1    1  1  0    = {p, q}
/// count      3  2  1
/// ```
#[derive(Default)]
struct Counts([LetterSet; 5]);

impl Counts {
    /// Adds as on paper: a digit that gets a carry flips, and passes the carry on if it was 1.
    #[inline(always)]
    fn add_one_to(&mut self, letters: LetterSet) {
        let mut carry = letters;
        for digit in &mut self.0 {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }

    /// The first of `letters` that has the lowest count, and that count.
    ///
    /// From the highest digit down, the letters that have a 1 drop out, unless all of them have.
    /// In the example, digit 1 leaves only r, which stays although it has a 1 in digit 0.
    #[inline(always)]
    fn lowest_among(&self, letters: LetterSet) -> Option<(Letter, usize)> {
        let (mut lowest, mut count) = (letters, 0);
        for &digit in self.0.iter().rev() {
            let with_zero = lowest - digit;
            let all_have_one = with_zero.is_empty();
            lowest = if all_have_one { lowest } else { with_zero };
            count = 2 * count + usize::from(all_have_one);
        }
        Some((lowest.first()?, count))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{Random, node, puzzle, set, task};

    /// The answers in order.
    fn answers(domains: &[&str], weights: &Weights) -> Option<String> {
        let question = Question::best(&node(domains), weights)?;
        let spell = |it: Guess| format!("{}={}", it.cipher.to_upper(), it.plain.to_upper());
        let answers = question.guesses().map(spell).chain(["nobody".into(), "too many".into()]);
        Some(answers.take(question.answers).collect::<Vec<_>>().join(" "))
    }

    fn ask(domains: &[&str]) -> String {
        answers(domains, &Weights::all(1.0)).unwrap_or_default()
    }

    #[test]
    fn among_equal_weights_the_smallest_domain_is_asked_about() {
        assert_eq!(ask(&["rst", "pq", "uvwxyz"]), "B=P B=Q");
    }

    #[test]
    fn the_letters_of_a_strict_word_are_heavier() {
        // The first word passes a quarter of the pairs of its slots' letters, and the second all.
        let weights = weights(&task(&puzzle("ab cdd", "at go if by see too soo tee")));
        assert_eq!(weights.0[..4], [3.0, 3.0, 1.0, 1.0]);
        assert_eq!(answers(&["agi", "foptu", "st", "eo"], &weights).unwrap(), "A=A A=G A=I");
    }

    #[test]
    fn who_takes_a_letter_is_asked_if_that_has_fewer_answers() {
        assert_eq!(ask(&["xyz", "xy", "xy"]), "A=Z");
        assert_eq!(ask(&["wxyz", "wxy", "wxy"]), "A=Z nobody");
        assert_eq!(ask(&["vwxy", "vwxz", "vwyz", "vxyz", "wxyz"]), "E=W E=X E=Y E=Z");
        let (most, all) = ("stuvwx", "stuvwxz");
        assert_eq!(ask(&[all, all, all, most, most, most, most]), "A=Z B=Z C=Z");
    }

    #[test]
    fn a_question_of_two_answers_is_taken_at_once() {
        assert_eq!(ask(&["xy", "xy"]), "A=X B=X");
    }

    #[test]
    fn too_few_plain_letters_leave_nothing_to_ask() {
        assert_eq!(answers(&["xy", "xy", "xy"], &Weights::all(1.0)), None);
    }

    #[test]
    fn a_broad_who_takes_is_not_asked_even_if_it_is_narrower() {
        // Only the first letter can take z, and ten letters are spare, or eleven.
        assert_eq!(ask(&["abcdefghijklz", "abcdefghijkl", "abcdefghijkl"]), "A=Z nobody");
        assert!(ask(&["abcdefghijklmz", "abcdefghijklm", "abcdefghijklm"]).starts_with("C=A C=B"));
    }

    #[test]
    fn the_lowest_count_agrees_with_counting_each_letter() {
        let mut random = Random(1);
        for _ in 0..1000 {
            let (sets, size) = (random.below(27), 1 + random.below(26));
            let sets: Vec<LetterSet> = (0..sets).map(|_| set(&random.word(26, size))).collect();
            let mut counts = Counts::default();
            sets.iter().for_each(|&set| counts.add_one_to(set));
            let size = random.below(27);
            let letters = set(&random.word(26, size));
            let count = |letter| sets.iter().filter(|set| set.has(letter)).count();
            let expected = letters.iter().map(|it| (it, count(it))).min_by_key(|&(_, count)| count);
            assert_eq!(counts.lowest_among(letters), expected);
        }
    }
}
