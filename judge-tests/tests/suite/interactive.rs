//! Interactive problems. The interactor names a number, and the submission must say it back.

use crate::support::{Desk, Ran};
use std::fs;

const ASKS: &str = r#"cat $1; read reply
    [ "$reply" = "$(cat $1)" ] || { echo -1; echo "got $reply" >&2; exit 1; }"#;
const PASSES_ON: &str = r#"cat $1; read reply; echo "$reply" >$2"#;
const REPLIES: &str = "read n; echo $n";

fn desk() -> Desk {
    let desk = Desk::with_echo();
    desk.write("echo/samples/one.in", "7\n");
    desk
}

/// Judges one script against another.
fn play(desk: &Desk, submission: &str, interactor: &str, flags: &str) -> Ran {
    desk.script("submission", submission).script("interactor", interactor);
    desk.judge(format!("check echo --source submission --interactor interactor {flags}").trim())
}

#[test]
fn a_case_needs_only_its_input_and_show_prints_the_dialogue() {
    let desk = desk();
    desk.write("echo/samples/02", "8\n");
    let ran = play(&desk, REPLIES, ASKS, "");
    assert!(!ran.expect(0, &["2 accepted"]).stdout.contains("dialogue"));
    play(&desk, REPLIES, ASKS, "--show").expect(0, &["interactor: 7\n         submission: 7\n"]);
}

#[test]
fn the_side_that_fails_first_decides() {
    let desk = desk();
    for (submission, interactor, texts) in [
        ("read n; echo 0", ASKS, &["WA ", "interactor: got 0", "submission: 0"][..]),
        ("read n; echo 0; read reply; exit 9", ASKS, &["WA ", "got 0"]),
        ("read n; echo 0; sleep 600", ASKS, &["WA ", "got 0"]),
        ("yes", "exit 1", &["WA ", "interactor: exit status: 1"]),
        ("exit 0", ASKS, &["WA "]),
        ("read n; exit 9", ASKS, &["RE ", "exit status: 9", "interactor: 7"]),
        ("kill -9 $$", "yes", &["RE ", "signal: 9"]),
        ("read n; echo $n; read end; exit 9", ASKS, &["RE "]),
        ("read n || exit 9", "kill -9 $$", &["--   one", "the interactor failed: signal: 9"]),
        (REPLIES, "exit 43", &["--   one", "--convention kattis"]),
    ] {
        play(&desk, submission, interactor, "--time-limit 60").expect(1, texts);
    }
}

#[test]
fn the_dialogue_has_no_reply_to_a_failed_submissions_silence() {
    let ran = play(&desk(), "exit 9", "while :; do read guess; echo no; done", "");
    assert!(!ran.expect(1, &["RE "]).stdout.contains("interactor: no"), "{}", ran.stdout);
}

#[test]
fn each_side_sees_the_end_of_what_the_other_says() {
    let interactor = r#"cat $1; exec >&-; [ "$(cat)" = 7 ]"#;
    play(&desk(), "cat", interactor, "--time-limit 60").expect(0, &[]);
}

#[test]
fn waiting_and_flooding_are_stopped_and_leave_nothing() {
    let desk = desk();
    let waits = |name| format!("sleep 600 & echo $! >'{}'; read line", desk.path(name).display());
    play(&desk, &waits("a"), &waits("b"), "")
        .expect(1, &["TLE  one", "flush"])
        .expect_stopped_within(6_000..12_000);
    assert!(!desk.is_running("a") && !desk.is_running("b"));
    for (submission, interactor, limit, verdict) in [
        ("cat /dev/zero", "cat >/dev/null", 60, "OLE"),
        ("yes", "sleep 600", 1, "TLE"),
        ("cat >/dev/null", "yes", 1, "TLE"),
    ] {
        let ran = play(&desk, submission, interactor, &format!("--time-limit {limit}"));
        assert!(ran.expect(1, &[verdict]).stdout.len() < 10_000);
    }
    assert_eq!(fs::read_dir(desk.path("tmp")).unwrap().count(), 0);
}

#[test]
fn a_checker_reads_what_a_testlib_interactor_wrote() {
    let desk = desk();
    desk.script("same", "cmp -s $1 $2").script("few", "grep -qx '[0-5]' $2");
    play(&desk, REPLIES, PASSES_ON, "").expect(1, &["--   one", "give a --checker"]);
    play(&desk, REPLIES, PASSES_ON, "--checker same").expect(0, &[]);
    play(desk.write("empty.py", ""), REPLIES, PASSES_ON, "--checker empty.py").expect(0, &[]);
    play(&desk, REPLIES, PASSES_ON, "--checker few").expect(1, &["WA ", "checker: exit status: 1"]);
    play(&desk, "echo 0", ASKS, "--checker few").expect(1, &["WA ", "interactor: got 0"]);
}

#[test]
fn status_0_accepts_only_if_what_the_interactor_printed_agrees() {
    let desk = desk();
    let prints = r#"cat $1; read n; [ "$n" = 7 ] && echo correct >&2 || echo wrong >&2"#;
    play(&desk, REPLIES, prints, "").expect(0, &[]);
    for flags in ["", "--checker empty.py"] {
        play(desk.write("empty.py", ""), "echo 0", prints, flags)
            .expect(1, &["--   one", "the interactor exited with 0, but its last line is: wrong"]);
    }
}

#[test]
fn a_kattis_interactor_gives_the_verdict_alone() {
    let desk = desk();
    let asks =
        r#"cat $1; read n; echo "got $n" >"$3judgemessage.txt"; [ $n = 7 ] && exit 42; exit 43"#;
    play(&desk, REPLIES, asks, "--convention kattis").expect(0, &[]);
    play(&desk, "echo 0", asks, "--convention kattis").expect(1, &["WA ", "interactor: got 0"]);
    play(&desk, REPLIES, asks, "--convention kattis --checker interactor")
        .expect(2, &["--checker"]);
    play(&desk, REPLIES, asks, "--files a,b").expect(2, &["drop --files"]);
}

#[test]
fn stress_needs_only_a_generator() {
    let desk = desk();
    desk.write("echo/judge.flags", "--interactor asks\n--generator size\n--rounds 5");
    desk.script("echo/asks", ASKS).script("echo/size", "echo $2");
    desk.script("right", REPLIES).judge("stress echo --source right").expect(0, &["5 rounds"]);
    desk.script("wrong", "read n; echo $((n % 4))");
    desk.judge("stress echo --source wrong").expect(1, &["WA on seed 4", "submission: 0"]);
    desk.judge("check echo --source wrong --cases target/stress/echo-4").expect(1, &["got 0"]);
}

#[test]
fn the_reference_plays_the_dialogue_and_what_the_interactor_wrote_is_the_answer() {
    let desk = desk();
    desk.write("echo/judge.flags", "--generator size\n--checker same\n--rounds 5");
    desk.script("echo/size", "echo $2").script("echo/same", "cmp -s $2 $3");
    desk.script("notes", r#"cat $1; read reply; echo "heard $reply" >$2"#).script("asks", ASKS);
    desk.script("right", REPLIES).script("wrong", "read n; echo $((n % 4))");
    let stress = |flags: &str| desk.judge(&format!("stress echo --interactor {flags}"));
    stress("notes --source right --reference right").expect(0, &["5 rounds"]);
    stress("notes --source wrong --reference right").expect(1, &["WA on seed 4"]);
    let saved = fs::read_to_string(desk.path("target/stress/echo-4/shrunk.out")).unwrap();
    assert_eq!(saved, "heard 4\n");
    stress("asks --source right --reference wrong").expect(1, &["rejected the reference: got 0"]);
    desk.script("crashes", "kill -9 $$");
    stress("crashes --source right --reference right")
        .expect(1, &["\nNo answer could be made for this input", "the interactor failed"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_side_may_say_a_great_deal_before_it_reads() {
    let batch = |bytes| format!("head -c {bytes} /dev/zero; head -c {bytes} >/dev/null");
    play(&desk(), &batch(1_000_000), "cat", "").expect(0, &["AC "]);
    play(&desk(), "head -c 1000000", &batch(1_000_000), "").expect(0, &["AC "]);
    play(&desk(), &batch(9_000_000), "cat", "--time-limit 0.3")
        .expect(1, &["TLE ", "read the replies"]);
}

#[test]
fn only_the_end_of_a_long_dialogue_is_kept() {
    let ran = play(&desk(), "seq 200000", "cat >/dev/null", "--show --time-limit 60");
    ran.expect(0, &[" bytes cut)\n", "submission: 200000\n"]);
    assert!(!ran.stdout.contains("submission: 1\n"));
}

#[test]
fn only_a_submission_is_denied_the_variables_that_hide_a_missing_flush() {
    let desk = desk();
    desk.write("no-flush.py", "import os\nprint(input())\nos.read(0, 1)");
    desk.script("asks", &format!("[ -n \"$PYTHONUNBUFFERED\" ] || exit 3; {ASKS}"));
    desk.script("clean", &format!("[ -z \"$_STDBUF_O$PERLIO\" ] && {{ {REPLIES}; }}"));
    for (source, status, verdict) in
        [("no-flush.py --time-limit 0.5", 1, "TLE "), ("clean", 0, "AC ")]
    {
        let mut judge = desk.command(&format!("check echo --interactor asks --source {source}"));
        judge.envs([("PYTHONUNBUFFERED", "1"), ("_STDBUF_O", "L"), ("PERLIO", ":unix")]);
        Ran::of(&mut judge).expect(status, &[verdict]);
    }
}

#[test]
fn a_right_dialogue_may_last_far_longer_than_the_limit() {
    let desk = desk();
    let spins = "sh -c 'ulimit -t 2; while :; do :; done'";
    let naps = "for n in $(seq 20); do sleep 0.1; echo $n; read reply; done";
    for interactor in [naps, &format!("exec 2>&-; {spins}; echo 1; read reply")] {
        play(&desk, "cat", interactor, "--time-limit 0.5").expect(0, &["AC "]);
    }
}

#[test]
fn a_submission_that_hangs_after_the_interactor_has_accepted_is_stopped() {
    play(&desk(), "read n; echo $n; sleep 600", ASKS, "--time-limit 1")
        .expect(1, &["TLE ", "2 turns in "])
        .expect_stopped_within(3_000..6_000);
}

#[test]
fn the_silence_starts_again_once_the_interactor_has_accepted() {
    let thinks = "read reply; sh -c 'ulimit -t 2; while :; do :; done' 2>&-; exit 0";
    play(&desk(), "echo 1; cat; sleep 0.7", &format!("exec 2>&-; {thinks}"), "--time-limit 0.6")
        .expect(0, &["AC "]);
}

/// Plays a submission that never stops asking, and expects `cause` and no hint to flush.
fn assert_endless(submission: &str, interactor: &str, limit: &str, cause: &str) -> Ran {
    let ran = play(&desk(), submission, interactor, &format!("--time-limit {limit}"));
    ran.expect(1, &["TLE ", cause, " turns in ", "of CPU, and the interactor"]);
    assert!(!ran.stdout.contains("flush"), "{}", ran.stdout);
    ran
}

const ASKS_FOR_EVER: &str = "while echo 1 && read reply; do :; done";

#[test]
fn an_endless_dialogue_ends_at_the_submissions_limit() {
    assert_endless(ASKS_FOR_EVER, "cat", "0.5", "the limit is 500 ms\n");
}

#[test]
fn an_endless_dialogue_ends_by_the_clock() {
    let naps = "while read n; do sleep 0.1; echo $n; done";
    assert_endless(ASKS_FOR_EVER, naps, "0.4", "the clock stopped it")
        .expect_stopped_within(14_000..18_000);
}

#[test]
fn an_endless_dialogue_that_uses_up_the_interactors_time_is_the_submissions_fault() {
    let counts =
        "while read n; do i=0; while [ $i -lt 20000 ]; do i=$((i + 1)); done; echo $n; done";
    assert_endless(ASKS_FOR_EVER, counts, "3", "until the interactor's time ran out");
}

#[test]
fn an_interactor_that_computes_for_ever_in_silence_is_to_blame() {
    play(&desk(), ASKS_FOR_EVER, "read n; echo $n; while :; do :; done", "--time-limit 1")
        .expect(1, &["--   one", "the interactor failed: it ran out of time"]);
}
