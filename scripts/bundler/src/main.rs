//! The program behind `scripts/bundle.sh`, which passes the workspace as the first argument.

use bundler::{Bundle, Style};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

const USAGE: &str = "usage: scripts/bundle.sh PROBLEM [--compact]";
const HELP: &str = "Prints PROBLEM and the parts of common that it uses, as one file.
PROBLEM is a problem's name, or a path to its folder.

  --compact   Leave out common's comments, blank lines and indentation

Exit status: 0 printed, 1 the sources cannot be bundled, 2 a wrong call.";

enum Failure {
    WrongCall(String),
    NoBundle(String),
}

fn main() -> ExitCode {
    let arguments: Vec<String> =
        std::env::args_os().skip(1).map(|text| text.to_string_lossy().into_owned()).collect();
    let (status, cause) = match run(&arguments) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::NoBundle(cause)) => (1, cause),
        Err(Failure::WrongCall(cause)) => (2, cause),
    };
    eprintln!("error: {cause}");
    ExitCode::from(status)
}

fn run(arguments: &[String]) -> Result<(), Failure> {
    let wrong_call = |cause: &str| Failure::WrongCall(format!("{cause} ({USAGE})"));
    if arguments.iter().any(|text| text == "--help" || text == "-h") {
        return print(&format!("{USAGE}\n\n{HELP}\n"));
    }
    let (mut style, mut names) = (Style::Full, Vec::new());
    for argument in arguments {
        match argument.as_str() {
            "--compact" => style = Style::Compact,
            flag if flag.starts_with("--") => {
                return Err(wrong_call(&format!("unknown flag {flag:?}")));
            }
            name => names.push(name),
        }
    }
    let [workspace, typed] = names[..] else { return Err(wrong_call("name one problem")) };
    let workspace = Path::new(workspace);
    let problem = bundler::find_problem(workspace, typed)
        .map_err(|error| Failure::WrongCall(error.to_string()))?;
    let bundle = Bundle::new(workspace, &problem, style)
        .map_err(|error| Failure::NoBundle(error.to_string()))?;
    print(bundle.text())
}

fn print(text: &str) -> Result<(), Failure> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::NoBundle(format!("cannot write the bundle: {error}")))
        }
        _ => Ok(()),
    }
}
