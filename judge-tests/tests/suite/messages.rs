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

/// Adds the manifests that let Cargo build `grid` and `common`.
fn add_manifests(desk: &Desk) {
    let manifest = |name| format!("[package]\nname = '{name}'\nedition = '2021'\n");
    desk.write("Cargo.toml", "[workspace]\nmembers = ['grid']")
        .write("common/Cargo.toml", manifest("common"))
        .write("grid/Cargo.toml", manifest("grid") + "[dependencies]\ncommon.path = '../common'");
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
fn warnings_are_shown_every_time_but_for_those_that_bundling_causes() {
    let desk = desk("u8::try_from(common::maths::half(common::Pair(1, 2).0));", "let spare = 1; n");
    let for_crates = "#![cfg_attr(not(test), no_std)] #![doc(html_root_url = \"a\")]";
    let pair = "pub struct Pair(pub u8, pub u8);";
    desk.write("common/src/lib.rs", format!("{for_crates}\npub mod maths;\n{pair}"));
    for call in [STYLES, STYLES].concat() {
        let ran = desk.judge(call);
        ran.expect(0, &["warning: unused `Result`", "--> grid/src/main.rs:5:5", "ready to paste"]);
        ran.expect(0, &["warning: unused variable: `spare`", "--> common/src/maths.rs:202"]);
        assert_eq!(ran.stdout.matches("warning").count(), 2, "{}", ran.stdout);
    }
    desk.write("common/src/maths.rs", library("let mut a = 1; let mut b = 0; a = n; b += 1; a"));
    desk.judge("check grid")
        .expect(0, &["`a` is never read", "`b` is assigned to, but never used"]);
}

#[test]
fn a_path_is_spelt_as_its_file_would_spell_it() {
    let desk = desk("common::maths::half(1); let _: Mint;", "crate::modint::Mint::new(n); Mint.0");
    desk.write("common/src/lib.rs", "pub mod maths;\npub mod modint { pub struct Mint; }");
    for call in STYLES {
        let ran = desk.judge(call);
        ran.expect(1, &["+ use common::modint::Mint;", "+ use crate::modint::Mint;"]);
        assert!(!ran.stdout.contains("crate::common"), "{}", ran.stdout);
    }
}

#[test]
fn cargo_adds_what_it_knows_of_items_that_the_bundle_left_out() {
    let library = "pub trait Twice: Sized { fn twice(self) {} } impl Twice for u8 {}
        pub struct Sets; impl Sets { pub fn merge(self) {} } fn gcd() {}";
    for (mistake, addition) in [
        ("common::maths::half(1).twice();", Some("+ use common::Twice;")),
        ("common::gcd();", Some("function `gcd` is private")),
        ("common::Sets.marge();", Some("there is a method `merge`")),
        ("common::lcm(); HashMap::<u8, u8>::new();", None),
    ] {
        let desk = desk(&format!("{mistake}\nlet _: bool = 1;"), "n");
        add_manifests(desk.write("common/src/lib.rs", format!("pub mod maths;\n{library}")));
        let ran = desk.judge("check grid");
        let cargos = ran.stdout.split_once("Cargo, which sees all of common").map(|it| it.1);
        ran.expect(1, addition.as_slice());
        assert_eq!(cargos.is_some(), addition.is_some(), "{}", ran.stdout);
        assert_eq!(ran.stdout.matches("mismatched types").count(), 1, "{}", ran.stdout);
    }
}

#[test]
fn cargo_gives_its_opinion_under_a_compiler_cache() {
    let desk = desk("common::gcd();", "n");
    add_manifests(desk.write("common/src/lib.rs", "fn gcd() {}"));
    desk.script("cache", r#"[ "${1##*/}" = rustc ] && exec "$@""#);
    let (cache, opinion) = (desk.path("cache"), ["function `gcd` is private"]);
    Ran::of(desk.command("check grid").env("RUSTC_WRAPPER", &cache)).expect(1, &opinion);
    desk.write(".cargo/config.toml", format!("build.rustc-wrapper = '{}'", cache.display()));
    desk.judge("check grid").expect(1, &opinion);
}

#[test]
fn cargo_applies_rustcs_lints_and_not_the_workspaces() {
    let desk = desk("", "unsafe { n.unchecked_add(0) }");
    let manifest =
        |name| format!("lints.workspace = true\n[package]\nname = '{name}'\nedition = '2021'\n");
    let lints = "[workspace.lints.rust]\nunsafe_code = 'deny'\nunused_variables = 'forbid'";
    desk.write("Cargo.toml", format!("[workspace]\nmembers = ['grid']\n{lints}"))
        .write("common/Cargo.toml", manifest("common"))
        .write("grid/Cargo.toml", manifest("grid") + "[dependencies]\ncommon.path = '../common'");
    let linted = "unsafe fn f() {} let spare = unsafe { f() };";
    for (mistake, cargos) in [
        ("let _: bool = 1;", None),
        ("let _ = 255_u8 + 1;", None),
        ("common::maths::halt(1);", Some("similarly named function")),
        ("const _: () = assert!(file!().len() == 16);", Some("The crate compiles with Cargo")),
    ] {
        desk.write("grid/src/main.rs", format!("fn main() {{\n{linted}\n{mistake}\n}}"));
        let ran = desk.judge("check grid");
        ran.expect(1, &["\n  CE\n"]).expect(1, cargos.as_slice());
        assert_eq!(ran.stdout.contains("Cargo"), cargos.is_some(), "{}", ran.stdout);
        assert!(!ran.stdout.contains("an `unsafe`"), "{}", ran.stdout);
    }
}

#[test]
fn debug_shows_the_users_calls_that_led_to_a_panic() {
    let recursion = "if n > 0 { half(n - 1) } else { [n].iter().map(|it| 2 / it).sum() }";
    let desk = desk("common::maths::half(9);", recursion);
    for call in STYLES {
        let ran = desk.judge(call);
        ran.expect(1, &["RE   one", "note: --debug shows the calls"]);
        let ran = desk.judge(&format!("{call} --debug"));
        let (_, calls) = ran.expect(1, &["divide by zero"]).stdout.split_once("first:\n").unwrap();
        let calls = calls.lines().take_while(|it| !it.is_empty()).map(str::trim);
        let mut lines = Vec::from_iter(calls.map(|it| it.split(':').take(2).collect::<Vec<_>>()));
        lines.dedup();
        assert_eq!(lines, [["common/src/maths.rs", "202"], ["grid/src/main.rs", "5"]]);
    }
    let ran = desk.judge("check grid --debug --memory-limit 16");
    ran.expect(1, &["RE   one", " grid/src/main.rs:5:"]);
    desk.write("a.rs", "fn main() { drop(Vec::<u8>::with_capacity(1 << 60)) }");
    desk.judge("check grid --source a.rs --debug").expect(1, &["MLE  one"]);
}

#[test]
fn a_crash_is_shown_once_under_the_users_name_for_the_file() {
    let desk = desk("panic!(\"oops\");", "n");
    for call in ["check grid --cases -", "check grid --show", "check grid"] {
        assert_eq!(desk.judge(call).stdout.matches("oops").count(), 1, "{call}");
    }
    desk.write("tries/a.py", "1 / 0");
    desk.judge("check grid --source tries/a.py").expect(1, &["File \"tries/a.py\", line 1"]);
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
