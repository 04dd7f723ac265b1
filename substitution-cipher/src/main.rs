//! # Substitution Cipher
//!
//! A message is under a substitution cipher, and its words all come from a dictionary. Print the
//! plaintext. <http://chasolimp.de/task_719.htm>
//!
//! The statement asks for `cipher.in` and `cipher.out`. Without the first, stdin and stdout serve.

use common::error::{Error, exit_code, written};
use common::puzzle::Puzzle;
use common::search::find_key_and_rival;
use std::fs::{self, File};
use std::io::{self, ErrorKind::NotFound, Read, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    exit_code(match File::open("cipher.in") {
        Ok(file) => run(file, |answer| fs::write("cipher.out", answer)),
        Err(error) if error.kind() != NotFound && fs::symlink_metadata("cipher.in").is_ok() => {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn solve(input: &str) -> String {
        let mut answer = Vec::new();
        run(input.as_bytes(), |bytes| answer.write_all(bytes)).unwrap();
        String::from_utf8(answer).unwrap()
    }

    #[test]
    fn the_sample_passes() {
        assert_eq!(
            solve(include_str!("../samples/statement.in")),
            include_str!("../samples/statement.out")
        );
    }

    #[test]
    fn spacing_case_and_the_full_stop_are_kept() {
        assert_eq!(solve(" Oppo  tff .\n2\nnoon\nsee\n"), " Noon  see .\n");
        assert_eq!(solve(".\n0\n"), ".\n");
    }

    #[test]
    fn keys_are_one_to_one() {
        assert_eq!(solve("abb cddc.\n3\nall\ntoo\nnoon\n"), "all noon.\n");
    }

    #[test]
    fn words_past_the_count_are_not_read() {
        assert_eq!(solve("xyy.\n1\ntoo\nall\nsee\n"), "too.\n");
    }

    #[test]
    fn a_failed_write_is_an_error() {
        let outcome = run(&b"x.\n1\na"[..], |bytes| (&mut [0; 2][..]).write_all(bytes));
        assert!(outcome.unwrap_err().0.starts_with("cannot write the answer"));
    }

    #[cfg(unix)]
    #[test]
    fn the_program_reads_stdin_unless_cipher_in_is_there() {
        let folder = std::env::temp_dir().join(format!("cipher-{}", std::process::id()));
        let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
        let link = folder.join("cipher.in");
        fs::create_dir_all(&folder).unwrap();
        // A link to itself cannot be opened, even by root.
        for (target, cause) in [("nothing", "the input is empty"), ("cipher.in", "cannot open")] {
            std::os::unix::fs::symlink(target, &link).unwrap();
            let mut cargo = std::process::Command::new(env!("CARGO"));
            cargo.args(["run", "--quiet", "--manifest-path", manifest]);
            let output = cargo.current_dir(&folder).output().unwrap();
            fs::remove_file(&link).unwrap();
            assert_eq!(output.status.code(), Some(1));
            assert!(String::from_utf8(output.stderr).unwrap().contains(&format!("error: {cause}")));
        }
        fs::remove_dir(folder).unwrap();
    }
}
