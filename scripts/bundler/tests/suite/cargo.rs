//! A crate that depends on Cargo is refused, and code that Cargo leaves off is no obstacle.

use crate::{LIB, MAIN, Workspace, faithful_bundle};

const COMMON_MANIFEST: &str = "../Cargo.toml";
const APP_MANIFEST: &str = "../../app/Cargo.toml";
const PRINT_F: &str = r#"fn main() { print!("{}", common::f()); }"#;

#[test]
fn code_behind_a_feature_that_is_off_may_hold_anything() {
    let lib = r#"
#[cfg(feature = "serde")] #[macro_use] extern crate serde;
#[cfg(feature = "serde")] pub mod saving;
#[path = "other.rs"] #[cfg(all(unix, any(feature = "a", feature = "b")))] mod moved;
mod gated_inside;
#[cfg(false)] impl serde::Gone for P {}
#[cfg(feature = "serde")] mod inline { extern crate serde; mod missing; impl serde::A for crate::P {} }
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct P { #[cfg(feature = "serde")] value: Result<u8, serde::Value>, n: u8 }
#[cfg(feature = "log")] #[macro_export] macro_rules! trace { () => { log::trace!("") } }
pub fn f() -> u8 {
    #[cfg(feature = "log")] use log::info;
    #[cfg(feature = "log")] trace!();
    #[cfg(feature = "log")] if true { log::a() } else { log::b(include_str!("c")) }
    match (P { n: 1 }) { #[cfg(feature = "log")] P { n: 0 } => log::zero(), P { n } => n }
}"#;
    let bundle = faithful_bundle(&[
        (MAIN, PRINT_F),
        (LIB, lib),
        ("saving.rs", "extern crate serde; impl serde::Gone for crate::P {}"),
        ("gated_inside.rs", "#![cfg(feature = \"serde\")]\nuse serde::B; impl B for crate::P {}"),
        (COMMON_MANIFEST, "[features]\ndefault = [\"std\"]\nstd = []\nlog = [\"serde\"]"),
        (APP_MANIFEST, "[dev-dependencies]\ncommon = { features = [\"log\"] }"),
    ]);
    assert!(!bundle.contains("Gone"));
}

#[test]
fn what_changes_nothing_is_accepted() {
    let app = "[package]\nbuild = false\n[dependencies]\ncommon.path = '../common/'
[[bin]]\npath = 'src/generator.rs'\n[[bin]]\npath = './src/main.rs'";
    faithful_bundle(&[
        (MAIN, PRINT_F),
        (LIB, r#"pub fn f() -> bool { option_env!("A_SWITCH_OF_MINE").is_some() }"#),
        (APP_MANIFEST, app),
        ("../../app/build.rs", ""),
        (COMMON_MANIFEST, "[lib]\npath = \"src/lib.rs\""),
    ]);
}

/// The error for a `common` whose function has `body` on line 2, with one more file.
fn error(body: &str, file: &str, text: &str) -> String {
    let lib = format!("pub fn f() {{\n{body} }}");
    let workspace = Workspace::new(&[(MAIN, PRINT_F), (LIB, &lib), (file, text)]);
    bundler::bundle(&workspace.0, "app").unwrap_err().to_string()
}

#[test]
fn a_feature_that_may_be_on_is_refused() {
    for (file, text) in [
        (COMMON_MANIFEST, "[features]\ndefault = [\"fast\"]"),
        (COMMON_MANIFEST, "[features]\ndefault = [\n    'all',\n]\nall = ['fast']"),
        (APP_MANIFEST, "[dependencies.common]\nfeatures = [\"fast\"]"),
        (APP_MANIFEST, "[features]\ndefault = [\"common/fast\"]"),
        ("../../Cargo.toml", "[workspace.dependencies]\ncommon = { features = [\"fast\"] }"),
    ] {
        let error = error("cfg!(feature = \"fast\");", file, text);
        assert!(error.starts_with("common/src/lib.rs:2: a Cargo feature"), "{error}");
    }
}

#[test]
fn what_cargo_supplies_is_refused() {
    let define = "macro_rules! m { ($f:ident, $e:expr) => { fn $f() { $e; } } }";
    for (body, cause) in [
        ("option_env!(\"CARGO_PKG_NAME\");", "`option_env!` is not supported"),
        ("core::option_env!(concat!(\"CARGO\"));", "`option_env!` is not supported"),
        (
            "macro_rules! call { ($m:ident) => { $m!(\"SEED\") } } call!(option_env);",
            "`option_env!` is not supported",
        ),
        ("use std::option_env as read; read!(\"SEED\");", "`read!` is not supported"),
        ("#[cfg(feature = \"a\")] a(); rand::b();", "the outside crate `rand`"),
        ("[#[cfg(feature = \"a\")] N < 1, rand::b()];", "the outside crate `rand`"),
        ("#[cfg(not(feature = \"a\"))] rand::b();", "the outside crate `rand`"),
    ] {
        let error = error(body, "../../.cargo/config.toml", "[env]\nSEED = \"1\"");
        assert!(error.starts_with(&format!("common/src/lib.rs:2: {cause}")), "{error}");
    }
    let in_argument = format!("}} {define} m!(f, rand::b()); fn g() {{");
    let error = error(&in_argument, COMMON_MANIFEST, "[dependencies]\nrand = \"1\"");
    assert!(error.starts_with("common/src/lib.rs:2: the outside crate `rand`"), "{error}");
}

#[test]
fn a_dependency_is_refused_even_if_it_is_named_like_a_type() {
    let error = error("Dice::roll();", COMMON_MANIFEST, "[dependencies]\nDice = \"1\"");
    assert!(error.starts_with("common/src/lib.rs:2: the outside crate `Dice`"), "{error}");
}

#[test]
fn a_dependency_is_refused_even_if_another_block_has_a_module_of_its_name() {
    let error =
        error("{ mod rand {} } rand::roll();", COMMON_MANIFEST, "[dependencies]\nrand = \"1\"");
    assert!(error.starts_with("common/src/lib.rs:2: the outside crate `rand`"), "{error}");
}

#[test]
fn a_crate_that_is_built_from_other_files_is_refused() {
    for (file, text, start) in [
        ("../build.rs", "", "common/build.rs:1: a build script"),
        ("../../app/build.rs", "", "app/build.rs:1: a build script"),
        (APP_MANIFEST, "[package]\nbuild = \"make.rs\"", "app/Cargo.toml:2: a build script"),
        (APP_MANIFEST, "[[bin]] # Moved.\npath = \"src/b.rs\"", "app/Cargo.toml:2: this path"),
        (APP_MANIFEST, "bin = [{ path = 'b.rs' }]", "app/Cargo.toml:1: this path"),
        (APP_MANIFEST, "[dependencies]\ncommon.path = '../old'", "app/Cargo.toml:2: this path"),
        (COMMON_MANIFEST, "[lib]\npath = \"lib.rs\"", "common/Cargo.toml:2: this path"),
    ] {
        let error = error("", file, text);
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn an_included_file_is_refused_only_if_it_is_needed() {
    let lib = "pub struct P;\ninclude!(\"parts/more.rs\");\npub fn f() -> u8 { let n = 1; n }";
    let more = ("parts/more.rs", "pub struct Q; pub fn g() {}");
    faithful_bundle(&[(MAIN, PRINT_F), (LIB, lib), more]);
    for (call, text) in [("g", more.1), ("P::h", "impl P { pub fn h() {} }")] {
        let main = format!("fn main() {{ common::{call}(); }}");
        let workspace = Workspace::new(&[(MAIN, &main), (LIB, lib), (more.0, text)]);
        let error = bundler::bundle(&workspace.0, "app").unwrap_err().to_string();
        assert!(error.starts_with("common/src/lib.rs:2: `include!` is not supported"), "{error}");
    }
}
