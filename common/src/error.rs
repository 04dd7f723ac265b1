//! Failure as a user meets it: one line on stderr and exit status 1.

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

/// Why there is no answer, in one line.
#[derive(Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    pub fn new(cause: impl Into<String>) -> Error {
        Error(cause.into())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Ends `main`, reporting the error if there is one.
pub fn exit_code(outcome: Result<(), Error>) -> ExitCode {
    outcome.map_or_else(
        |error| {
            report("error", error);
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// The outcome of writing an answer. A reader that has left, as `head` does, is no failure.
pub fn written(outcome: io::Result<()>) -> Result<(), Error> {
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error(format!("cannot write the answer: {error}")))
        }
        _ => Ok(()),
    }
}

/// Unlike `eprintln!`, does not panic when stderr is closed.
pub(crate) fn report(label: &str, text: impl fmt::Display) {
    let _ = writeln!(io::stderr(), "{label}: {text}");
}
