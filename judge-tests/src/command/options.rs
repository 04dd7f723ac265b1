//! The command lines of `check.sh` and `stress.sh`.

use crate::process::supervisor::Limits;
use crate::report::console;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Check,
    Stress,
}

const CHECK_HELP: &str = "\
usage: scripts/check.sh [PROBLEM...] [OPTION...]

Bundles each problem (all by default) to target/submissions/, compiles the bundle
with rustc -O, and judges it on the problem's samples.

  --cases DIR          judge one problem on every NAME.in under DIR instead";

const STRESS_HELP: &str = "\
usage: scripts/stress.sh PROBLEM [OPTION...]

Judges the problem's bundle on generated inputs. The first that fails is shrunk
and saved under target/stress/.

  --rounds N           how many inputs (default 200)
  --seed N             the first input's seed (default 1)";

const SHARED_HELP: &str = "  --source FILE.rs     judge this file in place of the bundle
  --time-limit SECONDS wall time for a case (default 2)
  --memory-limit MB    peak memory for a case (default 256)
  --debug              build without optimisation, with overflow checks
  --edition YEAR       2015, 2018, 2021 (default) or 2024
  --rustc PATH         the compiler (default rustc)

Exit status: 0 all accepted, 1 a failure, 2 a wrong call.";

impl Tool {
    pub fn help(self) -> String {
        format!("{}\n{SHARED_HELP}", if self == Tool::Check { CHECK_HELP } else { STRESS_HELP })
    }
}

pub struct Options {
    pub workspace: PathBuf,
    pub problems: Vec<String>,
    pub cases: Option<PathBuf>,
    pub rounds: u64,
    pub seed: u64,
    pub source: Option<PathBuf>,
    pub limits: Limits,
    pub debug: bool,
    pub edition: String,
    pub rustc: PathBuf,
    /// The given options that both tools take, as shell text with a space before each word.
    pub shared: String,
}

impl Options {
    pub fn parse(tool: Tool, workspace: &Path, arguments: &[OsString]) -> Result<Options, String> {
        let mut options = Options {
            workspace: workspace.to_owned(),
            problems: Vec::new(),
            cases: None,
            rounds: 200,
            seed: 1,
            source: None,
            limits: Limits { time: Duration::from_secs(2), memory_bytes: 256 << 20 },
            debug: false,
            edition: "2021".into(),
            rustc: "rustc".into(),
            shared: String::new(),
        };
        let mut arguments = arguments.iter().map(|argument| argument.to_string_lossy());
        while let Some(argument) = arguments.next() {
            if argument == "--debug" {
                options.debug = true;
                options.shared += " --debug";
            } else if let Some((flag, value)) = argument.split_once('=') {
                options.set(tool, flag, Some(value))?;
            } else if argument.starts_with('-') {
                options.set(tool, &argument, arguments.next().as_deref())?;
            } else {
                let problem = bundler::find_problem(workspace, &argument);
                options.problems.push(problem.map_err(|error| error.to_string())?);
            }
        }
        let needs_one = tool == Tool::Stress || options.cases.is_some() || options.source.is_some();
        if needs_one && options.problems.len() != 1 {
            return Err(format!("name one problem: {}", bundler::problems(workspace).join(", ")));
        }
        if options.problems.is_empty() {
            options.problems = bundler::problems(workspace);
        }
        Ok(options)
    }

    fn set(&mut self, tool: Tool, flag: &str, value: Option<&str>) -> Result<(), String> {
        let text = value.unwrap_or_default();
        let needs = |what: &str| match value {
            Some(value) => format!("{flag} needs {what}, not {value:?}"),
            None => format!("{flag} needs {what}"),
        };
        let path = |test: fn(&Path) -> bool| Some(PathBuf::from(text)).filter(|path| test(path));
        let amount = |unit: &str| {
            let number = text.strip_suffix(unit).unwrap_or(text).parse::<f64>();
            number.ok().filter(|number| (1e-3..1e9).contains(number))
        };
        match (flag, tool) {
            ("--cases", Tool::Check) => {
                self.cases = Some(path(Path::is_dir).ok_or_else(|| needs("a folder"))?);
            }
            ("--rounds", Tool::Stress) => {
                let rounds = text.parse().ok().filter(|&rounds| rounds > 0);
                self.rounds = rounds.ok_or_else(|| needs("a whole number above 0"))?;
            }
            ("--seed", Tool::Stress) => {
                self.seed = text.parse().map_err(|_| needs("a whole number"))?;
            }
            ("--source", _) => {
                self.source = Some(path(Path::is_file).ok_or_else(|| needs("a file"))?);
            }
            ("--time-limit", _) => {
                let seconds = amount("s").ok_or_else(|| needs("a number of seconds"))?;
                self.limits.time = Duration::from_secs_f64(seconds);
            }
            ("--memory-limit", _) => {
                let megabytes = amount("MB").ok_or_else(|| needs("a number of MB"))?;
                self.limits.memory_bytes = (megabytes * f64::from(1 << 20)) as u64;
            }
            ("--edition", _) if ["2015", "2018", "2021", "2024"].contains(&text) => {
                self.edition = text.into();
            }
            ("--edition", _) => return Err(needs("2015, 2018, 2021 or 2024")),
            ("--rustc", _) => self.rustc = value.ok_or_else(|| needs("a compiler"))?.into(),
            _ => return Err(format!("unknown option {flag} (see --help)")),
        }
        if !["--cases", "--rounds", "--seed"].contains(&flag) {
            self.shared += &format!(" {flag} {}", console::shell_word(text));
        }
        Ok(())
    }
}
