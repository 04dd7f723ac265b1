//! `stress.sh`: judges a submission on generated cases, and shrinks the first that fails.

use super::flags::{Flag, Tool};
use super::options::Options;
use super::paste::{Standing, Trial};
use super::rounds::Rounds;
use super::setup;
use super::shrinking::{self, Failure};
use crate::judging::cases;
use crate::judging::verdict::Verdict;
use crate::report::console::{self, say, say_indented};
use crate::report::rows;
use crate::stop::Stop;
use crate::text::{self, counted, excerpt, milliseconds};
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::Duration;

/// A checker has this many rounds in which to refuse junk. The first few may be trivial.
const JUNK_ROUNDS: u64 = 20;

/// Says whether every round was accepted.
pub fn stress(trial: &mut Trial, typed: &[Flag]) -> Result<bool, Stop> {
    let options = trial.options;
    let (rounds, runner) = (Rounds::new(options)?, setup::runner(trial)?);
    // A generator or reference that fails here is reported when its round is judged.
    let first_cases = rounds.first(JUNK_ROUNDS).map_while(|round| rounds.case(&runner, round).ok());
    runner.vet_checker(first_cases.map(|(case, _)| case))?;
    let mut slowest = (Duration::ZERO, 0, String::new());
    let (hasher, mut distinct) = (RandomState::new(), HashSet::new());
    for (round, number) in rounds.first(options.rounds).zip(1_u64..) {
        let (seed, name) = (round.seed, rounds.name(round));
        console::progress(&format!("round {number} of {}: {name}", options.rounds));
        let (case, draft) = rounds.case(&runner, round)?;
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
                let size = counted(case.input.len(), "byte");
                say(&format!("{} on seed {seed} ({name}, {size})", verdict.code()));
                let failure = Failure { round, case, outcome };
                let smallest = shrinking::smallest(&runner, &rounds, failure, draft)?;
                report(options, typed, &rounds, &smallest)?;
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

fn report(
    options: &Options,
    typed: &[Flag],
    rounds: &Rounds,
    failure: &Failure,
) -> Result<(), Stop> {
    let (Options { workspace, problem, .. }, Failure { round, case, outcome }) = (options, failure);
    let folder = options.target().join(format!("stress/{problem}-{}", round.seed));
    let input = folder.join("shrunk.in");
    cases::save(case, &input)?;

    let size = counted(case.input.len(), "byte");
    say(&format!("\nShrunk to {size}, in {}:", text::short_path(&input)));
    say_indented(2, &excerpt::first_lines(&case.input, 40));
    say("");
    rows::say_row("shrunk", outcome, options.show);

    let scripts = workspace.join("scripts");
    let word = |path: &Path| console::shell_word(&text::short_path(path));
    let [check, stress] = ["check.sh", "stress.sh"].map(|it| word(&scripts.join(it)));
    let kept = typed.iter().filter(|flag| !["--rounds", "--seed", "--size"].contains(&&*flag.name));
    let shared: String =
        kept.clone().filter(|it| it.suits(Tool::Check)).map(Flag::as_typed).collect();
    say(&format!("\nTo judge it again:\n  {check} {problem} --cases {}{shared}", word(&folder)));
    let all: String = kept.map(Flag::as_typed).collect();
    say(&format!("To find it again:\n  {stress} {problem} {}{all}", rounds.flags(*round)));
    Ok(())
}
