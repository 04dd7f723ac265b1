//! The program behind `scripts/bundle.sh`, which passes the workspace as the first argument.

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

const USAGE: &str = "usage: scripts/bundle.sh PROBLEM";
const HELP: &str = "Prints PROBLEM and the parts of common that it uses, as one file.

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
    let text = match arguments {
        _ if arguments.iter().any(|text| text == "--help" || text == "-h") => {
            format!("{USAGE}\n\n{HELP}\n")
        }
        [workspace, typed] => {
            let workspace = Path::new(workspace);
            let problem = bundler::find_problem(workspace, typed)
                .map_err(|error| Failure::WrongCall(error.to_string()))?;
            bundler::bundle(workspace, &problem)
                .map_err(|error| Failure::NoBundle(error.to_string()))?
        }
        _ => return Err(Failure::WrongCall(format!("name one problem ({USAGE})"))),
    };
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::NoBundle(format!("cannot write the bundle: {error}")))
        }
        _ => Ok(()),
    }
}
