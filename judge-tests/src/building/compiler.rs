//! Makes a program of a source file as a judge would, with the compiler alone. A program is taken
//! from the `store` if nothing that went into it has changed. Finding that out costs a call for
//! the compiler's version and, for C and C++, a run of the preprocessor.

use super::language::Language;
use super::store::{self, BINARY, Entry, MESSAGES};
use super::traces::Traces;
use crate::process::{os, scratch::Scratch};
use crate::stop::Stop;
use std::ffi::OsString;
use std::os::unix::fs::MetadataExt;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

/// This script fails on a syntax error. Otherwise it prints the real interpreter's path, so that a
/// launcher such as pyenv's does not slow each run.
const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable, end='')";

/// The least debug information is enough to give a backtrace its lines.
const RUST_DEBUG: [&str; 2] = ["-Coverflow-checks=on", "-Cdebuginfo=1"];

/// A linker that runs out of room deletes its output, and may die without naming the cause. So
/// after a failure, the disk counts as full if it could not hold a build.
const ROOM_FOR_A_BUILD: usize = 8 << 20;
/// The compiler's word that the disk is full may be only a quote from the source, so it is tested.
const ROOM_FOR_ANY_BUILD: usize = 256 << 20;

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

pub struct Source<'a> {
    pub file: &'a Path,
    /// What messages and panics call the file.
    pub name: &'a str,
    /// This text is compiled in an empty folder, as a pasted file is. Without it, the file is
    /// compiled in its own folder, where a checker keeps `testlib.h`.
    pub pasted: Option<&'a [u8]>,
}

pub struct Program {
    /// The file to start, and its first arguments.
    command: Vec<OsString>,
    pub traces: Traces,
    _folder: Scratch,
}

impl Program {
    /// The whole command line, with these arguments at its end.
    pub fn with(&self, arguments: &[OsString]) -> Vec<OsString> {
        [&self.command, arguments].concat()
    }
}

pub struct Build {
    /// `None` if it did not compile.
    pub program: Option<Program>,
    /// The compiler's errors and warnings.
    pub messages: String,
    pub language: Language,
}

impl Compiler {
    /// Builds under `target`, as the system's temporary folder may forbid running programs.
    pub fn build(&self, source: &Source, target: &Path) -> Result<Build, Stop> {
        let language = Language::of(source.file)
            .ok_or_else(|| Stop::WrongCall(format!("{} is not a program", source.name)))?;
        let (folder, mut file) = (Scratch::inside(target)?, path::absolute(source.file)?);
        if let Some(text) = source.pasted.filter(|_| language != Language::Executable) {
            let name = Path::new("src").join(source.file.file_name().unwrap_or_default());
            file = folder.write(name, text)?;
        }
        let job = Job { compiler: self, language, source, file: &file, folder: &folder };
        let (command, messages) = match language {
            Language::Executable => (Some(vec![file.clone().into()]), String::new()),
            Language::Python => {
                let output = run(Command::new("python3").args(["-c", PYTHON_CHECK]).arg(&file))?;
                let python = String::from_utf8_lossy(&output.stdout).into_owned();
                let command = vec![python.into(), "-B".into(), file.clone().into()];
                (output.status.success().then_some(command), job.messages(&output))
            }
            Language::Rust | Language::Cpp | Language::C => {
                let has_built = job.fetch_or_compile(&target.join("programs"))?;
                let command = vec![folder.path().join(BINARY).into()];
                (has_built.then_some(command), fs::read_to_string(folder.path().join(MESSAGES))?)
            }
        };
        let (file, name) = (file.display().to_string(), source.name.into());
        let traces = Traces { file, name, is_rust: language == Language::Rust };
        let program = command.map(|command| Program { command, traces, _folder: folder });
        Ok(Build { program, messages, language })
    }
}

/// One file to compile. Its binary and its messages go into `folder`.
struct Job<'a> {
    compiler: &'a Compiler,
    language: Language,
    source: &'a Source<'a>,
    /// The source's file, or its copy.
    file: &'a Path,
    folder: &'a Scratch,
}

impl Job<'_> {
    /// Says whether there is now a binary.
    fn fetch_or_compile(&self, store: &Path) -> Result<bool, Stop> {
        let folder = self.folder.path();
        let entry = Entry::new(store, self.purpose(), self.ingredients()?);
        if entry.copy_to(folder).is_ok() {
            return Ok(true);
        }
        let mut command = self.command();
        command.arg(self.file).env("TMPDIR", folder);
        match self.language {
            Language::Rust => command.args(["--emit=link,dep-info", "--out-dir"]).arg(folder),
            _ => command.arg("-o").arg(folder.join(BINARY)).arg("-lm"),
        };
        let output = run(&mut command)?;
        let messages = self.messages(&output);
        self.folder.write(MESSAGES, &messages)?;
        if !output.status.success() {
            self.rule_out_other_causes(&messages)?;
        } else if self.has_no_other_ingredients() {
            // A store that cannot be written costs only time.
            let _ = entry.keep(folder);
        }
        Ok(output.status.success())
    }

    /// What the compiler said, with the source's name in place of a path that will not last.
    fn messages(&self, output: &Output) -> String {
        let messages = String::from_utf8_lossy(&output.stderr);
        messages.replace(&*self.file.to_string_lossy(), self.source.name)
    }

    /// A failure is the source's only if there was room, and the compiler takes its flags.
    fn rule_out_other_causes(&self, messages: &str) -> Result<(), Stop> {
        let blames_disk = messages.contains("No space left") || messages.contains("quota exceeded");
        self.folder.check_room(if blames_disk { ROOM_FOR_ANY_BUILD } else { ROOM_FOR_A_BUILD })?;
        let only_read = if self.language == Language::Rust { "--print=cfg" } else { "-E" };
        let output = run(self.command().args([only_read, "-"]))?;
        let said = self.messages(&output);
        let cause =
            format!("the compiler refuses its flags: {}", said.lines().next().unwrap_or(""));
        output.status.success().then_some(()).ok_or(Stop::WrongCall(cause))
    }

    /// The compiler, with its flags.
    fn command(&self) -> Command {
        let Compiler { rustc, edition, debug, cfg } = self.compiler;
        let renaming = format!("{}={}", self.file.display(), self.source.name);
        let mut command;
        if self.language == Language::Rust {
            command = Command::new(rustc);
            command.args(if *debug { &RUST_DEBUG[..] } else { &["-O"] });
            command.args(["--edition", edition, "--crate-name", BINARY]);
            command.args(cfg.iter().map(|name| format!("--cfg={name}")));
            command.arg(format!("--remap-path-prefix={renaming}"));
        } else {
            command = Command::new(if self.language == Language::C { "gcc" } else { "g++" });
            command.args((self.language == Language::Cpp).then_some("-std=gnu++2a"));
            command.arg(if *debug { "-ftrapv" } else { "-O2" });
            command.args(cfg.iter().map(|name| format!("-D{name}")));
            command.arg(format!("-ffile-prefix-map={renaming}"));
        }
        command
    }

    /// A hash of the compiler's arguments, which name the file that is built.
    fn purpose(&self) -> u64 {
        let (command, folder) = (self.command(), self.folder.path().to_string_lossy());
        let flags = command.get_args().map(|it| it.to_string_lossy().replace(&*folder, ""));
        store::hash((command.get_program(), flags.collect::<Vec<_>>()))
    }

    /// A hash of the text and the compiler. No source file's date is trusted.
    fn ingredients(&self) -> Result<u64, Stop> {
        let mut command = self.command();
        let name = command.get_program().to_owned();
        // The version shows a change of compiler behind a launcher such as rustup's. The date of
        // the compiler's own file shows an edit to a wrapper script, whose version may stay the
        // same.
        let version = run(Command::new(&name).arg("--version"))?.stdout;
        let path = env::var_os("PATH").unwrap_or_default();
        let places = env::split_paths(&path).map(|it| it.join(&name)).chain([name.clone().into()]);
        let date = places.flat_map(fs::metadata).next().map(|it| (it.ctime(), it.ctime_nsec()));
        let with_headers = match self.language {
            Language::Rust => Vec::new(),
            _ => run(command.args(["-E", "-P"]).arg(self.file))?.stdout,
        };
        Ok(store::hash((fs::read(self.file)?, with_headers, version, date)))
    }

    /// Rust code can read other files and the environment, which the hash does not cover. rustc
    /// lists all that it read in a makefile, with a line `FILE:` or `# env-dep:NAME` for each.
    fn has_no_other_ingredients(&self) -> bool {
        let is_ingredient = |line: &&str| line.ends_with(':') || line.starts_with("# env-dep");
        let list = fs::read_to_string(self.folder.path().join(BINARY).with_extension("d"));
        self.language != Language::Rust
            || list.is_ok_and(|it| it.lines().filter(is_ingredient).count() == 1)
    }
}

fn run(command: &mut Command) -> Result<Output, Stop> {
    let output = command.output().map_err(|error| {
        Stop::WrongCall(format!("cannot run {}: {error}", command.get_program().to_string_lossy()))
    })?;
    if os::is_interrupted() { Err(Stop::Interrupted) } else { Ok(output) }
}
