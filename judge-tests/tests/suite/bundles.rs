//! The bundles as a judge meets them: compiled alone, and run as programs.

use crate::solutions::{AGENT_X, KAOHSIUNG, SUBSTITUTION};
use crate::support::{Desk, PROBLEMS, Ran, sample, workspace};
use bundler::{Bundle, Style};
use judge_tests::scratch::Scratch;
use std::env;
use std::fs::{self, File, Permissions};
use std::io::Write;
use std::os::fd::OwnedFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

fn bundle(problem: &str, style: Style) -> String {
    Bundle::new(workspace(), problem, style).unwrap().text().into()
}

/// A line break counts as two bytes against the source limit.
fn size(text: &str) -> usize {
    text.replace('\n', "\r\n").len()
}

fn compile(desk: &Desk, problem: &str) {
    compile_text(desk, &bundle(problem, Style::Full), &[]);
}

fn compile_text(desk: &Desk, text: &str, flags: &[&str]) {
    desk.write("main.rs", text);
    let ran = Ran::of(Command::new("rustc").current_dir(desk.path("")).args(flags).arg("main.rs"));
    assert_eq!(ran.status, 0, "{:?} {flags:?}\n{}", text.lines().next(), ran.stderr);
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

/// The search may find either reading of an ambiguous word first.
fn assert_names_both(warning: &str, word: &str, [one, other]: [&str; 2]) {
    let naming = |first, second| format!("warning: {word:?} may be {first:?} or {second:?}");
    assert!(warning == naming(one, other) || warning == naming(other, one), "{warning}");
}

#[test]
fn they_pass_their_samples() {
    let ran = Desk::new().judge(&format!("check {}", PROBLEMS.join(" ")));
    assert_eq!(ran.status, 0, "{}", ran.stdout);
    assert!(ran.stdout.contains("3 files ready to paste") && !ran.stdout.contains('\x1b'));
}

#[test]
fn both_styles_are_free_of_warnings_in_every_edition() {
    let desk = Desk::new();
    for problem in PROBLEMS {
        let source = fs::read_to_string(workspace().join(problem).join("src/main.rs")).unwrap();
        let (code, _tests) = source.split_once("\n#[cfg(test)]").unwrap();
        for text in [Style::Full, Style::Compact].map(|style| bundle(problem, style)) {
            assert!(!text.contains("allow(") && !text.contains("unsafe"));
            assert!(text.contains(code) && !text.contains("#[test]"));
            assert_eq!(text.contains("mod search"), problem != KAOHSIUNG);
            for edition in ["2015", "2018", "2021", "2024"] {
                compile_text(
                    &desk,
                    &text,
                    &["-Dwarnings", "--emit=metadata", "--edition", edition],
                );
            }
        }
    }
}

#[test]
fn the_compact_ones_fit_the_default_source_limit() {
    for problem in PROBLEMS {
        let size = size(&bundle(problem, Style::Compact));
        assert!(size <= 65_536, "{problem} is {size} bytes");
    }
}

#[test]
fn the_compact_one_is_judged_only_on_request_or_if_the_full_one_is_too_large() {
    let desk = Desk::new();
    let [full, compact] = [Style::Full, Style::Compact].map(|style| bundle(KAOHSIUNG, style));
    for (call, limit, status, text) in [
        ("check", size(&full), 0, &full),
        ("check --compact", size(&full), 0, &compact),
        ("check", size(&full) - 1, 0, &compact),
        ("stress --rounds 1 --compact", size(&full), 0, &compact),
        ("stress --rounds 1", size(&compact), 0, &compact),
        ("check", size(&compact) - 1, 1, &compact),
    ] {
        let ran = desk.judge(&format!("{call} {KAOHSIUNG} --source-limit {limit}"));
        let heading = ran.expect(status, &[]).stdout.lines().next().unwrap();
        assert_eq!(heading.contains("compact"), *text == compact);
        let reason = format!("the whole one counts as {} and the limit is {limit}", size(&full));
        assert_eq!(heading.ends_with(&reason), limit < size(&full), "{heading}");
        assert_eq!(ran.stdout.contains("\n  CE\n"), status == 1);
        let written = desk.path(&format!("target/submissions/{KAOHSIUNG}.rs"));
        assert_eq!(fs::read_to_string(written).ok().as_ref(), (status == 0).then_some(text));
    }
}

#[test]
fn they_handle_their_streams() {
    for problem in PROBLEMS {
        let (desk, [input, expected]) = (Desk::new(), sample(problem));
        compile(&desk, problem);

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

        if let Ok(full) = File::options().write(true).open("/dev/full") {
            let input = File::open(desk.path("input")).unwrap();
            let ran = Ran::of(program(&desk).stdin(input).stdout(full));
            assert!(ran.status == 1 && ran.stderr.starts_with("error: cannot write the answer"));
        }
    }
}

#[test]
fn agent_x_warns() {
    let desk = Desk::new();
    compile(&desk, AGENT_X);
    let ran = run_on(&desk, "Xyy!\n3\nSEE\nTOO\n");
    assert!(ran.status == 0 && matches!(ran.stdout.lines().next(), Some("See!" | "Too!")));
    let warnings: Vec<&str> = ran.stderr.lines().collect();
    assert!(warnings.len() == 2 && warnings[0].contains("fewer dictionary words"));
    assert_names_both(warnings[1], "Xyy", ["See", "Too"]);
}

#[test]
fn substitution_cipher_uses_stdin_in_a_folder_closed_to_it() {
    let (desk, folder) = (Desk::new(), Scratch::inside(&env::temp_dir()).unwrap());
    compile(&desk, SUBSTITUTION);
    fs::copy(desk.path("main"), folder.path().join("main")).unwrap();
    fs::set_permissions(folder.path(), Permissions::from_mode(0o777)).unwrap();
    let script = r#"mkdir closed && cd closed && chmod 0 . && printf 'x.\n1\na' | "$1/main""#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script, "sh"]).arg(folder.path()).current_dir(folder.path());
    // Nothing is closed to root.
    if folder.path().metadata().unwrap().uid() == 0 {
        shell.uid(65_534);
    }
    let ran = Ran::of(&mut shell);
    fs::remove_dir(folder.path().join("closed")).unwrap();
    assert_eq!((ran.status, &*ran.stdout, &*ran.stderr), (0, "a.\n", ""));
}

#[test]
fn substitution_cipher_warns_and_uses_its_files() {
    let desk = Desk::new();
    compile(&desk, SUBSTITUTION);

    let ran = run_on(&desk, "xyy.\n2\ntoo\n");
    assert_eq!((ran.status, &*ran.stdout), (0, "too.\n"));
    assert_eq!(ran.stderr, "warning: the input has fewer dictionary words than its count says\n");
    let ran = run_on(&desk, "a xyy.\n3\ni\nsee\ntoo\n");
    assert!(ran.status == 0 && matches!(&*ran.stdout, "i see.\n" | "i too.\n"));
    assert_names_both(ran.stderr.trim_end(), "xyy", ["see", "too"]);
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
