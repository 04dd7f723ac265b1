//! A problem's rules follow it when its folder or its crate is renamed.

use crate::support::Desk;
use std::fs;

/// The answer differs from the expected one, so only the rules of `kaohsiung2006` accept it.
fn has_checker(desk: &Desk, problem: &str) -> bool {
    desk.case("cases/tie", "no\nnow\nhere\nwhere\n\nnowhere\n0\n", "k=0: now here\n");
    desk.script("other", "echo 'k=0: no where'");
    let ran = desk.judge(&format!("check {problem} --cases cases --source other"));
    assert!(ran.stdout.contains(" tie "), "{}", ran.stderr);
    ran.status == 0
}

#[test]
fn the_rules_go_with_the_crate_and_otherwise_stay_with_the_folder() {
    let desk = Desk::new();
    fs::rename(desk.path("kaohsiung2006"), desk.path("poj3395")).unwrap();
    assert!(has_checker(&desk, "poj3395"));

    desk.write("kaohsiung2006/src/main.rs", "");
    desk.write("kaohsiung2006/Cargo.toml", "[package]\nname = 'other'");
    assert!(!has_checker(&desk, "kaohsiung2006"));

    fs::remove_file(desk.path("poj3395")).unwrap();
    assert!(has_checker(&desk, "kaohsiung2006"));
}
