//! Substitution done plainly: take the cipher word that the fewest dictionary words still fit, and
//! try each of those. Exponential, and far too slow for a barely unique input.

use std::collections::BTreeSet;

/// The plain byte for each cipher byte, or 0.
type Key = [u8; 128];

/// The words of a text, in lower case and with straight apostrophes.
pub(super) fn words(text: &str) -> BTreeSet<String> {
    let text = text.replace('’', "'").to_ascii_lowercase();
    let runs = text.split(|c: char| !c.is_ascii_lowercase() && c != '\'');
    runs.filter(|run| run.contains(char::is_alphabetic)).map(String::from).collect()
}

/// Up to `wanted` plaintexts, or `None` after `steps` tries of a word. The dictionary is in
/// lower case, without repeats.
pub fn plaintexts(
    message: &str,
    dictionary: &[String],
    wanted: usize,
    steps: u64,
) -> Option<Vec<String>> {
    let words = words(message);
    let same_length =
        |word: &String| dictionary.iter().filter(|it| it.len() == word.len()).collect();
    let open: Vec<Open> = words.iter().map(|word| (word, same_length(word))).collect();
    let mut search = Search { keys: Vec::new(), wanted, steps };
    search.extend([0; 128], &open)?;
    let decrypt = |key: &Key, c: char| match c {
        'a'..='z' => char::from(key[c as usize]),
        'A'..='Z' => char::from(key[c.to_ascii_lowercase() as usize]).to_ascii_uppercase(),
        _ => c,
    };
    Some(search.keys.iter().map(|key| message.chars().map(|c| decrypt(key, c)).collect()).collect())
}

/// A cipher word, and the dictionary words that may still fit it.
type Open<'a> = (&'a String, Vec<&'a String>);

struct Search {
    keys: Vec<Key>,
    wanted: usize,
    steps: u64,
}

impl Search {
    fn extend(&mut self, key: Key, open: &[Open]) -> Option<()> {
        let mut rest: Vec<Open> = Vec::new();
        for (word, candidates) in open {
            self.steps = self.steps.checked_sub(candidates.len() as u64)?;
            let fitting = candidates.iter().filter(|it| fit(key, word, it).is_some());
            rest.push((word, fitting.copied().collect()));
        }
        rest.sort_by_key(|(_, candidates)| candidates.len());
        let Some(((word, candidates), rest)) = rest.split_first() else {
            self.keys.push(key);
            return Some(());
        };
        for key in candidates.iter().filter_map(|candidate| fit(key, word, candidate)) {
            if self.keys.len() < self.wanted {
                self.extend(key, rest)?;
            }
        }
        Some(())
    }
}

/// The key extended so that `word` reads `candidate`, if it can be and stay one to one.
fn fit(mut key: Key, word: &str, candidate: &str) -> Option<Key> {
    for (cipher, plain) in word.bytes().zip(candidate.bytes()) {
        let is_free = key[usize::from(cipher)] == 0 && !key[usize::from(b'a')..].contains(&plain);
        if cipher == b'\'' || !plain.is_ascii_lowercase() {
            (cipher == plain).then_some(())?;
        } else if is_free {
            key[usize::from(cipher)] = plain;
        } else if key[usize::from(cipher)] != plain {
            return None;
        }
    }
    Some(key)
}
