//! Runs a submission against an interactor, and decides which of them failed first.
//!
//! ```text
//! submission ── stdout ──▶ relay ──▶ stdin ── interactor
//!            ◀── stdin ─── relay ◀── stdout ──
//! ```
//!
//! Each relay is a thread of the judge's, which records what passes. That costs two more thread
//! switches for each query and its reply.
//!
//! When one side fails, the other usually fails too, and a clock cannot tell cause from effect. So
//! the interactor is never told of the submission's failure: its stdin stays open, and its writes
//! still succeed. If it fails all the same, it had a reason of its own, and its ruling stands.

use super::clock::{Bound, Clock, NAP};
use super::dialogue::Speaker;
use super::execution::{self, Execution};
use super::helper::Helper;
use super::referee::{Papers, Referee};
use super::verdict::{Ruling, Verdict};
use crate::building::compiler::Program;
use crate::process::supervisor::{Limits, Supervised};
use crate::process::{os, scratch::Scratch};
use crate::stop::Stop;
use crate::text::{counted, excerpt, milliseconds};
use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{ChildStdin, ChildStdout, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{env, thread};

/// How long an interactor may take to exit after a rejection that made the submission fail, such
/// as a reply of `-1`. The price is that each RE and TLE is reported this much later.
const GRACE: Duration = Duration::from_secs(1);
/// An interactor that runs out of time is itself to blame if its ruling had been awaited this long.
const INTERACTORS_FAULT_WAIT: Duration = Duration::from_secs(1);
/// An interactor that runs out of time is also to blame if nothing had been said for this long.
const INTERACTORS_FAULT_SILENCE: Duration = Duration::from_secs(3);
/// This much may wait unread in each side's stdin, as with Kattis's runner.
const STDIN_BYTES: i32 = 1 << 20;

const OUTLASTED: &str = "it went on until the interactor's time ran out";
const DEADLOCK_HINT: &str = "if both sides were waiting, flush the output after each line, and read the replies as they come";

/// Judges one dialogue, and gives its text.
/// The run's `written` is the file that the interactor wrote for the checker.
pub fn interact(
    program: &Program,
    limits: Limits,
    referee: &Referee,
    papers: &Papers,
) -> Result<(Execution, Ruling, Vec<u8>), Stop> {
    let (helper, arguments) = (&referee.helper, papers.arguments(referee.convention));
    // The interactor must outlast the submission, or it would be blamed when both compute.
    let longer = Limits { time: helper.limits.time + limits.time, ..helper.limits };
    let clock = &Clock { start: Instant::now(), limit: limits.time, dialogue: Mutex::default() };
    // The supervisors' own clocks are only a last resort.
    let latest = clock.longest_dialogue() + longer.time;
    let (interactor, to_interactor, from_interactor) =
        start(&helper.program, &arguments, longer, latest)?;
    let (submission, to_submission, from_submission) = start(program, &[], limits, latest)?;

    let (decision, has_flooded) = thread::scope(|scope| {
        let to_interactor = Arc::new(to_interactor);
        let held_open = Arc::clone(&to_interactor);
        scope.spawn(|| relay(from_interactor, to_submission, Speaker::Interactor, clock));
        let queries = scope.spawn(move || {
            let mut allowed = from_submission.take(limits.output_bytes + 1);
            relay(&mut allowed, &*to_interactor, Speaker::Submission, clock);
            allowed.limit() == 0
        });
        let decision = decide(held_open, [submission, interactor], clock, |it| {
            hear(it, clock, referee, papers)
        });
        (decision, queries.join().expect("a relay does not panic"))
    });

    let (mut run, mut ruling) = decision?;
    if has_flooded && ruling.verdict != Verdict::WrongAnswer {
        ruling = execution::too_much_output(limits);
    }
    run.written = Some(papers.output());
    Ok((run, ruling, clock.dialogue().text.bytes()))
}

/// The expected answer to an interactive case: what the interactor writes for the checker after a
/// dialogue with the reference.
pub fn answer(reference: &Helper, interactor: &Referee, input: &[u8]) -> Result<Vec<u8>, Stop> {
    let papers = Papers::new(input, &[], &[])?;
    let (run, ruling, _) = interact(&reference.program, reference.limits, interactor, &papers)?;
    let said = ruling.remarks.first().map_or(String::new(), |it| excerpt::first_lines(&it.text, 1));
    let cause = match ruling.verdict {
        Verdict::Accepted => return Ok(papers.output()),
        Verdict::Unjudged => format!("against the reference, {}", ruling.detail),
        Verdict::WrongAnswer => format!("the interactor rejected the reference: {said}"),
        _ => return Err(reference.stop_for(&ruling, &reference.relocate(run))),
    };
    Err(Stop::HelperFailed { cause: cause.trim_end().into(), lacked_time_or_memory: false })
}

/// Both programs are ended when this returns, and so are the relays. `to_interactor` keeps the
/// interactor's stdin open until then, unless the submission ends well. It stands first so that it
/// is dropped last.
fn decide(
    to_interactor: Arc<ChildStdin>,
    [mut submission, mut interactor]: [Supervised; 2],
    clock: &Clock,
    hear: impl Fn(&mut Supervised) -> Result<(Execution, Ruling), Stop>,
) -> Result<(Execution, Ruling), Stop> {
    let mut bound = clock.wait(&mut interactor, |it| it.has_ended() || submission.has_ended());
    let heard = interactor.has_ended().then(|| hear(&mut interactor)).transpose()?;
    if heard.as_ref().is_some_and(|(_, ruling)| ruling.is_accepted()) {
        // The silence starts again, as the submission may have been waiting for this end.
        bound = clock.wait(&mut interactor, |_| submission.has_ended());
    }
    submission.stop();
    let (length, mut run) = (clock.start.elapsed(), Execution::finish(&mut submission)?);
    run.usage.stopped_after = bound.map(|_| length).or(run.usage.stopped_after);

    let failure = run.failure();
    if failure.is_none() {
        drop(to_interactor);
    } else if bound.is_none() {
        while !interactor.has_ended() && clock.start.elapsed() < length + GRACE {
            thread::sleep(NAP);
        }
    }
    let is_cut_short = failure.is_some() && !interactor.has_ended();
    if is_cut_short {
        interactor.stop();
    }
    let (other, ruling) = heard.map_or_else(|| hear(&mut interactor), Ok)?;
    let mut ruling = failure.filter(|_| is_cut_short || ruling.is_accepted()).unwrap_or(ruling);
    if ruling.verdict == Verdict::TimeLimitExceeded {
        let turns = counted(clock.dialogue().turns, "turn");
        let [length, own, other] = [length, run.usage.time, other.usage.time].map(milliseconds);
        let times = format!("the submission used {own} of CPU, and the interactor {other}");
        ruling.add_hint(&format!("{turns} in {length}; {times}"));
        ruling.add_hint(if bound == Some(Bound::Silence) { DEADLOCK_HINT } else { "" });
    }
    Ok((run, ruling))
}

/// Waits for the interactor's ruling. If a dialogue that was still going on used up its time, that
/// counts against the submission.
fn hear(
    interactor: &mut Supervised,
    clock: &Clock,
    referee: &Referee,
    papers: &Papers,
) -> Result<(Execution, Ruling), Stop> {
    let (asked, run) = (Instant::now(), referee.helper.relocate(Execution::finish(interactor)?));
    let was_going_on =
        asked.elapsed() < INTERACTORS_FAULT_WAIT && clock.silence() < INTERACTORS_FAULT_SILENCE;
    let ruling = if was_going_on && run.usage.time > interactor.limits.time {
        Ruling::new(Verdict::TimeLimitExceeded, OUTLASTED)
    } else {
        referee.ruling(&run, papers)
    };
    Ok((run, ruling))
}

fn start(
    program: &Program,
    arguments: &[OsString],
    limits: Limits,
    clock: Duration,
) -> io::Result<(Supervised, ChildStdin, ChildStdout)> {
    let (folder, pipes) = (Scratch::inside(&env::temp_dir())?, [Stdio::piped(), Stdio::piped()]);
    let command = program.with(arguments);
    let mut process = Supervised::start(&command, folder, pipes, limits, clock)?;
    let (stdin, stdout) = process.take_pipes().expect("both streams are pipes");
    os::resize_pipe(&stdin, STDIN_BYTES);
    Ok((process, stdin, stdout))
}

/// Passes on what one side says, until it closes its stdout.
fn relay(mut from: impl Read, mut to: impl Write, speaker: Speaker, clock: &Clock) {
    let mut buffer = [0; 1 << 16];
    while let Ok(count @ 1..) = from.read(&mut buffer) {
        clock.dialogue().record(speaker, &buffer[..count]);
        // If the listener has gone, the speaker is spared a broken pipe.
        let _ = to.write_all(&buffer[..count]);
    }
}
