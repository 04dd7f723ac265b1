//! # Substitution Cipher
//!
//! A message is under a substitution cipher, and its words all come from a dictionary. Print the
//! plaintext. `common::search` finds the key.
//!
//! The statement asks for `cipher.in` and `cipher.out`. Without the first, stdin and stdout serve.

use common::error::{Error, exit_code, written};
use common::puzzle::Puzzle;
use common::search::find_key;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    exit_code(match File::open("cipher.in") {
        Ok(file) => run(Puzzle::read(file), |answer| fs::write("cipher.out", answer)),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            run(Puzzle::read(io::stdin().lock()), |answer| io::stdout().write_all(answer))
        }
        Err(error) => Err(Error(format!("cannot open cipher.in: {error}"))),
    })
}

fn run(puzzle: Result<Puzzle, Error>, write: fn(&[u8]) -> io::Result<()>) -> Result<(), Error> {
    let puzzle = puzzle?;
    let answer = solve(&puzzle)?;
    puzzle.warn_if_short();
    written(write(&answer))
}

pub fn solve(puzzle: &Puzzle) -> Result<Vec<u8>, Error> {
    Ok(puzzle.plaintext(&find_key(puzzle)?))
}
