//! Makes a program of a source file, as a judge would: with the compiler alone.

use crate::process::{os, scratch::Scratch};
use crate::stop::Stop;
use crate::text::excerpt;
use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{fs, io};

/// Fails on a syntax error. Otherwise it names the interpreter, which spares each run a launcher.
const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable, end='')";

const UNKNOWN_LANGUAGE: &str = "This file was compiled as Rust, because its extension is unknown. \
    The judge knows Rust (.rs), C++ (.cpp, .cc, .cxx), C (.c), Python (.py) and executables.";

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Rust,
    Cpp,
    C,
    Python,
    Executable,
}

impl Language {
    pub fn of(file: &Path) -> Option<Language> {
        let can_run = file.metadata().is_ok_and(|it| it.permissions().mode() & 0o111 != 0);
        match file.extension().and_then(|extension| extension.to_str()) {
            Some("rs") => Some(Language::Rust),
            Some("cpp" | "cc" | "cxx") => Some(Language::Cpp),
            Some("c") => Some(Language::C),
            Some("py") => Some(Language::Python),
            _ => can_run.then_some(Language::Executable),
        }
    }
}

#[derive(Clone)]
pub struct Compiler {
    pub rustc: PathBuf,
    pub edition: String,
    pub debug: bool,
    pub cfg: Vec<String>,
}

impl Default for Compiler {
    fn default() -> Compiler {
        Compiler { rustc: "rustc".into(), edition: "2021".into(), debug: false, cfg: Vec::new() }
    }
}

/// What a source file may see beside it.
#[derive(Clone, Copy, PartialEq)]
pub enum Company {
    /// Nothing, like a pasted file.
    Alone,
    /// Its own folder, where a checker keeps `testlib.h`.
    InPlace,
}

pub struct Program {
    /// The file to start, and its first arguments.
    command: Vec<OsString>,
    _folder: Scratch,
}

impl Program {
    /// The whole command line, with these arguments at its end.
    pub fn with(&self, arguments: &[OsString]) -> Vec<OsString> {
        [&self.command, arguments].concat()
    }
}

/// The program, or the compiler's complaint.
pub type Built = Result<Program, String>;

impl Compiler {
    /// Builds under `target`, as the system's temporary folder may forbid running programs.
    pub fn build(&self, file: &Path, company: Company, target: &Path) -> Result<Built, Stop> {
        let language = Language::of(file).unwrap_or(Language::Rust);
        let folder = Scratch::inside(target)?;
        let (binary, mut source) = (folder.path().join("main"), path::absolute(file)?);
        if company == Company::Alone && language != Language::Executable {
            source = folder.path().join("src").join(file.file_name().unwrap_or_default());
            fs::create_dir(folder.path().join("src"))?;
            fs::copy(file, &source)?;
        }
        let Some(mut compiler) = self.command(language, [file, &source], &binary) else {
            return Ok(Ok(Program { command: vec![source.into()], _folder: folder }));
        };
        let output = compiler.output().map_err(|error: io::Error| {
            let name = compiler.get_program().to_string_lossy();
            Stop::WrongCall(format!("cannot run {name}: {error}"))
        })?;
        if os::is_interrupted() {
            return Err(Stop::Interrupted);
        }
        if !output.status.success() {
            let complaint = String::from_utf8_lossy(&output.stderr)
                .replace(&*source.to_string_lossy(), &file.to_string_lossy());
            let note = if Language::of(file).is_none() { UNKNOWN_LANGUAGE } else { "" };
            return Ok(Err(excerpt::first_lines(complaint.as_bytes(), 40) + note));
        }
        let command = if language == Language::Python {
            vec![
                String::from_utf8_lossy(&output.stdout).as_ref().into(),
                "-B".into(),
                source.into(),
            ]
        } else {
            vec![binary.into()]
        };
        Ok(Ok(Program { command, _folder: folder }))
    }

    /// `None` if there is nothing to compile. Panics name the file as it is `shown`.
    fn command(
        &self,
        language: Language,
        [shown, source]: [&Path; 2],
        binary: &Path,
    ) -> Option<Command> {
        let mut command;
        match language {
            Language::Executable => return None,
            Language::Python => {
                command = Command::new("python3");
                command.args(["-c", PYTHON_CHECK]).arg(source);
            }
            Language::Rust => {
                command = Command::new(&self.rustc);
                command.arg(if self.debug { "-Coverflow-checks=on" } else { "-O" });
                command.args(["--edition", &self.edition, "--crate-name", "main", "-Awarnings"]);
                command.args(self.cfg.iter().map(|name| format!("--cfg={name}")));
                command.arg(format!(
                    "--remap-path-prefix={}={}",
                    source.display(),
                    shown.display()
                ));
                command.arg("-o").args([binary, source]);
            }
            Language::Cpp | Language::C => {
                command = Command::new(if language == Language::C { "gcc" } else { "g++" });
                command.args((language == Language::Cpp).then_some("-std=gnu++2a"));
                command.args([if self.debug { "-ftrapv" } else { "-O2" }, "-w"]);
                command.args(self.cfg.iter().map(|name| format!("-D{name}")));
                command.arg("-o").args([binary, source]).arg("-lm");
            }
        }
        Some(command)
    }
}
