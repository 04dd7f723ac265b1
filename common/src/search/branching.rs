//! What to guess next, in one pass over the letters.
//!
//! The rule is dom/wdeg: the letter with the smallest domain for its weight, which counts the
//! conflicts that it has been in. But with few plain letters to spare, asking who takes one can
//! have far fewer answers.

use super::node::{Conflict, Domains, Guess, Node};
use crate::letters::{ByLetter, Letter, LetterSet};

/// A plain letter is chosen blind to the words, which pays only below this many answers.
const SCARCE: u32 = 12;

pub(super) type Weights = ByLetter<f32>;

#[derive(Clone, Copy)]
pub(super) enum Question {
    WhatIs(Letter),
    WhoTakes { plain: Letter, maybe_none: bool },
}

impl Question {
    #[inline(always)]
    pub fn guesses(self, domains: Domains) -> impl Iterator<Item = Guess> {
        let answers = match self {
            Self::WhatIs(cipher) => domains[cipher],
            Self::WhoTakes { plain, .. } => domains.letters_where(|it| it.has(plain)),
        };
        answers.map(move |answer| match self {
            Self::WhatIs(cipher) => Guess { cipher, plain: answer },
            Self::WhoTakes { plain, .. } => Guess { cipher: answer, plain },
        })
    }
}

pub(super) fn record_failure(conflict: Conflict, weights: &mut Weights) {
    for cipher in conflict.0 {
        weights[cipher] += 1.0;
    }
}

/// `None` once every letter is settled.
#[inline(always)]
pub(super) fn choose(node: &Node, weights: &Weights) -> Option<Question> {
    let (who_takes, answers) = scarcest_plain(node)?;
    // No open letter has fewer options.
    if answers <= 2 {
        return Some(who_takes);
    }
    let urgency = weights.zip(&node.domains, |weight, domain| weight / domain.size() as f32);
    // Positive floats sort as their bits do.
    let cipher = node.open.max_by_key(|&cipher| urgency[cipher].to_bits())?;
    let is_scarce = answers < SCARCE.min(node.domains[cipher].size());
    Some(if is_scarce { who_takes } else { Question::WhatIs(cipher) })
}

/// The plain letter in the fewest open domains, and that count plus the letters to spare.
#[inline(always)]
fn scarcest_plain(node: &Node) -> Option<(Question, u32)> {
    // All 26 counts at once, in binary: `digits[i]` has the letters whose count has bit i set.
    let (mut digits, mut wanted) = ([LetterSet::NONE; 5], LetterSet::NONE);
    for cipher in node.open {
        let mut carry = node.domains[cipher];
        wanted = wanted | carry;
        for digit in &mut digits {
            (*digit, carry) = (LetterSet(digit.0 ^ carry.0), *digit & carry);
        }
    }
    // With too few to go round, one that none can take ends the path.
    let (mut scarcest, spare) = match wanted.size().checked_sub(node.open.size()) {
        Some(spare) => (wanted, spare),
        None => (node.domains.0.iter().fold(LetterSet::ALL, |set, &it| set - it), 0),
    };
    let mut count = 0;
    for &digit in digits.iter().rev() {
        let all_have_it = (scarcest - digit).is_empty();
        scarcest = if all_have_it { scarcest } else { scarcest - digit };
        count = 2 * count + u32::from(all_have_it);
    }
    Some((Question::WhoTakes { plain: scarcest.first()?, maybe_none: spare > 0 }, count + spare))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{Random, letter, node, set};

    fn guesses(node: &Node, weights: &Weights) -> String {
        let spell = |it: Guess| format!("{}{} ", it.cipher.to_upper(), it.plain.to_upper());
        choose(node, weights).unwrap().guesses(node.domains).map(spell).collect()
    }

    #[test]
    fn the_scarcest_plain_letter_agrees_with_counting() {
        let mut random = Random(1);
        for _ in 0..1000 {
            let (open, size) = (1 + random.below(26), 2 + random.below(25));
            let domains: Vec<String> = (0..open).map(|_| random.word(26, size)).collect();
            let node = node(&domains.iter().map(String::as_str).collect::<Vec<_>>());
            let takers = |plain| node.open.filter(|&it| node.domains[it].has(plain)).count();
            let wanted: Vec<Letter> = Letter::all().filter(|&plain| takers(plain) > 0).collect();
            let spare = wanted.len().saturating_sub(open);
            let choices = if wanted.len() < open { Letter::all().collect() } else { wanted };
            let scarcest = choices.into_iter().min_by_key(|&plain| takers(plain)).unwrap();
            let (question, answers) = scarcest_plain(&node).unwrap();
            assert_eq!(answers as usize, takers(scarcest) + spare);
            assert!(matches!(question, Question::WhoTakes { plain, maybe_none }
			if plain == scarcest && maybe_none == (spare > 0)));
        }
    }

    #[test]
    fn conflicts_outweigh_a_smaller_domain() {
        let (node, mut weights) = (node(&["pq", "rst", "uvwxyz"]), Weights::all(1.0));
        assert_eq!(guesses(&node, &weights), "AP AQ ");
        record_failure(Conflict(set("bc")), &mut weights);
        assert_eq!(weights[letter('b')], 2.0);
        assert_eq!(guesses(&node, &weights), "BR BS BT ");
    }

    #[test]
    fn a_plain_letter_is_asked_for_if_it_has_fewer_answers() {
        let weights = Weights::all(1.0);
        assert_eq!(guesses(&node(&["xyz", "xy", "xy"]), &weights), "AZ ");
        assert_eq!(
            guesses(&node(&["vwxy", "vwxz", "vwyz", "vxyz", "wxyz"]), &weights),
            "EW EX EY EZ "
        );
        let (most, all) = ("stuvwx", "stuvwxz");
        assert_eq!(guesses(&node(&[all, all, all, most, most, most, most]), &weights), "AZ BZ CZ ");
        assert!(choose(&Node::default(), &weights).is_none());
    }
}
