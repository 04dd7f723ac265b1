//! `check.sh`: judges each problem on its cases, and prints the table.

use super::options::{Cases, Options};
use super::tally::Tally;
use super::{paste, setup};
use crate::building::language::Language;
use crate::judging::cases::{self, Needs, StoredCase};
use crate::judging::execution::Channel;
use crate::judging::rules::Case;
use crate::judging::run::{Expected, Runner};
use crate::judging::verdict::Verdict;
use crate::report::console::{say, say_detail};
use crate::report::rows;
use crate::stop::Stop;
use crate::text;
use std::path::{Path, PathBuf};

/// One problem's cases, as they are being judged.
struct Table<'a> {
    runner: &'a Runner,
    options: &'a Options,
    tally: &'a mut Tally,
}

/// Says whether nothing failed.
pub fn check(problems: &[Options]) -> Result<bool, Stop> {
    let mut tally = Tally::default();
    let mut to_paste = Vec::new();
    for options in problems {
        to_paste.extend(check_problem(options, &mut tally)?);
        say("");
    }
    Ok(tally.summarise(&to_paste))
}

/// Gives the file to paste, if the problem passed.
fn check_problem(options: &Options, tally: &mut Tally) -> Result<Option<PathBuf>, Stop> {
    let failed_before = tally.failed;
    let judged = setup::runner(options).and_then(|runner| {
        Table { runner: &runner, options, tally }.fill().map(|()| runner.origins)
    });
    tally.failed += usize::from(matches!(judged, Err(Stop::NotBuilt)));
    let has_failed = tally.failed > failed_before;
    if has_failed {
        paste::withdraw(options)?;
    }
    match judged {
        Err(Stop::NotBuilt) => Ok(None),
        Err(stop) => Err(stop),
        Ok(_) if has_failed || tally.only_shown > 0 => Ok(None),
        Ok(Some(origins)) => Ok(Some(paste::publish(options, origins.bundle.text())?)),
        Ok(None) => {
            Ok(options.source.clone().filter(|it| Language::of(it) != Some(Language::Executable)))
        }
    }
}

impl Table<'_> {
    fn fill(&mut self) -> Result<(), Stop> {
        match &self.options.cases {
            Cases::Samples => self.check_folder(&self.options.samples()),
            Cases::Stored(place) => self.check_folder(place),
            Cases::Typed(input) => self.check_case("typed", input, Expected::Missing),
        }
    }

    fn check_folder(&mut self, place: &Path) -> Result<(), Stop> {
        let needs = if self.runner.interactor.is_some() { Needs::Input } else { Needs::Answer };
        let (cases, unused) = cases::find(place, needs)?;
        if place.is_dir() && !unused.is_empty() {
            rows::say_unused(&unused);
        }
        if cases.is_empty() {
            let folder = text::short_path(place);
            self.fault(&format!("no NAME.in under {folder}, and no input in another layout"));
        }
        self.runner.vet_checker(cases.iter().flat_map(StoredCase::read))?;
        let width = cases.iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
        cases.iter().try_for_each(|case| self.check_stored(&format!("{:width$}", case.name), case))
    }

    fn check_stored(&mut self, name: &str, stored: &StoredCase) -> Result<(), Stop> {
        let Case { input, expected } = match stored.read() {
            Ok(case) => case,
            Err(cause) => {
                self.fault(&format!("{name}  {cause}"));
                return Ok(());
            }
        };
        let [answer, rivals @ ..] = &stored.answers[..] else {
            return self.check_case(name, &input, Expected::Missing);
        };
        for rival in rivals {
            if !self.runner.agree(&input, &cases::read(rival)?, &expected)? {
                let [answer, rival] = [answer, rival].map(|it| text::short_path(it));
                self.fault(&format!(
                    "{name}  {answer} and {rival} differ: keep only the right one"
                ));
                return Ok(());
            }
        }
        self.check_case(name, &input, Expected::Known(&expected))
    }

    fn check_case(&mut self, name: &str, input: &[u8], expected: Expected) -> Result<(), Stop> {
        let Table { runner, options, tally } = self;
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
        let failed_before = tally.failed;
        for (suffix, outcome) in outcomes {
            rows::say_row(&format!("{name}{suffix}"), &outcome, options.show);
            tally.measure(&outcome.run.usage, format!("{} ({})", name.trim_end(), options.problem));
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

    fn fault(&mut self, cause: &str) {
        rows::say_fault(Verdict::Unjudged, cause, "");
        self.tally.failed += 1;
    }
}
