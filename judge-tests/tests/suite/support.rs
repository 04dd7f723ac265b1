//! Helpers for running solutions in memory and the judge as a program.

use crate::solutions::{AGENT_X, KAOHSIUNG, SUBSTITUTION, solve};
use judge_tests::scratch::Scratch;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const PROBLEMS: [&str; 3] = [AGENT_X, KAOHSIUNG, SUBSTITUTION];

const ECHO: &str = r#"fn main() {
    print!("{}", std::io::read_to_string(std::io::stdin()).unwrap());
    eprintln!("a note");
}"#;

pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A problem's sample input and output.
pub fn sample(problem: &str) -> [String; 2] {
    let path = workspace().join(problem).join("samples/statement");
    ["in", "out"].map(|extension| fs::read_to_string(path.with_extension(extension)).unwrap())
}

pub fn answer(problem: &str, input: impl AsRef<[u8]>) -> String {
    String::from_utf8(solve(problem, input.as_ref()).unwrap()).unwrap()
}

pub fn error(problem: &str, input: impl AsRef<[u8]>) -> String {
    solve(problem, input.as_ref()).unwrap_err().0
}

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Ran {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Ran { status: output.status.code().unwrap(), stdout, stderr }
    }

    #[track_caller]
    pub fn expect(&self, status: i32, texts: &[&str]) -> &Ran {
        let all = format!("{}{}", self.report(), self.stderr);
        assert!(
            self.status == status && texts.iter().all(|it| all.contains(it)),
            "status {}\n{all}",
            self.status
        );
        self
    }

    /// The range starts at the clock's bound, and leaves room for a busy machine.
    #[track_caller]
    pub fn expect_stopped_within(&self, milliseconds: Range<u64>) {
        let (_, rest) = self.stdout.split_once("the clock stopped it after ").unwrap();
        let passed: u64 = rest.split(' ').next().unwrap().parse().unwrap();
        assert!(milliseconds.contains(&passed), "{}", self.stdout);
    }

    /// Stdout without the measurements, which vary.
    pub fn report(&self) -> String {
        let steady = |line: &str| match line.split_once(" ms  ") {
            Some((row, _)) => {
                format!("{}  [time, memory]\n", row.rsplit_once(' ').unwrap().0.trim_end())
            }
            None => format!("{}\n", line.split("; slowest: ").next().unwrap()),
        };
        self.stdout.lines().map(steady).collect()
    }
}

/// A scratch folder, which is also the workspace of the judge that runs in it.
pub struct Desk(Scratch);

impl Desk {
    pub fn new() -> Desk {
        let desk = Desk(Scratch::inside(Path::new(env!("CARGO_TARGET_TMPDIR"))).unwrap());
        for folder in PROBLEMS.into_iter().chain(["common"]) {
            std::os::unix::fs::symlink(workspace().join(folder), desk.path(folder)).unwrap();
        }
        fs::create_dir(desk.path("tmp")).unwrap();
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Desk {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn case(&self, name: &str, input: &str, expected: &str) -> &Desk {
        self.write(&format!("{name}.in"), input).write(&format!("{name}.out"), expected)
    }

    /// Adds the problem `echo`, which prints its input, and a note on stderr.
    pub fn with_echo() -> Desk {
        let desk = Desk::new();
        desk.write("echo/src/main.rs", ECHO);
        desk
    }

    /// Writes a shell script that can be run.
    pub fn script(&self, name: &str, body: &str) -> &Desk {
        // A file that this process had open for writing may be busy while another test forks.
        let make = r#"printf '#!/bin/sh\n%s\n' "$2" >"$1" && chmod +x "$1""#;
        let mut shell = Command::new("sh");
        assert_eq!(
            Ran::of(shell.args(["-c", make, "sh"]).arg(self.path(name)).arg(body)).status,
            0
        );
        self
    }

    /// Whether the process is alive whose id is in this file.
    pub fn is_running(&self, file: &str) -> bool {
        let process = fs::read_to_string(self.path(file)).unwrap();
        Ran::of(Command::new("sh").args(["-c", &format!("kill -0 {process}")])).status == 0
    }

    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_judge-tests"));
        command.current_dir(self.0.path()).env("TMPDIR", self.path("tmp"));
        command.arg(self.0.path()).args(words.split(' '));
        command
    }

    pub fn judge(&self, words: &str) -> Ran {
        Ran::of(&mut self.command(words))
    }
}
