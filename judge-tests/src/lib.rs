//! A local judge, behind `scripts/check.sh` and `scripts/stress.sh`.
//!
//! A `submission` is compiled, `run` on a case under a `supervisor`, and given a `verdict`. What
//! the judge knows about a problem is its `rules`, which the tests and benchmarks use too.

pub mod random;
pub mod rules;
pub mod scratch;
pub mod shift;
pub mod substitution;

mod cases;
mod check;
mod compare;
mod console;
mod excerpt;
mod options;
mod os;
mod run;
mod shrink;
mod stress;
mod submission;
mod supervisor;
mod text;
mod verdict;
mod vocabulary;

use options::{Options, Tool};
use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::ExitCode;

/// Why a command ends before its verdicts are in.
enum Stop {
    WrongCall(String),
    Broken(String),
    Interrupted,
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop::Broken(error.to_string())
    }
}

/// Runs `WORKSPACE check ...` or `WORKSPACE stress ...`, as the scripts call it.
pub fn main(arguments: &[OsString]) -> ExitCode {
    os::catch_interrupts();
    let (status, cause) = match dispatch(arguments) {
        Ok(passed) => return ExitCode::from(u8::from(!passed)),
        Err(Stop::Broken(cause)) => (1, cause),
        Err(Stop::WrongCall(cause)) => (2, cause),
        Err(Stop::Interrupted) => (130, "interrupted".into()),
    };
    console::progress("");
    eprintln!("error: {cause}");
    ExitCode::from(status)
}

fn dispatch(arguments: &[OsString]) -> Result<bool, Stop> {
    let (workspace, tool, rest) = match arguments {
        [first, rest @ ..] if first == supervisor::COMMAND => return supervisor::main(rest),
        [workspace, tool, rest @ ..] if tool == "check" => (workspace, Tool::Check, rest),
        [workspace, tool, rest @ ..] if tool == "stress" => (workspace, Tool::Stress, rest),
        _ => return Err(Stop::WrongCall("run scripts/check.sh or scripts/stress.sh".into())),
    };
    if rest.iter().any(|argument| argument == "--help" || argument == "-h") {
        console::say(&tool.help());
        return Ok(true);
    }
    let options = Options::parse(tool, Path::new(workspace), rest).map_err(Stop::WrongCall)?;
    match tool {
        Tool::Check => check::check(&options),
        Tool::Stress => stress::stress(&options),
    }
}
