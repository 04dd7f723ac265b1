//! The reader that a new problem starts with.

use crate::support::{Desk, workspace};
use std::fs;

/// The template as the problem `new`, with `body` at the start of `solve`.
fn desk(body: &str) -> Desk {
    let template = fs::read_to_string(workspace().join("scripts/template/src/main.rs")).unwrap();
    let desk = Desk::new();
    desk.write(
        "new/src/main.rs",
        template.replacen("let (a, b)", &format!("{body}\nlet (a, b)"), 1),
    );
    desk
}

#[test]
fn it_mixes_tokens_and_lines() {
    let desk = desk(
        r#"let count = input.token()?;
        let numbers: Vec<u8> = input.tokens(count)?;
        let rows = [input.line()?, input.line()?, input.line()?];
        let (age, name): (u8, String) = (input.token()?, input.line()?);
        write!(output, "{} {rows:?} {age} {name:?} ", numbers.len())?;"#,
    );
    let input = |count: usize, gap: &str| {
        format!("{count}\n{}7 \n # #\n\n#  \n\n30 Ada é\n2\n3", format!("7{gap}").repeat(count - 1))
    };
    let output = |count| format!(r##"{count} [" # #", "", "#  "] 30 "Ada é" 5"##);
    desk.case(
        "new/samples/notepad",
        &format!("\u{feff}{}", input(2, " ").replace('\n', "\r\n")),
        &output(2),
    )
    .case("new/samples/long-line", &input(99_999, " "), &output(99_999))
    .case("new/samples/many-lines", &input(99_999, "\n"), &output(99_999))
    .case("new/samples/short", "3\n1 2\n", "");
    desk.judge("check new --time-limit 60")
        .expect(1, &["3 accepted", "RE   short", "the input ends too soon"]);
}

#[test]
fn it_answers_before_its_input_ends_and_draws_no_warning() {
    let desk = desk("");
    desk.script("asks", "echo 2; echo 3; read sum; [ $sum = 5 ]").write("new/samples/one.in", "");
    let ran = desk.judge("check new --interactor asks --edition 2015");
    assert!(!ran.expect(0, &[]).stdout.contains("warning"), "{}", ran.stdout);
}

#[test]
fn it_passes_a_utf16_sample() {
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let desk = desk("");
    desk.write("new/samples/one.in", utf16("\u{feff}2 3\r\n"));
    desk.write("new/samples/one.out", utf16("\u{feff}5\r\n")).judge("check new").expect(0, &[]);
}

#[test]
fn it_runs_in_a_thread_with_a_large_stack_as_the_manual_shows() {
    let manual = fs::read_to_string(workspace().join("judge-tests/README.md")).unwrap();
    let main = manual.split("```rust\n").find(|it| it.contains("stack_size")).unwrap();
    let main = main.split("```").next().unwrap();
    let desk = desk("std::hint::black_box([1_u8; 16 << 20]);");
    desk.case("new/samples/one", "2 3", "5");
    desk.judge("check new --stack-limit 8 --debug").expect(1, &["overflowed its stack"]);
    let source = fs::read_to_string(desk.path("new/src/main.rs")).unwrap();
    desk.write("new/src/main.rs", source.replace("fn main()", "fn run()") + main);
    desk.judge("check new --stack-limit 8 --debug").expect(0, &["AC   one"]);
}
