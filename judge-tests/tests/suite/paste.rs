//! The file to paste is a text that passed, and the judge destroys no text but its own.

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

fn read(desk: &Desk, name: &str) -> Vec<u8> {
    fs::read(desk.path(name)).unwrap()
}

fn kept(number: usize) -> String {
    format!("target/submissions/echo.kept-{number}.rs")
}

fn moved(number: usize) -> String {
    format!("Moved {FILE} to {}, ", kept(number))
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
    let text = read(&desk, FILE);
    edit(&desk);
    for (call, status) in [
        ("check echo --source cat", 0),
        ("check echo --source nothing", 1),
        (&format!("check echo --source {FILE} --cases other"), 1),
        ("stress echo --source nothing --generator size --reference cat", 1),
    ] {
        desk.judge(call).expect(status, &[]);
        assert_eq!(read(&desk, FILE), text, "{call}");
    }
    assert!(!desk.judge("check echo").expect(0, &["ready"]).stdout.contains("Deleted"));
    assert_ne!(read(&desk, FILE), text);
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
fn a_pass_of_another_folder_says_where_the_problems_own_cases_are() {
    let desk = desk();
    desk.case("easy/1", "a", "a").case("echo/test/1", "a", "a").case(
        "echo/samples/part/1",
        "a",
        "a",
    );
    for place in ["easy/1.in", "echo/samples/part"] {
        let ran = desk.judge(&format!("check echo --cases {place}"));
        assert!(!ran.expect(0, &["own cases"]).stdout.contains("there too"), "{place}");
    }
    for (stored, advice) in [
        ("", "are in echo/samples, and these can be put there too.\n"),
        ("--cases test", "are in echo/test, and these can be put there too.\n"),
        ("--cases test/1.in", "are named by the --cases in echo/judge.flags.\n"),
    ] {
        desk.write("echo/judge.flags", stored)
            .judge("check echo --cases easy")
            .expect(0, &[advice]);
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
    desk.write("target/submissions/records.rs", "// Mine.");
    assert!(!desk.judge("check").expect(0, &[FILE]).stdout.contains("Moved"));
    let mine = ["copy.rs", "echo.txt", "old/echo.rs"].map(|it| format!("target/submissions/{it}"));
    for name in &mine {
        desk.write(name, read(&desk, FILE));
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
    desk.judge("check").expect(0, &[FILE, "Moved target/submissions/parrot.rs to "]);
    assert_eq!(read(&desk, "target/submissions/parrot.kept-1.rs"), b"// Mine.");
    let ran = desk.write("target/submissions/parrot.rs", "// Mine.").judge("check");
    assert!(!ran.expect(0, &[]).stdout.contains("parrot"), "{}", ran.stdout);
}

#[test]
fn a_file_of_the_users_is_moved_aside_for_a_bundle_that_passes() {
    let desk = desk();
    desk.judge("check echo").expect(0, &[]);
    let signed = [&read(&desk, FILE)[..], b"// An author.\n"].concat();
    let texts = [&signed[..], b"// Caf\xe9.", b""];
    for (mine, number) in texts.iter().zip(1..) {
        edit(desk.write(FILE, mine));
        desk.judge("check echo").expect(0, &[&moved(number), "ready"]);
        assert!(fs::read_to_string(desk.path(FILE)).unwrap().matches("An edit").count() == number);
    }
    assert_eq!([1, 2, 3].map(|number| read(&desk, &kept(number))), texts);
}

#[test]
fn a_file_of_the_users_is_moved_aside_where_the_judges_would_be_deleted() {
    let desk = desk();
    let calls = [
        ("check echo --cases other", 1),
        ("check echo --cases -", 0),
        ("stress echo --generator size --reference cat --rounds 1", 0),
    ];
    for ((call, status), number) in calls.into_iter().zip(1..) {
        let ran = desk.write(FILE, call).judge(call);
        assert!(!ran.expect(status, &[&moved(number)]).stdout.contains("Deleted"));
        assert!(!desk.path(FILE).exists() && read(&desk, &kept(number)) == call.as_bytes());
    }
    desk.write(FILE, "// Mine.").judge("check echo --source cat").expect(0, &[]);
    desk.judge("check echo --rustc false").expect(2, &[]);
    assert_eq!(read(&desk, FILE), b"// Mine.");
}

#[test]
fn a_copy_that_is_put_back_after_a_deletion_is_the_users() {
    let desk = desk();
    desk.judge("check echo").expect(0, &[]);
    let text = read(&desk, FILE);
    edit(&desk);
    desk.judge("check echo --cases -").expect(0, &["Deleted"]);
    desk.write(FILE, &text).judge("check echo").expect(0, &[&moved(1)]);
    assert_eq!(read(&desk, &kept(1)), text);
}

#[test]
fn a_link_is_moved_whatever_it_leads_to() {
    let desk = desk();
    desk.judge("check echo").expect(0, &[]);
    desk.write("same.rs", read(&desk, FILE)).write("mine.rs", "// Mine.");
    let targets = ["nowhere.rs", "same.rs", "mine.rs"].map(|name| desk.path(name));
    for (target, number) in targets.iter().zip(1..) {
        fs::remove_file(desk.path(FILE)).unwrap();
        symlink(target, desk.path(FILE)).unwrap();
        desk.judge("check echo").expect(0, &[&moved(number), "ready"]);
        assert!(!desk.path(FILE).is_symlink());
    }
    assert_eq!([1, 2, 3].map(|number| desk.path(&kept(number)).read_link().unwrap()), targets);
    assert!(!targets[0].exists() && read(&desk, "mine.rs") == b"// Mine.");
}

#[test]
fn with_no_record_only_the_present_bundle_is_replaced() {
    let desk = desk();
    let forget = || fs::remove_dir_all(desk.path("target/records")).unwrap();
    desk.judge("check echo --compact").expect(0, &[]);
    forget();
    assert!(!desk.judge("check echo").expect(0, &["ready"]).stdout.contains("Moved"));
    let text = read(&desk, FILE);
    forget();
    edit(&desk);
    desk.judge("check echo").expect(0, &[&moved(1), "ready"]);
    assert_eq!(read(&desk, &kept(1)), text);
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
    assert!(!old.expect(1, &["echo was edited during this run"]).stdout.contains("ready"));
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

#[test]
fn a_source_that_is_edited_during_the_run_is_not_ready() {
    let desk = desk();
    let source = desk.path("mine.py").display().to_string();
    for call in ["check echo", "stress echo --generator size --reference cat --rounds 2"] {
        for (change, is_edited) in [("echo '(' >>", true), ("rm -f", true), ("touch", false)] {
            desk.write("mine.py", "print(input())");
            desk.script(
                "edits",
                &format!("{change} '{source}'; [ \"$(cat $2)\" = \"$(cat $3)\" ]"),
            );
            let ran = desk.judge(&format!("{call} --source mine.py --checker edits"));
            ran.expect(i32::from(is_edited), &["accepted"]);
            let says = |text| ran.stdout.contains(text);
            assert_eq!(says("mine.py was edited during this run"), is_edited, "{}", ran.stdout);
            assert_eq!(says("ready"), !is_edited && call == "check echo", "{}", ran.stdout);
        }
    }
}
