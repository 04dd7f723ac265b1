//! Failure as a user meets it: one line on stderr and exit status 1.

use std::io::{self, Write};
use std::{fmt, process::ExitCode};

/// What went wrong, in one line.
#[derive(Debug)]
pub struct Error(pub String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}

/// Reports any error, and gives the status for `main` to return.
pub fn exit_code(outcome: Result<(), Error>) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report("error", &error.0);
            ExitCode::FAILURE
        }
    }
}

/// Checks a write of the answer. It is no failure if the reader has closed the pipe, as `head` does
/// once it has read enough.
pub fn written(outcome: io::Result<()>) -> Result<(), Error> {
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error(format!("cannot write the answer: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes a warning. Call it after writing the answer, so that an error is stderr's only line.
pub fn warn(text: &str) {
    report("warning", text);
}

/// Unlike `eprintln!`, this does not panic when stderr is closed.
fn report(label: &str, text: &str) {
    let _ = writeln!(io::stderr(), "{label}: {text}");
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::stderr_of;

    #[test]
    fn an_error_is_one_line_and_a_failure() {
        let code = |outcome| format!("{:?}", exit_code(outcome));
        let stderr = stderr_of("an_error_is_one_line", || {
            assert_eq!(code(Ok(())), format!("{:?}", ExitCode::SUCCESS));
            assert_eq!(code(Err(Error("no luck".into()))), format!("{:?}", ExitCode::FAILURE));
            warn("done");
        });
        assert_eq!(stderr, "error: no luck\nwarning: done\n");
    }

    #[test]
    fn only_a_broken_pipe_is_forgiven() {
        assert!(written(Ok(())).is_ok() && written(Err(io::ErrorKind::BrokenPipe.into())).is_ok());
        let error = written(Err(io::Error::new(io::ErrorKind::Other, "full"))).unwrap_err();
        assert_eq!(error.to_string(), "cannot write the answer: full");
    }
}
