//! `check.sh`: judges each problem on its cases, and prints the table.

use super::advice;
use super::flags::{Flag, Tool};
use super::options::{Cases, Options};
use super::paste::{Standing, Trial};
use super::setup;
use super::tally::Tally;
use crate::judging::cases::{self, Needs, StoredCase};
use crate::judging::execution::Channel;
use crate::judging::rules::Case;
use crate::judging::run::{Expected, Runner};
use crate::judging::verdict::Verdict;
use crate::report::console::{say, say_detail};
use crate::report::rows;
use crate::stop::Stop;
use crate::text;
use std::path::Path;

/// One problem's cases, as they are being judged.
struct Table<'a> {
    runner: &'a Runner,
    options: &'a Options,
    standing: &'a mut Standing,
    tally: &'a mut Tally,
}

/// Says whether nothing failed.
pub fn check(trials: &mut [Trial], typed: &[Flag]) -> Result<bool, Stop> {
    let mut tally = Tally::default();
    for trial in trials.iter_mut() {
        match check_problem(trial, &mut tally) {
            Err(Stop::NotBuilt) => tally.failed += 1,
            ending => ending?,
        }
        say("");
    }
    let is_pass = tally.summarise();
    if let [Trial { options, .. }] = trials {
        if is_pass && options.source.is_none() && tally.passed > 0 && !options.judges_own_cases() {
            let dropped = ["--cases", "--debug", "--show"];
            let call = advice::script(Tool::Check, options, "", typed, &dropped);
            say(&format!("To save the file to paste, pass the problem's own cases: {call}"));
            if let Some(advice) = advice::own_cases(options) {
                say(&advice);
            }
        }
    }
    Ok(is_pass)
}

fn check_problem(trial: &mut Trial, tally: &mut Tally) -> Result<(), Stop> {
    let (options, runner, failed_before) = (trial.options, setup::runner(trial)?, tally.failed);
    let judges_own_cases = options.judges_own_cases();
    let mut table = Table { runner: &runner, options, standing: &mut trial.standing, tally };
    match &options.cases {
        Cases::Stored(place) => table.check_folder(place)?,
        Cases::Typed(input) => table.check_case("typed", input, Expected::Missing)?,
    }
    if judges_own_cases && tally.failed == failed_before {
        trial.standing = Standing::Ready;
    }
    Ok(())
}

impl Table<'_> {
    fn check_folder(&mut self, place: &Path) -> Result<(), Stop> {
        let needs = if self.runner.interactor.is_some() { Needs::Input } else { Needs::Answer };
        let (cases, unused) = cases::find(place, needs)?;
        if place.is_dir() && !unused.is_empty() {
            rows::say_unused(&unused);
        }
        if cases.is_empty() {
            let folder = text::short_path(place);
            let cause = format!("no NAME.in under {folder}, and no input in another layout");
            return self.fault(&cause);
        }
        self.runner.vet_checker(cases.iter().flat_map(StoredCase::read))?;
        let width = cases.iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
        cases.iter().try_for_each(|case| self.check_stored(&format!("{:width$}", case.name), case))
    }

    fn check_stored(&mut self, name: &str, stored: &StoredCase) -> Result<(), Stop> {
        let Case { input, expected } = match stored.read() {
            Ok(case) => case,
            Err(cause) => return self.fault(&format!("{name}  {cause}")),
        };
        let [answer, rivals @ ..] = &stored.answers[..] else {
            return self.check_case(name, &input, Expected::Missing);
        };
        for rival in rivals {
            if !self.runner.agree(&input, &cases::read(rival)?, &expected)? {
                let [answer, rival] = [answer, rival].map(|it| text::short_path(it));
                let cause = format!("{answer} and {rival} differ: keep only the right one");
                return self.fault(&format!("{name}  {cause}"));
            }
        }
        self.check_case(name, &input, Expected::Known(&expected))
    }

    fn check_case(&mut self, name: &str, input: &[u8], expected: Expected) -> Result<(), Stop> {
        let Table { runner, options, standing, tally } = self;
        let run = |channel| runner.run(input, expected, channel);
        let mut outcomes = vec![match &options.files {
            None => ("", run(Channel::Streams)?),
            Some(files) => (" (files)", run(Channel::Files(files))?),
        }];
        // An attempt needs only the files. If it fails there, stdin may show how far it gets.
        let is_enough = options.source.is_some() && outcomes[0].1.ruling.is_accepted();
        if options.files.is_some() && options.also_stdin && !is_enough {
            outcomes.insert(0, (" (stdin)", run(Channel::Streams)?));
        }
        // An input with no answer may be incomplete, so a crash on it proves nothing.
        let is_whole_case = matches!(expected, Expected::Known(_))
            || runner.interactor.is_some() && matches!(options.cases, Cases::Stored(_));
        let failed_before = tally.failed;
        for (suffix, outcome) in outcomes {
            rows::say_row(&format!("{name}{suffix}"), &outcome, options.show);
            tally.measure(&outcome.run.usage, format!("{} ({})", name.trim_end(), options.problem));
            if is_whole_case && outcome.ruling.verdict.blames_submission() {
                **standing = Standing::Wrong;
            }
            match (outcome.ruling.verdict, &options.cases) {
                (Verdict::Accepted, _) => tally.passed += 1,
                (Verdict::NoAnswer, Cases::Typed(_)) => tally.only_shown += 1,
                _ => tally.failed += 1,
            }
        }
        if let Some(rules) = options.rules.filter(|_| tally.failed > failed_before) {
            let findings = rules.validate(&String::from_utf8_lossy(input));
            if findings.is_empty() {
                say_detail("the input is legal");
            }
            findings.iter().for_each(|finding| say_detail(&finding.to_string()));
        }
        Ok(())
    }

    /// Reports what could not be run. That stops nothing else.
    fn fault(&mut self, cause: &str) -> Result<(), Stop> {
        rows::say_fault(Verdict::Unjudged, cause, "");
        self.tally.failed += 1;
        Ok(())
    }
}
