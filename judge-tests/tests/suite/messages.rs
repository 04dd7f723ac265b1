//! Errors, warnings and panics name the user's own file and line, in either style of bundle.

use crate::support::{Desk, Ran};
use std::fs;

/// Its comment makes the full bundle too large for the second of the `STYLES`.
fn library(body: &str) -> String {
    format!("{}pub fn half(n: u8) -> u8 {{\n    {body}\n}}\n", "/// A long story.\n".repeat(200))
}

const STYLES: [&str; 2] = ["check grid", "check grid --source-limit 1000"];

fn desk(main_body: &str, library_body: &str) -> Desk {
    let desk = Desk::new();
    fs::remove_file(desk.path("common")).unwrap();
    let main = format!("#[test]\nfn dropped() {{}}\n\nfn main() {{\n    {main_body}\n}}\n");
    desk.write("common/src/lib.rs", "pub mod maths;")
        .write("common/src/maths.rs", library(library_body))
        .write("grid/src/main.rs", main)
        .case("grid/samples/one", "", "");
    desk
}

#[test]
fn errors_are_renumbered() {
    let desk = desk("let _: bool = common::maths::half(1);", "n / two");
    let [full, compact] = STYLES.map(|call| desk.judge(call));
    full.expect(1, &["--> common/src/maths.rs:202:9\n"]);
    compact.expect(1, &["compact", "--> common/src/maths.rs:202\n"]);
    for ran in [full, compact] {
        ran.expect(1, &["--> grid/src/main.rs:5:19\n", " 5 |     let _: bool", "202"]);
        assert!(!ran.stdout.contains("target/submissions"), "{}", ran.stdout);
    }
}

#[test]
fn panics_are_renumbered_from_any_folder() {
    let desk = desk("common::maths::half(dbg!(0));", "2 / n");
    for call in STYLES {
        desk.judge(call)
            .expect(1, &["[grid/src/main.rs:5:", "panicked at common/src/maths.rs:202:"]);
    }
    let ran = Ran::of(desk.command("check . --show").current_dir(desk.path("grid")));
    ran.expect(
        1,
        &["[src/main.rs:5:", &format!("{}:202", desk.path("common/src/maths.rs").display())],
    );
    assert!(!ran.stdout.contains("grid.rs:"), "{}", ran.stdout);
}

#[test]
fn the_problems_own_warnings_are_shown_every_time_and_fail_nothing() {
    let desk = desk("u8::try_from(common::maths::half(1));", "let spare = 1; n");
    for call in [STYLES, STYLES].concat() {
        let ran = desk.judge(call);
        ran.expect(0, &["warning: unused `Result`", "--> grid/src/main.rs:5:5", "ready to paste"]);
        assert_eq!(ran.stdout.matches("warning").count(), 1, "{}", ran.stdout);
    }
}

#[test]
fn a_bundle_that_fails_where_its_crate_does_not_is_named() {
    let note = "The crate compiles with Cargo, but its bundle does not";
    let desk = desk("const _: () = assert!(file!().len() == \"src/main.rs\".len());", "n");
    desk.write("grid/Cargo.toml", "[package]\nname = 'grid'\nedition = '2021'\n[workspace]");
    desk.judge("check grid").expect(1, &["\n  CE\n", note]);
    let ran = desk.write("grid/src/main.rs", "fn main() { typo }").judge("check grid");
    assert!(!ran.expect(1, &["\n  CE\n"]).stdout.contains(note));
}

#[test]
fn rustc_describes_a_file_that_the_bundler_cannot_read() {
    let unclosed = "if true {\n        if true {\n    }";
    desk(unclosed, "n").judge("check grid").expect(1, &["\n  CE\n", "unclosed delimiter", "6 |  "]);
    let desk = desk("common::maths::half(1);", "(n]");
    desk.judge("check grid").expect(1, &["mismatched closing", "--> common/src/maths.rs:202:"]);
    desk.write("grid/src/main.rs", "use common::maths;\nfn main() {}\nconst A: u8 = 1");
    let ran = desk.judge("check grid");
    assert!(!ran.expect(1, &["error: expected one of"]).stdout.contains("unresolved"));
    desk.write("grid/src/main.rs", b"fn main() {}\n// caf\xe9");
    desk.judge("check grid").expect(1, &["\n  CE\n", "error: couldn't read"]);
}
