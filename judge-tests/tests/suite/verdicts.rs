//! Each verdict, from a program that earns it, with the report that `check.sh` prints.

use crate::support::{Desk, Ran};
use insta::assert_snapshot;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

/// Does what its input's first word says, so that one build serves many cases.
const ACTOR: &str = r#"
use std::{hint::black_box, process::{self, Command}, thread, time::Duration};
use std::os::unix::process::CommandExt;
fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let (order, rest) = line.trim_end_matches('\n').split_once(' ').unwrap_or((line.trim(), ""));
    match order {
        "say" => print!("{}", rest.replace('|', "\n").replace('^', "\r")),
        "fail" => { (1..=12).for_each(|n| eprintln!("note {n}")); process::exit(3) }
        "overflow" => println!("{}", black_box(255u8) + 1),
        "loop" => loop { black_box(0); },
        "sleep" => thread::sleep(Duration::from_secs(600)),
        "nap" => thread::sleep(Duration::from_millis(5100)),
        "hog" => loop { black_box(vec![1u8; 1 << 20].leak()); },
        "ask" => drop(black_box(vec![1u8; 1 << 60])),
        "flood" => loop { println!("{:1000}", "") },
        "grumble" => eprintln!("{}last words", "grumble\n".repeat(5 << 20)),
        _ => {
            std::fs::write("litter", "").unwrap();
            let mut sleep = Command::new("sleep");
            if order == "escape" { sleep.process_group(0); }
            std::fs::write(rest, sleep.arg("600").spawn().unwrap().id().to_string()).unwrap();
            if order == "linger" { thread::sleep(Duration::from_secs(600)) }
        }
    }
}
"#;

/// A desk with the actor, as the problem `play`, which has no rules.
fn stage() -> Desk {
    let desk = Desk::new();
    desk.write("play/src/main.rs", ACTOR);
    desk
}

/// The time limit is long, so that a busy machine changes no verdict.
const PLAY: &str = "check play --cases cases --source play/src/main.rs --time-limit 60";

#[test]
fn comparison_is_exact_but_for_line_endings() {
    let desk = stage();
    let long = "0123456789".repeat(30);
    desk.case("cases/ac-crlf", "say a^|b^|", "a\nb\n")
        .case("cases/ac-no-final-newline", "say a|b", "a\r\nb\r\n")
        .write("cases/deeper/ac.in", "say a|")
        .write("cases/deeper/ac.ans", "a")
        .case("cases/wa-blank-line", "say a||", "a\n")
        .case("cases/wa-invisible", "say a\u{a0}b\t^ |", "a b\n")
        .case("cases/wa-long", &format!("say {long}x{long}"), &format!("{long}y{long}"))
        .case("cases/wa-short", "say a|", "a\nb\n")
        .write("cases/without-output.in", "say a");
    let ran = desk.judge(PLAY);
    assert_eq!(ran.status, 1);
    assert_snapshot!(ran.report());
}

#[test]
fn a_program_that_misbehaves_is_stopped_and_judged() {
    let desk = stage();
    for order in ["fail", "hog", "flood"] {
        desk.case(&format!("cases/{order}"), order, "");
    }
    let ran = desk.judge(&format!("{PLAY} --memory-limit=20"));
    assert_eq!(ran.status, 1);
    assert_snapshot!(ran.report());
}

#[test]
fn a_program_that_never_ends_is_stopped_asleep_or_awake() {
    let desk = stage();
    desk.case("cases/loop", "loop", "").case("cases/sleep", "sleep", "");
    let ran = desk.judge(&format!("{PLAY} --time-limit 0.2"));
    ran.expect(1, &["TLE  loop", "TLE  sleep", "limit is 200 ms; it used only "]);
    ran.expect_stopped_within(600..2_000);
}

#[test]
fn the_time_is_the_cpu_time_of_the_program_and_its_children() {
    let desk = stage();
    desk.case("cases/nap", "nap", "");
    let ran = desk.judge(&format!("{PLAY} --time-limit 5"));
    let slowest = ran.expect(0, &[]).stdout.split_once("slowest: ").unwrap().1;
    assert!(slowest.split_once(" ms").unwrap().0.parse::<f64>().unwrap() < 5000.0);

    // The child spins until it has used a second, and its parent never waits for it.
    desk.script("delegates", "(sh -c 'ulimit -t 1; while :; do :; done' &) | cat");
    let ran = desk.judge("check play --cases cases --source delegates --time-limit 0.9");
    ran.expect(1, &["TLE  nap"]);
}

#[test]
fn a_refused_allocation_is_mle_and_shows_its_stderr() {
    let desk = stage();
    desk.case("cases/ask", "ask", "").judge(PLAY).expect(1, &["MLE  ask", "memory allocation of"]);
}

#[test]
fn only_with_the_default_stack_does_an_mle_hint_at_a_recursion() {
    let desk = stage();
    let call = format!("{PLAY} --memory-limit 20");
    desk.case("cases/hog", "hog", "").judge(&call).expect(1, &["MLE ", "try --stack-limit 8"]);
    let ran = desk.judge(&format!("{call} --stack-limit 8"));
    assert!(!ran.expect(1, &["MLE "]).stdout.contains("recursion"));
}

#[test]
fn a_flood_of_stderr_is_only_cut_short() {
    let desk = stage();
    desk.case("cases/right", "grumble", "").case("cases/wrong", "grumble", "a");
    desk.judge(PLAY).expect(1, &["AC   right", "WA   wrong", "last words"]);
}

#[test]
fn a_program_stopped_just_past_the_memory_limit_is_always_mle() {
    let desk = stage();
    for number in 0..150 {
        desk.case(&format!("cases/{number}"), "hog", "");
    }
    let report = desk.judge(&format!("{PLAY} --memory-limit 5")).stdout;
    assert_eq!(report.matches("\n  MLE ").count(), 150, "{report}");
}

#[test]
fn debug_builds_check_overflow() {
    let desk = stage();
    desk.case("cases/wraps", "overflow", "0\n");
    assert_eq!(desk.judge(PLAY).status, 0);
    let report = desk.judge(&format!("{PLAY} --debug")).stdout;
    assert!(
        report.contains("  RE ") && report.contains("attempt to add with overflow"),
        "{report}"
    );
}

#[test]
fn a_large_unread_input_costs_the_submission_nothing() {
    let desk = stage();
    desk.case("cases/large", &format!("say a\n{}", "x".repeat(40 << 20)), "a");
    let ran = desk.judge(&format!("{PLAY} --memory-limit 10"));
    assert_eq!(ran.status, 0, "{}", ran.stdout);
}

#[test]
fn a_run_leaves_no_process_or_file() {
    let desk = stage();
    // Only Linux can hand the judge a process that has left its group.
    let orders = &["spawn", "escape"][..if cfg!(target_os = "linux") { 2 } else { 1 }];
    for order in orders {
        desk.case(
            &format!("cases/{order}"),
            &format!("{order} {}", desk.path(order).display()),
            "",
        );
    }
    assert_eq!(desk.judge(PLAY).status, 0);
    assert!(!orders.iter().any(|order| desk.is_running(order)));
    let names = |folder| fs::read_dir(desk.path(folder)).unwrap().map(|it| it.unwrap().file_name());
    assert_eq!(names("tmp").chain(names("target")).collect::<Vec<_>>(), ["programs"]);
}

#[test]
fn an_interrupt_leaves_nothing_either() {
    use std::os::unix::process::CommandExt;
    let desk = stage();
    desk.case("cases/linger", &format!("linger {}", desk.path("child").display()), "");
    let mut command = desk.command(PLAY);
    let mut judge =
        command.process_group(0).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while fs::read(desk.path("child")).unwrap_or_default().is_empty() {
        assert!(judge.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(10));
    }
    Ran::of(Command::new("sh").args(["-c", &format!("kill -TERM -{}", judge.id())]));
    assert_eq!(judge.wait().unwrap().code(), Some(130));
    assert!(!desk.is_running("child"));
    assert_eq!(fs::read_dir(desk.path("tmp")).unwrap().count(), 0);
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let desk = Desk::with_echo();
    // Its parent is the supervisor, whose parent is the judge.
    desk.script(
        "hangs-up",
        "kill -HUP $PPID $(cut -d ' ' -f 4 /proc/$PPID/stat); sleep 0.2; echo a",
    );
    desk.case("echo/samples/one", "", "a");
    let judge = desk.command("check echo --source hangs-up");
    let mut nohup = Command::new("nohup");
    nohup.arg(judge.get_program()).args(judge.get_args()).current_dir(desk.path(""));
    Ran::of(&mut nohup).expect(0, &["1 accepted"]);
}

#[test]
fn what_does_not_build_is_a_compile_error() {
    let desk = Desk::new();
    desk.write("typo.rs", "fn main() { pirntln!(); }")
        .write("large.rs", format!("fn main() {{}}{}", " ".repeat(65_536)))
        .write("new.rs", "fn main() { let _: u8 = 1u32.try_into().unwrap(); }")
        .write("odd/src/main.rs", "fn main() {}")
        .case("odd/samples/one", "", "");
    desk.judge("check odd").expect(0, &["target/submissions/odd.rs"]);
    desk.write("odd/src/main.rs", "fn main() {\n    include_str!(\"x\");\n}");
    for (words, message) in [
        ("kaohsiung2006 --source typo.rs", "cannot find macro `pirntln`"),
        ("kaohsiung2006 --source large.rs", "over the limit of 65536 bytes"),
        ("kaohsiung2006 --source new.rs --edition 2018", "try_into"),
        ("odd", "odd/src/main.rs:2: `include_str!` is not supported"),
    ] {
        let Ran { status, stdout, .. } = desk.judge(&format!("check {words}"));
        assert!(status == 1 && stdout.contains("\n  CE\n") && stdout.contains(message), "{stdout}");
    }
    assert!(!desk.path("target/submissions/odd.rs").exists());
}

#[test]
fn a_failure_brings_in_the_checker_the_validator_and_the_files() {
    let desk = Desk::new();
    desk.write("echo.rs", r#"fn main() { println!("k=0: no where"); }"#)
        .case("shift/other-best", "no\nnow\nhere\nwhere\n\nnowhere\n0\n", "k=0: now here\n")
        .case("shift/too-many", "no\nnowhere\nwhere\n\nnowhere\n0\n", "k=0: nowhere\n")
        .case("words/ambiguous", "xyy.\n2\nsee\ntoo\n", "see.\n");
    let report = |words| desk.judge(&format!("check {words} --source echo.rs")).report();
    assert_snapshot!(
        report("kaohsiung2006 --cases shift") + &report("substitution-cipher --cases words")
    );
}

#[test]
fn no_cases_is_no_pass() {
    let desk = Desk::new();
    desk.write("quiet/src/main.rs", "fn main() {}");
    for words in ["check quiet", "check quiet --cases tmp"] {
        let ran = desk.judge(words);
        assert!(ran.status == 1 && ran.stdout.contains("no NAME.in under"), "{}", ran.stdout);
    }
}

#[test]
fn wrong_calls() {
    let desk = Desk::new();
    let calls = [
        "check nope",
        "check --cases tmp",
        "check kaohsiung2006 --cases nowhere",
        "check kaohsiung2006 --source nothing.rs",
        "check --time-limit -1",
        "check --memory-limit",
        "check --edition 2020",
        "check --rounds 3",
        "check kaohsiung2006/ --rustc ./nothing",
        "stress",
        "stress kaohsiung2006 --rounds 0",
        "stress kaohsiung2006 --seed x",
    ];
    let row = |call| {
        let ran = desk.judge(call);
        assert_eq!((ran.status, ran.stdout.as_str()), (2, ""), "{call}");
        format!("{call}\n  {}", ran.stderr)
    };
    assert_snapshot!(calls.map(row).concat());
}
