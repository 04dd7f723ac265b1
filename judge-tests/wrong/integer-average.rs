//! kaohsiung2006 WA
//! Divides as integers, so an average of 2.5 letters is not above 2.

use std::collections::{HashSet, VecDeque};
use std::io;

fn main() {
    let lines: Vec<String> = io::stdin().lines().map(Result::unwrap).collect();
    let blank = lines.iter().position(String::is_empty).unwrap();
    let words: HashSet<&[u8]> = lines[..blank].iter().map(String::as_bytes).collect();
    for cipher in &lines[blank + 1..lines.len() - 1] {
        let mut queue: VecDeque<_> = (0..26).map(|key| (key, 0, false, 0, String::new())).collect();
        let mut seen = HashSet::new();
        let mut answer = String::from("NO SOLUTIONS");
        while let Some((key, start, after_single, count, message)) = queue.pop_front() {
            if start == cipher.len() && cipher.len() / count > 2 {
                answer = format!("k={key}:{message}");
                break;
            }
            let mut word = Vec::new();
            for letter in cipher[start..].bytes() {
                word.push(b'a' + (letter - b'a' + 26 - key) % 26);
                let (end, single) = (start + word.len(), word.len() == 1);
                if words.contains(&word[..])
                    && !(single && after_single)
                    && seen.insert((key, end, single))
                {
                    let message = format!("{message} {}", String::from_utf8_lossy(&word));
                    queue.push_back((key, end, single, count + 1, message));
                }
            }
        }
        println!("{answer}");
    }
}
