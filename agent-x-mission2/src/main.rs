//! # Agent X, Mission 2: Mysterious Cryptogram
//!
//! Decrypt a message whose words all come from a register, and print the substitution table.

use common::error::{Error, exit_code, written};
use common::letters::{Key, Letter};
use common::puzzle::Puzzle;
use common::search::find_key;
use std::io::{self, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    exit_code(Puzzle::read(io::stdin().lock()).and_then(|puzzle| {
        let answer = solve(&puzzle)?;
        puzzle.warn_if_short();
        written(io::stdout().write_all(&answer))
    }))
}

pub fn solve(puzzle: &Puzzle) -> Result<Vec<u8>, Error> {
    let key = find_key(puzzle)?;
    Ok([puzzle.plaintext(&key), table(&key).into_bytes()].concat())
}

/// A letter that the message lacks is `Na`, even when the other 25 leave it one choice.
fn table(key: &Key) -> String {
    let row = |plain: Letter| match key.cipher_for(plain) {
        Some(cipher) => format!("{} -> {}\n", plain.to_upper(), cipher.to_upper()),
        None => String::from("Na\n"),
    };
    Letter::all().map(row).collect()
}
