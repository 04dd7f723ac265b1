//! # Agent X, Mission 2: Mysterious Cryptogram
//!
//! Decrypt a message of words from a register, and print the substitution table.
//! <https://www.codingame.com/training/medium/agent-x-mission-2mysterious-cryptogram>

use common::error::{Error, exit_code, written};
use common::letters::{Key, Letter};
use common::{puzzle::Puzzle, search::find_key_and_rival};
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

#[cfg(test)]
mod tests {
    use super::*;

    fn solve(input: &[u8]) -> Vec<u8> {
        let puzzle = Puzzle::read(input).unwrap();
        answer(&puzzle, &find_key_and_rival(&puzzle).unwrap().0)
    }

    #[test]
    fn the_sample_passes() {
        assert_eq!(
            solve(include_bytes!("../samples/statement.in")),
            include_bytes!("../samples/statement.out")
        );
    }

    #[test]
    fn case_and_all_but_letters_are_kept() {
        let input = " Ju’t (OPPO)-tff, 17.42 ' é \n5\nIT'S\nITS\nNOON\nSEE\nI'TS\n";
        assert!(
            solve(input.as_bytes()).starts_with(" It’s (NOON)-see, 17.42 ' é \nNa\n".as_bytes())
        );
        assert!(solve(b"ju't \xa7\n2\nN\xc9\nIT'S\n").starts_with(b"it's \xa7\n"));
        assert!(solve("ju't\n1\nIT’S\n".as_bytes()).starts_with(b"it's\n"));
    }

    #[test]
    fn the_last_of_26_letters_stays_na() {
        let word = "ABCDEFGHIJKLMNOPQRSTUVWXY";
        assert!(
            solve(format!("{word}\n1\n{word}\n").as_bytes()).ends_with(b"X -> X\nY -> Y\nNa\n")
        );
    }

    #[test]
    fn the_program_reports_bad_input() {
        let mut cargo = std::process::Command::new(env!("CARGO"));
        let output =
            cargo.args(["run", "--quiet", "--package", "agent-x-mission2"]).output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
        assert!(output.stderr.ends_with(b"error: the input is empty\n"));
    }
}
