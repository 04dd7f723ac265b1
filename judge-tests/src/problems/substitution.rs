//! The rules of the two substitution problems, which differ only in their formats.

pub mod families;
pub mod generators;
mod prover;
pub mod reference;
mod validator;

use crate::generate::draft::{ALPHABET, Draft};
use crate::judging::rules::{Case, Finding, Generator, Rules};
use std::collections::HashSet;

/// Budgets are counted in steps, not time, so that a seed makes the same case on every machine.
const REFERENCE_STEPS: u64 = 300_000;
const PROOF_GUESSES: u64 = 2_000_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Substitution {
    /// `agent-x-mission2`
    AgentX,
    /// `substitution-cipher`
    Olympiad,
}

impl Substitution {
    pub fn input(self, draft: &Draft) -> String {
        let message = draft.encrypt(&self.plaintext(draft));
        let words: String = draft.dictionary.iter().map(|word| format!("{word}\n")).collect();
        let words = if self == Substitution::AgentX { words.to_uppercase() } else { words };
        format!("{message}\n{}\n{words}", draft.dictionary.len())
    }

    /// The output for a message and its plaintext.
    fn output(self, message: &str, plaintext: &str) -> String {
        let mut output = format!("{plaintext}\n");
        if self == Substitution::AgentX {
            let [message, plaintext] = [message, plaintext].map(str::to_ascii_uppercase);
            for plain in ALPHABET.map(|letter| char::from(letter).to_ascii_uppercase()) {
                output += &match plaintext.find(plain) {
                    Some(place) => format!("{plain} -> {}\n", &message[place..=place]),
                    None => "Na\n".into(),
                };
            }
        }
        output
    }

    fn plaintext(self, draft: &Draft) -> String {
        let stop = if self == Substitution::Olympiad { "." } else { "" };
        format!("{}{stop}", draft.text.concat().trim())
    }
}

impl Rules for Substitution {
    fn validate(&self, input: &str) -> Vec<Finding> {
        let format = validator::check_format(*self, input).err().map(Finding::Illegal);
        format.into_iter().chain(validator::check_one_answer(input)).collect()
    }

    fn generators(&self) -> &'static [Generator] {
        let all = match self {
            Substitution::AgentX => generators::AGENT_X,
            Substitution::Olympiad => generators::OLYMPIAD,
        };
        // From the largest on, they are too hard for the reference.
        let is_hard =
            |it: &Generator| it.name == generators::LARGEST.name && !prover::is_available();
        all.split(is_hard).next().unwrap_or(all)
    }

    fn case(&self, draft: &Draft) -> Option<Case> {
        let (input, planted) = (self.input(draft), self.plaintext(draft));
        validator::check_format(*self, &input).ok()?;
        let dictionary: HashSet<&String> = draft.dictionary.iter().collect();
        let words = reference::words(&planted);
        if words.is_empty() || !words.iter().all(|word| dictionary.contains(word)) {
            return None;
        }
        let message = input.lines().next()?;
        let plaintext = match reference::plaintexts(message, &draft.dictionary, 2, REFERENCE_STEPS)
        {
            Some(mut found) => found.pop().filter(|_| found.is_empty())?,
            // The planted answer fits, so it is the answer if no second one does.
            None => is_unique(&input)?.then_some(planted)?,
        };
        let expected = self.output(message, &plaintext).into_bytes();
        Some(Case { input: input.into_bytes(), expected })
    }
}

/// Whether the search finds no second key, or `None` if it cannot tell in time.
fn is_unique(input: &str) -> Option<bool> {
    Some(prover::plaintexts(input, PROOF_GUESSES)?.len() < 2)
}
