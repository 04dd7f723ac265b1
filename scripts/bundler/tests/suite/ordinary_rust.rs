//! Ordinary Rust means the same in a bundle.

use crate::{LIB, MAIN, assert_all_gone, check, faithful_bundle};

#[test]
fn modules_in_every_layout() {
    faithful_bundle(&[
        (MAIN, r#"fn main() { print!("{}", common::a::b::B + common::c::D + common::e::f::F); }"#),
        (
            LIB,
            "pub mod a; // after\n/// Docs.\n#[cfg(all())]\npub mod c;\npub mod e { pub mod f; }",
        ),
        ("a.rs", "#![allow(clippy::all)]\n//! Docs.\npub mod b;"),
        ("a/b.rs", "pub const B: u8 = 1;"),
        ("c/mod.rs", "mod r#d;\npub use d::D;"),
        ("c/d.rs", "pub const D: u8 = 2;"),
        ("e/f.rs", "pub const F: u8 = 4;"),
    ]);
}

#[test]
fn imports_in_every_form() {
    let main = r#"
extern crate common;
use common::{
    a::{self, one as uno, deep::{two, *}},
    b::*,
};
use ::common::b::Sign::*;
use {common::c as sea, std::fmt::Write};
mod nested {
    use common::a::one;
    use common as library;
    pub fn sum() -> u8 { one() + common::a::deep::two() + ::common::b::four() + library::c::five() }
}
macro_rules! six { () => { common::c::six() } }
mod later { pub fn six() -> u8 { six!() } }
fn main() {
    use common::c::{seven, inner::*};
    let common = [uno(), a::one(), two(), three(), four(), sea::five(), nested::sum(), later::six()];
    let mut text = String::new();
    write!(text, "{:?} {} {} {}", common, Plus as u8 + Minus as u8, seven(), eight()).unwrap();
    print!("{}", text);
}"#;
    let lib = "
pub mod a { pub fn one() -> u8 { 1 } pub mod deep { pub fn two() -> u8 { 2 } pub fn three() -> u8 { 3 } } }
pub mod b { pub fn four() -> u8 { 4 } pub enum Sign { Plus, Minus } }
pub mod c {
    pub fn five() -> u8 { 5 } pub fn six() -> u8 { 6 } pub fn seven() -> u8 { 7 }
    pub mod inner { pub fn eight() -> u8 { 8 } }
}";
    faithful_bundle(&[(MAIN, main), (LIB, lib)]);
}

#[test]
fn common_imported_as_itself() {
    for import in ["use common;\nuse common::one;", "use common::{self, one};", "use common::*;"] {
        let main = format!("{import}\nfn main() {{ print!(\"{{}}\", one() + common::one()); }}");
        faithful_bundle(&[(MAIN, &main), (LIB, "pub fn one() -> u8 { 1 }")]);
    }
}

#[test]
fn crate_and_super_in_common() {
    let lib = r#"
const BASE: u8 = 1;
pub mod a {
    use crate as root;
    use crate::{b::{self}, BASE};
    pub(crate) fn two() -> u8 { root::BASE + BASE }
    pub fn text() -> String { format!("{} {:?}", crate::b::c::sum(), vec![super::BASE, b::c::sum()]) }
}
mod b {
    pub mod c {
        pub(in crate::b) fn four() -> u8 { 4 }
        pub fn sum() -> u8 { super::super::a::two() + self::four() }
    }
}"#;
    faithful_bundle(&[(MAIN, r#"fn main() { print!("{}", common::a::text()); }"#), (LIB, lib)]);
}

#[test]
fn exported_macros() {
    let main = r#"
use common::{count, double as twice, input};
mod nested { use common::*; pub fn four() -> u8 { double!(2) } }
fn main() {
    print!("{} {} {}", twice!(1), nested::four(), common::call!(input, three));
    print!("{} {} {}", count!(a b c), input!(), input::later());
}"#;
    let macros = "
#[macro_export]
macro_rules! double { ($x:expr) => { $crate::macros::times($x, 2) }; }
#[macro_export]
macro_rules! count { () => { 0 }; ($x:tt $($rest:tt)*) => { 1 + $crate::count!($($rest)*) }; }
#[macro_export]
macro_rules! call { ($module:ident, $name:ident) => { $crate::$module::$name() }; }
#[macro_export]
macro_rules! gone { () => { $crate::macros::gone_too() }; }
macro_rules! private { () => { 5 } }
pub fn times(a: u8, b: u8) -> u8 { a * b }
pub fn gone_too() {}";
    let input = "
use crate::count;
#[macro_export]
macro_rules! input { () => { $crate::input::three() }; }
pub fn three() -> u8 { 3 }
pub fn later() -> u8 { let input = double!(private!()); if input != 0 { input + count!(x) } else { 0 } }";
    let lib = "#[macro_use]\npub mod macros;\npub mod input;";
    let bundle =
        faithful_bundle(&[(MAIN, main), (LIB, lib), ("macros.rs", macros), ("input.rs", input)]);
    assert!(bundle.contains("\nuse common::{count, double as twice, input};\n"));
    assert_all_gone(&bundle);
}

#[test]
fn literals_and_comments_are_untouched() {
    let function = r####"/* outer /* mod x; */ crate::y } " */
pub fn text<'a>(start: &'a str) -> String {
    let characters = ['"', '{', '\'', '\\', 'é', '\u{7d}', 'a'];
    let bytes = (b'"', b'\'', b"crate::x \" }", br#"mod "x"; \"#);
    let raw = r##"use crate::x; "# #[cfg(test)] // /*"##;
    let lines = "one

        mod two; \
    #[test]
";
    'outer: loop { break 'outer; } // "'{
    format!("{}{:?}{:?}{}{}", start, characters, bytes, raw, lines)
}"####;
    let main = r#"fn main() { print!("{}", common::a::text("common::x")); }"#;
    assert!(
        faithful_bundle(&[(MAIN, main), (LIB, "pub mod a;"), ("a.rs", function)])
            .contains(function)
    );
}

#[test]
fn files_as_editors_save_them() {
    faithful_bundle(&[
        (
            MAIN,
            "\u{feff}fn main() {\r\n    print!(\"{:?}\", common::a::größe());\r\n}\r\n// no newline",
        ),
        (LIB, "\u{feff}pub mod a; // 注释"),
        ("a.rs", "\u{feff}//! Ü\r\npub fn größe() -> &'static str { \"a\r\n¶\" }\r\n// the end"),
    ]);
}

#[test]
fn tests_go_and_other_cfg_attributes_stay() {
    let main = r#"
#[cfg(test)]
use common::gone;
struct Local;
impl Local {
    #[cfg(test)]
    fn gone() {}
    fn run() { print!("{}", common::system()); } // stays
}
/// Gone too.
#[test]
#[should_panic]
fn gone_test() {}
fn main() {
    #[cfg(test)]
    let gone = { 1 };
    Local::run();
}
#[cfg(test)] mod gone_without_a_file;"#;
    let lib = r#"
pub fn gone() {}
mod gone_inside;
#[cfg(not(test))] #[cfg(unix)] pub fn system() -> u8 { 1 }
#[cfg(windows)] pub fn system() -> u8 { only_on_windows() }
#[cfg(windows)] fn only_on_windows() -> u8 { 2 }
#[cfg(test)] mod gone_tests { #[test] fn t() { assert_eq!("}", "}"); } }"#;
    let bundle = faithful_bundle(&[
        (MAIN, main),
        (LIB, lib),
        ("gone_inside.rs", "#![cfg(test)]\nimpl X for u8 {}"),
    ]);
    assert_all_gone(&bundle);
    assert!(bundle.contains("#[cfg(windows)] fn only_on_windows") && bundle.contains("// stays"));
}

#[test]
fn items_with_awkward_ends() {
    let lib = "
pub struct Grid<const N: usize, F = fn() -> u8>(pub Option<F>) where F: Copy;
pub const GONE: Grid<1> = Grid { 0: None };
impl<F: Fn() -> u8 + Copy> Grid<{ 1 + 1 }, F> where F: Sized, {
    pub const fn size(&self) -> usize { if self.0.is_some() { 2 } else { 0 } }
    pub fn gone(&self) -> Grid<{ 3 }> { Grid(None) }
}
pub extern \"C\" fn gone() {}
pub static mut GONE_STATIC: u8 = { 1 };
pub fn make() -> Grid<{ 1 + 1 }> { Grid(None) }";
    let main = r#"fn main() { print!("{}", common::make().size()); }"#;
    assert_all_gone(&faithful_bundle(&[(MAIN, main), (LIB, lib)]));
}

#[test]
fn docs_that_are_read_from_a_file_are_emptied() {
    let main = r#"#![doc = include_str!("../../common/src/gone.md")]
fn main() { print!("{}", common::a::S { n: 1 }.n + common::two() + common::three()); }"#;
    let lib = r#"#![doc = concat!("Version
    ", std::include_str!("gone.md"))]
#[cfg_attr(unix, doc = include_str!("gone.md"), allow(unused))]
pub mod a;
macro_rules! each { ($($file:literal)*) => { $(#[doc = include_str!($file)])* pub fn two() -> u8 { 2 } } }
each!("notes.md");
macro_rules! pass { (#[doc = $text:expr] $item:item) => { #[doc = $text] $item } }
pass! { #[doc = include_str!("gone.md")] pub fn three() -> u8 { 3 } }"#;
    let module = r#"#![doc = include_str!("gone.md")]
#[doc = include_str!("gone.md")] pub struct S { #[doc = include_str!("gone.md")] pub n: u8 }"#;
    let files = [(MAIN, main), (LIB, lib), ("a.rs", module), ("gone.md", ""), ("notes.md", "")];
    assert_all_gone(&faithful_bundle(&files));
}

#[test]
fn a_global_path_can_follow_anything() {
    let lib = "pub struct S(pub u8); pub trait T { fn common<U>() -> u8 { 1 } }
pub fn f() -> u8 { 1 } pub fn g() -> u8 { 2 } pub fn h() -> u8 { 3 }";
    let main = "
use ::{common::T, std::mem};
mod nested { pub use ::{std::cmp, common::S}; }
struct Own<U>(pub ::common::S, *const ::common::S, U);
impl<U> ::common::T for Own<U> {}
macro_rules! with { ($a:tt $operator:tt) => { $a $operator ::common::h() } }
fn joined() -> u8 { return::common::f() }";
    let shown =
        "(2 > ::common::f(), 8 >>::common::g(), with!(1 +), joined(), <Own<u8>>::common::<u8>())";
    check(lib, main, shown);
}

#[test]
fn extern_crate_common_can_stand_anywhere() {
    let lib = "pub fn f() -> u8 { 1 } pub fn g() -> u8 { 2 } pub fn h() -> u8 { 3 } pub fn i() -> u8 { 4 }";
    let main = "
extern crate common;
mod a { extern crate common; pub fn n() -> u8 { self::common::f() } }
mod b { pub extern crate common; pub use common as library; }
fn c() -> u8 { extern crate common; common::f() }";
    check(lib, main, "(a::n(), b::common::g(), b::library::h(), c(), crate::common::i())");
    faithful_bundle(&[(MAIN, "fn main() { extern crate common; print!(\"1\"); }"), (LIB, lib)]);
}

#[test]
fn a_macro_can_be_exported_under_a_condition() {
    let lib = "
#[cfg_attr(unix, macro_export)] macro_rules! one { () => { 1 } }
#[cfg_attr(not(test), cfg_attr(unix, doc(hidden), macro_export(local_inner_macros)))]
macro_rules! two { () => { one!() + 1 } }
#[cfg_attr(windows, macro_export)] macro_rules! three { () => { 3 } }
pub fn three() -> u8 { three!() }";
    check(lib, "use common::two;", "(common::one!(), two!(), common::three())");
}

#[test]
fn a_macro_is_not_exported_under_a_condition_that_is_false() {
    let lib = r#"
#[cfg_attr(feature = "macros", macro_export)] macro_rules! one { () => { 1 } }
mod inner { #[cfg_attr(test, macro_export)] macro_rules! two { () => { 0 } } pub fn n() -> u8 { two!() } }
#[macro_export] macro_rules! two { () => { 2 } }
pub fn sum() -> u8 { one!() + inner::n() }"#;
    assert!(!check(lib, "", "(common::sum(), common::two!())").contains("common_one"));
}

#[test]
fn common_can_load_the_macros_of_the_standard_crates() {
    let lib = "#[macro_use] extern crate alloc; #[macro_use(assert)] extern crate core;
pub fn list() -> Vec<u8> { assert!(true); vec![1] }";
    check(lib, "", "common::list()");
}

#[test]
fn a_macro_can_write_the_docs_of_a_module() {
    let lib = r#"macro_rules! text { () => { "Docs." } } #[doc = text!()] pub mod a { pub const N: u8 = 1; }"#;
    check(lib, "", "common::a::N");
}
