//! Failure as a user meets it: one line on stderr and exit status 1.

use std::io::{self, Write};
use std::process::ExitCode;

#[derive(Debug)]
pub struct Error(pub String);

/// Ends `main`, reporting the error if there is one.
pub fn exit_code(outcome: Result<(), Error>) -> ExitCode {
    let outcome = outcome.map_err(|error| report("error", &error.0));
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// A reader that has left, as `head` does, is no failure.
pub fn written(outcome: io::Result<()>) -> Result<(), Error> {
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error(format!("cannot write the answer: {error}")))
        }
        _ => Ok(()),
    }
}

/// Unlike `eprintln!`, does not panic when stderr is closed.
pub(crate) fn report(label: &str, text: &str) {
    let _ = writeln!(io::stderr(), "{label}: {text}");
}
