//! Ways in which a bundle could compile and yet differ from its crates, or be refused for nothing.

use crate::check;

#[test]
fn a_trait_is_kept_by_every_way_into_scope() {
    let lib = "
pub struct Bag(pub Vec<u8>);
impl std::ops::Deref for Bag { type Target = Vec<u8>; fn deref(&self) -> &Vec<u8> { &self.0 } }
mod own { trait Size { fn len(&self) -> usize { 1 } } impl Size for crate::Bag {} pub fn n() -> usize { crate::bag().len() } }
mod ext { pub trait Size { fn len(&self) -> usize { 2 } } impl Size for crate::Bag {} }
mod renamed { pub use crate::ext::Size as Other; }
mod by_glob { use crate::renamed::*; pub fn n() -> usize { crate::bag().len() } }
mod by_body { pub fn n() -> usize { use crate::ext::*; crate::Bag::len(&crate::bag()) } }
mod by_macro {
    macro_rules! size { ($name:ident) => { trait Size { fn $name(&self) -> usize { 3 } } impl Size for crate::Bag {} } }
    macro_rules! call { ($x:expr, $name:ident) => { $x.$name() } }
    size!(len);
    pub fn n() -> usize { call!(crate::bag(), len) }
}
mod out_of_scope { pub trait Gone { fn len(&self) -> usize { 4 } } impl Gone for crate::Bag {} }
fn bag() -> Bag { Bag(vec![]) }
pub fn all() -> [usize; 5] { [own::n(), by_glob::n(), by_body::n(), by_macro::n(), bag().len()] }";
    check(lib, "", "common::all()");
}

#[test]
fn what_is_private_to_the_crate_stays_so() {
    let lib = "
pub(crate) fn min(a: u8, _: u8) -> u8 { a }
pub struct Inner { pub x: u8 }
pub mod a {
    pub struct S { pub(crate) x: u8, inner: crate::Inner }
    impl std::ops::Deref for S { type Target = crate::Inner; fn deref(&self) -> &Self::Target { &self.inner } }
    macro_rules! hidden { () => { impl S { pub(crate) fn clone(&self) -> u8 { self.x } } } }
    hidden!();
    impl Clone for S { fn clone(&self) -> S { new() } }
    pub fn new() -> S { S { x: crate::min(7, 1), inner: crate::Inner { x: 2 } } }
    pub mod b { pub(in crate) fn max(_: u8, b: u8) -> u8 { b } pub fn n() -> u8 { max(9, super::new().clone()) } }
}
#[macro_export] macro_rules! own { () => { pub(crate) fn made() -> u8 { crate::HERE } } }";
    let main =
        "use common::{*, a::b::*}; use std::cmp::*; const HERE: u8 = 5; mod m { common::own!(); }";
    check(lib, main, "(min(7, 1), max(9, 1), n(), a::new().clone().x, m::made())");
}

#[test]
fn what_acts_without_being_named_stays() {
    let lib = r#"
pub struct S;
mod exported { #[no_mangle] extern "C" fn by_symbol() -> u8 { 1 } #[export_name = "other"] extern "C" fn f() -> u8 { 2 } }
mod imported { extern "C" { pub fn by_symbol() -> u8; pub fn other() -> u8; } }
mod in_const { const _: () = { use crate::S; impl S { pub fn three() -> u8 { 3 } } }; }
mod in_function { fn never_called() { impl Default for crate::S { fn default() -> Self { Self } } } }
mod own_type { fn gone() { struct Local; impl From<crate::S> for Local { fn from(_: crate::S) -> Self { Local } } } }
pub fn sum() -> u8 { unsafe { imported::by_symbol() + imported::other() } }"#;
    check(lib, "", "{ common::S::default(); common::sum() + common::S::three() }");
}

#[test]
fn macros_mean_what_their_scope_says() {
    let lib = r#"
pub mod early { pub fn text() -> String { format!("{}", line!() * 0) } }
#[macro_use] mod macros {
    #[macro_export] macro_rules! format { ($($t:tt)*) => { String::from("ours") } }
    #[macro_export] macro_rules! pick { () => { 1 } }
    #[macro_export(local_inner_macros)] macro_rules! twice { () => { two!() * pick!() } }
    #[macro_export] macro_rules! two { () => { 2 } }
}
pub mod late {
    pub fn text() -> String { format!("x") }
    pub fn local() -> u8 { let outer = pick!(); { macro_rules! pick { () => { 10 } } outer + pick!() } }
    macro_rules! pick { () => { 3 } }
    pub fn shadowed() -> u8 { pick!() + vec![1][0] }
}
mod by_path { macro_rules! hidden { () => { 4 } } macro_rules! gone { () => { 5 } } }
mod maker { macro_rules! make { ($name:ident) => { macro_rules! $name { () => { 6 } } } } make!(six); pub fn n() -> u8 { six!() } }
pub use maker::n;"#;
    let main = "macro_rules! vec { ($x:expr) => { [$x + 50] } } use common::{early, late};";
    check(
        lib,
        main,
        "(early::text(), late::text(), late::local(), late::shadowed(), common::twice!(), vec![1], common::n())",
    );
}

#[test]
fn a_module_goes_whole_unless_an_impl_in_it_can_apply() {
    let lib = "
pub trait Weight { fn weight(&self) -> u8 { 1 } }
pub struct Light;
pub type Alias = Light;
macro_rules! weigh { ($($t:ty),*) => { $(impl $crate::Weight for $t {})* } }
mod numbers { weigh!(u8, u16); }
mod generic { macro_rules! all { ($g:ident, $t:ty) => { impl<$g> crate::Weight for $t {} } } all!(T, Vec<T>); }
mod by_alias { weigh!(crate::Alias); }
mod gone { pub struct Heavy; weigh!(Heavy); }
mod gone_too {
    macro_rules! define { ($name:ident) => { pub struct $name; impl Clone for $name { fn clone(&self) -> Self { $name } } } }
    define!(Made);
    pub trait Other {}
    impl<T> Other for T {}
}
pub mod made { macro_rules! define { ($name:ident) => { pub fn $name() -> u8 { 7 } } } define!(seven); define!(gone); }
pub struct Bounded;
mod gone_by_glob { macro_rules! m { () => { pub fn f() { use std::mem; } } } m!(); }
pub use gone_by_glob::*;
pub fn solve() -> &'static str { \"gone\" }";
    let main = "use common::*; fn solve() -> u8 where Bounded: Sized { made::seven() }";
    check(lib, main, "vec![0].weight() + 1u8.weight() + Light.weight() + solve()");
}

#[test]
fn valid_code_is_not_refused() {
    let lib = r#"#![deny(warnings, rustdoc::all)]
extern crate alloc;
#[cfg(all(unix, test))] mod gone;
#[cfg(not(any(not(test), test)))] mod missing;
#[cfg(any(test, doctest))] fn gone() { rand::random() }
pub enum Sign { Plus, Minus }
#[cfg(feature = "serde")] impl serde::Serialize for Sign {}
macro_rules! forward { ($t:ident :: $name:ident) => { impl Clone for $t { fn clone(&self) -> $t { $t::$name } } } }
forward!(Sign::Plus);
pub mod a {
    use crate::alloc::vec::Vec as List;
    use std::collections::*;
    #[cfg(any(test, not(test)))]
    pub fn n() -> usize { let _: Option<btree_map::Entry<u8, u8>> = None; List::len(&alloc::vec![1]) }
}"#;
    let main = "#!/usr/bin/env run\n#![forbid(dead_code)]
mod m { use {common as c, std::io::*}; pub fn n() -> usize { let _: Option<&dyn prelude::Read> = None; c::a::n() } }";
    check(lib, main, "(m::n(), common::Sign::Plus as u8)");
}

#[test]
fn a_guess_at_what_a_macro_defines_changes_no_code() {
    let lib = r#"
#[macro_export] macro_rules! seven { () => { $crate::number() } }
pub fn number() -> u8 { 7 }
pub mod limits {
    use std::fmt::Write;
    use std::num::Wrapping;
    use Sign::Plus;
    macro_rules! constant { ($name:ident, $value:expr) => { pub const $name: u8 = $value; } }
    constant!(TOP, std::u8::MAX);
    macro_rules! signs { ($name:ident) => { enum $name { Plus } } }
    signs!(Sign);
    pub fn text() -> String {
        let mut text = String::new();
        write!(text, "{}", Wrapping(TOP) + Wrapping(Plus as u8 + 8)).unwrap();
        text
    }
}
pub mod pointers {
    use std::ptr::null_mut;
    extern "C" { fn free(pointer: *mut std::ffi::c_void); }
    pub fn run() { unsafe { free(null_mut()) } }
}
pub mod shim {
    #[cfg(any(not(unix), windows))] mod std { pub use core::*; }
    use std::cmp::max;
    pub fn two() -> u8 { max(1, 2) }
}"#;
    let main = "
use common::{limits, pointers, shim, seven};
macro_rules! make { ($name:ident, $other:ident) => { macro_rules! $name { () => { 1 } } } }
make!(one, seven);";
    let bundle = check(lib, main, "(limits::text(), pointers::run(), shim::two(), seven!())");
    assert!(bundle.contains("use self::Sign::Plus;") && !bundle.contains("self::std"));
}

#[test]
fn what_is_stringified_is_not_rewritten() {
    let lib = "pub fn text() -> &'static str { stringify!(pub(crate) crate::text) }";
    let main = "mod nested { pub const TEXT: &str = stringify!(common::text); }";
    check(lib, main, "(common::text(), nested::TEXT)");
}

#[test]
fn a_function_named_common_is_not_the_crate() {
    let main = "mod inner {
    fn common<T: Default>() -> T { T::default() }
    pub fn n() -> u8 { common::<u8>() + self::common::<u8>() + common::one() }
}";
    check("pub fn one() -> u8 { 1 }", main, "inner::n()");
}
