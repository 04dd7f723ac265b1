//! What a problem can supply to the judge.

use crate::generate::draft::Draft;
use crate::generate::random::Random;
use crate::text::excerpt;
use std::fmt;

pub trait Rules {
    /// For a problem with more than one right answer.
    fn checker(&self, _input: &str) -> Option<LineChecker> {
        None
    }

    /// Empty if the input is legal.
    fn validate(&self, input: &str) -> Vec<Finding>;

    /// From the smallest inputs to the hardest.
    fn generators(&self) -> &'static [Generator];

    /// The draft as an input with its right answer, or `None` unless it is surely legal.
    fn case(&self, draft: &Draft) -> Option<Case>;
}

/// Given a line's index, and its expected and actual text, accepts it or names the rule broken.
pub type LineChecker = Box<dyn Fn(usize, &str, &str) -> Result<(), String>>;

#[derive(Debug, PartialEq)]
pub enum Finding {
    Illegal(String),
    /// Two plaintexts that both fit.
    Ambiguous([Vec<u8>; 2]),
    Undecided,
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Finding::Illegal(cause) => write!(formatter, "the input breaks the statement: {cause}"),
            Finding::Ambiguous(texts) => {
                let texts = texts.each_ref().map(|text| Some(&text[..]));
                let [a, b] = excerpt::differing(texts).map(Option::unwrap_or_default);
                write!(formatter, "the input is ambiguous; both of these fit:\n  {a}\n  {b}")
            }
            Finding::Undecided => {
                "gave up on whether the input has just one answer: it takes too long".fmt(formatter)
            }
        }
    }
}

pub struct Case {
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
}

pub struct Generator {
    /// For the shape of what it makes.
    pub name: &'static str,
    pub draft: fn(&mut Random) -> Draft,
}

impl Generator {
    /// Draws drafts until one is legal.
    pub fn generate(&self, rules: &dyn Rules, seed: u64) -> Result<(Draft, Case), String> {
        let mut random = Random::new(seed);
        let mut drafts = (0..1000).map(|_| (self.draft)(&mut random));
        let legal = drafts.find_map(|draft| rules.case(&draft).map(|case| (draft, case)));
        legal.ok_or(format!("the generator {} made no legal input", self.name))
    }
}
