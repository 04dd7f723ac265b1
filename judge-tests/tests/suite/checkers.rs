//! The user's own checkers, in both conventions, and those that would give a false verdict.

use crate::support::{Desk, Ran};
use std::process::Command;

/// In the sample of `echo`, the input is `in` and the answer is `ans`.
fn desk() -> Desk {
    let desk = Desk::with_echo();
    desk.script("cat", "cat").script("size", "echo $2").case("echo/samples/one", "in", "ans");
    desk
}

#[test]
fn a_checker_gets_three_paths_and_has_the_last_word() {
    let desk = desk();
    let checker = "import sys\ntexts = [open(path).read() for path in sys.argv[1:]]\n\
        sys.exit(0 if texts == ['in', 'out', 'ans'] else 'saw ' + texts[1])";
    desk.write("echo/check.py", checker).write("echo/judge.flags", "--checker check.py");
    desk.script("right", "printf out").judge("check echo --source right").expect(0, &[]);
    desk.judge("check echo --source cat").expect(1, &["WA   one", "checker: saw in"]);
    desk.judge("check echo --source right --compare exact").expect(1, &["line 1 differs"]);
}

#[test]
fn a_rejection_shows_the_first_lines_of_the_output_and_of_any_answer() {
    let desk = desk();
    desk.script("no", "echo no >&2; exit 1").script("counts", "seq 100").script("nothing", ":");
    let check = |source| desk.judge(&format!("check echo --checker no --source {source}"));
    let answer = "       answer:\n         ans\n";
    check("counts")
        .expect(1, &["checker: no\n       output:\n         1\n", "(88 lines cut)", answer]);
    check("counts --show").expect(1, &["  100\n", answer]);
    check("nothing").expect(1, &["output:\n         (blank)\n", answer]);
    let ran = desk.judge("stress echo --checker no --source counts --generator size");
    assert!(!ran.expect(1, &["output:\n         1\n"]).stdout.contains("answer:"));
}

#[test]
fn a_checker_that_crashes_or_hangs_is_the_one_blamed() {
    let desk = desk();
    desk.script("killed", "kill -9 $$")
        .script("hangs", "while :; do :; done")
        .write("raises.py", "1 / 0");
    desk.write("panics.rs", "fn main() { panic!(); }").write("typo.c", "((");
    desk.script("scores", "echo points 100 >&2; exit 7");
    for (checker, cause) in [
        ("killed", "the checker failed: signal: 9"),
        ("hangs", "the checker failed: it ran out of time"),
        ("raises.py", "the checker failed: exit status: 1"),
        ("panics.rs", "the checker failed: exit status: 101"),
        ("scores", "that is a score"),
        ("typo.c", "the checker does not compile"),
    ] {
        let ran = desk.judge(&format!("check echo --source cat --checker {checker}"));
        assert!(!ran.expect(1, &["\n  -- ", cause]).stdout.contains("WA"));
    }
}

#[test]
fn a_checker_that_accepts_junk_is_not_trusted() {
    let desk = desk();
    desk.script("silent", ":").script("says-ok", "echo ok").script("kattis", "exit 42");
    desk.case("echo/samples/one", "5", "7");
    for (checker, hint) in [
        ("silent", "exit status 0 if right"),
        ("says-ok", "checker: ok"),
        ("kattis --convention kattis", "exit status 42 if right"),
    ] {
        let flags = format!("echo --source cat --checker {checker}");
        desk.judge(&format!("check {flags}")).expect(1, &["--   one", "accepts junk", hint]);
    }
    desk.judge("stress echo --source cat --checker silent --generator size --reference cat")
        .expect(1, &["-- on seed 1", "accepts junk"]);
    desk.script("fails-on-the-sample", "[ $(cat $1) != 5 ] || exit 3").case("other/one", "1", "2");
    desk.judge("check echo --source cat --checker fails-on-the-sample --cases other")
        .expect(1, &["accepts junk"]);
}

#[test]
fn status_0_accepts_only_if_what_was_printed_agrees() {
    let desk = desk();
    for (prints, dissent) in [
        ("echo 'Correct!'", None),
        ("echo 'OK, 1 token'", None),
        ("echo a log; printf 'a note\\nok jury has 5\\nyou have 5' >&2", None),
        ("echo 'Correct answer is 5, not 7'", Some("Correct answer is 5, not 7")),
        ("echo 'ok so far'; echo WA", Some("WA")),
        ("echo a note >&2; echo ok >&2; echo AC", None),
        ("echo WA", Some("WA")),
        ("echo ok; echo wrong >&2", Some("wrong")),
        ("echo 0.0; echo ok >&2", Some("0.0")),
    ] {
        // It rejects junk by its status, which does not excuse what it prints.
        desk.script("prints", &format!("cmp -s $1 $2 || exit 1; {prints}"));
        let ran = desk.judge("check echo --source cat --checker prints");
        match dissent {
            None => ran.expect(0, &["AC   one"]),
            Some(line) => {
                ran.expect(1, &["--   one", &format!("line is: {line}\n"), "AC, accepted"])
            }
        };
    }
    desk.script("prints", "echo WA; echo the reason >&2; echo ok >&2");
    desk.judge("check echo --source cat --checker prints").expect(1, &["the reason"]);
}

#[test]
fn a_reference_is_suggested_to_a_checker_that_fails_without_one() {
    let desk = desk();
    desk.write("check.py", "import sys\nassert open(sys.argv[3]).read().startswith('best')");
    for (flags, is_suggested) in [("", true), (" --reference cat", false)] {
        let ran = desk
            .judge(&format!("stress echo --source cat --generator size --checker check.py{flags}"));
        let report = &ran.expect(1, &["-- on seed 1"]).stdout;
        assert_eq!(report.contains("if it reads that, it needs a reference"), is_suggested);
    }
}

#[test]
fn a_sound_checker_is_trusted_however_much_it_allows() {
    let desk = desk();
    desk.case("echo/samples/0-trivial", "", "").case("echo/samples/one", "3", "5");
    desk.script("any-word", "[ -s $2 ] || [ ! -s $1 ]");
    desk.script("ignores-the-rest", "[ ! -s $1 ] || grep -qx '[35]' $2");
    let asserts =
        "import sys\nif open(sys.argv[1]).read(): assert int(open(sys.argv[2]).read()) > 0";
    desk.write("asserts.py", asserts);
    for checker in ["any-word", "ignores-the-rest", "asserts.py"] {
        let call = format!("check echo --source cat --checker {checker}");
        desk.judge(&call).expect(0, &["2 accepted"]);
        desk.judge(&format!("{call} --cases echo/samples/0-trivial.in")).expect(0, &[]);
    }
    desk.write("other.py", "import sys\nassert int(open(sys.argv[2]).read()) != 4\nprint('ok')");
    desk.judge("check echo --source cat --checker other.py --cases echo/samples/one.in")
        .expect(0, &[]);
    desk.script("lax-at-first", "[ $(cat $1) -lt 3 ] || cmp -s $1 $2");
    desk.judge("stress echo --source cat --generator size --checker lax-at-first --rounds 1")
        .expect(0, &[]);
}

#[test]
fn stress_stops_if_the_checker_needs_a_reference() {
    let desk = desk();
    desk.script("nothing", ":")
        .script("compares", "cmp -s $2 $3")
        .script("fails-on-empty", "[ -s $3 ] || exit 3; cmp -s $2 $3")
        .script("reads-no-more", "[ ! -s $3 ] || cmp -s $2 $3");
    for checker in ["compares", "fails-on-empty", "reads-no-more"] {
        let call = format!("stress echo --generator size --rounds 3 --checker {checker} --source");
        for source in ["cat", "nothing"] {
            let ran = desk.judge(&format!("{call} {source}"));
            assert_eq!(ran.expect(2, &["needs a reference"]).stderr.lines().count(), 1);
        }
        desk.judge(&format!("{call} cat --reference cat")).expect(0, &[]);
    }
}

#[test]
fn stress_stops_if_the_checker_takes_the_best_value_from_the_answer() {
    let desk = desk();
    desk.script("poor", "echo 5");
    for (name, test) in [("largest", "$got -ge ${best:-0}"), ("smallest", "$got -le ${best:-9}")] {
        let reads = "got=$(cat $2); best=$(cat $3); grep -qx '[0-9]' $2";
        desk.script(name, &format!("{reads} && [ {test} ]"));
        desk.judge(&format!("stress echo --source poor --generator size --checker {name}"))
            .expect(2, &["needs a reference"]);
    }
}

#[test]
fn a_checker_that_asserts_and_then_prints_ok_needs_no_reference() {
    let desk = desk();
    let asserts =
        "import sys\nassert open(sys.argv[1]).read() == open(sys.argv[2]).read()\nprint('ok')";
    desk.write("asserts.py", asserts).case("echo/samples/one", "3", "3");
    desk.judge("stress echo --source cat --generator size --checker asserts.py --rounds 2")
        .expect(0, &["2 rounds accepted"]);
}

#[test]
fn stress_needs_no_reference_for_a_checker_that_reads_no_answer() {
    let desk = desk();
    desk.script("nothing", ":").script("alone", "cmp -s $1 $2");
    desk.script("empty-at-first", "[ $2 = 1 ] || echo $2");
    let call = "stress echo --generator empty-at-first --rounds 3 --checker alone --source";
    desk.judge(&format!("{call} cat")).expect(0, &["3 rounds accepted"]);
    desk.judge(&format!("{call} nothing")).expect(1, &["WA on seed 2"]);
}

#[test]
fn a_kattis_validator_runs_by_its_own_convention() {
    let desk = desk();
    let validator =
        r#"echo "after $(cat $1)" >"$3judgemessage.txt"; cmp -s - $2 && exit 42; exit 43"#;
    desk.script("validator", validator).script("right", "printf ans").script("testlib", "exit 0");
    let judge = |flags: &str| desk.judge(&format!("check echo --checker {flags}"));
    let ran = judge("validator --convention kattis --source right");
    assert!(!ran.expect(0, &[]).stdout.contains("after in"));
    judge("validator --convention kattis --source right --show").expect(0, &["checker: after in"]);
    judge("validator --convention kattis --source cat")
        .expect(1, &["WA   one", "checker: after in"]);
    judge("validator --source right").expect(1, &["--   one", "give --convention kattis"]);
    judge("testlib --convention kattis --source right").expect(1, &["--   one", "exit status: 0"]);
}

#[test]
fn files_saved_on_windows_are_read_or_their_fault_is_named() {
    let desk = desk();
    desk.script("same", "cmp -s $1 $2 && cmp -s $2 $3").script("right", "printf a");
    let flags = "\u{feff}--checker ../same\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    desk.write("echo/judge.flags", flags.collect::<Vec<u8>>());
    desk.case("echo/samples/one", "\u{feff}a", "\u{feff}a");
    desk.judge("check echo --source right").expect(0, &[]);
    Ran::of(
        Command::new("sh").current_dir(desk.path("")).args(["-c", r"printf '#!/bin/sh\r\n' >same"]),
    );
    desk.judge("check echo --source right").expect(1, &["same: its #! line", "CRLF"]);
}

#[test]
fn a_partial_score_is_no_verdict_whatever_its_status() {
    let desk = desk();
    for status in [0, 1, 42, 100] {
        desk.script("partial", &format!("echo 'partially correct ({status})' >&2; exit {status}"));
        desk.judge("check echo --source cat --checker partial")
            .expect(1, &["--   one", "not supported: partially correct"]);
    }
}

#[test]
fn a_kattis_score_is_shown_and_a_second_run_is_refused() {
    let desk = desk();
    let call = "check echo --source cat --convention kattis --checker validator";
    let writes = |file| format!("cmp -s - $1 || exit 43; echo 17.5 >$3{file}; exit 42");
    desk.script("validator", &writes("score.txt")).judge(call).expect(0, &["score: 17.5"]);
    desk.script("validator", &writes("nextpass.in"));
    desk.judge(call).expect(1, &["--   one", "nextpass.in"]);
}

#[test]
fn whatever_a_kattis_validator_writes_for_feedback_is_shown() {
    let desk = desk();
    let writes = "cd $3; echo 0.5 >score_multiplier.txt; seq 20 >teammessage.txt; mkdir more; echo x >more/a.log";
    let texts = ["score_multiplier: 0.5", "teammessage: 1\n", "(8 lines cut)", "more/a.log: x"];
    desk.script("validator", &format!("{writes}; cmp -s - $1 && exit 42; exit 43"));
    let call = "check echo --convention kattis --checker validator --source";
    desk.judge(&format!("{call} cat")).expect(0, &texts);
    desk.judge(&format!("{call} size")).expect(1, &texts);
    desk.judge(&format!("{call} cat --show")).expect(0, &[" 20\n"]);

    let writes = r"cd $3; : >diffposition.txt; printf '\211PNG\r\n' >judgeimage.png";
    desk.script("validator", &format!("{writes}; cmp -s - $1 && exit 42; exit 43"));
    let ran = desk.judge(&format!("{call} cat"));
    ran.expect(0, &["judgeimage.png: (not text)\n"]);
    assert!(!ran.stdout.contains("diffposition"), "{}", ran.stdout);
}

#[test]
fn a_rejection_of_the_answer_itself_casts_doubt_on_the_checker() {
    let desk = desk();
    let hint = "suspect the checker or the answer";
    let call = "check echo --source cat --checker rejects";
    let ran = desk.script("rejects", "exit 1").judge(call);
    assert!(!ran.expect(1, &["WA   one"]).stdout.contains(hint));
    for (output, answer) in [("a", "a\n"), ("a\n", "a\r\n"), ("", ""), (" \n", " \n")] {
        let ran = desk.case("echo/samples/one", output, answer).judge(call);
        assert!(!ran.expect(1, &["WA   one"]).stdout.contains(hint), "{output:?}");
    }
    desk.case("echo/samples/one", "a\n", "a\n").judge(call).expect(1, &["WA   one", hint]);
}
