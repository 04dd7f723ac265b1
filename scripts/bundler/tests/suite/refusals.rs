//! What cannot be bundled is an error with its file and line.

use crate::{LIB, MAIN, Workspace};

fn error(main: &str, lib: &str) -> String {
    bundler::bundle(&Workspace::new(&[(MAIN, main), (LIB, lib)]).0, "app").unwrap_err().to_string()
}

#[test]
fn faults_in_common() {
    for (second_line, cause) in [
        ("pub fn f() { include_str!(\"x\"); }", "`include_str!` is not supported"),
        ("pub fn f() { std::env!(\"CARGO\"); }", "`env!` is not supported"),
        (
            "macro_rules! m { ($f:ident, $e:expr) => { pub fn $f() { $e; } } } m!(f, env!(\"A\"));",
            "`env!` is not supported",
        ),
        (
            "macro_rules! m { (#[doc = $e:expr]) => { $e } } pub fn f() { m!(#[doc = env!(\"A\")]); }",
            "`env!` is not supported",
        ),
        ("#[path = \"x.rs\"] mod a;", "#[path] is not supported"),
        ("#![no_std] pub fn f() {}", "`#![no_std]` is not supported"),
        ("pub fn f() { rand::random() }", "the outside crate `rand`"),
        ("pub fn f() { return ::rand::random::<u8>() }", "the outside crate `rand`"),
        ("use rand::Rng; pub fn f() {}", "the outside crate `rand`"),
        ("extern crate rand;", "the outside crate `rand`"),
        ("mod a;", "module `a` has no file: looked for common/src/a.rs and common/src/a/mod.rs"),
        ("pub fn f() { mod a; }", "a module file is not supported"),
        ("macro_rules! m { ($a:ident) => { mod $a; } } m!(f);", "a module file is not supported"),
        ("pub fn f() { #[macro_export] macro_rules! m { () => {} } }", "#[macro_export] inside"),
        ("extern crate self as me;", "this `extern crate` is not supported"),
        ("const A: &str = \"a;\n", "unclosed string"),
        ("const A: &str = r#\"a\";\n", "unclosed string"),
        ("/* a /* b */\n", "unclosed comment"),
        ("fn f() {\n", "unclosed bracket"),
        ("fn f(] {}", "this bracket closes one of another kind"),
        ("}", "this bracket closes nothing"),
        ("const A: u8 = 1", "this item has no end"),
    ] {
        let error = error("fn main() { common::f(); }", &format!("// First.\n{second_line}"));
        assert!(error.starts_with(&format!("common/src/lib.rs:2: {cause}")), "{error}");
    }
}

#[test]
fn faults_in_the_problem() {
    for (second_line, cause) in [
        ("use itertools::{Itertools, chain};", "the outside crate `itertools`"),
        ("use rand as dice;", "the outside crate `rand` is not supported: bundles are std-only"),
        ("#[macro_use] extern crate common;", "this `extern crate` is not supported"),
        ("#[cfg_attr(unix, macro_use)] extern crate common;", "this `extern crate` is not"),
        ("fn f() { extern crate common as c; }", "this `extern crate` is not supported"),
        ("fn f() { extern crate rand; }", "the outside crate `rand`"),
        ("mod common {}", "a module named `common`"),
    ] {
        let error = error(&format!("fn main() {{}}\n{second_line}"), "");
        assert!(error.starts_with(&format!("app/src/main.rs:2: {cause}")), "{error}");
    }
}

#[test]
fn a_macro_that_must_read_two_ways_is_refused() {
    let lib = "pub const A: u8 = 1;\n#[macro_export] macro_rules! m { () => { crate::A } }\npub fn f() { m!(); }";
    let error = error("const A: u8 = 2; fn main() { common::f(); common::m!(); }", lib);
    assert!(error.starts_with("common/src/lib.rs:2: `crate` means different things"), "{error}");
}

#[test]
fn a_problem_is_found_as_tab_completion_types_it() {
    let workspace = Workspace::new(&[(MAIN, ""), (LIB, "")]);
    assert_eq!(bundler::find_problem(&workspace.0, "./app/").unwrap(), "app");
    let from_inside = workspace.0.join("app/src/..");
    assert_eq!(bundler::find_problem(&workspace.0, from_inside.to_str().unwrap()).unwrap(), "app");
    let error = bundler::find_problem(&workspace.0, "common").unwrap_err();
    assert_eq!(error.to_string(), "unknown problem \"common\"; the problems are app");
}

#[test]
fn a_source_with_any_token_missing_is_no_panic() {
    let lib = "#![a] use ::std::{a::{self, *}, b as c}; impl<T> ::A<T> for B where T: C { fn f() { #[test] fn g() {} } }
        #[macro_export] macro_rules! f { () => { $crate::f!('a', \"{x}\") } } pub(crate) mod m { f!(); use super::*; }";
    let characters: Vec<char> = lib.chars().collect();
    let mut bundled = 0;
    for (start, length) in (0..characters.len()).flat_map(|start| [1, 3, 8].map(|n| (start, n))) {
        let rest = characters.iter().take(start).chain(characters.iter().skip(start + length));
        let text: String = rest.collect();
        let workspace = Workspace::new(&[(MAIN, &format!("{text} use common::*;")), (LIB, &text)]);
        match bundler::bundle(&workspace.0, "app") {
            Ok(_) => bundled += 1,
            Err(error) => assert!(error.to_string().contains(".rs:"), "{error}"),
        }
    }
    assert!(bundled > 100);
}
