//! One function may import a name many times. A search that tried those imports in every order
//! would never end.

use crate::{LIB, MAIN, Workspace, assert_all_gone};
use bundler::Style;

/// These imports start at a local name, so they cannot be checked in the 2015 edition.
fn check_forty_times(block: &str) {
    let lib = "pub mod gcd { pub fn gcd() { print!(\"1\") } pub fn gone() {} }";
    let blocks = (0..40).map(|it| format!("{{ {} }}", block.replace('N', &it.to_string())));
    let main = format!("fn main() {{ {} }}", String::from_iter(blocks));
    let workspace = Workspace::new(&[(MAIN, &main), (LIB, lib)]);
    let bundle = workspace.bundle(Style::Full);
    assert_all_gone(bundle.text());
    std::fs::write(workspace.0.join("bundle.rs"), bundle.text()).unwrap();
    workspace.rustc("--edition=2021 bundle.rs");
    assert_eq!(workspace.output_of("bundle"), "1".repeat(40));
}

#[test]
fn an_import_can_start_with_its_own_name() {
    check_forty_times("use std::{self, io}; io::stdin(); common::gcd::gcd();");
    check_forty_times("use common::gcd; { use gcd::gcd; gcd(); }");
}

#[test]
fn one_statement_can_repeat_both_the_crate_and_a_module() {
    check_forty_times("use common::{self, gcd}; { use gcd::gcd; gcd(); }");
}

#[test]
fn each_repeat_can_go_through_another_local_module() {
    check_forty_times("mod mN { pub use common::gcd::gcd; } use mN::gcd; gcd();");
    check_forty_times("mod mN { pub use common::gcd; } use mN::gcd::gcd; gcd();");
}
