//! Holds an input to the letter of its statement: the format in one pass, and the promise of one
//! answer by a search that gives up after a few seconds.

use super::Substitution;
use crate::judging::rules::Finding;
use crate::text::is_lower_case_word;
use common::puzzle::Puzzle;
use common::search::find_keys;
use std::time::{Duration, Instant};

/// The most letters in a message, and words in a dictionary, of `substitution-cipher`.
pub const LIMIT: usize = 1500;
/// No new attempt starts after this long.
const PATIENCE: Duration = Duration::from_secs(1);

pub fn check_format(problem: Substitution, input: &str) -> Result<(), String> {
    let lines: Vec<&str> = input.trim_end_matches(['\r', '\n']).lines().collect();
    let [message, count, words @ ..] = &lines[..] else {
        return Err("it needs a message and a word count".into());
    };
    if *count != words.len().to_string() {
        return Err(format!("line 2: this must be the number of lines below it, {}", words.len()));
    }
    match problem {
        Substitution::AgentX => {
            let is_legal = |c: char| c.is_ascii_uppercase() || c == '\'';
            each_word(words, "A to Z and '", |word| !word.is_empty() && word.chars().all(is_legal))
        }
        Substitution::Olympiad => check_olympiad(message, words),
    }
}

fn check_olympiad(message: &str, words: &[&str]) -> Result<(), String> {
    let letters =
        message.strip_suffix('.').ok_or("line 1: no full stop at the end")?.replace(' ', "");
    if !letters.is_empty() && !is_lower_case_word(&letters) {
        return Err("line 1: a message must be letters a to z and spaces".into());
    }
    if letters.len() > LIMIT || words.len() > LIMIT {
        return Err(format!("over {LIMIT} letters in the message or words in the dictionary"));
    }
    each_word(words, "letters a to z", is_lower_case_word)?;
    match words.windows(2).position(|pair| pair[0] > pair[1]) {
        Some(index) => Err(format!("line {}: out of alphabetical order", index + 4)),
        None => Ok(()),
    }
}

fn each_word(words: &[&str], rule: &str, is_legal: impl Fn(&str) -> bool) -> Result<(), String> {
    match words.iter().position(|word| !is_legal(word)) {
        Some(index) => Err(format!("line {}: a word must be {rule}", index + 3)),
        None => Ok(()),
    }
}

pub fn check_one_answer(input: &str) -> Option<Finding> {
    let puzzle = match Puzzle::read(input.as_bytes()) {
        Ok(puzzle) => puzzle,
        Err(error) => return Some(Finding::Illegal(error.0)),
    };
    // What a guess costs varies with the input, so the budget doubles while there is time.
    let start = Instant::now();
    let mut budgets = (10..64).map(|power| 1 << power).take_while(|_| start.elapsed() < PATIENCE);
    let Some(keys) = budgets.find_map(|guesses| find_keys(&puzzle, 2, guesses)) else {
        return Some(Finding::Undecided);
    };
    match &keys[..] {
        [] => Some(Finding::Illegal("no key fits every word".into())),
        [a, b] => Some(Finding::Ambiguous(
            [a, b].map(|key| puzzle.plaintext(key).trim_ascii_end().to_vec()),
        )),
        _ => None,
    }
}
