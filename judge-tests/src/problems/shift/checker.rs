//! Accepts any valid message with the fewest words. It solves nothing: the expected line says how
//! few that is.

use super::reference::{NO_SOLUTIONS, Problem};
use super::shifted;
use crate::text::counted;
use crate::text::excerpt::quoted;
use std::cmp::Ordering;

pub fn check(problem: &Problem, index: usize, expected: &str, actual: &str) -> Result<(), String> {
    if actual == NO_SOLUTIONS {
        return Err("this cipher has a solution".into());
    }
    let (key, words) =
        parse(actual).ok_or("not of the form \"k=KEY: WORD WORD\", with a key of 0 to 25")?;
    if let Some(word) = words.iter().find(|&&word| !problem.words.contains(word)) {
        return Err(format!("{} is not in the dictionary", quoted(word)));
    }
    let cipher = shifted(&words.concat(), key);
    if problem.ciphers.get(index).and_then(Option::as_ref) != Some(&cipher) {
        return Err(format!("the words do not give the cipher under key {key}"));
    }
    if words.windows(2).any(|pair| pair.iter().all(|word| word.len() == 1)) {
        return Err("two one-letter words are adjacent".into());
    }
    if cipher.len() <= 2 * words.len() {
        return Err("the average word length is not above 2".into());
    }
    let fewest = parse(expected).map(|(_, words)| words.len());
    match fewest.map(|fewest| (words.len().cmp(&fewest), fewest)) {
        Some((Ordering::Equal, _)) => Ok(()),
        Some((Ordering::Greater, fewest)) => {
            Err(format!("{} where the fewest is {fewest}", counted(words.len(), "word")))
        }
        _ => Err("this is valid and beats the expected output, which must be wrong".into()),
    }
}

fn parse(line: &str) -> Option<(u8, Vec<&str>)> {
    let (digits, message) = line.strip_prefix("k=")?.split_once(": ")?;
    let key = (0..26).find(|key: &u8| key.to_string() == digits)?;
    let words: Vec<&str> = message.split(' ').collect();
    (!words.contains(&"")).then_some((key, words))
}
