//! Reads the flags, and runs `check` or `stress`.

mod check;
mod options;
mod stress;
mod submission;

use crate::process::{os, supervisor};
use crate::report::console;
use crate::stop::Stop;
use options::{Options, Tool};
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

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
