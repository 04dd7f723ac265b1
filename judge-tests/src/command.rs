//! Reads the flags, and runs `check` or `stress`.

mod advice;
mod bundling;
mod check;
mod flags;
mod help;
mod helpers;
mod options;
mod paste;
mod rounds;
mod setup;
mod shrinking;
mod stress;
mod tally;

use crate::building::cargo;
use crate::process::{os, supervisor};
use crate::report::console;
use crate::stop::Stop;
use flags::{Flag, Tool};
use options::Options;
use paste::{Standing, Trial};
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

/// Runs `WORKSPACE check ...` or `WORKSPACE stress ...`, as the scripts call it.
pub fn main(arguments: &[OsString]) -> ExitCode {
    let (status, cause) = match dispatch(arguments) {
        Ok(passed) => return ExitCode::from(u8::from(!passed)),
        Err(Stop::NotBuilt) => return ExitCode::FAILURE,
        Err(Stop::Broken(cause) | Stop::HelperFailed { cause, .. }) => (1, cause),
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
        [rustc, rest @ ..] if cargo::is_wrapping() => return Err(cargo::become_rustc(rustc, rest)),
        [workspace, tool, rest @ ..] if tool == "check" => (workspace, Tool::Check, rest),
        [workspace, tool, rest @ ..] if tool == "stress" => (workspace, Tool::Stress, rest),
        _ => return Err(Stop::WrongCall("run scripts/check.sh or scripts/stress.sh".into())),
    };
    if rest.iter().any(|argument| argument == "--help" || argument == "-h") {
        let usage = if tool == Tool::Check { help::CHECK } else { help::STRESS };
        console::say(&format!("{usage}\n{}", help::SHARED));
        return Ok(true);
    }
    let (names, typed) = flags::from_command_line(rest);
    let workspace = Path::new(workspace);
    let problems = read_options(tool, workspace, &names, &typed)?;
    // Ctrl-C is caught only from here on, so that it still ends the typing of an input at once.
    os::catch_interrupts();
    let trial = |options| Trial { options, judged: None, standing: Standing::Unproven };
    let mut trials = Vec::from_iter(problems.iter().map(trial));
    let ending = match tool {
        Tool::Check => check::check(&mut trials, &typed),
        Tool::Stress => stress::stress(&mut trials[0], &typed),
    };
    // Some wrong calls, such as a missing compiler, show only once the work has begun.
    if matches!(ending, Err(Stop::WrongCall(_))) {
        return ending;
    }
    let is_of_all = names.is_empty() && !typed.iter().any(|it| it.name == "--source");
    let is_unedited = paste::settle(workspace, &trials, is_of_all)?;
    Ok(ending? && is_unedited)
}

/// Reads every problem's flags before any is judged, so that a bad line is not found late.
fn read_options(
    tool: Tool,
    workspace: &Path,
    names: &[String],
    typed: &[Flag],
) -> Result<Vec<Options>, Stop> {
    let known = bundler::problems(workspace);
    let names = if names.is_empty() && tool == Tool::Check { &known } else { names };
    let needs_one = tool == Tool::Stress
        || typed.iter().any(|it| it.name == "--cases" || it.name == "--source");
    if needs_one && names.len() != 1 {
        return Err(Stop::WrongCall(format!("name one problem: {}", known.join(", "))));
    }
    let read = |name: &String| {
        let problem = bundler::find_problem(workspace, name).map_err(|error| error.to_string())?;
        Options::new(tool, workspace, &problem, typed)
    };
    names.iter().map(read).collect::<Result<_, _>>().map_err(Stop::WrongCall)
}
