//! The file to paste is a text that passed, and is never left failing or outdated.

use crate::support::Desk;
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
        desk.judge(call).expect(1, &[]);
        assert!(!desk.path(FILE).exists(), "{call}");
    }
}

#[test]
fn any_other_run_keeps_it_just_while_it_is_current() {
    let desk = desk();
    for (call, status) in [
        ("check echo --source cat", 0),
        ("check echo --source nothing", 1),
        ("check echo --cases -", 0),
        ("check agent-x-mission2 echo --colour 1", 2),
        ("stress echo --generator size --reference cat --rounds 1", 0),
    ] {
        desk.judge("check echo --compact").expect(0, &[FILE]);
        desk.judge(call).expect(status, &[]);
        assert!(desk.path(FILE).exists(), "{call}");
        edit(&desk);
        desk.judge(call).expect(status, &[]);
        assert!(!desk.path(FILE).exists(), "{call}");
    }
}

#[test]
fn it_can_be_judged_as_a_source() {
    let desk = desk();
    desk.judge("check echo").expect(0, &[]);
    edit(&desk);
    desk.judge(&format!("check echo --source {FILE}")).expect(0, &[]);
}

#[test]
fn a_run_saves_its_own_text_whatever_another_has_judged_meanwhile() {
    let desk = desk();
    let [started, go] = ["started", "go"].map(|name| desk.path(name).display().to_string());
    let waits = format!("touch '{started}'; until [ -e '{go}' ]; do sleep 0.1; done; cmp -s $2 $3");
    desk.script("waits", &waits);
    thread::scope(|scope| {
        let first = scope.spawn(|| desk.judge("check echo --checker waits --time-limit 60"));
        while !desk.path("started").exists() && !first.is_finished() {
            thread::sleep(Duration::from_millis(10));
        }
        let second = desk.write("echo/src/main.rs", "fn main() {}").judge("check echo");
        desk.write("go", "");
        second.expect(1, &["WA "]);
        first.join().unwrap().expect(0, &[FILE]);
    });
    assert!(fs::read_to_string(desk.path(FILE)).unwrap().contains("a note"));
}
