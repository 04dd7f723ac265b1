//! Each flag of `check.sh`, on the command line and in `judge.flags`.

use crate::support::Desk;
use std::fs;

const CAT: &str = "check echo --source cat";

fn desk() -> Desk {
    let desk = Desk::with_echo();
    desk.script("cat", "cat; echo a note >&2");
    desk
}

#[test]
fn comparisons_and_the_command_line_wins() {
    let desk = desk();
    desk.case("echo/samples/near", "0.1000001", "0.1").case(
        "echo/samples/spaced",
        "a  b \n\n",
        "a\nb",
    );
    desk.judge(CAT).expect(1, &["0 accepted", "stderr:\n         a note"]);
    desk.judge(&format!("{CAT} --compare tokens")).expect(1, &["WA   near", "AC   spaced"]);
    desk.write("echo/judge.flags", "\u{feff}# Floats.\r\n\r\n--tolerance 1e-6  # as stated\r\n");
    desk.judge(CAT).expect(0, &["2 accepted"]);
    desk.judge(&format!("{CAT} --compare tokens")).expect(0, &[]);
    desk.judge(&format!("{CAT} --tolerance=1e-9")).expect(1, &["1 accepted"]);
    desk.judge(&format!("{CAT} --compare exact")).expect(1, &["0 accepted"]);
}

#[test]
fn a_comparison_may_not_follow_a_checker_in_one_place() {
    let desk = desk();
    desk.script("echo/any-a", "grep -q a $2").case("echo/samples/one", "a", "aa");
    for comparison in ["--compare tokens", "--tolerance 1e-6"] {
        desk.write("echo/judge.flags", format!("{comparison}\n--checker any-a"));
        desk.judge(CAT).expect(0, &[]);
        desk.judge(&format!("{CAT} {comparison}")).expect(1, &["token 1"]);
        desk.judge(&format!("{CAT} --checker echo/any-a {comparison}"))
            .expect(2, &["comes after --checker"]);
        desk.write("echo/judge.flags", format!("--checker any-a\n{comparison}"));
        desk.judge(CAT).expect(2, &["judge.flags:2: ", "comes after --checker"]);
    }
}

#[test]
fn case_can_be_ignored_and_a_report_says_what_would_pass() {
    let desk = desk();
    desk.case("echo/samples/one", "Yes", "YES").case("echo/samples/two", "Yes ", "YES");
    desk.judge(CAT)
        .expect(1, &["pass with --ignore-case", "pass with --compare tokens --ignore-case"]);
    desk.judge(&format!("{CAT} --ignore-case")).expect(1, &["AC   one", "with --compare tokens\n"]);
    desk.judge(&format!("{CAT} --ignore-case --compare tokens")).expect(0, &[]);
}

#[test]
fn a_bare_check_gives_each_problem_its_own_flags() {
    let desk = Desk::with_echo();
    for problem in crate::support::PROBLEMS {
        fs::remove_file(desk.path(problem)).unwrap();
    }
    desk.write("twin/src/main.rs", fs::read(desk.path("echo/src/main.rs")).unwrap())
        .write(
            "echo/judge.flags",
            "--cases my cases\n--compare tokens\n--generator none.py\n--rounds 5",
        )
        .case("echo/my cases/loose", "a ", "a")
        .case("twin/samples/strict", "a ", "a");
    desk.judge("check").expect(1, &["AC   loose", "WA   strict"]);
}

#[test]
fn a_bad_line_is_an_error_with_its_place() {
    let desk = desk();
    for (line, cause) in [
        ("--colour", "unknown option --colour"),
        ("tokens", "unknown option tokens"),
        ("--show yes", "--show needs no value"),
        ("--compare", "--compare needs exact or tokens"),
        ("--tolerance NaN", "--tolerance needs a number"),
        ("--tolerance 1e6", "--tolerance needs a number from 0 to below 1"),
        ("--tolerance 1", "--tolerance needs a number from 0 to below 1"),
        ("--time-limit 1 --show", "--time-limit needs"),
        ("--files ../in,out", "--files needs two file names"),
        ("--checker cat", "--checker: \"echo/cat\" does not exist"),
        ("--checker src", "--checker needs a .rs"),
        ("--cases tset", "--cases: \"echo/tset\" does not exist"),
        ("--source-limit 0", "--source-limit needs"),
    ] {
        let ran = desk.write("echo/judge.flags", format!("# First.\n{line}\n")).judge("check");
        ran.expect(2, &[&format!("error: echo/judge.flags:2: {cause}")]);
        assert_eq!((ran.stdout.len(), ran.stderr.lines().count()), (0, 1));
    }
}

#[test]
fn files_take_the_place_of_the_streams() {
    let desk = desk();
    desk.case("echo/samples/one", "a", "a").script("copy", "cp a.in a.out");
    desk.judge("check echo --source copy --files a.in,a.out").expect(0, &["AC   one (files)"]);
    desk.judge(&format!("{CAT} --files a.in,a.out")).expect(1, &["a.out was not written"]);
    desk.judge("check echo --files a.in,a.out --also-stdin")
        .expect(1, &["AC   one (stdin)", "WA   one (files)"]);
}

#[test]
fn an_attempt_at_substitution_cipher_needs_only_its_files() {
    let desk = Desk::new();
    desk.case("cases/one", "x.\n1\na\n", "a.\n")
        .script("files", "test -s cipher.in && echo a. >cipher.out");
    desk.judge("check substitution-cipher --cases cases --source files").expect(0, &["1 accepted"]);
}

#[test]
fn source_limit_and_cfg_reach_the_build() {
    let desk = desk();
    let code = r#"fn main() { print!("{}", cfg!(all(ONLINE_JUDGE, B))); }"#;
    desk.case("echo/samples/one", "", "true")
        .write("echo/src/main.rs", code.to_owned() + &" ".repeat(70_000));
    desk.write("echo/judge.flags", "--source-limit 80000\n--cfg B");
    desk.judge("check echo").expect(1, &["WA ", "try --cfg ONLINE_JUDGE"]);
    desk.judge("check echo --cfg ONLINE_JUDGE").expect(0, &[]);
    desk.judge("check echo --source-limit 99").expect(1, &["CE", "over the limit of 99 bytes"]);
}

#[test]
fn a_line_break_counts_as_two_bytes_however_it_is_saved() {
    let desk = desk();
    desk.case("echo/samples/one", "", "1");
    for code in ["\nprint(1)\n", "\r\nprint(1)\r\n"] {
        desk.write("a.py", code).judge("check echo --source a.py --source-limit 12").expect(0, &[]);
        desk.judge("check echo --source a.py --source-limit 11")
            .expect(1, &["CE", "it has 12", "give --source-limit"]);
    }
}

#[test]
fn show_prints_everything_of_one_case() {
    let desk = desk();
    let text = format!("{}{}\n\x1b[0m\n", "line\n".repeat(99), "x".repeat(999));
    desk.case("echo/samples/one", &text, &text).case("echo/samples/two", "a", "b");
    let ran = desk.judge(&format!("{CAT} --show --cases echo/samples/one.in"));
    ran.expect(0, &["AC   one", &"x".repeat(999), r"\u{1b}[0m", "a note", "1 accepted"]);
    assert_eq!(ran.stdout.matches(" line\n").count(), 99);
}

#[test]
fn a_broken_common_fails_only_the_bundles_that_use_it() {
    let desk = desk();
    fs::remove_file(desk.path("common")).unwrap();
    desk.write("common/src/lib.rs", "pub fn broken( {").case("echo/samples/one", "a", "a");
    desk.judge("check echo kaohsiung2006").expect(1, &["AC   one", "CE", "common/src/lib.rs:1"]);
}
