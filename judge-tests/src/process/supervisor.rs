//! Runs one program under limits, from a small process of its own.
//!
//! The peak memory that a system reports for a child starts at its parent's, and the judge holds
//! whole cases. So the judge starts a fresh copy of itself, which holds nothing, to be the parent.
//! That costs about a millisecond a run.

use crate::process::os::{self, Family, Stack};
use crate::process::scratch::Scratch;
use crate::process::tail::Tail;
use crate::stop::Stop;
use std::ffi::OsString;
use std::io::{self, Read};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

pub const COMMAND: &str = "--supervise";
/// The supervisor ends its program when this file appears. A signal could come too early, before
/// the supervisor is ready to catch it.
const STOP_FILE: &str = "stop";
/// Any file may be this much longer than the longest output allowed.
const SPARE_FILE: u64 = 16 << 20;
/// A disk counts as full if a few more blocks do not fit.
const SPARE_ROOM: usize = 16 << 10;
/// Only this much of the end of stderr is kept. It is a pipe, so the limit on files spares it.
const STDERR_BYTES: usize = 16 << 20;
/// How long the end of stderr is awaited. A process that has escaped the judge can hold it open.
const STDERR_PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
pub struct Limits {
    /// The CPU time of the program and of all that it starts, but for the children of a process
    /// that ignores SIGCHLD, whose time the system discards.
    pub time: Duration,
    /// The peak of any one process.
    pub memory_bytes: u64,
    /// If this is `None`, the stack may take all of the memory.
    pub stack_bytes: Option<u64>,
    pub output_bytes: u64,
    /// The environment variables that the program does not inherit.
    pub withheld: &'static [&'static str],
    /// Whether a panic in Rust prints a backtrace, whatever the user's environment says.
    pub has_backtraces: bool,
}

pub struct Usage {
    pub status: ExitStatus,
    /// This is CPU time, as the limit is.
    pub time: Duration,
    pub peak_bytes: Option<u64>,
    /// The time that had passed, if the clock stopped the program.
    pub stopped_after: Option<Duration>,
}

/// A program that is running. Dropping it ends the program, and deletes its folder.
pub struct Supervised {
    supervisor: Child,
    program: PathBuf,
    pub folder: Scratch,
    pub limits: Limits,
}

impl Supervised {
    /// Starts `command` in `folder/work`. The end of its stderr is left in `folder/stderr`. A
    /// program that waits uses no CPU, so it is also stopped when `clock` has passed.
    pub fn start(
        command: &[OsString],
        folder: Scratch,
        [stdin, stdout]: [Stdio; 2],
        limits: Limits,
        clock: Duration,
    ) -> io::Result<Supervised> {
        let Limits { time, memory_bytes, stack_bytes, output_bytes, withheld, .. } = limits;
        let [time, clock] = [time, clock].map(|it| it.as_micros() as u64);
        let numbers =
            [time, clock, memory_bytes, stack_bytes.unwrap_or(0), output_bytes + SPARE_FILE];
        let mut call = Command::new(env::current_exe()?);
        call.arg(COMMAND).args(numbers.map(|it| it.to_string())).arg(folder.path()).args(command);
        for name in withheld.iter().chain(&["RUST_BACKTRACE"]) {
            call.env_remove(name);
        }
        call.envs(limits.has_backtraces.then_some(("RUST_BACKTRACE", "1")));
        let supervisor = call.stdin(stdin).stdout(stdout).stderr(Stdio::piped()).spawn()?;
        Ok(Supervised { supervisor, program: PathBuf::from(&command[0]), folder, limits })
    }

    /// The program's streams, if it was started with pipes for both.
    pub fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout)> {
        self.supervisor.stdin.take().zip(self.supervisor.stdout.take())
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.supervisor.try_wait(), Ok(None))
    }

    /// Whether the program is computing, where the system tells.
    pub fn is_busy(&self) -> bool {
        os::has_busy_descendant(&self.supervisor.id().to_string())
    }

    pub fn stop(&mut self) {
        if !self.has_ended() {
            // If the file cannot be made, the time limit still ends the program.
            let _ = self.folder.write(STOP_FILE, "");
        }
    }

    pub fn wait(&mut self) -> Result<Usage, Stop> {
        let report = self.supervisor.stderr.take().map(io::read_to_string).transpose()?;
        let report = report.unwrap_or_default();
        self.supervisor.wait()?;
        if os::is_interrupted() {
            return Err(Stop::Interrupted);
        }
        // A write that failed for want of room has left the disk full, until this folder goes.
        self.folder.check_room(SPARE_ROOM)?;
        let numbers: Vec<u64> = report.split_whitespace().map_while(|it| it.parse().ok()).collect();
        let [status, micros, peak, stopped_after] = numbers[..] else {
            let cause = report.trim_start_matches("error: ").trim();
            return Err(Stop::Broken(format!("cannot run {}: {cause}", self.program.display())));
        };
        Ok(Usage {
            status: ExitStatus::from_raw(status as i32),
            time: Duration::from_micros(micros),
            peak_bytes: (peak > 0).then_some(peak),
            stopped_after: (stopped_after > 0).then_some(Duration::from_micros(stopped_after)),
        })
    }
}

impl Drop for Supervised {
    fn drop(&mut self) {
        self.stop();
        let _ = self.supervisor.wait();
    }
}

/// The supervisor itself. It hands its stdin and stdout to the program, and reports on stderr.
pub fn main(arguments: &[OsString]) -> Result<bool, Stop> {
    os::catch_interrupts();
    let numbers: Vec<u64> = arguments.iter().map_while(|it| it.to_str()?.parse().ok()).collect();
    let (&[time, clock, memory_bytes, stack_bytes, largest_file], [folder, program, rest @ ..]) =
        (&numbers[..], &arguments[numbers.len()..])
    else {
        return Err(Stop::WrongCall(format!("{COMMAND} is for the judge's own use")));
    };
    let folder = Path::new(folder);
    let (work, stop_file) = (folder.join("work"), folder.join(STOP_FILE));
    fs::create_dir_all(&work)?;
    let mut command = Command::new(program);
    command.args(rest).current_dir(&work).env("TMPDIR", &work);
    let stack =
        if stack_bytes == 0 { Stack::AtLeast(memory_bytes) } else { Stack::Exactly(stack_bytes) };
    let (start, [time_limit, clock]) = (Instant::now(), [time, clock].map(Duration::from_micros));
    let (family, stderr) = Family::start(&mut command, largest_file, stack).map_err(explain)?;
    os::close_standard_streams();
    let end_of_stderr = follow(stderr);
    // The system's final figure is approximate, and can fall short of the one that ended the run.
    let mut seen = None;
    let mut is_late = false;
    let (status, peak) = loop {
        if let Some((status, peak)) = family.try_wait() {
            break (status, peak.max(seen));
        }
        seen = seen.max(family.memory());
        is_late |= start.elapsed() > clock;
        let is_over_limit = family.cpu_time() > time_limit || seen > Some(memory_bytes);
        if is_late || is_over_limit || os::is_interrupted() || stop_file.exists() {
            family.kill();
        }
        // Short naps at first let a quick program be reported quickly.
        thread::sleep((start.elapsed() / 50).min(Duration::from_millis(5)));
    };
    let stopped_after = if is_late { start.elapsed().as_micros() } else { 0 };
    let (status, micros, peak) = (status.into_raw(), family.end().as_micros(), peak.unwrap_or(0));
    fs::write(folder.join("stderr"), end_of_stderr())?;
    eprintln!("{status} {micros} {peak} {stopped_after}");
    Ok(true)
}

/// Reads stderr as it comes, and gives a function that waits for its end.
fn follow(mut stderr: ChildStderr) -> impl FnOnce() -> Vec<u8> {
    let tail = Arc::new(Mutex::new(Tail::<STDERR_BYTES>::default()));
    let (shared, (sender, ending), mut buffer) = (Arc::clone(&tail), mpsc::channel(), [0; 1 << 16]);
    thread::spawn(move || {
        while let Ok(count @ 1..) = stderr.read(&mut buffer) {
            shared.lock().expect("the lock's holders do not panic").push(&buffer[..count]);
        }
        sender.send(())
    });
    move || {
        let _ = ending.recv_timeout(STDERR_PATIENCE);
        tail.lock().expect("the lock's holders do not panic").bytes()
    }
}

/// The judge has seen that the program exists, so what is not found is a script's interpreter.
fn explain(error: io::Error) -> Stop {
    if error.kind() != io::ErrorKind::NotFound {
        return error.into();
    }
    Stop::Broken("its #! line names a missing program, or ends in CRLF".into())
}
