//! `stress.sh`: judges a submission on generated cases, and shrinks the first that fails.

use super::advice::{self, path_word};
use super::flags::{Flag, Tool};
use super::options::Options;
use super::paste::{self, Standing, Trial};
use super::rounds::Rounds;
use super::setup;
use super::shrinking::{self, Failure};
use crate::judging::cases;
use crate::judging::run::Runner;
use crate::judging::verdict::Verdict;
use crate::process::scratch::Scratch;
use crate::report::console::{self, say, say_indented};
use crate::report::rows;
use crate::stop::Stop;
use crate::text::{self, counted, excerpt, milliseconds};
use std::collections::HashSet;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A checker has this many rounds in which to refuse junk. The first few may be trivial.
const JUNK_ROUNDS: u64 = 20;
const INPUT_LINES: usize = 40;

/// Says whether every round was accepted.
pub fn stress(trial: &mut Trial, typed: &[Flag]) -> Result<bool, Stop> {
    let options = trial.options;
    refuse_own_file_as_reference(options)?;
    let (rounds, runner) = (Rounds::new(options)?, setup::runner(trial)?);
    // A generator or reference that fails here is reported when its round is judged.
    runner.vet_checker(rounds.first(JUNK_ROUNDS).map_while(|round| {
        let (mut case, _) = rounds.generate(round).ok()?;
        rounds.answer(&runner, &mut case).ok().map(|()| case)
    }))?;
    let mut slowest = (Duration::ZERO, 0, String::new());
    let (hasher, mut distinct) = (RandomState::new(), HashSet::new());
    for (round, number) in rounds.first(options.rounds).zip(1_u64..) {
        let (seed, name) = (round.seed, rounds.name(round));
        console::progress(&format!("round {number} of {}: {name}", options.rounds));
        let (mut case, draft) = rounds.generate(round)?;
        if let Err(stop) = rounds.answer(&runner, &mut case) {
            if matches!(stop, Stop::HelperFailed { .. }) {
                save_and_show_unanswered(options, seed, &case.input)?;
            }
            return Err(rounds.failed(round, stop));
        }
        let outcome = rounds.judge(&runner, &case)?;
        match outcome.ruling.verdict {
            Verdict::Accepted => {}
            Verdict::NoAnswer => {
                return Err(Stop::WrongCall(format!(
                    "on seed {seed} ({name}), the checker's ruling depends on the expected answer, \
                     so it needs a reference: give --reference PROGRAM"
                )));
            }
            verdict => {
                if verdict.blames_submission() {
                    trial.standing = Standing::Wrong;
                }
                let (code, length) = (verdict.code(), case.input.len());
                say(&format!("{code} on seed {seed} ({name}, {})", counted(length, "byte")));
                let failure = Failure { round, case, outcome };
                let smallest = shrinking::smallest(&runner, &rounds, failure, draft)?;
                let input = save_and_show(options, &smallest, length)?;
                advise(options, typed, &runner, &rounds, &smallest, &input)?;
                return Ok(false);
            }
        }
        if options.show {
            rows::say_row(&format!("seed {seed} ({name})"), &outcome, true);
        }
        distinct.insert(hasher.hash_one(&case.input));
        slowest = slowest.max((outcome.run.usage.time, seed, name));
    }
    let ((time, seed, name), count) = (slowest, options.rounds as usize);
    let summary = console::paint(&format!("{} accepted", counted(count, "round")), true);
    say(&format!("{summary}; slowest: {} on seed {seed} ({name})", milliseconds(time)));
    if distinct.len() < count {
        let inputs = counted(distinct.len(), "distinct input");
        say(&format!("The generator repeated itself: {inputs}."));
    }
    Ok(true)
}

/// A check could put the very code that is being tested in that reference's place.
fn refuse_own_file_as_reference(options: &Options) -> Result<(), Stop> {
    let file = options.workspace.join(paste::name(&options.problem));
    let reference = options.reference.as_ref().map(fs::canonicalize).transpose()?;
    if reference.is_some() && reference == file.canonicalize().ok() {
        return Err(Stop::WrongCall(format!(
            "the reference is the problem's own file to paste, which any check may replace; \
             give --reference a copy: {}",
            advice::copy_reference(&file, options)
        )));
    }
    Ok(())
}

/// Gives the path of the saved input.
fn save_and_show(
    options: &Options,
    failure: &Failure,
    first_length: usize,
) -> Result<PathBuf, Stop> {
    let Failure { round, case, outcome } = failure;
    let input =
        options.target().join(format!("stress/{}-{}/shrunk.in", options.problem, round.seed));
    cases::save(case, &input)?;
    let (heading, name) = if case.input.len() < first_length {
        (format!("Shrunk to {},", counted(case.input.len(), "byte")), "shrunk")
    } else {
        ("No shorter failure was found. This one is saved".into(), "saved")
    };
    show_input(&heading, &input, &case.input);
    rows::say_row(name, outcome, options.show);
    Ok(input)
}

/// This input has a folder of its own, as the seed's may hold the answer to another.
fn save_and_show_unanswered(options: &Options, seed: u64, input: &[u8]) -> Result<(), Stop> {
    let file =
        options.target().join(format!("stress/{}-{seed}-reference/unanswered.in", options.problem));
    Scratch::publish(&[(&file, input)])?;
    show_input("No answer could be made for this input, which is saved", &file, input);
    Ok(())
}

fn show_input(heading: &str, file: &Path, input: &[u8]) {
    say(&format!("\n{heading} in {}:", text::short_path(file)));
    say_indented(2, &excerpt::first_lines(input, INPUT_LINES));
    say("");
}

fn advise(
    options: &Options,
    typed: &[Flag],
    runner: &Runner,
    rounds: &Rounds,
    failure: &Failure,
    input: &Path,
) -> Result<(), Stop> {
    let call = |tool, arguments: &str| {
        advice::script(tool, options, arguments, typed, &["--rounds", "--seed", "--size"])
    };
    let folder = path_word(input.parent().unwrap_or(input));
    let (check, verdict) =
        (call(Tool::Check, &format!("--cases {folder}")), failure.outcome.ruling.verdict);
    say(&format!("\nTo judge it again:\n  {check}"));
    if verdict == Verdict::WrongAnswer && runner.program.traces.is_rust && !options.compiler.debug {
        say(&format!("To look for an overflow:\n  {check} --debug"));
    }
    say(&format!("To find it again:\n  {}", call(Tool::Stress, &rounds.flags(failure.round))));
    if !verdict.blames_submission() {
        return Ok(());
    }
    match &runner.checker {
        // A crash can end the rounds before any ruling has shown this need.
        Some(checker) if !rounds.has_answers() && checker.needs_answer_for_own_cases()? => {
            say("The checker needs an answer to this case. To keep it, give --reference PROGRAM.");
        }
        _ => say(&advice::keep_case(input, failure.round.seed, options, typed)),
    }
    Ok(())
}
