//! Stress catches each wrong solution, and leaves a small case that `check.sh` reads.

use crate::support::{Desk, Ran, workspace};
use std::fs;
use std::process::Command;

#[test]
fn each_wrong_solution_gets_the_verdict_that_it_declares() {
    let files: Vec<_> =
        fs::read_dir(workspace().join("judge-tests/wrong")).unwrap().flatten().collect();
    assert!(files.len() >= 5);
    for file in files {
        let source = fs::read_to_string(file.path()).unwrap();
        let declaration = source.lines().next().unwrap().trim_start_matches("//! ");
        let (problem, verdict) = declaration.split_once(' ').unwrap();
        let desk = Desk::new();
        let ran =
            desk.write("wrong.rs", &source).judge(&format!("stress {problem} --source wrong.rs"));
        assert!(
            ran.status == 1 && ran.stdout.contains(&format!("\n{verdict} on seed")),
            "{}",
            ran.stdout
        );
        insta::assert_snapshot!(file.path().file_stem().unwrap().to_str(), ran.report());

        let again =
            ran.stdout.lines().find_map(|line| line.strip_prefix("  scripts/check.sh")).unwrap();
        let ran = desk.judge(&format!("check{again}"));
        assert!(
            ran.status == 1 && ran.stdout.contains(&format!("\n  {verdict} ")),
            "{}",
            ran.stdout
        );
        assert!(ran.stdout.contains("the input is legal"), "{}", ran.stdout);
    }
}

#[test]
fn a_right_solution_passes() {
    let ran = Desk::new().judge("stress substitution-cipher --rounds 10 --seed 7 --time-limit 60");
    assert!(ran.status == 0 && ran.stdout.contains("10 rounds accepted"), "{}", ran.stdout);
}

#[test]
fn the_shortest_failure_is_saved_and_is_called_shrunk_only_if_it_is_shorter() {
    let desk = Desk::with_echo();
    desk.script("right", "echo no").script("falling", "seq $((9 - $2))").script("rising", "seq $2");
    for (generator, saved, is_shrunk) in [("falling", 12, false), ("rising", 2, true)] {
        let ran =
            desk.judge(&format!("stress echo --generator {generator} --reference right --size 3"));
        assert_eq!(ran.expect(1, &[]).stdout.contains("Shrunk to"), is_shrunk, "{}", ran.stdout);
        assert_eq!(fs::read(desk.path("target/stress/echo-1/shrunk.in")).unwrap().len(), saved);
    }
}

#[test]
fn the_printed_commands_lead_from_a_failure_to_the_file_to_paste() {
    for (flags, folder) in [("", "samples"), ("--cases my tests", "my tests")] {
        let desk = Desk::with_echo();
        desk.case(&format!("echo/{folder}/seed-1"), "own\n", "own\n")
            .write("echo/judge.flags", flags);
        desk.script("right", "sed s/1/one/").script("ones", "echo 1");
        let ran = desk.judge("stress echo --generator ones --reference right");
        ran.expect(1, &["overflow:\n  scripts/check.sh echo --cases target/stress/echo-1 --debug"]);
        let copy = ["-c", ran.stdout.lines().last().unwrap()];
        Ran::of(Command::new("sh").args(copy).current_dir(desk.path(""))).expect(0, &[]);
        desk.judge("check echo").expect(1, &["AC   seed-1 ", "WA   seed-1-2"]);

        desk.write("echo/src/main.rs", "fn main() { println!(\"one\") }");
        let ran = desk.judge("check echo --cases target/stress/echo-1 --debug --edition 2018");
        ran.expect(0, &["own cases: scripts/check.sh echo --edition 2018\n"]);
    }
}

#[test]
fn the_typed_options_that_check_takes_too_are_named_before_the_copy() {
    let desk = Desk::with_echo();
    desk.script("same", "cmp -s $1 $2").script("gen", "echo a").script("wrong", "echo b");
    let stress = |flags| desk.judge(&format!("stress echo --source wrong --generator gen {flags}"));
    let ran = stress("--reference gen --show --seed 1");
    assert!(!ran.expect(1, &["try it:\n  mkdir"]).stdout.contains("judge.flags"));

    let ran = stress("--checker=same --cfg A --rounds 3 --debug --cfg B");
    let names = "echo/judge.flags: --cfg, --checker, --debug\n";
    ran.expect(1, &[&format!("{names}A path there starts from the problem's folder. Then run:\n")]);
    // A missing folder is made, and the command for a second failure must not mind that.
    let copy = ran.stdout.lines().last().unwrap();
    for script in [copy, "rm echo/samples/*", copy] {
        Ran::of(Command::new("sh").args(["-c", script]).current_dir(desk.path(""))).expect(0, &[]);
    }
    desk.write("echo/judge.flags", "--checker ../same");
    desk.judge("check echo --source wrong").expect(1, &["WA   seed-1"]);
    desk.judge("check echo").expect(0, &["AC   seed-1", "ready"]);
}

#[test]
fn no_copy_is_offered_that_a_check_would_miss_or_misjudge() {
    let desk = Desk::with_echo();
    desk.script("gen", "echo a").script("crashes", "exit 9").script("compares", "cmp -s $2 $3");
    for (folder, stored, typed, reason) in [
        ("test", "--cases test\n--checker ../compares", "--rounds 1", "give --reference"),
        ("test", "--cases test/one.in\n--checker ../compares", "--rounds 1", "give --reference"),
        ("samples", "--cases samples/one.in", "--reference gen", "is not a folder"),
        ("samples", "--checker ../compares", "--rounds 1", "give --reference"),
    ] {
        desk.case(&format!("echo/{folder}/one"), "a", "a").write("echo/judge.flags", stored);
        let ran = desk.judge(&format!("stress echo --source crashes --generator gen {typed}"));
        assert!(!ran.expect(1, &["RE on seed 1", reason]).stdout.contains("cp "), "{}", ran.stdout);
    }
}
