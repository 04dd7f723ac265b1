//! # Agent X, Mission 2: Mysterious Cryptogram
//!
//! Decrypt a message of words from a register, and print the substitution table.
//! <https://www.codingame.com/training/medium/agent-x-mission-2mysterious-cryptogram>
//!
//! The file to paste is `target/submissions/agent-x-mission2.rs`, made by `scripts/check.sh`.

use common::error::{Error, exit_code, written};
use common::letters::{Key, Letter};
use common::puzzle::Puzzle;
use common::search::find_key_and_rival;
use std::io::{self, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    exit_code(run())
}

fn run() -> Result<(), Error> {
    let puzzle = Puzzle::read(io::stdin().lock())?;
    let (key, rival) = find_key_and_rival(&puzzle)?;
    written(io::stdout().write_all(&answer(&puzzle, &key)))?;
    puzzle.warn_if_short();
    if let Some(rival) = rival {
        puzzle.warn_if_ambiguous(&key, &rival);
    }
    Ok(())
}

pub fn answer(puzzle: &Puzzle, key: &Key) -> Vec<u8> {
    [puzzle.plaintext(key), table(key).into_bytes()].concat()
}

/// A letter that the message lacks is `Na`, even when the other 25 leave it one choice.
fn table(key: &Key) -> String {
    let row = |plain: Letter| match key.cipher_for(plain) {
        Some(cipher) => format!("{} -> {}\n", plain.to_upper(), cipher.to_upper()),
        None => "Na\n".into(),
    };
    Letter::all().map(row).collect()
}
