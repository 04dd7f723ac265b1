//! A local judge, behind `scripts/check.sh` and `scripts/stress.sh`.
//!
//! Each module imports only from those below it.
//!
//! | Module | Job |
//! |---|---|
//! | `command` | Reads flags, and runs check or stress |
//! | `report` | Prints rows and progress |
//! | `problems` | The rules of the three cipher problems |
//! | `judging` | Builds a program, runs a case, and gives a verdict |
//! | `generate` | Seeded randomness, made-up words and shrinking |
//! | `process` | Starts, limits, measures and cleans up a process |
//! | `text`, `stop` | Text fit to show, and the reasons to end early |

#[cfg(not(unix))]
compile_error!("the judge needs Unix: on Windows, run it in WSL (https://aka.ms/wsl)");

#[cfg(unix)]
mod command;
#[cfg(unix)]
mod generate;
#[cfg(unix)]
mod judging;
#[cfg(unix)]
mod problems;
#[cfg(unix)]
mod process;
#[cfg(unix)]
mod report;
#[cfg(unix)]
mod stop;
#[cfg(unix)]
mod text;

#[cfg(unix)]
pub use command::main;
#[cfg(unix)]
pub use generate::random;
#[cfg(unix)]
pub use problems::{shift, substitution};
#[cfg(unix)]
pub use process::scratch;

/// What the judge knows about a problem, and the problems that it knows.
#[cfg(unix)]
pub mod rules {
    pub use crate::generate::draft::{ALPHABET, Draft};
    pub use crate::judging::rules::{Case, Checker, Files, Finding, Generator, Rules};
    pub use crate::problems::of;
}
