//! A local judge, behind `scripts/check.sh` and `scripts/stress.sh`.
//!
//! Each module imports only from those below it.
//!
//! | Module | Job |
//! |---|---|
//! | `command` | Reads flags, and runs check or stress |
//! | `report` | Prints rows and progress |
//! | `problems` | The rules of the three cipher problems |
//! | `judging` | Runs a case, and gives a verdict |
//! | `building` | Compiles a program or reuses it, and traces messages to the user's files |
//! | `generate` | Seeded randomness, made-up words and shrinking |
//! | `process` | Starts, limits, measures and cleans up a process; scratch folders and listings |
//! | `text`, `stop` | Text fit to show, and the reasons to end early |

// On any other system the library is empty, and `main.rs` says why.
#![cfg(unix)]

mod building;
mod command;
mod generate;
mod judging;
mod problems;
mod process;
mod report;
mod stop;
mod text;

pub use command::main;

// The rest is for the tests and the benchmarks.
pub use generate::random;
pub use problems::{shift, substitution};
pub use process::scratch;

/// What the judge knows about a problem, and the problems that it knows.
pub mod rules {
    pub use crate::generate::draft::Draft;
    pub use crate::judging::rules::{Finding, Generator};
    pub use crate::problems::of;
}
