//! `stress.sh`: judges a submission on generated cases, and shrinks the first that fails.
//!
//! A round depends on its seed alone, so `--seed N --rounds 1` repeats it.

use crate::command::options::Options;
use crate::command::submission::Submission;
use crate::generate::draft::Draft;
use crate::generate::shrink;
use crate::judging::cases;
use crate::judging::rules::{Case, Rules};
use crate::judging::run::{Channel, Outcome, Runner};
use crate::judging::verdict::Verdict;
use crate::problems;
use crate::process::os;
use crate::report::console::{self, say, say_indented};
use crate::report::rows;
use crate::stop::Stop;
use crate::text::counted;
use crate::text::excerpt;
use std::path::Path;
use std::time::{Duration, Instant};

/// Shrinking a TLE costs the whole time limit at each step, so it needs an end.
const SHRINKING_TIME: Duration = Duration::from_secs(20);
const BATCH: usize = 200;

struct Failure {
    case: Case,
    outcome: Outcome,
}

/// Says whether every round was accepted.
pub fn stress(options: &Options) -> Result<bool, Stop> {
    let problem = &options.problems[0];
    let rules = problems::of(problem).ok_or_else(|| {
        Stop::WrongCall(format!("{problem} has no generators (see judge-tests/README.md)"))
    })?;
    let Some(submission) = Submission::build(problem, options)? else { return Ok(false) };
    let runner =
        Runner { program: submission.program(), rules: Some(rules), limits: options.limits };
    let channel = rules.files().map_or(Channel::Streams, Channel::Either);
    let mut slowest = (Duration::ZERO, "", 0);
    for (round, seed) in seeds(options, rules).enumerate() {
        let generator = rules.generator(seed);
        console::progress(&format!(
            "round {} of {}: {}",
            round + 1,
            options.rounds,
            generator.name
        ));
        let (draft, case) = generator.generate(rules, seed).map_err(Stop::Broken)?;
        let outcome = runner.run(&case, channel)?;
        slowest = slowest.max((outcome.usage.time, generator.name, seed));
        if outcome.verdict != Verdict::Accepted {
            let (code, size) = (outcome.verdict.code(), case.input.len());
            say(&format!("{code} on seed {seed} ({}, {})", generator.name, counted(size, "byte")));
            let failure = smallest(&runner, rules, channel, draft, Failure { case, outcome })?;
            report(options, seed, &failure)?;
            return Ok(false);
        }
    }
    let (time, name, seed) = slowest;
    let summary = format!("{} accepted", counted(options.rounds as usize, "round"));
    let milliseconds = time.as_secs_f64() * 1e3;
    say(&format!(
        "{}; slowest: {milliseconds:.1} ms on seed {seed} ({name})",
        console::paint(&summary, true)
    ));
    Ok(true)
}

/// Each batch runs its small inputs first: a wrong answer there says more than a TLE later on.
fn seeds(options: &Options, rules: &dyn Rules) -> impl Iterator<Item = u64> {
    let (first, rounds) = (options.seed, options.rounds);
    (0..rounds).step_by(BATCH).flat_map(move |start| {
        let batch = (start..rounds).take(BATCH).map(|round| first.wrapping_add(round));
        let mut batch: Vec<u64> = batch.collect();
        batch.sort_by_key(|&seed| rules.generator_index(seed));
        batch
    })
}

/// The smallest legal case found that gets the same verdict.
fn smallest(
    runner: &Runner,
    rules: &dyn Rules,
    channel: Channel,
    draft: Draft,
    mut failure: Failure,
) -> Result<Failure, Stop> {
    let start = Instant::now();
    // An error of `None` is the end of the time.
    let ending = shrink::shrink(draft, |draft| {
        if os::is_interrupted() || start.elapsed() > SHRINKING_TIME {
            return Err(os::is_interrupted().then_some(Stop::Interrupted));
        }
        let Some(case) = rules.case(draft) else { return Ok(false) };
        console::progress(&format!("shrinking: {}", counted(failure.case.input.len(), "byte")));
        let outcome = runner.run(&case, channel)?;
        let still_fails = outcome.verdict == failure.outcome.verdict;
        if still_fails {
            failure = Failure { case, outcome };
        }
        Ok(still_fails)
    });
    match ending {
        Err(Some(stop)) => return Err(stop),
        Err(None) => say(&format!("Shrinking was stopped after {SHRINKING_TIME:?}.")),
        Ok(()) => {}
    }
    Ok(failure)
}

fn report(options: &Options, seed: u64, Failure { case, outcome }: &Failure) -> Result<(), Stop> {
    let Options { workspace, shared, .. } = options;
    let problem = &options.problems[0];
    let folder = workspace.join(format!("target/stress/{problem}-{seed}"));
    let input = folder.join("shrunk.in");
    cases::save(case, &input)?;

    let size = counted(case.input.len(), "byte");
    say(&format!("\nShrunk to {size}, in {}:", console::short_path(&input)));
    say_indented(2, &excerpt::first_lines(&case.input, 40));
    say("");
    rows::say_row("shrunk", outcome);

    let word = |path: &Path| console::shell_word(&console::short_path(path));
    let [check, stress] =
        ["check", "stress"].map(|it| word(&workspace.join(format!("scripts/{it}.sh"))));
    say(&format!("\nTo judge it again:\n  {check} {problem} --cases {}{shared}", word(&folder)));
    say(&format!("To find it again:\n  {stress} {problem} --seed {seed} --rounds 1{shared}"));
    Ok(())
}
