//! Holds an input to the letter of its statement: the format in one pass, and the promise of one
//! answer by a search that gives up after a few seconds.

use super::{REFERENCE_STEPS, Substitution, prover, reference};
use crate::judging::rules::Finding;
use crate::text::{excerpt::quoted, is_lower_case_word};
use std::collections::BTreeSet;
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
        Substitution::AgentX => check_agent_x(message, words),
        Substitution::Olympiad => check_olympiad(message, words),
    }
}

fn check_agent_x(message: &str, words: &[&str]) -> Result<(), String> {
    let in_word = |c: char| c.is_ascii_alphabetic() || c == '\'';
    let mut pieces = message.split([' ', ',', '.', '?', ';', ':', '!']);
    let is_glued =
        |it: &&str| it.contains(|c: char| c.is_ascii_alphabetic()) && !it.chars().all(in_word);
    if let Some(piece) = pieces.find(is_glued) {
        return Err(format!(
            "line 1: {} is no word: only a space or , . ? ; : ! ends one",
            quoted(piece)
        ));
    }
    let is_legal = |c: char| in_word(c) && !c.is_ascii_lowercase();
    each_word(words, "A to Z and '", |word| !word.is_empty() && word.chars().all(is_legal))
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

/// Takes an input as typed. One without a word count has been faulted for that already.
pub fn check_one_answer(input: &str) -> Option<Finding> {
    let mut lines = input.lines().filter(|line| !line.trim().is_empty());
    let (message, count) = (lines.next()?, lines.next()?.trim().parse().ok()?);
    let entries = lines.take(count).map(|line| line.trim().replace('’', "'").to_ascii_lowercase());
    let dictionary = Vec::from_iter(entries.collect::<BTreeSet<String>>());
    let plaintexts =
        reference::plaintexts(message, &dictionary, 2, REFERENCE_STEPS).or_else(|| {
            // What a guess costs varies with the input, so the budget doubles while there is time.
            let start = prover::is_available().then(Instant::now)?;
            let mut budgets =
                (16..64).map(|power| 1 << power).take_while(|_| start.elapsed() < PATIENCE);
            budgets.find_map(|guesses| prover::plaintexts(input, guesses))
        });
    match plaintexts.as_deref() {
        None => Some(Finding::Undecided),
        Some([]) => Some(Finding::Illegal("no key fits every word".into())),
        Some([a, b]) => Some(Finding::Ambiguous([a, b].map(|text| text.trim_end().into()))),
        Some(_) => None,
    }
}
