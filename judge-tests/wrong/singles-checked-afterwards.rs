//! kaohsiung2006 WA
//! Finds the fewest words first, and only then looks for adjacent one-letter words.

use std::collections::HashSet;
use std::io;

fn fewest(plain: &str, words: &HashSet<&str>) -> Option<Vec<String>> {
    let mut best: Vec<Option<Vec<String>>> = vec![Some(Vec::new())];
    for end in 1..=plain.len() {
        let starts =
            (0..end).filter(|&start| best[start].is_some() && words.contains(&plain[start..end]));
        let start = starts.min_by_key(|&start| best[start].as_ref().map(Vec::len));
        best.push(
            start.map(|start| {
                [best[start].clone().unwrap(), vec![plain[start..end].into()]].concat()
            }),
        );
    }
    best.pop()?
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut lines = input.lines();
    let words = lines.by_ref().take_while(|line| !line.is_empty()).collect();
    for cipher in lines.take_while(|&line| line != "0") {
        let mut answers = Vec::new();
        for key in 0..26 {
            let plain = cipher.bytes().map(|c| char::from(b'a' + (c - b'a' + 26 - key) % 26));
            answers.extend(fewest(&plain.collect::<String>(), &words).map(|split| (key, split)));
        }
        answers.retain(|(_, split)| split.windows(2).all(|pair| pair.concat().len() > 2));
        answers.retain(|(_, split)| cipher.len() > 2 * split.len());
        match answers.iter().min_by_key(|(_, split)| split.len()) {
            Some((key, split)) => println!("k={key}: {}", split.join(" ")),
            None => println!("NO SOLUTIONS"),
        }
    }
}
