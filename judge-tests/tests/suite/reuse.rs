//! A compiled program is used again only if nothing that went into it has changed.

use crate::support::{Desk, Ran};
use std::fs::{self, File};
use std::time::SystemTime;

/// Gives every version of a file the same date.
fn write_undated(desk: &Desk, name: &str, text: &str) {
    desk.write(name, text);
    File::open(desk.path(name)).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
}

#[test]
fn only_a_change_of_text_flags_or_compiler_compiles_again() {
    let desk = Desk::with_echo();
    let compiler =
        |flag| format!(r#"[ "$1" = --version ] || echo >>builds; exec rustc {flag} "$@""#);
    let write = |n| {
        let code = format!("fn main() {{ print!(\"{{}}\", {n} + cfg!(B) as u8) }}");
        write_undated(&desk, "echo/src/main.rs", &code);
    };
    let expect = |flags: &str, output: &str, builds: usize| {
        desk.case("echo/samples/one", "", output);
        desk.judge(&format!("check echo --rustc ./counts{flags}")).expect(0, &[]);
        assert_eq!(fs::read(desk.path("builds")).unwrap().len(), builds);
    };
    desk.script("counts", &compiler(""));
    write(1);
    expect("", "1", 1);
    expect(" --time-limit 9", "1", 1);
    expect(" --cfg B", "2", 2);
    expect("", "1", 2);
    write(3);
    expect("", "3", 3);
    desk.script("counts", &compiler("--cfg=B"));
    expect("", "4", 4);
    assert_eq!(fs::read_dir(desk.path("target/programs")).unwrap().count(), 2);
}

#[test]
fn what_a_source_reads_from_elsewhere_is_never_stale() {
    let desk = Desk::with_echo();
    let value = desk.path("value").display().to_string();
    desk.write(
        "a.c",
        format!("#include <stdio.h>\nint main() {{ printf(\"%d\",\n#include \"{value}\"\n); }}"),
    )
    .write("file.rs", format!("fn main() {{ print!(\"{{}}\", include!({value:?})) }}"))
    .write("variable.rs", "fn main() { print!(env!(\"VALUE\")) }");
    for number in ["1", "2"] {
        write_undated(&desk, "value", number);
        desk.case("echo/samples/one", "", number);
        for source in ["a.c", "file.rs", "variable.rs"] {
            let mut judge = desk.command(&format!("check echo --source {source}"));
            Ran::of(judge.env("VALUE", number)).expect(0, &[]);
        }
    }
}

#[test]
fn a_damaged_program_is_built_again() {
    let desk = Desk::with_echo();
    desk.case("echo/samples/one", "a", "a").judge("check echo").expect(0, &[]);
    let entry = fs::read_dir(desk.path("target/programs")).unwrap().next().unwrap().unwrap();
    let program = entry.path().join("main");
    let whole = fs::read(&program).unwrap();
    for damaged in [&[][..], &whole[..whole.len() / 2], &vec![0; whole.len()]] {
        fs::write(&program, damaged).unwrap();
        desk.judge("check echo").expect(0, &[]);
        assert!(fs::read(&program).unwrap() != damaged);
    }
}
