//! kaohsiung2006 WA
//! Always takes the longest word that fits, which may strand the rest or cost more words.

use std::collections::HashSet;
use std::io::{self, Read};

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let (dictionary, ciphers) = input.split_once("\n\n").unwrap();
    let words: HashSet<&str> = dictionary.lines().collect();
    for cipher in ciphers.lines().take_while(|&line| line != "0") {
        let answers = (0..26).filter_map(|key| {
            let plain: String =
                cipher.bytes().map(|c| char::from(b'a' + (c - b'a' + 26 - key) % 26)).collect();
            let (mut rest, mut split) = (plain.as_str(), Vec::new());
            while !rest.is_empty() {
                let shortest =
                    if split.last().is_some_and(|last: &&str| last.len() == 1) { 2 } else { 1 };
                let length = (shortest..=rest.len()).rev().find(|&n| words.contains(&rest[..n]))?;
                split.push(&rest[..length]);
                rest = &rest[length..];
            }
            (plain.len() > 2 * split.len())
                .then(|| (split.len(), format!("k={key}: {}", split.join(" "))))
        });
        println!("{}", answers.min().map_or("NO SOLUTIONS".into(), |(_, line)| line));
    }
}
