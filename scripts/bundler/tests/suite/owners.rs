//! A member is kept for one owner only where that owner is certain.

use crate::check;

/// A bundle that loses `Large::size` still compiles, and gets the trait's 0 in place of 3.
const SIZES: &str = "
pub struct Small;
pub struct Large;
impl Large { pub fn size() -> u8 { 3 } pub fn gone() {} }
pub trait Measured { fn size() -> u8 { 0 } }
impl<T> Measured for T {}
pub trait Next { type Is; }
impl Next for Small { type Is = Large; }
pub mod other { pub use crate::Large as Small; pub fn three() -> u8 { 3 } pub fn gone() {} }
#[macro_export] macro_rules! alias { ($new:ident, $old:ty) => { pub type $new = $old; } }
#[macro_export] macro_rules! rename { ($new:ident, $old:path) => { pub use $old as $new; } }
#[macro_export] macro_rules! module { ($name:ident) => { mod $name { pub use $crate::other::*; } } }
#[macro_export] macro_rules! three { () => { 3 } }
";

/// A bundle keeps `B::new` if it doubts the owner in `A::new`.
const NAMESAKES: &str = "
pub struct A; pub struct B;
impl A { pub fn new() -> u8 { 1 } }
impl B { pub fn new() -> &'static str { \"gone\" } }
";

fn check_blocks(blocks: &[&str]) {
    for block in blocks {
        check(SIZES, "use common::*;", &format!("{{ {block} }}"));
    }
}

#[test]
fn a_local_alias_can_hide_any_type() {
    check_blocks(&[
        "type Small = Large; Small::size()",
        "type String = Large; String::size()",
        "type u16 = Large; u16::size()",
        "alias!(Small, Large); Small::size()",
        "rename!(Small, common::Large); Small::size()",
        "use common::Small; { use common::other::*; Small::size() }",
    ]);
}

#[test]
fn a_method_or_a_constant_can_have_a_local_alias() {
    let body = "{ type Small = Large; Small::size() }";
    for items in [
        format!(
            "impl Small {{ pub fn ask() -> u8 {body} }} pub const ASK: fn() -> u8 = Small::ask;"
        ),
        format!("pub const ASK: fn() -> u8 = || {body};"),
    ] {
        check(&format!("{SIZES}{items}"), "", "common::ASK()");
    }
}

#[test]
fn the_length_of_an_array_can_have_a_local_alias() {
    let main = "use common::*; impl Zero for Large {} trait Zero { const N: usize = 0; }
        type Row = [u8; { type Small = Large; Small::N }];";
    check(&format!("{SIZES}impl Large {{ pub const N: usize = 3; }}"), main, "size_of::<Row>()");
}

#[test]
fn a_parameter_can_hide_a_type_of_std() {
    check_blocks(&["fn f<Result: Next<Is = Large>>() -> u8 { Result::Is::size() } f::<Small>()"]);
}

#[test]
fn a_path_can_go_through_a_local_module() {
    check_blocks(&[
        "mod kinds { pub use common::other::*; } kinds::three()",
        "mod other { pub use common::Large as Small; } other::Small::size()",
        "mod core { pub use common::*; } core::other::Small::size()",
        "use common::other as core; core::Small::size()",
        "mod a { pub mod b { pub use common::other::*; } } a::b::three()",
        "mod a { pub use common::other::*; pub fn f() -> u8 { self::three() } } a::f()",
        "mod a { use common::other::*; pub mod b { pub fn f() -> u8 { super::three() } } } a::b::f()",
        "mod a { pub use common::other::*; pub use self::three as f; } a::f()",
        "mod a { pub use common::three as f; } a::f!()",
        "module!(kinds); kinds::three()",
    ]);
}

#[test]
fn a_module_that_a_macro_renames_is_no_outside_crate() {
    let main = "fn f() -> u8 { common::rename!(kinds, common::other); kinds::three() }";
    check(SIZES, main, "f()");
}

#[test]
fn many_local_modules_can_import_one_name() {
    let modules = (0..30).map(|it| {
        format!("mod m{it} {{ use super::Large; pub fn f() -> u8 {{ Large::size() }} }}")
    });
    check_blocks(&[&(String::from_iter(modules) + "m0::f()")]);
}

#[test]
fn the_header_of_an_impl_can_name_its_type_by_any_alias() {
    let body = "{ pub fn four() -> u8 { 4 } }";
    for items in [
        format!("fn f() {{ type Small = Large; impl Small {body} }}"),
        format!("fn f() {{ {{ struct Small; }} alias!(Small, Large); impl Small {body} }}"),
        format!("fn f() {{ {{ struct Large; }} impl Large {body} }}"),
        format!("fn f() {{ {{ struct Made; }} use self::Large as Made; impl Made {body} }}"),
        format!("fn f() {{ mod kinds {{ pub use crate::other::*; }} impl kinds::Small {body} }}"),
        format!("alias!(Made, Large); impl Made {body}"),
        format!("macro_rules! m {{ () => {{ use self::Large as Made; }} }} m!(); impl Made {body}"),
    ] {
        check(&format!("{SIZES}{items}"), "", "common::Large::four()");
    }
}

#[test]
fn every_name_is_followed_through_an_import_that_a_macro_writes() {
    let lib = "pub mod types { pub struct Bag<T>(pub T); }
macro_rules! import { () => { use self::types::*; } } import!();
type Alias<T> = Bag<T>;
impl Alias<u8> { pub fn three() -> u8 { 3 } }";
    check(lib, "", "common::types::Bag::three()");
}

#[test]
fn self_can_be_a_type_that_the_header_does_not_name() {
    for header in [
        "impl Ask<Small> for <Small as Next>::Is",
        "type After = <Small as Next>::Is; impl Ask<Small> for After",
        "type After<T> = <T as Next>::Is; impl Ask<Small> for After<Small>",
        "type After<T: Next> = T::Is; impl Ask<Small> for After<Small>",
        "impl<T: Next<Is = Large>> Ask<T> for T::Is",
        "trait Keyed { type ID; } impl Keyed for Small { type ID = Large; }
        impl<T: Keyed<ID = Large>> Ask<T> for T::ID",
        "macro_rules! after { () => { <Small as Next>::Is } } impl Ask<Small> for after!()",
        "trait Near<T> {} impl Near<Large> for Small {} impl<T: Near<Large>> Ask<T> for Large",
        "alias!(Made, Large); use Made as Renamed; impl Ask<Small> for Renamed",
    ] {
        let main = format!(
            "use common::*; trait Ask<T> {{ fn ask() -> u8; }}
            {header} {{ fn ask() -> u8 {{ Self::size() }} }}"
        );
        check(SIZES, &main, "<Large as Ask<Small>>::ask()");
    }
}

#[test]
fn a_local_leaves_other_owners_certain() {
    let items = "pub struct Gone; fn gone() { type Alias = Gone; impl Alias { fn f() {} } }";
    check(
        &format!("{NAMESAKES}{items}"),
        "use common::*;",
        "{ type Byte = u8; mod m {} let _ = B; A::new() + Byte::MIN }",
    );
}

#[test]
fn a_glob_of_a_local_module_leaves_other_owners_certain() {
    let block =
        "{ mod local { use super::*; pub fn one() -> u8 { let _ = B; A::new() } } local::one() }";
    check(NAMESAKES, "use common::*;", block);
}

#[test]
fn a_trait_is_no_alias_for_having_a_type_of_its_own_name() {
    let lib = "pub struct Kept; pub trait Gone { type Gone; fn kept() -> Kept { Kept } }
impl Gone for u8 { type Gone = u8; }";
    check(lib, "", "size_of::<common::Kept>()");
}
