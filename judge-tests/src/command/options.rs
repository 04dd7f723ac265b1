//! How one problem is to be judged: the defaults, then its `judge.flags`, then the command line.

use super::flags::{self, Flag, SWITCHES, Tool};
use crate::building::compiler::Compiler;
use crate::building::language::Language;
use crate::judging::cases;
use crate::judging::compare::{Comparison, Method};
use crate::judging::execution::FileNames;
use crate::judging::referee::Convention;
use crate::judging::rules::Rules;
use crate::problems;
use crate::process::supervisor::Limits;
use crate::text;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// This is the limit on Codeforces.
const SOURCE_LIMIT: u64 = 65_536;
const LIMITS: Limits = Limits {
    time: Duration::from_secs(2),
    memory_bytes: 256 << 20,
    stack_bytes: None,
    output_bytes: 64 << 20,
    // Each of these can unbuffer stdout, and so hide a missing flush. `stdbuf` sets the last.
    withheld: &["PYTHONUNBUFFERED", "PERLIO", "_STDBUF_O"],
    has_backtraces: false,
};

/// Where check gets its cases.
pub enum Cases {
    Stored(PathBuf),
    /// One input, from stdin.
    Typed(Vec<u8>),
}

/// Where stress gets its inputs.
pub enum Inputs {
    BuiltIn,
    Only(String),
    Generator(PathBuf),
}

pub struct Options {
    pub workspace: PathBuf,
    pub problem: String,
    pub rules: Option<&'static dyn Rules>,
    pub source: Option<PathBuf>,
    pub source_limit: u64,
    pub compact: bool,
    pub compiler: Compiler,
    pub limits: Limits,
    pub comparison: Comparison,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    pub convention: Convention,
    pub files: Option<FileNames>,
    pub also_stdin: bool,
    pub show: bool,
    pub cases: Cases,
    /// The cases that check judges when the command line names none.
    pub own_cases: PathBuf,
    pub inputs: Inputs,
    pub reference: Option<PathBuf>,
    pub rounds: u64,
    pub seed: u64,
    pub size: u64,
    pub max_size: u64,
}

impl Options {
    pub fn new(
        tool: Tool,
        workspace: &Path,
        problem: &str,
        typed: &[Flag],
    ) -> Result<Options, String> {
        let mut options = Options::defaults(workspace, problem);
        let stored = flags::from_file(&workspace.join(problem))?;
        let named = stored.iter().rfind(|flag| flag.name == "--cases");
        let named = named.and_then(|flag| Some(flag.folder.join(flag.value.as_ref()?)));
        options.own_cases = named.unwrap_or(options.samples());
        let stored = Vec::from_iter(stored.into_iter().filter(|flag| flag.suits(tool)));
        options.set_all(tool, &stored)?;
        options.set_all(tool, typed)?;
        options.check_interactor()?;
        Ok(options)
    }

    /// The folder for all that the judge writes and keeps.
    pub fn target(&self) -> PathBuf {
        self.workspace.join("target")
    }

    /// The problem's folder.
    pub fn folder(&self) -> PathBuf {
        self.workspace.join(&self.problem)
    }

    pub fn judges_own_cases(&self) -> bool {
        let Cases::Stored(place) = &self.cases else { return false };
        place
            .canonicalize()
            .is_ok_and(|it| self.own_cases.canonicalize().is_ok_and(|own| it == own))
    }

    /// Where a case must go to become the problem's own. It is `None` if those are not a folder.
    pub fn own_folder(&self) -> Option<&Path> {
        (self.own_cases.is_dir() || self.own_cases == self.samples()).then_some(&self.own_cases)
    }

    fn samples(&self) -> PathBuf {
        self.folder().join("samples")
    }

    fn check_interactor(&self) -> Result<(), String> {
        let cause = match self.interactor {
            Some(_) if self.files.is_some() => "it talks through stdin and stdout, so drop --files",
            Some(_) if self.checker.is_some() && self.convention == Convention::Kattis => {
                "with --convention kattis it gives the verdict alone, so drop --checker"
            }
            _ => return Ok(()),
        };
        Err(format!("{} has an interactor: {cause}", self.problem))
    }

    fn defaults(workspace: &Path, problem: &str) -> Options {
        let rules = problems::find(workspace, problem);
        Options {
            workspace: workspace.into(),
            problem: problem.into(),
            rules,
            source: None,
            source_limit: SOURCE_LIMIT,
            compact: false,
            compiler: Compiler::default(),
            limits: LIMITS,
            comparison: Comparison { method: Method::Exact, ignore_case: false, rules },
            checker: None,
            interactor: None,
            convention: Convention::Testlib,
            files: None,
            also_stdin: false,
            show: false,
            cases: Cases::Stored(workspace.join(problem).join("samples")),
            own_cases: PathBuf::new(),
            inputs: Inputs::BuiltIn,
            reference: None,
            rounds: 200,
            seed: 1,
            size: 1,
            max_size: u64::MAX,
        }
    }

    /// Takes the flags of one file or one command line.
    fn set_all(&mut self, tool: Tool, flags: &[Flag]) -> Result<(), String> {
        let mut has_checker = false;
        for flag @ Flag { name, place, .. } in flags {
            self.set(tool, flag).map_err(|cause| format!("{place}{cause}"))?;
            has_checker |= name == "--checker";
            if has_checker && self.checker.is_none() {
                let cause = "comes after --checker, and only one can judge: drop one";
                return Err(format!("{place}{name} {cause}"));
            }
        }
        Ok(())
    }

    fn set(&mut self, tool: Tool, flag: &Flag) -> Result<(), String> {
        let (name, text) = (flag.name.as_str(), flag.value.as_deref().unwrap_or_default());
        let unknown = || format!("unknown option {} (see --help)", name.escape_debug());
        let needs = |what: &str| match &flag.value {
            Some(value) => format!("{name} needs {what}, not {value:?}"),
            None => format!("{name} needs {what}"),
        };
        let word =
            |what: &str| (!text.is_empty()).then(|| text.to_owned()).ok_or_else(|| needs(what));
        let path = |what: &str, test: fn(&Path) -> bool| {
            let path = flag.folder.join(word(what)?);
            match path.try_exists() {
                Ok(true) if test(&path) => Ok(path),
                Ok(true) => Err(needs(what)),
                Ok(false) => Err(format!("{name}: {:?} does not exist", text::short_path(&path))),
                Err(error) => Err(format!("{name}: {:?}: {error}", text::short_path(&path))),
            }
        };
        let program = || {
            path("a .rs, .cpp, .c or .py file, or an executable", |it| {
                it.is_file() && Language::of(it).is_some()
            })
        };
        let count = || {
            text.parse().ok().filter(|&it| it > 0).ok_or_else(|| needs("a whole number above 0"))
        };
        let amount = |unit: &str, what: &str| {
            let number = text.strip_suffix(unit).unwrap_or(text).parse::<f64>();
            number.ok().filter(|number| (1e-3..1e9).contains(number)).ok_or_else(|| needs(what))
        };
        let bytes = || amount("MB", "a number of MB").map(|it| (it * f64::from(1 << 20)) as u64);
        match name {
            _ if !flag.suits(tool) => return Err(unknown()),
            _ if SWITCHES.contains(&name) && flag.value.is_some() => return Err(needs("no value")),
            "--also-stdin" => self.also_stdin = true,
            "--cases" if text == "-" => {
                (self.cases, self.show) = (Cases::Typed(read_stdin()?), true);
            }
            "--cases" => {
                let is_cases = |it: &Path| it.is_dir() || it.is_file() && cases::is_input(it);
                self.cases = Cases::Stored(path("a folder, a case's input file, or -", is_cases)?);
            }
            "--cfg" => self.compiler.cfg.push(word("a name")?),
            "--checker" => self.checker = Some(program()?),
            "--compact" => self.compact = true,
            "--compare" => self.compare_by(match (text, self.comparison.method) {
                ("exact", _) => Method::Exact,
                ("tokens", Method::Exact) => Method::Tokens,
                ("tokens", already) => already,
                _ => return Err(needs("exact or tokens")),
            }),
            "--convention" if text == "testlib" => self.convention = Convention::Testlib,
            "--convention" if text == "kattis" => self.convention = Convention::Kattis,
            "--convention" => return Err(needs("testlib or kattis")),
            "--debug" => self.compiler.debug = true,
            "--edition" if ["2015", "2018", "2021", "2024"].contains(&text) => {
                self.compiler.edition = text.into();
            }
            "--edition" => return Err(needs("2015, 2018, 2021 or 2024")),
            "--files" => {
                self.files =
                    Some(file_names(text).ok_or_else(|| needs("two file names, as IN,OUT"))?);
            }
            "--generator" => self.inputs = Inputs::Generator(program()?),
            "--ignore-case" => self.comparison.ignore_case = true,
            "--interactor" => self.interactor = Some(program()?),
            "--max-size" => self.max_size = count()?,
            "--memory-limit" => self.limits.memory_bytes = bytes()?,
            "--only" => self.inputs = Inputs::Only(word("a generator's name")?),
            "--reference" => self.reference = Some(program()?),
            "--rounds" => self.rounds = count()?,
            // A bare name is looked for on the PATH.
            "--rustc" if text.contains('/') => self.compiler.rustc = flag.folder.join(text),
            "--rustc" => self.compiler.rustc = word("a compiler")?.into(),
            "--seed" => self.seed = text.parse().map_err(|_| needs("a whole number"))?,
            "--show" => self.show = true,
            "--size" => self.size = count()?,
            "--source" => self.source = Some(program()?),
            "--source-limit" => self.source_limit = count()?,
            "--stack-limit" => self.limits.stack_bytes = Some(bytes()?),
            "--time-limit" => {
                self.limits.time = Duration::from_secs_f64(amount("s", "a number of seconds")?);
            }
            "--tolerance" => {
                // A relative error of 1 would let 0 pass for any number.
                let error = text.parse().ok().filter(|error| (0.0..1.0).contains(error));
                let error =
                    error.ok_or_else(|| needs("a number from 0 to below 1, such as 1e-6"))?;
                self.compare_by(Method::Tolerance(error));
            }
            _ => return Err(unknown()),
        }
        Ok(())
    }

    /// A comparison on the command line takes the place of a checker in the file.
    fn compare_by(&mut self, method: Method) {
        (self.comparison.method, self.checker) = (method, None);
    }
}

fn read_stdin() -> Result<Vec<u8>, String> {
    if io::stdin().is_terminal() {
        eprintln!("Type the input, and then Ctrl-D.");
    }
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input).map_err(|error| format!("cannot read stdin: {error}"))?;
    Ok(text::without_mark(input))
}

fn file_names(text: &str) -> Option<FileNames> {
    let (input, output) = text.split_once(',')?;
    let [input, output] = [input, output].map(str::trim);
    let is_plain =
        |name: &str| !["", ".", ".."].contains(&name) && !name.contains(['/', ',', '\0']);
    (is_plain(input) && is_plain(output) && input != output)
        .then(|| FileNames { input: input.into(), output: output.into() })
}
