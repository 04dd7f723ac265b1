//! The rules of `kaohsiung2006`.

mod checker;
pub mod generators;
pub mod reference;
mod validator;

use crate::generate::draft::Draft;
use crate::judging::rules::{Case, Finding, Generator, LineChecker, Rules};

pub(super) struct Shift;

impl Rules for Shift {
    fn checker(&self, input: &str) -> Option<LineChecker> {
        let problem = reference::Problem::parse(input);
        Some(Box::new(move |index, expected, actual| {
            checker::check(&problem, index, expected, actual)
        }))
    }

    fn validate(&self, input: &str) -> Vec<Finding> {
        validator::validate(input).err().map(Finding::Illegal).into_iter().collect()
    }

    fn generators(&self) -> &'static [Generator] {
        generators::ALL
    }

    fn case(&self, draft: &Draft) -> Option<Case> {
        // An empty entry would end the dictionary early.
        if draft.dictionary.iter().any(String::is_empty) {
            return None;
        }
        let input = input(draft);
        validator::validate(&input).ok()?;
        Some(Case { expected: reference::solve(&input).into_bytes(), input: input.into_bytes() })
    }
}

pub fn input(draft: &Draft) -> String {
    let ciphers: String = draft.text.iter().map(|piece| draft.encrypt(piece) + "\n").collect();
    format!("{}\n\n{ciphers}0\n", draft.dictionary.join("\n"))
}

/// Moves each letter `key` places on.
fn shifted(text: &str, key: u8) -> String {
    text.bytes().map(|letter| char::from(b'a' + (letter - b'a' + key) % 26)).collect()
}
