//! A Rust helper that uses `common` is bundled as a problem is.

use crate::support::{Desk, Ran};
use std::fs;

const HALF: &str = "// Sums.\npub fn half(n: u8) -> u8 {\n    8 / n\n}";
const STRESS: &str = "stress echo --source four --generator four --rounds 1";

fn desk() -> Desk {
    let desk = Desk::with_echo();
    fs::remove_file(desk.path("common")).unwrap();
    desk.write("common/src/lib.rs", "pub mod maths;").write("common/src/maths.rs", HALF);
    desk.script("four", "echo 4").script("accepts", "read line");
    desk
}

/// A program whose `body` is on line 4, after a test that the bundle drops.
fn program(body: &str) -> String {
    format!("#[test]\nfn dropped() {{}}\nfn main() {{\n    {body}\n}}\n")
}

#[test]
fn it_may_be_anywhere_with_its_modules_beside_it() {
    let (desk, elsewhere) = (desk(), Desk::new());
    let main = "mod parts;\nfn main() { println!(\"{}\", parts::four()) }";
    let outside = elsewhere.path("far").display().to_string();
    for folder in ["echo", "common/examples", "echo/..", &outside] {
        desk.write(&format!("{folder}/brute.rs"), main);
        desk.write(&format!("{folder}/parts.rs"), "pub fn four() -> u8 { common::maths::half(2) }");
        let mut command = desk.command(&format!("{STRESS} --source-limit 50 --reference"));
        Ran::of(command.arg(format!("{folder}/brute.rs"))).expect(0, &["1 round accepted"]);
    }
}

#[test]
fn the_problems_manifest_may_list_its_programs() {
    let desk = desk();
    desk.write("echo/Cargo.toml", "[[bin]]\nname = 'echo'\npath = 'src/main.rs'");
    desk.write("brute.rs", program("println!(\"{}\", common::maths::half(2))"));
    desk.judge(&format!("{STRESS} --reference brute.rs")).expect(0, &[]);
}

#[test]
fn the_next_run_has_an_edit_to_common_and_a_source_never_has_common() {
    let (desk, call) = (desk(), format!("{STRESS} --reference brute.rs"));
    desk.write("brute.rs", program("use common::maths::*; println!(\"{}\", half(2))"));
    assert!(!desk.judge(&call).expect(0, &[]).stdout.contains("error"));
    desk.write("common/src/maths.rs", HALF.replace("8 /", "6 /"));
    desk.judge(&call).expect(1, &["expected: \"3\""]);
    desk.judge("check echo --source brute.rs").expect(1, &["\n  CE\n", "`common`"]);
}

#[test]
fn a_panic_names_the_users_file_and_line_in_every_role() {
    let desk = desk();
    desk.write("a.rs", program("dbg!(0); common::maths::half(0);"));
    for (flags, role) in [
        ("--reference a.rs", "reference"),
        ("--reference four --generator a.rs", "generator"),
        ("--checker a.rs", "checker"),
        ("--interactor a.rs", "interactor"),
        ("--interactor accepts --reference a.rs", "reference"),
    ] {
        let blame = format!("the {role} failed");
        desk.judge(&format!("{STRESS} {flags}"))
            .expect(1, &[&blame, "[a.rs:4:5]", "panicked at common/src/maths.rs:3:5"]);
    }
}

#[test]
fn errors_are_the_bundles_and_name_the_users_files() {
    let desk = desk();
    desk.write("common/src/maths.rs", HALF.replace("8 / n", "8 / m"));
    for file in ["a.rs", "common/a.rs"] {
        desk.write(file, program("let _: bool = common::maths::half(1);"));
        let ran = desk.judge(&format!("{STRESS} --reference {file}"));
        ran.expect(1, &["the reference does not compile", &format!("--> {file}:4:19\n")]);
        ran.expect(1, &["= common::maths::half(1);", "--> common/src/maths.rs:3:9\n"]);
        assert!(!ran.stdout.contains("`common`") && !ran.stdout.contains("bundle"));
    }
    desk.write("common/src/maths.rs", HALF.replace("8 / n", "(n]"));
    desk.judge(&format!("{STRESS} --reference a.rs"))
        .expect(1, &["with common: common/src/maths.rs:3: ", "mismatched closing delimiter"]);
}

#[test]
fn what_builds_alone_is_not_bundled_and_a_refusal_comes_with_its_errors() {
    let (desk, call) = (desk(), format!("{STRESS} --reference a.rs"));
    let own = "mod common { pub fn four() -> &'static str { include_str!(\"four.txt\") } }";
    let judge = |body: &str| desk.write("a.rs", program(body) + own).judge(&call);
    desk.write("four.txt", "4\n");
    judge("print!(\"{}\", common::four())").expect(0, &[]);
    judge("common::fuor();").expect(1, &["a.rs:6: a module named `common`", "function `fuor`"]);
    let ran = judge("let _: bool = common::four();");
    assert!(!ran.expect(1, &["mismatched types"]).stdout.contains("bundled"), "{}", ran.stdout);
}
