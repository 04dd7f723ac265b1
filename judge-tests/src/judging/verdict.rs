//! What the judge says of a run.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimitExceeded,
    MemoryLimitExceeded,
    OutputLimitExceeded,
    CompileError,
    /// The case has no expected answer, and cannot be judged without one.
    NoAnswer,
    /// The case, the checker or the interactor is at fault, and the submission may not be.
    Unjudged,
}

impl Verdict {
    pub fn blames_submission(self) -> bool {
        !matches!(self, Verdict::Accepted | Verdict::NoAnswer | Verdict::Unjudged)
    }

    /// Whether the program died, so that the end of its stderr may say why.
    pub fn is_crash(self) -> bool {
        matches!(self, Verdict::RuntimeError | Verdict::MemoryLimitExceeded)
    }

    pub fn code(self) -> &'static str {
        match self {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::RuntimeError => "RE",
            Verdict::TimeLimitExceeded => "TLE",
            Verdict::MemoryLimitExceeded => "MLE",
            Verdict::OutputLimitExceeded => "OLE",
            Verdict::CompileError => "CE",
            Verdict::NoAnswer | Verdict::Unjudged => "--",
        }
    }
}

/// A verdict and its grounds.
pub struct Ruling {
    pub verdict: Verdict,
    /// Lines that explain a failure, or that qualify an acceptance.
    pub detail: String,
    pub remarks: Vec<Remark>,
    /// The answer against which a checker rejected the output. It is empty if the case has none.
    pub checkers_answer: Option<Vec<u8>>,
}

/// What a checker or an interactor said.
pub struct Remark {
    /// Its role, or the file that it wrote.
    pub source: String,
    pub text: Vec<u8>,
    /// A message explains the verdict, so an AC can do without it.
    pub is_message: bool,
}

impl Ruling {
    pub fn new(verdict: Verdict, detail: impl Into<String>) -> Ruling {
        Ruling { verdict, detail: detail.into(), remarks: Vec::new(), checkers_answer: None }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    pub fn add_hint(&mut self, hint: &str) {
        self.detail = format!("{}\n{hint}", self.detail.trim_end()).trim_start().into();
    }
}
