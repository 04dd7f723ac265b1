//! `stress.sh`: judges a submission on generated cases, and shrinks the first that fails.

use super::flags::{Flag, Tool};
use super::options::Options;
use super::rounds::{Round, Rounds};
use super::setup;
use crate::generate::draft::Draft;
use crate::judging::cases;
use crate::judging::rules::Case;
use crate::judging::run::{Outcome, Runner};
use crate::process::os;
use crate::report::console::{self, say, say_indented};
use crate::report::rows;
use crate::stop::Stop;
use crate::text::{counted, excerpt};
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::{Duration, Instant};

/// Shrinking a TLE costs the whole time limit at each step, so it needs an end.
const SHRINKING_TIME: Duration = Duration::from_secs(20);

struct Failure {
    round: Round,
    case: Case,
    outcome: Outcome,
}

/// Says whether every round was accepted.
pub fn stress(options: &Options, typed: &[Flag]) -> Result<bool, Stop> {
    let Some(rounds) = Rounds::new(options)? else { return Ok(false) };
    let Some(runner) = setup::runner(options)? else { return Ok(false) };
    let mut slowest = (Duration::ZERO, 0, String::new());
    let (hasher, mut distinct) = (RandomState::new(), HashSet::new());
    for (round, number) in rounds.all().zip(1_u64..) {
        let (seed, name) = (round.seed, rounds.name(round));
        console::progress(&format!("round {number} of {}: {name}", options.rounds));
        let (case, draft) = rounds.case(round)?;
        let outcome = runner.run(&case.input, Some(&case.expected), rounds.channel)?;
        if !outcome.is_accepted() {
            let (code, size) = (rows::code(outcome.verdict), counted(case.input.len(), "byte"));
            say(&format!("{code} on seed {seed} ({name}, {size})"));
            let failure = smallest(&runner, &rounds, draft, Failure { round, case, outcome })?;
            report(options, typed, &rounds, &failure)?;
            return Ok(false);
        }
        if options.show {
            rows::say_row(&format!("seed {seed} ({name})"), &outcome, true);
        }
        distinct.insert(hasher.hash_one(&case.input));
        slowest = slowest.max((outcome.run.usage.time, seed, name));
    }
    let ((time, seed, name), count) = (slowest, options.rounds as usize);
    let summary = console::paint(&format!("{} accepted", counted(count, "round")), true);
    let milliseconds = time.as_secs_f64() * 1e3;
    say(&format!("{summary}; slowest: {milliseconds:.1} ms on seed {seed} ({name})"));
    if distinct.len() < count {
        say(&format!(
            "The generator repeated itself: {}.",
            counted(distinct.len(), "distinct input")
        ));
    }
    Ok(true)
}

/// The smallest case found that gets the same verdict.
fn smallest(
    runner: &Runner,
    rounds: &Rounds,
    draft: Option<Draft>,
    mut failure: Failure,
) -> Result<Failure, Stop> {
    let start = Instant::now();
    let ending = rounds.shrink(failure.round, draft, &mut |offer| {
        if os::is_interrupted() || start.elapsed() > SHRINKING_TIME {
            return Err(os::is_interrupted().then_some(Stop::Interrupted));
        }
        let Some((round, case)) = offer else { return Ok(false) };
        console::progress(&format!("shrinking: {}", counted(failure.case.input.len(), "byte")));
        let outcome = runner.run(&case.input, Some(&case.expected), rounds.channel)?;
        let still_fails = outcome.verdict == failure.outcome.verdict;
        if still_fails {
            failure = Failure { round, case, outcome };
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

fn report(
    options: &Options,
    typed: &[Flag],
    rounds: &Rounds,
    failure: &Failure,
) -> Result<(), Stop> {
    let (Options { workspace, problem, .. }, Failure { round, case, outcome }) = (options, failure);
    let folder = workspace.join(format!("target/stress/{problem}-{}", round.seed));
    let input = folder.join("shrunk.in");
    cases::save(case, &input)?;

    let size = counted(case.input.len(), "byte");
    say(&format!("\nShrunk to {size}, in {}:", console::short_path(&input)));
    say_indented(2, &excerpt::first_lines(&case.input, 40));
    say("");
    rows::say_row("shrunk", outcome, options.show);

    let word = |path: &Path| console::shell_word(&console::short_path(path));
    let script = |name: &str| format!("{} {problem}", word(&workspace.join("scripts").join(name)));
    let kept = typed.iter().filter(|flag| !["--rounds", "--seed", "--size"].contains(&&*flag.name));
    let shared: String =
        kept.clone().filter(|it| it.suits(Tool::Check)).map(Flag::as_typed).collect();
    say(&format!(
        "\nTo judge it again:\n  {} --cases {}{shared}",
        script("check.sh"),
        word(&folder)
    ));
    let all: String = kept.map(Flag::as_typed).collect();
    say(&format!("To find it again:\n  {} {}{all}", script("stress.sh"), rounds.flags(*round)));
    Ok(())
}
