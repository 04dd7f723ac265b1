//! The shell scripts, run from elsewhere on a copy of the workspace with a space in its path.

use crate::support::{Desk, Ran, workspace};
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

#[test]
fn a_new_problem_is_bundled_and_checked_with_no_edit_to_the_tools() {
    // The copy's target folder stays between runs, so the tools are built in it just once.
    let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join("a copy");
    fs::create_dir_all(&copy).unwrap();
    let entries = |folder: &Path| {
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        paths
            .filter(|path| !path.ends_with("target") && !path.ends_with(".git"))
            .collect::<Vec<_>>()
    };
    entries(&copy).iter().for_each(|it| fs::remove_dir_all(it).or(fs::remove_file(it)).unwrap());
    let parts = entries(workspace()).into_iter().filter(|part| !copy.starts_with(part));
    assert_eq!(Ran::of(Command::new("cp").arg("-Rp").args(parts).arg(&copy)).status, 0);
    let script = |name: &str, arguments: &[&str]| {
        Ran::of(
            Command::new(copy.join(format!("scripts/{name}.sh")))
                .args(arguments)
                .current_dir("/")
                .env("CARGO_BUILD_TARGET", "wasm32-unknown-unknown"),
        )
    };

    for name in ["bundle", "check", "new", "stress"] {
        let ran = script(name, &["--help"]);
        assert!(ran.status == 0 && ran.stdout.starts_with(&format!("usage: scripts/{name}.sh")));
    }

    assert!(script("new", &["two-sum"]).stdout.contains("scripts/check.sh two-sum"));
    assert!(fs::read_to_string(copy.join("Cargo.lock")).unwrap().contains("\"two-sum\""));
    assert_eq!(script("check", &["two-sum/"]).status, 0);
    let bundle = script("bundle", &["two-sum"]).stdout;
    assert_eq!(bundle, fs::read_to_string(copy.join("target/submissions/two-sum.rs")).unwrap());
    assert_eq!(script("stress", &["two-sum"]).status, 2);

    for name in [
        "two-sum",
        "common",
        "scripts",
        "bundler",
        "target",
        "",
        "-a",
        "../a",
        "a b",
        "Two-Sum",
        "Target",
        "fn",
        "proc-macro",
        "two_sum",
    ] {
        let ran = script("new", &[name]);
        assert_eq!((ran.status, ran.stderr.lines().count()), (2, 1), "{name:?}");
    }
    // Cargo cannot update the lock file of a workspace with a broken member.
    let member = fs::read(copy.join("two-sum/Cargo.toml")).unwrap();
    fs::write(copy.join("two-sum/Cargo.toml"), "[").unwrap();
    script("new", &["three-sum"]).expect(1, &["three-sum was not added"]);
    fs::write(copy.join("two-sum/Cargo.toml"), member).unwrap();
    assert!(!copy.join("three-sum").exists());

    // Problems keep their names as typed, and can be renamed, deleted and made again.
    let add = |name| assert_eq!(script("new", &[name]).status, 0, "{name}");
    ["1850A", "B", "Loop", "grid"].into_iter().for_each(add);
    assert!(script("bundle", &["1850A"]).stdout.contains("\n//! 1850A\n"));
    fs::rename(copy.join("grid"), copy.join("maze")).unwrap();
    fs::remove_dir_all(copy.join("B")).unwrap();
    ["grid", "B"].into_iter().for_each(add);
    // A manifest that lists its members by name, as in the releases, learns of new ones too.
    let manifest = fs::read_to_string(copy.join("Cargo.toml")).unwrap();
    fs::write(copy.join("Cargo.toml"), manifest.replace("*/src/..", "two-sum")).unwrap();
    add("late");
    assert!(fs::read_to_string(copy.join("Cargo.lock")).unwrap().contains("\"late\""));
    // A copy has its original's crate name, which Cargo refuses. The scripts do not mind.
    Ran::of(Command::new("cp").args(["-R", "B", "C=B"]).current_dir(&copy));
    fs::write(copy.join("C=B/samples/statement.out"), "5 \n\n").unwrap();
    script("check", &["1850A", "maze", "C=B"]).expect(0, &["3 accepted"]);

    let desk = Desk::new();
    symlink(copy.join("scripts/bundle.sh"), desk.path("link")).unwrap();
    let link = || Command::new(desk.path("link"));
    assert_eq!(Ran::of(link().arg("two-sum")).stdout, bundle);
    let path = format!("{}:{}", desk.path("").display(), env::var("PATH").unwrap());
    for cargo in ["echo cargo 1.84.1", "exit 127"] {
        desk.script("cargo", cargo);
        let ran = Ran::of(link().arg("two-sum").env("PATH", &path));
        assert_eq!(ran.expect(1, &["Rust 1.85 or later is needed"]).stderr.lines().count(), 1);
    }

    // A type error in common stops no problem that does without it.
    fs::write(copy.join("common/src/lib.rs"), "pub const BROKEN: u8 = \"\";").unwrap();
    assert_eq!(script("check", &["two-sum"]).status, 0);

    let ran = script("bundle", &["nope"]);
    assert!(ran.status == 2 && ran.stdout.is_empty() && ran.stderr.contains("two-sum"));
}
