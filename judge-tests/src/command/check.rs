//! `check.sh`: judges each problem on its cases, and prints the table.

use super::options::Options;
use super::setup;
use crate::judging::cases::{self, StoredCase};
use crate::judging::execution::Channel;
use crate::judging::program::Language;
use crate::judging::run::Runner;
use crate::report::console::{self, say, say_detail, say_indented};
use crate::report::rows;
use crate::stop::Stop;
use crate::text::{self, counted};
use std::path::PathBuf;

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    lacks_memory: bool,
}

/// Says whether everything was accepted.
pub fn check(problems: &[Options]) -> Result<bool, Stop> {
    let mut tally = Tally::default();
    let mut to_paste = Vec::new();
    for options in problems {
        let (failed_before, source) = (tally.failed, setup::source(options));
        match setup::runner(options)? {
            None => tally.failed += 1,
            Some(runner) => check_cases(&runner, options, &mut tally)?,
        }
        if tally.failed == failed_before && Language::of(&source) != Some(Language::Executable) {
            to_paste.push(source);
        }
        say("");
    }
    Ok(summarise(&tally, &to_paste))
}

fn check_cases(runner: &Runner, options: &Options, tally: &mut Tally) -> Result<(), Stop> {
    let inputs = cases::find(&options.cases)?;
    if inputs.is_empty() {
        let folder = console::short_path(&options.cases);
        rows::say_fault(None, &format!("no NAME.in under {folder}"), "");
        tally.failed += 1;
    }
    let width = inputs.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    for (name, input) in &inputs {
        let name = format!("{name:width$}");
        match cases::read(input) {
            Ok(case) => check_case(runner, &case, &name, options, tally)?,
            Err(cause) => {
                rows::say_fault(None, &format!("{name}  {cause}"), "");
                tally.failed += 1;
            }
        }
    }
    Ok(())
}

fn check_case(
    runner: &Runner,
    case: &StoredCase,
    name: &str,
    options: &Options,
    tally: &mut Tally,
) -> Result<(), Stop> {
    let run = |channel| runner.run(&case.input, case.expected.as_deref(), channel);
    let mut outcomes = vec![match &options.files {
        None => ("", run(Channel::Streams)?),
        Some(files) => (" (files)", run(Channel::Files(files))?),
    }];
    // An attempt needs only the files. If it fails there, stdin may show how far it gets.
    let is_enough = options.source.is_some() && outcomes[0].1.is_accepted();
    if options.files.is_some() && options.also_stdin && !is_enough {
        outcomes.insert(0, (" (stdin)", run(Channel::Streams)?));
    }
    let failed_before = tally.failed;
    for (suffix, outcome) in outcomes {
        rows::say_row(&format!("{name}{suffix}"), &outcome, options.show);
        tally.lacks_memory |= outcome.run.usage.peak_bytes.is_none();
        if outcome.is_accepted() { tally.passed += 1 } else { tally.failed += 1 }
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
