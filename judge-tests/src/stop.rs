//! Why a command ends before its verdicts are in.

use std::io;

pub enum Stop {
    WrongCall(String),
    Broken(String),
    Interrupted,
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop::Broken(error.to_string())
    }
}
