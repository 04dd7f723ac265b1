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

use super::dialogue::{Dialogue, Speaker};
use super::execution::{self, Execution};
use super::helper::Helper;
use super::referee::{Papers, Referee};
use super::verdict::{Ruling, Verdict};
use crate::building::compiler::Program;
use crate::process::scratch::Scratch;
use crate::process::supervisor::{Limits, Supervised};
use crate::stop::Stop;
use crate::text::excerpt;
use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{ChildStdin, ChildStdout, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{env, thread};

/// How long an interactor may take to exit after a rejection that made the submission fail, such
/// as a reply of `-1`. The price is that each RE and TLE is reported this much later.
const GRACE: Duration = Duration::from_secs(1);
const NAP: Duration = Duration::from_millis(5);
const NO_PANIC: &str = "a relay does not panic";

const FLUSH_HINT: &str = "if both sides were waiting, flush the output after each line";

/// Judges one dialogue, and gives its text.
/// The run's `written` is the file that the interactor wrote for the checker.
pub fn interact(
    program: &Program,
    limits: Limits,
    referee: &Referee,
    papers: &Papers,
) -> Result<(Execution, Ruling, Vec<u8>), Stop> {
    let (helper, arguments) = (&referee.helper, papers.arguments(referee.convention));
    // The interactor must outlast the submission, or it would be blamed when both wait.
    let longer = Limits { time: helper.limits.time + limits.time, ..helper.limits };
    let (interactor, to_interactor, from_interactor) = start(&helper.program, &arguments, longer)?;
    let (submission, to_submission, from_submission) = start(program, &[], limits)?;

    let (dialogue, to_interactor) = (Mutex::new(Dialogue::starting_now()), Arc::new(to_interactor));
    let hear = |it: &mut Supervised| Ok(referee.ruling(&Execution::finish(it)?, papers));
    let (decision, has_flooded) = thread::scope(|scope| {
        let (dialogue, held_open) = (&dialogue, Arc::clone(&to_interactor));
        scope.spawn(|| relay(from_interactor, to_submission, Speaker::Interactor, dialogue));
        let queries = scope.spawn(move || {
            let mut allowed = from_submission.take(limits.output_bytes + 1);
            relay(&mut allowed, &*to_interactor, Speaker::Submission, dialogue);
            allowed.limit() == 0
        });
        let decision = decide(held_open, [submission, interactor], dialogue, hear);
        (decision, queries.join().expect(NO_PANIC))
    });

    let (mut run, mut ruling) = decision?;
    if has_flooded && ruling.verdict != Verdict::WrongAnswer {
        ruling = execution::too_much_output(limits);
    } else if ruling.verdict == Verdict::TimeLimitExceeded && run.usage.time <= limits.time {
        ruling.add_hint(FLUSH_HINT);
    }
    run.written = Some(papers.output());
    Ok((run, ruling, dialogue.into_inner().expect(NO_PANIC).text.bytes()))
}

/// The expected answer to an interactive case: what the interactor writes for the checker after a
/// dialogue with the reference.
pub fn answer(reference: &Helper, interactor: &Referee, input: &[u8]) -> Result<Vec<u8>, Stop> {
    let papers = Papers::new(input, &[], &[])?;
    let (_, ruling, _) = interact(&reference.program, reference.limits, interactor, &papers)?;
    let said = ruling.remarks.first().map_or(String::new(), |it| excerpt::first_lines(&it.text, 1));
    let cause = match ruling.verdict {
        Verdict::Accepted => return Ok(papers.output()),
        Verdict::Unjudged => format!("against the reference, {}", ruling.detail),
        Verdict::WrongAnswer => format!("the interactor rejected the reference: {said}"),
        _ => return Err(reference.stop_for(&ruling)),
    };
    Err(Stop::HelperFailed { cause: cause.trim_end().into(), lacked_time_or_memory: false })
}

/// Both programs are ended when this returns, and so are the relays. `to_interactor` keeps the
/// interactor's stdin open until then: it stands first so that it is dropped last.
fn decide(
    to_interactor: Arc<ChildStdin>,
    [mut submission, mut interactor]: [Supervised; 2],
    dialogue: &Mutex<Dialogue>,
    hear: impl Fn(&mut Supervised) -> Result<Ruling, Stop>,
) -> Result<(Execution, Ruling), Stop> {
    // The dialogue learns of a pause only at its end, so a long computation is also timed here.
    let mut busy_time = Duration::ZERO;
    while !interactor.has_ended() && !submission.has_ended() {
        let start = Instant::now();
        let Dialogue { judges_time, interactors_time, .. } = *dialogue.lock().expect(NO_PANIC);
        interactor.excuse(judges_time)?;
        submission.excuse(judges_time + interactors_time + busy_time)?;
        thread::sleep(NAP);
        busy_time += if interactor.is_busy() { start.elapsed() } else { Duration::ZERO };
    }
    if interactor.has_ended() {
        let ruling = hear(&mut interactor)?;
        if !ruling.is_accepted() {
            submission.stop();
        }
        let run = Execution::finish(&mut submission)?;
        let failure = run.failure().filter(|_| ruling.is_accepted());
        return Ok((run, failure.unwrap_or(ruling)));
    }
    let run = Execution::finish(&mut submission)?;
    let Some(failure) = run.failure() else {
        drop(to_interactor);
        return Ok((run, hear(&mut interactor)?));
    };
    let start = Instant::now();
    while !interactor.has_ended() && start.elapsed() < GRACE {
        thread::sleep(NAP);
    }
    let ruling = interactor.has_ended().then(|| hear(&mut interactor)).transpose()?;
    Ok((run, ruling.filter(|ruling| !ruling.is_accepted()).unwrap_or(failure)))
}

fn start(
    program: &Program,
    arguments: &[OsString],
    limits: Limits,
) -> io::Result<(Supervised, ChildStdin, ChildStdout)> {
    let (folder, pipes) = (Scratch::inside(&env::temp_dir())?, [Stdio::piped(), Stdio::piped()]);
    let command = program.with(arguments);
    let mut process = Supervised::start(&command, folder, pipes, limits)?;
    let (stdin, stdout) = process.take_pipes().expect("both streams are pipes");
    Ok((process, stdin, stdout))
}

/// Passes on what one side says, until it closes its stdout.
fn relay(mut from: impl Read, mut to: impl Write, speaker: Speaker, dialogue: &Mutex<Dialogue>) {
    let mut buffer = [0; 1 << 16];
    while let Ok(count @ 1..) = from.read(&mut buffer) {
        dialogue.lock().expect(NO_PANIC).record(speaker, &buffer[..count], Instant::now());
        // If the listener has gone, the speaker is spared a broken pipe.
        let _ = to.write_all(&buffer[..count]);
    }
}
