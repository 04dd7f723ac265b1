//! Picks the question to ask at a node, in two passes over its open letters.
//!
//! Most guesses are wrong, so a good question has few answers, and its wrong answers fail soon. The
//! usual rule is to ask about the cipher letter that has the most *weight* per option. A weight
//! says how much a letter's words rule out. It is 1, plus 1 for each time that those words halve
//! the ways to fill them: a word with a census share of 1/8 adds 3 to each of its letters.
//!
//! When nearly every plain letter is needed, the opposite question can be far better. Here the
//! four cipher letters need all of p, q, r and s. "What is w?" has three answers, but "who takes
//! s?" has only one:
//!
//! ```text
//! w: p q r    x: p q r    y: p q r    z: p q r s
//! ```
//!
//! The two questions are compared by their *breadth*. For "what is it?" that is the number of
//! options. For "who takes it?" it counts 1 for each *taker*: a cipher letter with the plain letter
//! as an option. If there are more plain letters than open ones, some are *spare*, and the answer
//! may be "nobody". That tells less than a guess, the more so the more are spare, so the breadth
//! also counts 1 for each spare letter.

use super::choice::Question;
use super::counts::Counts;
use crate::letters::{ByLetter, LetterSet};
use crate::search::node::Node;
use crate::search::rules::Rules;

/// "Who takes it?" is asked only up to this breadth. A higher limit would leave fewer answers to
/// try, but that question ignores the words, so each wrong answer takes far longer to fail.
const WHO_TAKES_LIMIT: u32 = 11;

pub(crate) struct Branching {
    weights: ByLetter<f32>,
}

impl Branching {
    pub fn new(rules: &Rules) -> Branching {
        let mut weights = ByLetter::all(1.0);
        for (group, census) in &rules.groups {
            let halvings = -census.share(group.slots).log2() as f32;
            for &cipher in &group.cipher_words {
                weights[cipher] += halvings;
            }
        }
        Branching { weights }
    }

    /// The question for a node that has open letters. It is `None` if those letters have fewer
    /// plain letters between them than they need, so that the node holds no key.
    #[inline(always)]
    pub fn ask(&self, node: &Node) -> Option<Question> {
        let (who_takes, breadth) = best_who_takes(node)?;
        // Every open letter has two options or more, so no other question can be narrower.
        if breadth <= 2 {
            return Some(who_takes);
        }
        let weight_per_option =
            self.weights.zip(&node.domains, |weight, domain| weight / domain.size() as f32);
        let cipher = weight_per_option.highest_among(node.open)?;
        let is_better = breadth <= WHO_TAKES_LIMIT && breadth < node.domains[cipher].size();
        Some(if is_better { who_takes } else { Question::WhatIs(cipher) })
    }
}

/// Asks who takes the plain letter that is in the fewest open domains, and gives that question's
/// breadth.
#[inline(always)]
fn best_who_takes(node: &Node) -> Option<(Question, u32)> {
    let (mut takers, mut available) = (Counts::default(), LetterSet::NONE);
    for cipher in node.open.iter() {
        takers.add_one_to(node.domains[cipher]);
        available = available | node.domains[cipher];
    }
    let spare = available.size().checked_sub(node.open.size())?;
    let (plain, guesses) = takers.lowest_among(available)?;
    Some((Question::WhoTakes { plain, may_be_nobody: spare > 0 }, guesses + spare))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{letter, node, puzzle};

    fn unweighted() -> Branching {
        Branching::new(&Rules::new(&puzzle(".", "")))
    }

    fn what_is(cipher: char) -> Option<Question> {
        Some(Question::WhatIs(letter(cipher)))
    }

    fn who_takes(plain: char, may_be_nobody: bool) -> Option<Question> {
        Some(Question::WhoTakes { plain: letter(plain), may_be_nobody })
    }

    #[test]
    fn among_equal_weights_the_smallest_domain_is_asked_about() {
        assert_eq!(unweighted().ask(&node(&["rst", "pq", "uvwxyz"])), what_is('b'));
    }

    #[test]
    fn the_letters_of_a_strict_word_are_heavier() {
        // The first word passes a third of the pairs of its slots' letters, and the second all.
        let rules = Rules::new(&puzzle("ab cdd", "at go if see too soo tee"));
        let branching = Branching::new(&rules);
        assert_eq!(branching.ask(&node(&["agi", "foptu", "st", "eo"])), what_is('a'));
    }

    #[test]
    fn who_takes_a_letter_is_asked_if_that_has_fewer_answers() {
        let ask = |domains: &[&str]| unweighted().ask(&node(domains));
        assert_eq!(ask(&["xyz", "xy", "xy"]), who_takes('z', false));
        assert_eq!(ask(&["wxyz", "wxy", "wxy"]), who_takes('z', true));
        assert_eq!(ask(&["vwxy", "vwxz", "vwyz", "vxyz", "wxyz"]), what_is('e'));
        let (most, all) = ("stuvwx", "stuvwxz");
        assert_eq!(ask(&[all, all, all, most, most, most, most]), who_takes('z', false));
        assert_eq!(ask(&["xy", "xy", "xy"]), None);
    }

    #[test]
    fn a_broad_who_takes_is_not_asked_even_if_it_is_narrower() {
        // Only the first letter can take z, but 18 letters are spare.
        let (most, all) = ("ghijklmnopqrstuvwxya", "ghijklmnopqrstuvwxyaz");
        assert_eq!(unweighted().ask(&node(&[all, most, most])), what_is('c'));
    }
}
