//! A fork in the search: a question about a node, and the answers that have not been tried.
//!
//! Every key in the node gives exactly one of the answers, so trying them all finds each key once.
//! Taking an answer costs a few instructions.

use crate::letters::{Letter, LetterSet};
use crate::search::node::{Guess, Node};
use crate::search::work::Work;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    /// Which plain letter does this cipher letter stand for?
    WhatIs(Letter),
    /// Which cipher letter stands for `plain`? If the node has more plain letters than its open
    /// letters need, the answer may be that none does.
    WhoTakes { plain: Letter, may_be_nobody: bool },
}

pub enum Answer {
    Guess(Guess),
    /// No cipher letter takes the plain letter. This answer comes last. By then the plain letter
    /// has been crossed off every domain in the choice's node, so there is nothing to apply.
    Nobody,
}

pub(crate) struct Choice {
    /// What is still to be searched. Each guess is crossed off here as it is handed out.
    pub node: Node,
    /// The backtracker's work when it came to this choice.
    pub work_before: Work,
    /// The share of the whole tree that is taken to be under each answer.
    pub share_per_answer: f64,
    question: Question,
    /// These are plain letters for `WhatIs`, and cipher letters for `WhoTakes`.
    untried: LetterSet,
    is_nobody_untried: bool,
}

impl Choice {
    /// `share` is the share of the whole tree that is under `node`.
    #[inline(always)]
    pub fn new(node: &Node, question: Question, work_before: Work, share: f64) -> Choice {
        let (untried, is_nobody_untried) = match question {
            Question::WhatIs(cipher) => (node.domains[cipher], false),
            Question::WhoTakes { plain, may_be_nobody } => {
                (node.domains.letters_where(|domain| domain.has(plain)), may_be_nobody)
            }
        };
        let share_per_answer = share / f64::from(untried.size() + u32::from(is_nobody_untried));
        Choice { node: *node, work_before, share_per_answer, question, untried, is_nobody_untried }
    }

    /// The share of the whole tree that is under the untried answers.
    pub fn share_left(&self) -> f64 {
        self.share_per_answer * f64::from(self.untried.size() + u32::from(self.is_nobody_untried))
    }

    pub fn is_finished(&self) -> bool {
        self.untried.is_empty() && !self.is_nobody_untried
    }

    /// The next answer of a choice that is not finished.
    #[inline(always)]
    pub fn take_answer(&mut self) -> Answer {
        let guess = match (self.untried.take_first(), self.question) {
            (Some(plain), Question::WhatIs(cipher)) => Guess { cipher, plain },
            (Some(cipher), Question::WhoTakes { plain, .. }) => Guess { cipher, plain },
            (None, _) => {
                self.is_nobody_untried = false;
                return Answer::Nobody;
            }
        };
        self.node.domains[guess.cipher].remove(guess.plain);
        Answer::Guess(guess)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{letter, node};

    /// The answers in order, and the domains that are left after them.
    fn answers(domains: &[&str], question: Question) -> (String, Node) {
        let (mut choice, mut answers) =
            (Choice::new(&node(domains), question, Work::NONE, 1.0), vec![]);
        while !choice.is_finished() {
            answers.push(match choice.take_answer() {
                Answer::Guess(it) => format!("{}={}", it.cipher.to_upper(), it.plain.to_upper()),
                Answer::Nobody => "nobody".into(),
            });
        }
        (answers.join(" "), choice.node)
    }

    #[test]
    fn each_option_is_guessed_once() {
        assert_eq!(answers(&["pqr"], Question::WhatIs(letter('a'))).0, "A=P A=Q A=R");
    }

    #[test]
    fn nobody_comes_last_and_leaves_the_letter_to_none() {
        let domains = ["pqr", "qr", "pqs"];
        let who_takes = |may_be_nobody| Question::WhoTakes { plain: letter('p'), may_be_nobody };
        assert_eq!(answers(&domains, who_takes(false)).0, "A=P C=P");
        let (answers, left) = answers(&domains, who_takes(true));
        assert_eq!(
            (&*answers, left.domains),
            ("A=P C=P nobody", node(&["qr", "qr", "qs"]).domains)
        );
    }
}
