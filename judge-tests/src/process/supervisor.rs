//! Runs one program under limits, from a small process of its own.
//!
//! The peak memory that a system reports for a child starts at its parent's, and the judge holds
//! whole cases. So the judge starts a fresh copy of itself, which holds nothing, to be the parent.
//! That costs about a millisecond a run.

use crate::process::os::{self, Family};
use crate::stop::Stop;
use std::ffi::OsString;
use std::fs::File;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{env, thread};

pub const COMMAND: &str = "--supervise";

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub memory_bytes: u64,
    pub output_bytes: u64,
}

pub struct Usage {
    pub status: ExitStatus,
    pub time: Duration,
    pub peak_bytes: Option<u64>,
}

/// Runs `command` in `folder/work`, with the files `stdin`, `stdout` and `stderr` of `folder` as
/// its streams. Writing any file past the output limit ends it.
pub fn supervise(command: &[OsString], folder: &Path, limits: Limits) -> Result<Usage, Stop> {
    let numbers = [limits.time.as_micros() as u64, limits.memory_bytes, limits.output_bytes];
    let output = Command::new(env::current_exe()?)
        .arg(COMMAND)
        .args(numbers.map(|number| number.to_string()))
        .arg(folder)
        .args(command)
        .output()?;
    if os::is_interrupted() {
        return Err(Stop::Interrupted);
    }
    let report = String::from_utf8_lossy(&output.stdout);
    let numbers: Vec<u64> = report.split_whitespace().flat_map(str::parse).collect();
    let [status, micros, peak] = numbers[..] else {
        let cause = String::from_utf8_lossy(&output.stderr);
        let (program, cause) = (command[0].to_string_lossy(), cause.trim_start_matches("error: "));
        return Err(Stop::Broken(format!("cannot run {program}: {}", cause.trim())));
    };
    Ok(Usage {
        status: ExitStatus::from_raw(status as i32),
        time: Duration::from_micros(micros),
        peak_bytes: (peak > 0).then_some(peak),
    })
}

/// The other side of `supervise`.
pub fn main(arguments: &[OsString]) -> Result<bool, Stop> {
    let numbers: Vec<u64> = arguments.iter().map_while(|it| it.to_str()?.parse().ok()).collect();
    let (&[micros, memory_bytes, largest_file], [folder, program, rest @ ..]) =
        (&numbers[..], &arguments[numbers.len()..])
    else {
        return Err(Stop::WrongCall(format!("{COMMAND} is for the judge's own use")));
    };
    let folder = Path::new(folder);
    let mut command = Command::new(program);
    command
        .args(rest)
        .current_dir(folder.join("work"))
        .env("TMPDIR", folder.join("work"))
        // A backtrace would push the panic's message out of the report.
        .env_remove("RUST_BACKTRACE")
        .stdin(File::open(folder.join("stdin"))?)
        .stdout(File::create(folder.join("stdout"))?)
        .stderr(File::create(folder.join("stderr"))?);
    let start = Instant::now();
    let family = Family::start(&mut command, largest_file, memory_bytes)?;
    // The system's final figure is approximate, and can fall short of the one that ended the run.
    let mut seen = None;
    let (status, peak) = loop {
        if let Some((status, peak)) = family.try_wait() {
            break (status, peak.max(seen));
        }
        seen = seen.max(family.memory());
        let is_late = start.elapsed() > Duration::from_micros(micros);
        if is_late || seen > Some(memory_bytes) || os::is_interrupted() {
            family.kill();
        }
        // Short naps at first keep the measured time within a few percent.
        thread::sleep((start.elapsed() / 50).min(Duration::from_millis(5)));
    };
    println!("{} {} {}", status.into_raw(), start.elapsed().as_micros(), peak.unwrap_or(0));
    Ok(true)
}
