//! agent-x-mission2 WA
//! Finds the right key, but prints cipher letter -> plain letter.

use std::io;

/// Pairs of a cipher byte and its plain byte.
type Key = Vec<(u8, u8)>;

fn extend(mut key: Key, word: &str, entry: &str) -> Option<Key> {
    for pair in word.bytes().zip(entry.bytes()) {
        match key.iter().find(|known| known.0 == pair.0 || known.1 == pair.1) {
            None => key.push(pair),
            Some(&known) => (known == pair).then_some(())?,
        }
    }
    (word.len() == entry.len()).then_some(key)
}

fn search(words: &[&str], register: &[String], key: Key) -> Option<Key> {
    let Some((word, rest)) = words.split_first() else { return Some(key) };
    register.iter().find_map(|entry| search(rest, register, extend(key.clone(), word, entry)?))
}

fn main() {
    let lines: Vec<String> = io::stdin().lines().map(Result::unwrap).collect();
    let upper = lines[0].to_uppercase();
    let mut words: Vec<&str> = upper.split(|c: char| !c.is_alphabetic() && c != '\'').collect();
    words.retain(|word| !word.is_empty());
    let key = search(&words, &lines[2..], vec![(b'\'', b'\'')]).unwrap();
    let plain = |c: char| key.iter().find(|pair| pair.0 == c as u8).map(|pair| char::from(pair.1));
    let decrypt = |c: char| match plain(c.to_ascii_uppercase()) {
        Some(letter) if c.is_lowercase() => letter.to_ascii_lowercase(),
        letter => letter.unwrap_or(c),
    };
    println!("{}", lines[0].chars().map(decrypt).collect::<String>());
    for cipher in 'A'..='Z' {
        println!("{}", plain(cipher).map_or("Na".into(), |plain| format!("{cipher} -> {plain}")));
    }
}
