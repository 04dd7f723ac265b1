//! substitution-cipher WA
//! Lets two cipher letters stand for one plain letter.

use std::collections::HashMap;
use std::io;

type Key = HashMap<char, char>;

fn search(words: &[&str], dictionary: &[&str], key: &Key) -> Option<Key> {
    let Some((word, rest)) = words.split_first() else { return Some(key.clone()) };
    dictionary.iter().filter(|entry| entry.len() == word.len()).find_map(|entry| {
        let mut key = key.clone();
        let mut pairs = word.chars().zip(entry.chars());
        let fits = pairs.all(|(cipher, plain)| *key.entry(cipher).or_insert(plain) == plain);
        if fits { search(rest, dictionary, &key) } else { None }
    })
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let lines: Vec<&str> = input.lines().collect();
    let mut words: Vec<&str> = lines[0].trim_end_matches('.').split_whitespace().collect();
    words.sort_by_key(|word| usize::MAX - word.len());
    let key = search(&words, &lines[2..], &Key::new()).unwrap();
    println!("{}", lines[0].chars().map(|c| *key.get(&c).unwrap_or(&c)).collect::<String>());
}
