//! Where the cases of `stress.sh` come from: a problem's built-in generators, or the user's own.

use super::options::{Inputs, Options};
use super::setup;
use crate::generate::draft::Draft;
use crate::generate::shrink;
use crate::judging::execution::Channel;
use crate::judging::helper::Helper;
use crate::judging::rules::{Case, Generator, Rules};
use crate::stop::Stop;
use std::collections::HashSet;

/// Built-in rounds are reordered this many at a time.
const BATCH: usize = 200;
/// How many seeds each smaller size gets after a failure.
const SEEDS_PER_SIZE: u64 = 30;

#[derive(Clone, Copy)]
pub struct Round {
    pub seed: u64,
    /// Only the user's generator takes one.
    pub size: u64,
}

enum Source {
    BuiltIn { rules: &'static dyn Rules, generators: &'static [Generator] },
    Program(Helper),
}

pub struct Rounds<'a> {
    options: &'a Options,
    source: Source,
    reference: Option<Helper>,
    pub channel: Channel<'a>,
}

/// Says whether a case still fails. An error ends the shrinking, and `None` means that time is up.
pub type Trial<'a> = dyn FnMut(Option<(Round, Case)>) -> Result<bool, Option<Stop>> + 'a;

impl Rounds<'_> {
    /// Prints the complaint if it returns `None`.
    pub fn new(options: &Options) -> Result<Option<Rounds<'_>>, Stop> {
        let source = match &options.inputs {
            Inputs::Generator(_) if options.reference.is_none() && options.checker.is_none() => {
                let cause =
                    "--generator needs --reference PROGRAM or --checker PROGRAM, to judge by";
                return Err(Stop::WrongCall(cause.into()));
            }
            Inputs::Generator(file) => {
                setup::helper("generator", file, options)?.map(Source::Program)
            }
            _ => Some(built_in(options).map_err(Stop::WrongCall)?),
        };
        let reference =
            options.reference.as_ref().map(|file| setup::helper("reference", file, options));
        let (Some(source), reference @ (None | Some(Some(_)))) = (source, reference.transpose()?)
        else {
            return Ok(None);
        };
        let channel = match &options.files {
            None => Channel::Streams,
            Some(files) if options.also_stdin => Channel::Either(files),
            Some(files) => Channel::Files(files),
        };
        Ok(Some(Rounds { options, source, reference: reference.flatten(), channel }))
    }

    /// Small inputs come first: a wrong answer there says more than a TLE later on.
    pub fn all(&self) -> impl Iterator<Item = Round> {
        let &Options { seed, size, rounds, .. } = self.options;
        let round =
            move |index| Round { seed: seed.wrapping_add(index), size: size.saturating_add(index) };
        (0..rounds).step_by(BATCH).flat_map(move |start| {
            let mut batch: Vec<Round> = (start..rounds).take(BATCH).map(round).collect();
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

    /// A built-in generator also gives the draft of its case.
    pub fn case(&self, round: Round) -> Result<(Case, Option<Draft>), Stop> {
        let (case, draft) = match &self.source {
            Source::BuiltIn { rules, generators } => {
                let made = generators[turn(generators, round)].generate(*rules, round.seed);
                made.map(|(draft, case)| (case, Some(draft))).map_err(Stop::Broken)?
            }
            Source::Program(generator) => {
                let input = generate(generator, round)?.map_err(|it| self.failed(round, &it))?;
                (Case { input, expected: Vec::new() }, None)
            }
        };
        Ok((self.answered(case)?.map_err(|it| self.failed(round, &it))?, draft))
    }

    /// Offers smaller cases to `trial`: the draft with parts deleted, or other seeds at smaller
    /// sizes. A case that a helper fails on is offered as `None`.
    pub fn shrink(
        &self,
        failed: Round,
        draft: Option<Draft>,
        trial: &mut Trial,
    ) -> Result<(), Option<Stop>> {
        let mut offer = |round: Round, case: Option<Case>| {
            let case = case.map(|case| self.answered(case)).transpose()?.and_then(Result::ok);
            trial(case.map(|case| (round, case)))
        };
        match (&self.source, draft) {
            (Source::BuiltIn { rules, .. }, Some(draft)) => {
                shrink::shrink(draft, |draft| offer(failed, rules.case(draft)))
            }
            (Source::Program(generator), _) => {
                let (mut smallest, mut seen) = (failed.size, HashSet::new());
                for seed in (0..SEEDS_PER_SIZE).map(|it| failed.seed.wrapping_add(it)) {
                    for round in (1..smallest).map(|size| Round { seed, size }) {
                        let input =
                            generate(generator, round)?.ok().filter(|it| seen.insert(it.clone()));
                        if offer(round, input.map(|input| Case { input, expected: Vec::new() }))? {
                            smallest = round.size;
                            break;
                        }
                    }
                }
                Ok(())
            }
            (Source::BuiltIn { .. }, None) => Ok(()),
        }
    }

    /// The case with the reference's answer, if there is a reference.
    fn answered(&self, case: Case) -> Result<Result<Case, String>, Stop> {
        let Some(reference) = &self.reference else { return Ok(Ok(case)) };
        let channel = self.options.files.as_ref().map_or(Channel::Streams, Channel::Either);
        Ok(reference.output(&[], &case.input, channel)?.map(|expected| Case { expected, ..case }))
    }

    fn failed(&self, round: Round, cause: &str) -> Stop {
        Stop::Broken(format!("on seed {} ({}), {cause}", round.seed, self.name(round)))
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

fn generate(generator: &Helper, round: Round) -> Result<Result<Vec<u8>, String>, Stop> {
    generator.output(
        &[round.seed, round.size].map(|it| it.to_string().into()),
        &[],
        Channel::Streams,
    )
}
