//! Prints up to two plaintexts of a substitution input, or fails if that takes more guesses than
//! its argument. It is a program apart so that the judge builds whatever state `common` is in.

use common::error::{Error, exit_code, written};
use common::puzzle::Puzzle;
use common::search::find_keys;
use std::env;
use std::io::{self, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    exit_code(run())
}

fn run() -> Result<(), Error> {
    let guesses = env::args().nth(1).and_then(|it| it.parse().ok());
    let guesses = guesses.ok_or_else(|| Error("give a number of guesses".into()))?;
    // The judge has checked the format, so some word has no candidate, and there is no plaintext.
    let puzzle = match Puzzle::read(io::stdin().lock()) {
        Ok(puzzle) => puzzle,
        Err(_) => return Ok(()),
    };
    let keys = find_keys(&puzzle, 2, guesses).ok_or_else(|| Error("out of guesses".into()))?;
    written(keys.iter().try_for_each(|key| io::stdout().write_all(&puzzle.plaintext(key))))
}
