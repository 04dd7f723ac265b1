//! The shell scripts, run from elsewhere on a copy of the workspace with a space in its path.

use crate::support::{Desk, PROBLEMS, Ran, workspace};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// A copy of the workspace, without the problems that its user has added.
struct Workspace(PathBuf);

impl Workspace {
    /// The copy's `target` stays between runs, so the tools are built in it just once.
    fn copy_to(folder: PathBuf) -> Workspace {
        fs::create_dir_all(&folder).unwrap();
        let old = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        for path in old.filter(|path| !path.ends_with("target")) {
            fs::remove_dir_all(&path).or(fs::remove_file(&path)).unwrap();
        }
        let mut cp = Command::new("cp");
        cp.current_dir(workspace()).arg("-Rp").args(PROBLEMS);
        cp.args(["Cargo.toml", "Cargo.lock", "common", "judge-tests", "scripts"]);
        Ran::of(cp.arg(&folder)).expect(0, &[]);
        Workspace(folder)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.join(name), text).unwrap();
    }

    fn run(&self, script: &str, arguments: &[&str]) -> Ran {
        let mut command = Command::new(self.0.join(format!("scripts/{script}.sh")));
        command.args(arguments).current_dir("/");
        Ran::of(command.env("CARGO_BUILD_TARGET", "wasm32-unknown-unknown"))
    }

    fn add(&self, name: &str) {
        self.run("new", &[name]).expect(0, &[&format!("scripts/check.sh {name}")]);
    }
}

/// The steps are one test because they share the copy, whose tools are slow to build.
#[test]
fn a_new_problem_is_bundled_and_checked_with_no_edit_to_the_tools() {
    let copy = Workspace::copy_to(Path::new(env!("CARGO_TARGET_TMPDIR")).join("a copy"));
    for name in ["bundle", "check", "new", "stress"] {
        let ran = copy.run(name, &["--help"]);
        assert!(ran.status == 0 && ran.stdout.starts_with(&format!("usage: scripts/{name}.sh")));
    }
    copy.add("two-sum");
    assert!(copy.read("Cargo.lock").contains("\"two-sum\""));
    copy.run("check", &["two-sum/"]).expect(0, &[]);
    assert_eq!(copy.run("bundle", &["two-sum"]).stdout, copy.read("target/submissions/two-sum.rs"));
    copy.run("stress", &["two-sum"]).expect(2, &["has no generator"]);
    assert!(copy.run("bundle", &["nope"]).expect(2, &["two-sum"]).stdout.is_empty());

    a_refusal_or_a_failure_adds_nothing(&copy);
    cargo_builds_a_users_unsafe_code(&copy);
    problems_come_and_go(&copy);
    a_link_works_and_an_old_cargo_is_named(&copy);

    a_build_of_the_tools_is_announced_and_its_errors_are_shown(&copy);

    // A type error in common stops no problem that does without it.
    copy.write("common/src/lib.rs", "pub const BROKEN: u8 = \"\";");
    copy.run("check", &["two-sum"]).expect(0, &[]);
}

fn a_refusal_or_a_failure_adds_nothing(copy: &Workspace) {
    let taken = ["two-sum", "Two-Sum", "two_sum", "common", "scripts", "bundler", "Target"];
    for name in taken.into_iter().chain(["", "-a", "../a", "a b", "fn", "proc-macro", "target"]) {
        let ran = copy.run("new", &[name]);
        assert_eq!((ran.status, ran.stderr.lines().count()), (2, 1), "{name:?}");
    }
    // Cargo cannot update the lock file of a workspace with a broken member.
    let member = copy.read("two-sum/Cargo.toml");
    copy.write("two-sum/Cargo.toml", "[");
    copy.run("new", &["three-sum"]).expect(1, &["three-sum was not added"]);
    copy.write("two-sum/Cargo.toml", &member);
    assert!(!copy.0.join("three-sum").exists());
}

fn cargo_builds_a_users_unsafe_code(copy: &Workspace) {
    copy.add("unchecked");
    copy.write("common/src/lib.rs", "pub unsafe fn unused() {}");
    copy.write(
        "unchecked/src/main.rs",
        "fn main() { print!(\"{}\", unsafe { [7].get_unchecked(0) }) }",
    );
    let mut cargo = Command::new("cargo");
    let ran =
        Ran::of(cargo.args(["run", "--quiet", "--offline"]).current_dir(copy.0.join("unchecked")));
    assert_eq!([&ran.stdout, &ran.stderr], ["7", ""]);
}

fn problems_come_and_go(copy: &Workspace) {
    copy.run("new", &["1850A"]).expect(0, &["cargo run -p p1850a"]);
    ["B", "Loop", "grid"].into_iter().for_each(|name| copy.add(name));
    assert!(copy.run("bundle", &["1850A"]).stdout.contains("\n//! 1850A\n"));
    fs::rename(copy.0.join("grid"), copy.0.join("maze")).unwrap();
    fs::remove_dir_all(copy.0.join("B")).unwrap();
    ["grid", "B"].into_iter().for_each(|name| copy.add(name));

    // A copied problem has its original's crate name, which Cargo refuses and `check.sh` allows.
    Ran::of(Command::new("cp").args(["-R", "B", "C=B"]).current_dir(&copy.0));
    copy.write("C=B/samples/statement.out", "5 \n\n");
    copy.run("check", &["1850A", "maze", "C=B"]).expect(0, &["3 accepted"]);
}

fn a_link_works_and_an_old_cargo_is_named(copy: &Workspace) {
    let desk = Desk::new();
    symlink(copy.0.join("scripts/bundle.sh"), desk.path("link")).unwrap();
    let link = || Command::new(desk.path("link"));
    assert_eq!(Ran::of(link().arg("two-sum")).stdout, copy.read("target/submissions/two-sum.rs"));
    let path = format!("{}:{}", desk.path("").display(), env::var("PATH").unwrap());
    for cargo in ["echo cargo 1.84.1", "exit 127"] {
        desk.script("cargo", cargo);
        let ran = Ran::of(link().arg("two-sum").env("PATH", &path));
        assert_eq!(ran.expect(1, &["Rust 1.85 or later is needed"]).stderr.lines().count(), 1);
    }
}

fn a_build_of_the_tools_is_announced_and_its_errors_are_shown(copy: &Workspace) {
    let (file, bundle) = ("scripts/bundler/src/main.rs", || copy.run("bundle", &["two-sum"]));
    let code = copy.read(file);
    copy.write(file, "fn main() { typo }");
    bundle().expect(1, &["`typo`"]);
    copy.write(file, &code);
    assert_eq!(bundle().expect(0, &[]).stderr, "Building the tools. Later runs reuse them.\n");
    assert_eq!(bundle().expect(0, &[]).stderr, "");
}

#[test]
fn new_names_a_path_that_cargo_reads_as_a_pattern() {
    let desk = Desk::new();
    let ran = Workspace::copy_to(desk.path("[2024] contest")).run("new", &["A"]);
    assert_eq!(ran.expect(1, &["rename that folder"]).stderr.lines().count(), 1);
}
