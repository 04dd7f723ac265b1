//! # Substitution Cipher
//!
//! A message is under a substitution cipher, and its words all come from a dictionary. Print the
//! plaintext. <http://chasolimp.de/task_719.htm>
//!
//! The statement asks for `cipher.in` and `cipher.out`. Without the first, stdin and stdout serve.
//!
//! The file to paste is `target/submissions/substitution-cipher.rs`, made by `scripts/check.sh`.

use common::error::{Error, exit_code, written};
use common::puzzle::Puzzle;
use common::search::find_key_and_rival;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    exit_code(match File::open("cipher.in") {
        Ok(file) => run(file, |answer| fs::write("cipher.out", answer)),
        Err(error) if fs::symlink_metadata("cipher.in").is_ok() => {
            Err(Error(format!("cannot open cipher.in: {error}")))
        }
        // It is not there, or a sandbox has closed the folder.
        Err(_) => run(io::stdin().lock(), |answer| io::stdout().write_all(answer)),
    })
}

fn run(source: impl Read, write: impl FnOnce(&[u8]) -> io::Result<()>) -> Result<(), Error> {
    let puzzle = Puzzle::read(source)?;
    let (key, rival) = find_key_and_rival(&puzzle)?;
    written(write(&puzzle.plaintext(&key)))?;
    puzzle.warn_if_short();
    if let Some(rival) = rival {
        puzzle.warn_if_ambiguous(&key, &rival);
    }
    Ok(())
}
