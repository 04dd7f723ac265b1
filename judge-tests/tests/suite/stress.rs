//! Stress catches each wrong solution, and leaves a small case that `check.sh` reads.

use crate::support::{Desk, workspace};
use std::fs;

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
