//! The file to paste is a text that passed, and the judge changes no text but its own.

use crate::support::{Desk, PROBLEMS, Ran};
use std::os::unix::fs::symlink;
use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

const FILE: &str = "target/submissions/echo.rs";

fn desk() -> Desk {
    let desk = Desk::with_echo();
    desk.case("echo/samples/one", "a", "a").case("other/one", "a", "b");
    desk.script("cat", "cat").script("size", "echo $2").script("nothing", ":");
    desk
}

fn edit(desk: &Desk) {
    let code = fs::read_to_string(desk.path("echo/src/main.rs")).unwrap();
    desk.write("echo/src/main.rs", code + "\n// An edit.");
}

#[test]
fn a_failure_of_the_bundle_deletes_it() {
    let desk = desk();
    for call in [
        "check echo --cases other",
        "check echo --source-limit 9",
        "stress echo --generator size --reference nothing",
        "stress echo --generator size --reference cat --source-limit 9",
    ] {
        desk.judge("check echo").expect(0, &[FILE]);
        desk.judge(call).expect(1, &[&format!("Deleted {FILE}, as its code has failed.\n")]);
        assert!(!desk.path(FILE).exists(), "{call}");
    }
}

#[test]
fn any_other_run_of_the_bundle_keeps_it_just_while_it_is_current() {
    let desk = desk();
    desk.case("target/stress/echo-1/shrunk", "a", "a");
    for call in [
        "check echo --cases -",
        "check echo --cases target/stress/echo-1",
        "stress echo --generator size --reference cat --rounds 1",
    ] {
        desk.judge("check echo --compact").expect(0, &[FILE]);
        desk.judge(call).expect(0, &[]);
        assert!(desk.path(FILE).exists(), "{call}");
        edit(&desk);
        desk.judge(call).expect(0, &[&format!("Deleted {FILE}, as the code has changed.\n")]);
        assert!(!desk.path(FILE).exists(), "{call}");
    }
}

#[test]
fn a_run_of_a_source_leaves_it_alone() {
    let desk = desk();
    desk.judge("check echo").expect(0, &[]);
    let text = fs::read(desk.path(FILE)).unwrap();
    edit(&desk);
    for (call, status) in [
        ("check echo --source cat", 0),
        ("check echo --source nothing", 1),
        (&format!("check echo --source {FILE} --cases other"), 1),
        ("stress echo --source nothing --generator size --reference cat", 1),
    ] {
        desk.judge(call).expect(status, &[]);
        assert_eq!(fs::read(desk.path(FILE)).unwrap(), text, "{call}");
    }
    assert!(!desk.judge("check echo").expect(0, &["ready"]).stdout.contains("Deleted"));
    assert_ne!(fs::read(desk.path(FILE)).unwrap(), text);
}

#[test]
fn stress_refuses_it_as_a_reference_and_offers_a_copy() {
    let desk = desk();
    desk.judge("check echo").expect(0, &[]);
    desk.write("echo/src/main.rs", "fn main() {}").write("echo/reference.rs", "// Taken.");
    desk.write("echo/judge.flags", format!("--generator ../size\n--reference ../{FILE}"));
    symlink(FILE, desk.path("link.rs")).unwrap();
    let copy = format!("cp -n {FILE} echo/reference-2.rs");
    for flags in ["", " --reference link.rs", &format!(" --reference ./other/../{FILE}")] {
        let ran = desk.judge(&format!("stress echo{flags}"));
        assert_eq!(ran.expect(2, &[&format!(": {copy}\n")]).stderr.lines().count(), 1);
    }
    Ran::of(Command::new("sh").args(["-c", &copy]).current_dir(desk.path(""))).expect(0, &[]);
    desk.write("twin/src/main.rs", "fn main() {}");
    desk.judge(&format!("stress twin --generator size --reference {FILE}")).expect(1, &["WA "]);
    desk.judge("stress echo --reference echo/reference-2.rs").expect(1, &["WA on seed 1"]);
}

#[test]
fn only_the_problems_own_cases_make_anything_ready() {
    let desk = desk();
    desk.case("easy/one", "a", "a").write("a.py", "print(input())");
    let is_ready = |flags: &str| {
        let ran = desk.judge(&format!("check echo {flags}"));
        ran.expect(0, &[]).stdout.contains("ready")
    };
    for flags in ["--cases easy", "--cases echo/samples/one.in", "--cases easy --source a.py"] {
        assert!(!is_ready(flags) && !desk.path(FILE).exists(), "{flags}");
    }
    assert!(is_ready("--source a.py") && !desk.path(FILE).exists());
    assert!(is_ready("--cases ./easy/../echo/samples/") && desk.path(FILE).exists());
    desk.write("echo/judge.flags", "--cases ../easy");
    assert!(is_ready("--show") && is_ready("--cases easy") && !is_ready("--cases echo/samples"));
}

#[test]
fn a_pass_of_another_folder_gives_the_line_that_makes_it_the_problems_own() {
    let desk = desk();
    for name in ["echo/test/1", "easy/1", "echo/samples/part/1", "target/stress/echo-1/shrunk"] {
        desk.case(name, "a", "a");
    }
    for place in ["easy/1.in", "echo/samples/part", "target/stress/echo-1"] {
        let ran = desk.judge(&format!("check echo --cases {place}"));
        assert!(!ran.expect(0, &["own cases"]).stdout.contains("judge.flags"), "{place}");
    }
    for (place, line) in
        [("echo/test/", "--cases test"), ("easy", "--cases ../easy"), ("echo", "--cases .")]
    {
        let ran = desk.judge(&format!("check echo --cases {place}"));
        ran.expect(0, &[&format!("echo/judge.flags:\n  {line}\n")]);
        desk.write("echo/judge.flags", line).judge("check echo").expect(0, &["ready"]);
    }
}

#[test]
fn a_wrong_call_changes_nothing() {
    let desk = desk();
    desk.write("gone/src/main.rs", "fn main() {}").case("gone/samples/one", "", "");
    desk.judge("check echo gone").expect(0, &[]);
    fs::remove_dir_all(desk.path("gone")).unwrap();
    let text = fs::read_to_string(desk.path(FILE)).unwrap();
    desk.script("compares", "cmp -s $2 $3").write("a.c", "int main() {}");
    edit(&desk);
    for call in [
        &format!("check echo --source {FILE} --colour 1"),
        "check echo nope",
        "check --time-limit x",
        "check --rustc ./missing",
        "check echo --rustc false",
        "check echo --cfg 1+",
        "check echo --source a.c --cfg 1+",
        "stress echo",
        "stress echo --generator size --checker compares",
    ] {
        assert_eq!(desk.judge(call).expect(2, &[]).stderr.lines().count(), 1, "{call}");
        assert_eq!(fs::read_to_string(desk.path(FILE)).unwrap(), text, "{call}");
        assert!(desk.path("target/submissions/gone.rs").exists(), "{call}");
    }
}

#[test]
fn a_failure_that_does_not_show_the_code_wrong_leaves_it() {
    let desk = desk();
    let needs_a_line =
        "fn main() { print!(\"{}\", std::io::stdin().lines().next().unwrap().unwrap()) }";
    desk.write("echo/src/main.rs", needs_a_line).judge("check echo").expect(0, &[FILE]);
    desk.write("lone/1.in", "a").write("incomplete/1.in", "").write("typo.c", "((");
    desk.case("rivals/1", "a", "a").write("rivals/1.ans", "b").script("fails", "exit 3");
    for (call, verdict) in [
        ("check echo --cases lone", "-- "),
        ("check echo --cases incomplete", "RE "),
        ("check echo --cases -", "RE "),
        ("check echo --cases - --interactor nothing", "RE "),
        ("check echo --cases rivals", "-- "),
        ("check echo --cases tmp", "-- "),
        ("check echo --checker fails", "-- "),
        ("check echo --checker typo.c", "-- "),
        ("stress echo --generator size --reference cat --checker fails", "-- "),
        ("stress echo --generator size --reference cat --checker typo.c", "-- "),
    ] {
        desk.judge(call).expect(1, &[verdict]);
        assert!(desk.path(FILE).exists(), "{call}");
    }
    desk.judge("check echo --cases incomplete --interactor nothing").expect(1, &["RE "]);
    assert!(!desk.path(FILE).exists());
}

#[test]
fn a_check_of_all_problems_removes_what_it_saved_for_one_that_is_gone() {
    let desk = desk();
    PROBLEMS.iter().for_each(|problem| fs::remove_file(desk.path(problem)).unwrap());
    desk.judge("check").expect(0, &[FILE]);
    let mine = ["copy.rs", "echo.txt", "old/echo.rs"].map(|it| format!("target/submissions/{it}"));
    for name in &mine {
        desk.write(name, fs::read(desk.path(FILE)).unwrap());
    }
    fs::rename(desk.path("echo"), desk.path("parrot")).unwrap();
    for call in ["check parrot", &format!("check --source {FILE}")] {
        desk.judge(call).expect(0, &[]);
        assert!(desk.path(FILE).exists(), "{call}");
    }
    let deleted = format!("Deleted {FILE}, as its problem is gone.\n");
    desk.judge("check").expect(0, &["parrot.rs", &deleted]);
    assert!(!desk.path(FILE).exists() && mine.iter().all(|name| desk.path(name).exists()));

    desk.write("target/submissions/parrot.rs", "// Mine.");
    fs::rename(desk.path("parrot"), desk.path("echo")).unwrap();
    desk.judge("check").expect(0, &[FILE]);
    assert!(desk.path("target/submissions/parrot.rs").exists());
}

#[test]
fn a_file_of_the_users_in_its_place_is_neither_deleted_nor_replaced() {
    let desk = desk();
    desk.judge("check echo").expect(0, &[]);
    let edited = fs::read_to_string(desk.path(FILE)).unwrap() + "// Mine.\n";
    let why = format!("{FILE} is left as your own file");
    for mine in [edited.as_bytes(), b"// Caf\xe9.", b""] {
        desk.write(FILE, mine).judge("check echo --cases other").expect(1, &["WA ", &why]);
        assert!(!desk.judge("check echo").expect(0, &[&why]).stdout.contains("ready"));
        assert_eq!(fs::read(desk.path(FILE)).unwrap(), mine);
    }
}

#[test]
fn with_no_record_only_the_present_bundle_is_replaced() {
    let desk = desk();
    let forget = || fs::remove_dir_all(desk.path("target/records")).unwrap();
    desk.judge("check echo --compact").expect(0, &[]);
    forget();
    desk.judge("check echo").expect(0, &["ready"]);
    let text = fs::read(desk.path(FILE)).unwrap();
    forget();
    edit(&desk);
    desk.judge("check echo").expect(0, &["your own file"]);
    assert_eq!(fs::read(desk.path(FILE)).unwrap(), text);
}

/// Runs a check that waits while the code is replaced and checked.
fn overtaken(desk: &Desk, new_code: &str) -> [Ran; 2] {
    let [started, go] = ["started", "go"].map(|name| desk.path(name).display().to_string());
    let waits = format!("touch '{started}'; until [ -e '{go}' ]; do sleep 0.1; done; cmp -s $2 $3");
    desk.script("waits", &waits);
    thread::scope(|scope| {
        let first = scope.spawn(|| desk.judge("check echo --checker waits --time-limit 60"));
        while !desk.path("started").exists() && !first.is_finished() {
            thread::sleep(Duration::from_millis(10));
        }
        let second = desk.write("echo/src/main.rs", new_code).judge("check echo");
        desk.write("go", "");
        [first.join().unwrap(), second]
    })
}

#[test]
fn a_slow_pass_of_old_code_is_not_saved_over_a_newer_failure() {
    let desk = desk();
    let [old, new] = overtaken(&desk, "fn main() {}");
    new.expect(1, &["WA "]);
    assert!(!old.expect(0, &["echo was edited during this run"]).stdout.contains("ready"));
    assert!(!desk.path(FILE).exists());
}

#[test]
fn a_slow_failure_of_old_code_does_not_delete_a_newer_pass() {
    let desk = desk();
    let [old, new] =
        overtaken(desk.case("echo/samples/one", "a", "b"), "fn main() { print!(\"b\") }");
    old.expect(1, &["WA "]);
    new.expect(0, &[FILE]);
    assert!(fs::read_to_string(desk.path(FILE)).unwrap().contains("print!(\"b\")"));
}
