//! `check.sh`: judges each problem on a folder of cases, and prints the table.

use crate::command::options::Options;
use crate::command::submission::Submission;
use crate::judging::cases;
use crate::judging::rules::{Case, Rules};
use crate::judging::run::{Channel, Runner};
use crate::judging::verdict::Verdict;
use crate::problems;
use crate::report::console::{self, say, say_detail, say_indented};
use crate::report::rows::{say_row, unjudged};
use crate::stop::Stop;
use crate::text;
use crate::text::counted;
use std::path::{Path, PathBuf};

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    lacks_memory: bool,
}

/// Says whether everything was accepted.
pub fn check(options: &Options) -> Result<bool, Stop> {
    let mut tally = Tally::default();
    let mut to_paste = Vec::new();
    for problem in &options.problems {
        let failed_before = tally.failed;
        match Submission::build(problem, options)? {
            None => tally.failed += 1,
            Some(submission) => {
                let samples = options.workspace.join(problem).join("samples");
                let (program, rules) = (submission.program(), problems::of(problem));
                let runner = Runner { program, rules, limits: options.limits };
                check_folder(&runner, options.cases.as_ref().unwrap_or(&samples), &mut tally)?;
                if tally.failed == failed_before {
                    to_paste.push(submission.source);
                }
            }
        }
        say("");
    }
    Ok(summarise(&tally, &to_paste))
}

fn check_folder(runner: &Runner, folder: &Path, tally: &mut Tally) -> Result<(), Stop> {
    let inputs = if folder.is_dir() { cases::find(folder)? } else { Vec::new() };
    if inputs.is_empty() {
        say(&format!("  {}   no NAME.in under {}", unjudged(), console::short_path(folder)));
        tally.failed += 1;
    }
    let channels = match runner.rules.and_then(Rules::files) {
        Some(files) => vec![(Channel::Streams, " (stdin)"), (Channel::Files(files), " (files)")],
        None => vec![(Channel::Streams, "")],
    };
    let name = |input: &PathBuf| {
        input.strip_prefix(folder).unwrap_or(input).with_extension("").display().to_string()
    };
    let width = inputs.iter().map(|input| name(input).chars().count()).max().unwrap_or(0);
    for input in &inputs {
        let name = format!("{:width$}", name(input));
        match cases::read(input) {
            Ok(case) => check_case(runner, &case, &name, &channels, tally)?,
            Err(cause) => {
                say(&format!("  {}   {name}  {cause}", unjudged()));
                tally.failed += 1;
            }
        }
    }
    Ok(())
}

fn check_case(
    runner: &Runner,
    case: &Case,
    name: &str,
    channels: &[(Channel, &str)],
    tally: &mut Tally,
) -> Result<(), Stop> {
    let failed_before = tally.failed;
    for &(channel, suffix) in channels {
        let outcome = runner.run(case, channel)?;
        say_row(&format!("{name}{suffix}"), &outcome);
        tally.lacks_memory |= outcome.usage.peak_bytes.is_none();
        match outcome.verdict {
            Verdict::Accepted => tally.passed += 1,
            _ => tally.failed += 1,
        }
    }
    if let Some(rules) = runner.rules.filter(|_| tally.failed > failed_before) {
        let findings = rules.validate(&text::decode(&case.input));
        if findings.is_empty() {
            say_detail("the input is legal");
        }
        findings.iter().for_each(|finding| say_detail(&finding.to_string()));
    }
    Ok(())
}

fn summarise(&Tally { passed, failed, lacks_memory }: &Tally, to_paste: &[PathBuf]) -> bool {
    let is_pass = failed == 0 && passed > 0;
    if lacks_memory {
        say("This system does not report peak memory, so none is shown.");
    }
    say(&console::paint(&format!("{passed} accepted, {failed} failed"), is_pass));
    if !to_paste.is_empty() {
        say(&format!("{} ready to paste:", counted(to_paste.len(), "file")));
        to_paste.iter().for_each(|path| say_indented(2, &console::short_path(path)));
    }
    is_pass
}
