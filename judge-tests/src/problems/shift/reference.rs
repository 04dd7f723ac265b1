//! The statement, done plainly: for each key, the best split of every suffix, with each substring
//! looked up in a set. Up to 26n² look-ups for a cipher of n letters.

use super::shifted;
use crate::text::is_lower_case_word;
use std::collections::HashSet;

pub(super) const NO_SOLUTIONS: &str = "NO SOLUTIONS";

pub(super) struct Problem {
    pub words: HashSet<String>,
    /// `None` for one with a character that no message has.
    pub ciphers: Vec<Option<String>>,
}

impl Problem {
    /// Takes an input as typed, so that the checker can judge any that a submission answers.
    pub fn parse(input: &str) -> Problem {
        let mut lines = input.lines().map(str::trim).skip_while(|line| line.is_empty());
        let entries = lines.by_ref().take_while(|line| !line.is_empty());
        let words = entries.filter(|entry| is_lower_case_word(entry)).map(String::from).collect();
        let ciphers = lines.filter(|line| !line.is_empty()).take_while(|&line| line != "0");
        let letters = |line: &str| {
            let is_dropped = |c: char| {
                c.is_whitespace()
                    || c.is_ascii_punctuation()
                    || "¡«»¿".contains(c)
                    || ('‐'..='‧').contains(&c)
            };
            Some(line.replace(is_dropped, "").to_ascii_lowercase())
                .filter(|it| is_lower_case_word(it))
        };
        Problem { words, ciphers: ciphers.map(letters).collect() }
    }
}

pub fn solve(input: &str) -> String {
    let Problem { words, ciphers } = Problem::parse(input);
    let longest = words.iter().map(String::len).max().unwrap_or(0);
    let answer = |cipher: &str| {
        let messages = (0..26).filter_map(|key| {
            let plain = shifted(cipher, 26 - key);
            let split = best_split(&plain, &words, longest)?;
            let average = plain.len() as f64 / split.len() as f64;
            (average > 2.0).then(|| (split.len(), key, split.join(" ")))
        });
        messages.min().map(|(_, key, message)| format!("k={key}: {message}"))
    };
    let answers = ciphers.iter().map(|cipher| cipher.as_deref().and_then(answer));
    answers.map(|answer| answer.unwrap_or(NO_SOLUTIONS.into()) + "\n").collect()
}

fn best_split<'a>(plain: &'a str, words: &HashSet<String>, longest: usize) -> Option<Vec<&'a str>> {
    // By where the suffix starts, then by whether a one-letter word comes before it.
    let mut best: Vec<[Option<Vec<&str>>; 2]> = vec![[None, None]; plain.len()];
    best.push([Some(vec![]), Some(vec![])]);
    for start in (0..plain.len()).rev() {
        best[start] = [false, true].map(|after_single| {
            let firsts =
                (start + 1..=plain.len().min(start + longest)).map(|end| &plain[start..end]);
            let splits = firsts.filter_map(|first| {
                let is_single = first.len() == 1;
                let rest = best[start + first.len()][usize::from(is_single)].as_ref()?;
                (!(is_single && after_single) && words.contains(first)).then_some((first, rest))
            });
            let (first, rest) = splits.min_by_key(|(first, rest)| (rest.len(), first.len()))?;
            Some([&[first], &rest[..]].concat())
        });
    }
    best[0][0].take()
}
