//! The bundles as a judge meets them: compiled alone, and run as programs.

use crate::solutions::{KAOHSIUNG, SUBSTITUTION};
use crate::support::{Desk, PROBLEMS, Ran, sample, workspace};
use std::fs::{self, File};
use std::io::Write;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Command, Stdio};

fn compile(desk: &Desk, problem: &str, flags: &[&str]) {
    desk.write("main.rs", bundler::bundle(workspace(), problem).unwrap());
    let ran = Ran::of(Command::new("rustc").current_dir(desk.path("")).args(flags).arg("main.rs"));
    assert_eq!(ran.status, 0, "{problem} {flags:?}\n{}", ran.stderr);
}

fn program(desk: &Desk) -> Command {
    let mut command = Command::new(desk.path("main"));
    command.current_dir(desk.path(""));
    command
}

fn run_on(desk: &Desk, input: &str) -> Ran {
    desk.write("input", input);
    Ran::of(program(desk).stdin(File::open(desk.path("input")).unwrap()))
}

#[test]
fn they_pass_their_samples() {
    let ran = Desk::new().judge(&format!("check {}", PROBLEMS.join(" ")));
    assert_eq!(ran.status, 0, "{}", ran.stdout);
    assert!(ran.stdout.contains("3 files ready to paste") && !ran.stdout.contains('\x1b'));
}

#[test]
fn they_are_small_and_free_of_warnings_in_every_edition() {
    let desk = Desk::new();
    for problem in PROBLEMS {
        let bundle = bundler::bundle(workspace(), problem).unwrap();
        assert!(bundle.len() < 45_000, "{problem} is {} bytes", bundle.len());
        assert!(!bundle.contains("allow(") && !bundle.contains("unsafe"));
        assert!(
            bundle.contains(
                &fs::read_to_string(workspace().join(problem).join("src/main.rs")).unwrap()
            )
        );
        assert_eq!(bundle.contains("mod search"), problem != KAOHSIUNG);
        for edition in ["2015", "2018", "2021", "2024"] {
            compile(&desk, problem, &["-Dwarnings", "--emit=metadata", "--edition", edition]);
        }
    }
}

#[test]
fn they_handle_their_streams() {
    for problem in PROBLEMS {
        let (desk, [input, expected]) = (Desk::new(), sample(problem));
        compile(&desk, problem, &[]);

        let ran = run_on(&desk, "");
        assert_eq!(
            (ran.status, &*ran.stdout, &*ran.stderr),
            (1, "", "error: the input is empty\n")
        );

        let mut child =
            program(&desk).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut open_stdin = child.stdin.take().unwrap();
        open_stdin.write_all(input.as_bytes()).unwrap();
        assert_eq!(child.wait_with_output().unwrap().stdout, expected.as_bytes());

        desk.write("input", &input);
        let closed = OwnedFd::from(UnixStream::pair().unwrap().0);
        let ran =
            Ran::of(program(&desk).stdin(File::open(desk.path("input")).unwrap()).stdout(closed));
        assert_eq!((ran.status, &*ran.stderr), (0, ""));
    }
}

#[test]
fn substitution_cipher_warns_and_uses_its_files() {
    let desk = Desk::new();
    compile(&desk, SUBSTITUTION, &[]);

    let ran = run_on(&desk, "xyy.\n2\ntoo\n");
    assert_eq!((ran.status, &*ran.stdout), (0, "too.\n"));
    assert_eq!(ran.stderr, "warning: the input has fewer dictionary words than its count says\n");
    let ran = run_on(&desk, "a xyy.\n3\ni\nsee\ntoo\n");
    assert_eq!((ran.status, &*ran.stdout), (0, "i see.\n"));
    assert_eq!(ran.stderr, "warning: \"xyy\" may be \"see\" or \"too\"\n");
    assert_eq!(run_on(&desk, "xy yx.\n2\nto\n").stderr.lines().count(), 1);

    let output = || fs::read_to_string(desk.path("cipher.out")).ok();
    for (input, status, written) in [
        ("xyy.\n", 1, None),
        ("xyy.\n1\nsee\n", 0, Some("see.\n")),
        ("xyz.\n1\nsee\n", 1, Some("see.\n")),
    ] {
        let ran = run_on(desk.write("cipher.in", input), "xyy.\n1\ntoo\n");
        assert_eq!((ran.status, &*ran.stdout, output().as_deref()), (status, "", written));
    }
}
