//! The system calls that std does not offer, for Linux and macOS. All of the project's `unsafe`.

#![allow(unsafe_code)]

use std::ffi::{c_int, c_long, c_ulong};
use std::fs::{self, File};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{ChildStderr, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

// These numbers are the same on both systems.
const SIGHUP: c_int = 1;
const SIGINT: c_int = 2;
const SIGKILL: c_int = 9;
const SIGTERM: c_int = 15;
pub const SIGXFSZ: c_int = 25;
const SIG_IGN: usize = 1;
const LOCK_EX: c_int = 2;
const WNOHANG: c_int = 1;
const RLIMIT_FSIZE: c_int = 1;
const RLIMIT_STACK: c_int = 3;
const RLIMIT_CORE: c_int = 4;
const RUSAGE_CHILDREN: c_int = -1;

/// The unit of time in Linux's `/proc`.
const TICK: Duration = Duration::from_millis(10);

/// `struct rusage`.
#[repr(C)]
#[derive(Default)]
struct Usage {
    /// The user time and the system time, each as seconds and microseconds.
    times: [[c_long; 2]; 2],
    peak_memory: c_long,
    counters: [c_long; 13],
}

unsafe extern "C" {
    safe fn flock(descriptor: c_int, operation: c_int) -> c_int;
    safe fn kill(process: c_int, signal: c_int) -> c_int;
    safe fn getrlimit(resource: c_int, soft_and_hard: &mut [c_ulong; 2]) -> c_int;
    safe fn getrusage(whose: c_int, usage: &mut Usage) -> c_int;
    safe fn setrlimit(resource: c_int, soft_and_hard: &[c_ulong; 2]) -> c_int;
    safe fn wait4(process: c_int, status: &mut c_int, flags: c_int, usage: &mut Usage) -> c_int;
    fn close(descriptor: c_int) -> c_int;
    fn signal(signal: c_int, handler: usize) -> usize;
    #[cfg(target_os = "linux")]
    fn prctl(option: c_int, ...) -> c_int;
    #[cfg(target_os = "linux")]
    fn fcntl(descriptor: c_int, command: c_int, ...) -> c_int;
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Turns Ctrl-C and its kin into a flag, so that processes and folders can be cleared away.
/// A signal that is ignored, as under `nohup`, stays so.
pub fn catch_interrupts() {
    extern "C" fn note(_: c_int) {
        INTERRUPTED.store(true, Ordering::Relaxed);
    }
    for number in [SIGHUP, SIGINT, SIGTERM] {
        // SAFETY: the handler only stores to an atomic.
        unsafe {
            if signal(number, SIG_IGN) != SIG_IGN {
                signal(number, note as extern "C" fn(c_int) as usize);
            }
        }
    }
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Waits for a lock, which lasts until it is dropped. A file system without locks gives none.
pub fn lock(folder: &Path) -> io::Result<File> {
    File::open(folder).inspect(|file| _ = flock(file.as_raw_fd(), LOCK_EX))
}

/// Lets go of stdin and stdout once a child has inherited them. A pipe's other end then learns
/// when the child closes it. The caller must not use either stream again.
pub fn close_standard_streams() {
    for descriptor in [0, 1] {
        // SAFETY: no `File` owns these descriptors.
        unsafe { close(descriptor) };
    }
}

/// Lets a pipe hold this many bytes. Where the system refuses, the pipe keeps its size.
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
pub fn resize_pipe(pipe: &impl AsRawFd, bytes: c_int) {
    #[cfg(target_os = "linux")]
    {
        const F_SETPIPE_SZ: c_int = 1031;
        // SAFETY: this command takes one integer.
        unsafe { fcntl(pipe.as_raw_fd(), F_SETPIPE_SZ, bytes) };
    }
}

/// How many bytes a child's stack may grow to. The system's hard limit caps both kinds.
#[derive(Clone, Copy)]
pub enum Stack {
    AtLeast(u64),
    Exactly(u64),
}

/// A child and whatever it starts. Dropping it ends them all.
pub struct Family(c_int);

impl Family {
    /// Starts the child, with a pipe for its stderr.
    pub fn start(
        command: &mut Command,
        largest_file: u64,
        stack: Stack,
    ) -> io::Result<(Family, ChildStderr)> {
        #[cfg(target_os = "linux")]
        {
            const PR_SET_CHILD_SUBREAPER: c_int = 36;
            // SAFETY: this option takes one integer. It makes orphans our children.
            unsafe { prctl(PR_SET_CHILD_SUBREAPER, 1 as c_ulong) };
        }
        let mut stack_limits = [0; 2];
        getrlimit(RLIMIT_STACK, &mut stack_limits);
        let [soft, hard] = stack_limits;
        let stack_limits = match stack {
            Stack::AtLeast(bytes) => [soft.max(bytes as c_ulong).min(hard), hard],
            Stack::Exactly(bytes) => [hard.min(bytes as c_ulong); 2],
        };
        let set_limits = move || {
            setrlimit(RLIMIT_STACK, &stack_limits);
            setrlimit(RLIMIT_FSIZE, &[largest_file as c_ulong; 2]);
            setrlimit(RLIMIT_CORE, &[0; 2]);
            Ok(())
        };
        // SAFETY: `setrlimit` takes no lock and allocates nothing, so it may follow a fork.
        unsafe { command.pre_exec(set_limits) };
        let mut child = command.process_group(0).stderr(Stdio::piped()).spawn()?;
        Ok((Family(child.id() as c_int), child.stderr.take().expect("stderr is a pipe")))
    }

    /// Once the child has ended: how, and its peak bytes of memory if the system tells.
    pub fn try_wait(&self) -> Option<(ExitStatus, Option<u64>)> {
        let (mut status, mut usage) = (0, Usage::default());
        let has_ended = wait4(self.0, &mut status, WNOHANG, &mut usage) > 0;
        let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
        let peak = Some(usage.peak_memory as u64 * unit).filter(|&bytes| bytes > 0);
        has_ended.then(|| (ExitStatus::from_raw(status), peak))
    }

    /// The child's bytes of memory now, where there is a `/proc`.
    pub fn memory(&self) -> Option<u64> {
        status_field(self.0, "VmRSS:").map(|kilobytes| kilobytes * 1024)
    }

    /// The CPU time so far of the child and of those it has waited for, where there is a `/proc`.
    pub fn cpu_time(&self) -> Duration {
        let fields = stat_fields(Path::new(&format!("/proc/{}", self.0)));
        let times = fields.split_whitespace().skip(11).take(4);
        times.flat_map(str::parse::<u32>).map(|ticks| TICK * ticks).sum()
    }

    pub fn kill(&self) {
        kill(-self.0, SIGKILL);
        kill(self.0, SIGKILL);
    }

    /// Ends them all, and gives the CPU time of those that anyone waited for.
    pub fn end(self) -> Duration {
        drop(self);
        let mut usage = Usage::default();
        getrusage(RUSAGE_CHILDREN, &mut usage);
        // On macOS the microseconds fill only 32 bits of their field.
        let duration = |[seconds, micros]: [c_long; 2]| {
            Duration::from_secs(seconds as u64) + Duration::from_micros((micros as u32).into())
        };
        usage.times.map(duration).iter().sum()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        kill(-self.0, SIGKILL);
        // Any that left the process group come to us as orphans, a generation at a time.
        while wait4(-1, &mut 0, WNOHANG, &mut Usage::default()) >= 0 {
            let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
            for process in entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()) {
                if status_field(process, "PPid:") == Some(std::process::id().into()) {
                    kill(process, SIGKILL);
                }
            }
        }
    }
}

/// Whether any descendant of a process is running, or waits for a core to run on.
pub fn has_busy_descendant(process: &str) -> bool {
    let threads =
        |id: &str| fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
    let is_busy = |id: &str| threads(id).any(|it| stat_fields(&it.path()).starts_with(" R"));
    let children: String = threads(process).map(|it| read(&it.path().join("children"))).collect();
    children.split_whitespace().any(|child| is_busy(child) || has_busy_descendant(child))
}

/// A program's name may have spaces, so the fields are taken from the bracket that ends it.
fn stat_fields(folder: &Path) -> String {
    read(&folder.join("stat")).rsplit(')').take(1).collect()
}

fn status_field(process: c_int, label: &str) -> Option<u64> {
    let status = read(Path::new(&format!("/proc/{process}/status")));
    let value = status.lines().find_map(|line| line.strip_prefix(label))?;
    value.split_whitespace().next()?.parse().ok()
}

/// The text is empty if the process has gone, or if there is no `/proc`.
fn read(file: &Path) -> String {
    String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).into()
}
