//! The user's own generators and references.

use crate::support::Desk;
use std::fs;

fn desk() -> Desk {
    let desk = Desk::with_echo();
    desk.script("cat", "cat").script("size", "echo $2").case("echo/samples/one", "in", "ans");
    desk
}

#[test]
fn a_failure_is_reported_at_the_smallest_size_and_can_be_replayed() {
    let desk = desk();
    // It fails from size 3 on, but only on every tenth seed.
    desk.script("gen", "echo $(($1 % 10)) $2");
    desk.script("wrong", r#"read a b; [ $a = 0 ] && [ $b -ge 3 ] || echo $a $b"#);
    let ran = desk.judge("stress echo --source wrong --generator gen --reference cat");
    ran.expect(1, &["WA on seed 10 (size 10, 5 bytes)", "--seed 10 --size 3 --rounds 1"]);
    let saved = |name| fs::read_to_string(desk.path("target/stress/echo-10").join(name)).unwrap();
    assert_eq!(["shrunk.in", "shrunk.out"].map(saved), ["0 3\n"; 2]);
    for tool in ["check", "stress"] {
        let prefix = format!("  scripts/{tool}.sh");
        let again = ran.stdout.lines().find_map(|line| line.strip_prefix(&prefix)).unwrap();
        desk.judge(&format!("{tool}{again}")).expect(1, &["expected: \"0 3\""]);
    }
}

#[test]
fn sizes_rise_from_one_and_repeats_are_counted() {
    let desk = desk();
    desk.script("echo/same", "echo $(($1 % 2))").script("echo/cat", "cat");
    desk.write(
        "echo/judge.flags",
        "--generator same\n--reference cat\n--rounds 6\n--cases samples",
    );
    desk.judge("stress echo --source cat").expect(0, &["6 rounds accepted", "2 distinct inputs"]);
    let ran = desk.judge("stress echo --source cat --generator size --seed 50 --show");
    ran.expect(
        0,
        &["seed 50 (size 1)  [time, memory]\n       stdout:\n         1\n", "seed 55 (size 6)"],
    );
    assert!(!ran.stdout.contains("distinct"));
}

#[test]
fn stress_says_what_it_lacks_and_which_helper_failed() {
    let desk = desk();
    desk.script("fails", "echo oops >&2; exit 4");
    for (flags, status, cause) in [
        ("--rounds 1", 2, "echo has no generator: give --generator PROGRAM"),
        ("--generator size", 2, "--generator needs --reference"),
        ("--generator fails --reference cat", 1, "the generator failed: exit status: 4\noops"),
        ("--generator size --reference fails", 1, "on seed 1 (size 1), the reference failed"),
        ("--generator size --checker fails", 1, "checker: oops"),
    ] {
        desk.judge(&format!("stress echo --source cat {flags}")).expect(status, &[cause]);
    }
}

#[test]
fn the_input_on_which_the_reference_fails_is_shown_and_saved() {
    let desk = desk();
    desk.script("unseeded", "echo $$").script("fails", "cat >&2; exit 4");
    let ran = desk.judge("stress echo --source cat --generator unseeded --reference fails");
    let file = "target/stress/echo-1-reference/unanswered.in";
    let input = fs::read_to_string(desk.path(file)).unwrap();
    ran.expect(1, &[&format!("{file}:\n  {input}"), &format!("failed: exit status: 4\n{input}")]);
}

#[test]
fn built_in_generators_can_be_picked_and_given_a_reference() {
    let desk = desk();
    let call = "stress kaohsiung2006 --source cat --rounds 3 --show --reference cat --only";
    let ran = desk.judge(&format!("{call} tied-keys"));
    assert_eq!(ran.expect(0, &[]).stdout.matches("(tied-keys)").count(), 4);
    desk.judge(&format!("{call} nope")).expect(2, &["there are tiny-alphabet, "]);
}

#[test]
fn sizes_stop_at_the_maximum_and_seeds_go_on() {
    let desk = desk();
    let call = "stress echo --source cat --generator size --reference";
    desk.judge(&format!("{call} cat --rounds 4 --max-size 2 --show"))
        .expect(0, &["seed 1 (size 1)", "seed 2 (size 2)", "seed 4 (size 2)"]);
    desk.script("slow", "read n; [ $n -lt 3 ] || while :; do :; done; echo $n");
    desk.judge(&format!("{call} slow")).expect(1, &["ran out of time", "--max-size below 3"]);
}
