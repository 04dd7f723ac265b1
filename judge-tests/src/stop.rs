//! Why a command ends before its verdicts are in.

use std::io;

pub enum Stop {
    /// The user must change the command or its flags.
    WrongCall(String),
    /// The system has failed.
    Broken(String),
    /// A generator or reference gave no output. It may do better on another input.
    HelperFailed {
        cause: String,
        lacked_time_or_memory: bool,
    },
    /// A program did not build, and the report already says why.
    NotBuilt,
    Interrupted,
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop::Broken(error.to_string())
    }
}
