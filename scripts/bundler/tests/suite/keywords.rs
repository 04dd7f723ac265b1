//! A keyword after `$` or `r#` is a name like any other.

use crate::{LIB, MAIN, Workspace, assert_all_gone, check, faithful_bundle};
use bundler::Style;

/// The words that Rust reserves, in any edition or any place, and that can be raw names.
const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub \
    ref return static struct trait true try type typeof union unsafe unsized use virtual where \
    while yield";

/// Holds the bundle with each of `names` in place of `NAME` to the one that has `NAME` itself.
fn check_renamings(lib: &str, main: &str, names: impl Iterator<Item = String>) {
    let model = faithful_bundle(&[(MAIN, main), (LIB, lib)]);
    assert_all_gone(&model);
    for name in names {
        let [main, lib] = [main, lib].map(|text| text.replace("NAME", &name));
        let bundle = Workspace::new(&[(MAIN, &main), (LIB, &lib)]).bundle(Style::Full);
        assert_eq!(bundle.text(), model.replace("NAME", &name), "with {name}");
    }
}

#[test]
fn a_variable_can_be_named_after_any_keyword() {
    let lib = "
#[derive(Default)] pub struct Counter(pub u8);
impl Counter { pub fn default() -> Self { Counter(3) } pub fn get(&self) -> u8 { self.0 } pub fn gone() {} }
pub struct Fixed<const N: u8>;
pub struct Gone;
pub trait One { fn one(&self) -> u8 { 1 } }
pub mod inner { pub fn two() -> u8 { 2 } pub fn four() -> u8 { 4 } pub fn gone() {} }
#[macro_export] macro_rules! fresh { ($NAME:ident) => { $NAME::default() } }
#[macro_export] macro_rules! fix { ($NAME:literal) => { type Seven = $crate::Fixed<$NAME>; } }
#[macro_export] macro_rules! ask { ($value:expr, $NAME:ident) => { $value.$NAME() } }
#[macro_export] macro_rules! call { ($NAME:ident) => { $crate::inner::$NAME() } }
#[macro_export] macro_rules! import { ($NAME:ident) => { use $crate::inner::$NAME; } }
macro_rules! one { ($($NAME:ty),*) => { $(impl One for $NAME where Self: Sized {})* } }
one!(Counter);
one!(Gone);
macro_rules! define { ($NAME:ident $value:tt) => { pub fn $NAME() -> u8 { $value } } }
define!(five 5);
define!(gone 0);
macro_rules! discard { ($NAME:vis $other:ident) => { $NAME fn $other() { Gone.one(); } } }
discard!(pub gone_too);";
    let main = r#"use common::*;
fix!(7);
import!(four);
fn main() {
    let (counter, _): (_, Seven) = (fresh!(Counter), Fixed);
    print!("{:?}", [ask!(counter, get), counter.one(), call!(two), four(), five()]);
}"#;
    let names = KEYWORDS.split(' ').chain(["_", "self", "Self", "super", "r#type"]);
    check_renamings(lib, main, names.map(String::from));
}

#[test]
fn a_raw_name_can_be_any_keyword() {
    let lib = "
pub mod NAME { pub fn NAME() -> u8 { 1 } pub fn gone() {} }
pub struct Holder { pub NAME: u8 }
impl Holder { pub fn NAME(&self) -> u8 { let NAME = self.NAME; NAME } pub fn gone() {} }
pub mod renamed { pub use crate::two as NAME; pub fn gone() {} }
pub fn two() -> u8 { 2 }";
    let main = r#"#![allow(non_snake_case)]
use common::{renamed::NAME, Holder};
fn main() {
    let holder = { let NAME = 3; Holder { NAME } };
    print!("{:?}", [common::NAME::NAME(), NAME(), holder.NAME()]);
}"#;
    check_renamings(lib, main, KEYWORDS.split(' ').map(|word| format!("r#{word}")));
}

#[test]
fn a_name_is_the_same_in_every_spelling() {
    let lib = r#"pub fn r#size() -> u8 { 1 } pub fn r#union() -> u8 { 2 } pub fn gen() -> u8 { 3 }
const r#type: u8 = 4;
pub fn text() -> String { format!("{type}") }"#;
    check(lib, "use common::*;", "(size(), union(), r#gen(), text())");
}

#[test]
fn union_after_a_dot_is_a_method() {
    let lib = "pub struct Sets;
impl Sets { pub fn union(&self, a: u8, b: u8) -> u8 { a + b } pub fn gone() {} }";
    let main = "macro_rules! join { ($sets:expr, $arguments:tt) => { $sets.union $arguments } }";
    check(lib, main, "join!(common::Sets, (1, 2))");
}

#[test]
fn the_files_of_a_raw_module_have_plain_names() {
    faithful_bundle(&[
        (MAIN, r#"fn main() { print!("{}", common::r#type::r#mod::r#use::N); }"#),
        (LIB, "pub mod r#type;"),
        ("type.rs", "pub mod r#mod { pub mod r#use; }"),
        ("type/mod/use/mod.rs", "pub const N: u8 = 1;"),
    ]);
}

#[test]
fn an_exported_macro_can_have_a_raw_name() {
    let lib = "#[macro_export] macro_rules! r#loop { () => { 1 } }
#[macro_export] macro_rules! r#try { () => { 2 } }
pub fn sum() -> u8 { r#loop!() + r#try!() }";
    check(lib, "", "(common::r#loop!(), common::r#try!(), common::sum())");
}

#[test]
fn variables_that_are_named_after_keywords_are_told_apart() {
    let lib = r#"macro_rules! pass { (#[doc = $type:expr] $fn:item) => { #[doc = $type] $fn } }
pass! { #[doc = include_str!("gone.md")] pub fn one() -> u8 { 1 } }"#;
    let main = r#"fn main() { print!("{}", common::one()); }"#;
    assert_all_gone(&faithful_bundle(&[(MAIN, main), (LIB, lib), ("gone.md", "")]));
}

#[test]
fn a_dollar_that_stands_apart_starts_a_variable_only_in_a_macros_rules() {
    let lib = "pub struct Counter; impl Counter { pub fn one() -> u8 { 1 } }
macro_rules ! ask { ($ type : ident) => { $ type :: one () } }
macro_rules! define { ($dollar:tt $item:item) => { $item } }
define!($ fn asked() -> u8 { ask!(Counter) });
pub fn one() -> u8 { asked() }";
    check(lib, "", "common::one()");
}
