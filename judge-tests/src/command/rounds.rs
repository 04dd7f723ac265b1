//! Where the cases of `stress.sh` come from: a problem's built-in generators, or the user's own.

use super::helpers;
use super::options::{Inputs, Options};
use crate::generate::draft::Draft;
use crate::judging::execution::Channel;
use crate::judging::helper::Helper;
use crate::judging::interaction;
use crate::judging::rules::{Case, Generator, Rules};
use crate::judging::run::{Expected, Outcome, Runner};
use crate::stop::Stop;

/// Built-in rounds are reordered this many at a time.
const BATCH: usize = 200;

#[derive(Clone, Copy)]
pub struct Round {
    pub seed: u64,
    /// Only the user's generator takes a size.
    pub size: u64,
}

impl Round {
    /// Runs the user's generator.
    pub fn input(self, generator: &Helper) -> Result<Vec<u8>, Stop> {
        let arguments = [self.seed, self.size].map(|it| it.to_string().into());
        generator.output(&arguments, &[], Channel::Streams)
    }
}

pub enum Source {
    BuiltIn { rules: &'static dyn Rules, generators: &'static [Generator] },
    Program(Box<Helper>),
}

pub struct Rounds<'a> {
    options: &'a Options,
    pub source: Source,
    reference: Option<Helper>,
}

impl Rounds<'_> {
    pub fn new(options: &Options) -> Result<Rounds<'_>, Stop> {
        let judges = [&options.reference, &options.checker, &options.interactor];
        let source = match &options.inputs {
            Inputs::Generator(_) if judges.iter().all(|it| it.is_none()) => {
                let cause = "--generator needs --reference, --checker or --interactor, to judge by";
                return Err(Stop::WrongCall(cause.into()));
            }
            Inputs::Generator(file) => {
                Source::Program(Box::new(helpers::build("generator", file, options)?))
            }
            _ => built_in(options).map_err(Stop::WrongCall)?,
        };
        let reference =
            options.reference.as_ref().map(|file| helpers::build("reference", file, options));
        Ok(Rounds { options, source, reference: reference.transpose()? })
    }

    /// Small inputs come first: a wrong answer there says more than a TLE later on.
    pub fn first(&self, count: u64) -> impl Iterator<Item = Round> {
        let &Options { seed, size, max_size, .. } = self.options;
        let round = move |index| Round {
            seed: seed.wrapping_add(index),
            size: size.saturating_add(index).min(max_size),
        };
        (0..count).step_by(BATCH).flat_map(move |start| {
            let mut batch: Vec<Round> = (start..count).take(BATCH).map(round).collect();
            if let Source::BuiltIn { generators, .. } = self.source {
                batch.sort_by_key(|round| turn(generators, *round));
            }
            batch
        })
    }

    pub fn name(&self, round: Round) -> String {
        match self.source {
            Source::BuiltIn { generators, .. } => generators[turn(generators, round)].name.into(),
            Source::Program(_) => format!("size {}", round.size),
        }
    }

    /// The flags that make just this round again.
    pub fn flags(&self, Round { seed, size }: Round) -> String {
        let size = matches!(self.source, Source::Program(_)).then(|| format!(" --size {size}"));
        format!("--seed {seed}{} --rounds 1", size.unwrap_or_default())
    }

    /// The round's case, before any reference has answered it. A built-in generator also gives the
    /// draft.
    pub fn generate(&self, round: Round) -> Result<(Case, Option<Draft>), Stop> {
        match &self.source {
            Source::BuiltIn { rules, generators } => {
                let made = generators[turn(generators, round)].generate(*rules, round.seed);
                made.map(|(draft, case)| (case, Some(draft))).map_err(Stop::Broken)
            }
            Source::Program(generator) => {
                let input = round.input(generator).map_err(|it| self.failed(round, it))?;
                Ok((Case { input, expected: Vec::new() }, None))
            }
        }
    }

    /// Gives the case the reference's answer, if there is a reference.
    pub fn answer(&self, runner: &Runner, case: &mut Case) -> Result<(), Stop> {
        let Some(reference) = &self.reference else { return Ok(()) };
        let channel = self.options.files.as_ref().map_or(Channel::Streams, Channel::Either);
        case.expected = match &runner.interactor {
            Some(interactor) => interaction::answer(reference, interactor, &case.input)?,
            None => reference.output(&[], &case.input, channel)?,
        };
        Ok(())
    }

    pub fn has_answers(&self) -> bool {
        self.reference.is_some() || matches!(self.source, Source::BuiltIn { .. })
    }

    pub fn judge(&self, runner: &Runner, case: &Case) -> Result<Outcome, Stop> {
        let expected = if self.has_answers() {
            Expected::Known(&case.expected)
        } else {
            Expected::LeftToReferee
        };
        let channel = match &self.options.files {
            None => Channel::Streams,
            Some(files) if self.options.also_stdin => Channel::Either(files),
            Some(files) => Channel::Files(files),
        };
        runner.run(&case.input, expected, channel)
    }

    /// Says in which round a helper failed.
    pub fn failed(&self, round: Round, stop: Stop) -> Stop {
        let Stop::HelperFailed { cause, lacked_time_or_memory } = stop else { return stop };
        let mut cause = format!("on seed {} ({}), {cause}", round.seed, self.name(round));
        if lacked_time_or_memory && round.size > 1 && matches!(self.source, Source::Program(_)) {
            cause += &format!("; try a --max-size below {}", round.size);
        }
        Stop::Broken(cause)
    }
}

fn built_in(options: &Options) -> Result<Source, String> {
    let problem = &options.problem;
    let rules = options.rules.filter(|rules| !rules.generators().is_empty()).ok_or_else(|| {
        format!("{problem} has no generator: give --generator PROGRAM and --reference PROGRAM, here or in {problem}/judge.flags")
    })?;
    let mut generators = rules.generators();
    if let Inputs::Only(name) = &options.inputs {
        generators = generators.chunks(1).find(|it| it[0].name == name).ok_or_else(|| {
            let names: Vec<&str> = generators.iter().map(|it| it.name).collect();
            format!("no generator is named {name:?}; there are {}", names.join(", "))
        })?;
    }
    Ok(Source::BuiltIn { rules, generators })
}

/// Seeds take the generators in turn.
fn turn(generators: &[Generator], round: Round) -> usize {
    (round.seed % generators.len() as u64) as usize
}
