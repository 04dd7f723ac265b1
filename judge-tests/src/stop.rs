//! Why a command ends before its verdicts are in.

use std::io;

pub enum Stop {
    /// The user must change the command or its flags.
    WrongCall(String),
    /// The system, or a generator or reference, has failed.
    Broken(String),
    /// A program did not build, and the report already says why.
    NotBuilt,
    Interrupted,
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop::Broken(error.to_string())
    }
}
