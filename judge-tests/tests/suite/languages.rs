//! A submission in each language, built and run as a real judge would.

use crate::support::{Desk, Ran};

fn desk() -> Desk {
    let desk = Desk::with_echo();
    desk.case("echo/samples/one", "20\n", "40\n").write("echo/judge.flags", "--time-limit 60");
    desk
}

#[test]
fn each_language_is_judged_and_can_fail_to_compile() {
    let desk = desk();
    let c = "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", n + n * JUDGE); }";
    for (file, code) in [("a.c", c), ("a.cpp", c), ("a.py", "print(2 * int(input()))")] {
        let call = format!("check echo --source {file} --cfg JUDGE");
        desk.write(file, code).judge(&call).expect(0, &[]);
        desk.write(file, "((").judge(&call).expect(1, &["\n  CE\n"]);
    }
}

#[test]
fn a_missing_compiler_or_interpreter_is_named() {
    let desk = desk();
    for (file, tool) in [("a.c", "gcc"), ("a.cpp", "g++"), ("a.py", "python3"), ("a.rs", "rustc")] {
        let mut command = desk.write(file, "").command(&format!("check echo --source {file}"));
        Ran::of(command.env("PATH", desk.path("tmp")))
            .expect(2, &[&format!("error: cannot run {tool}: ")]);
    }
}

#[test]
fn an_unknown_extension_is_refused() {
    let ran = desk().write("A.java", "class A {}").judge("check echo --source A.java");
    ran.expect(2, &["--source needs a .rs, .cpp, .c or .py file, or an executable"]);
}

#[test]
fn a_source_cannot_lean_on_the_files_beside_it() {
    let desk = desk();
    desk.write("a.rs", r#"mod other; fn main() { print!("40"); }"#).write("other.rs", "");
    desk.write("a.c", "#include \"other.h\"\nint main() {}").write("other.h", "");
    for file in ["a.rs", "a.c"] {
        desk.judge(&format!("check echo --source {file}"))
            .expect(1, &["\n  CE\n", &format!(" {file}:1")]);
    }
}

#[test]
fn the_stack_reaches_the_memory_limit_unless_it_has_its_own() {
    let desk = desk();
    let code = r#"use std::hint::black_box;
        fn down(n: u32) -> u32 { let pad = black_box([n; 8]); if n == 0 { 40 } else { down(n - 1) + black_box(pad)[0] - n } }
        fn main() { print!("{}", down(1_000_000)); }"#;
    desk.write("deep.rs", code).judge("check echo --source deep.rs").expect(0, &[]);
    desk.judge("check echo --source deep.rs --stack-limit 200").expect(0, &[]);
    desk.judge("check echo --source deep.rs --stack-limit 1").expect(1, &["RE ", "overflow"]);
}

#[test]
fn online_judge_is_hinted_only_where_setting_it_could_help() {
    let desk = desk();
    desk.write("local.c", "#ifndef ONLINE_JUDGE\n#include \"debug.h\"\n#endif\nint main() {}");
    desk.write("plain.c", "int main() {}").write("a.py", "# ONLINE_JUDGE");
    for (source, is_hinted) in [
        ("local.c", true),
        ("local.c --cfg ONLINE_JUDGE=1", false),
        ("plain.c", false),
        ("a.py", false),
    ] {
        let ran = desk.judge(&format!("check echo --source {source}"));
        assert_eq!(ran.expect(1, &[]).stdout.contains("--cfg ONLINE_JUDGE"), is_hinted, "{source}");
    }
}

#[test]
fn the_warnings_of_gcc_are_shown_every_time_and_hide_no_error() {
    let desk = desk();
    let warned = String::from_iter((0..30).map(|n| format!("int f{n}() {{}}\n")));
    desk.write("a.cpp", format!("{warned}#include <cstdio>\nint main() {{ puts(\"40\"); }}"));
    for _ in 0..2 {
        let ran = desk.judge("check echo --source a.cpp");
        ran.expect(0, &["\n  a.cpp:30:12: warning: no return statement"]);
    }
    desk.write("warning.cpp", format!("{warned}int main() {{ typo; }}"));
    desk.judge("check echo --source warning.cpp").expect(1, &["warning.cpp:31:14: error: "]);
}
