//! An impl stays if its type is hidden, and only the start of that type can hide it.

use crate::check;

/// A bundle that loses an impl of `Neg` for `Large` does not compile. One that loses `Display`
/// does, and prints the number through `Deref`.
const TYPES: &str = "
pub struct Small;
pub struct Large(pub u8);
impl std::ops::Deref for Large { type Target = u8; fn deref(&self) -> &u8 { &self.0 } }
pub trait Next { type Is; }
impl Next for Small { type Is = Large; }
pub type After = <Small as Next>::Is;
macro_rules! after { () => { <Small as Next>::Is } }
";

#[test]
fn an_impl_stays_if_an_associated_type_or_a_macro_is_behind_its_type() {
    let body = r##"{ fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { write!(f, "#") } }"##;
    for items in [
        "IMPL <Small as Next>::Is BODY",
        "IMPL After BODY",
        "IMPL after!() BODY",
        "IMPL after! {} BODY",
        "type Again = crate::After; use self::Again as Renamed; IMPL Renamed BODY",
        "type Written = after!(); IMPL Written BODY",
        "type Of<T> = <T as Next>::Is; IMPL Of<Small> BODY",
        "fn f() { type Local = <Small as Next>::Is; IMPL Local BODY }",
        "macro_rules! show { ($t:ty) => { IMPL $t BODY } } show!(After);",
    ] {
        let items = items.replace("IMPL", "impl std::fmt::Display for").replace("BODY", body);
        check(&format!("{TYPES}{items}"), "", "common::Large(7).to_string()");
    }
}

#[test]
fn a_reference_to_a_hidden_type_is_hidden() {
    for (own_type, reference) in [
        ("&<Small as Next>::Is", "&"),
        ("&'_ mut <Small as Next>::Is", "&mut "),
        ("&&After", "&&"),
        ("&mut after!()", "&mut "),
    ] {
        let body = "{ type Output = u8; fn neg(self) -> u8 { self.0 } }";
        let lib = format!("{TYPES}impl std::ops::Neg for {own_type} {body}");
        check(&lib, "", &format!("-{reference}common::Large(7)"));
    }
}

#[test]
fn a_macro_with_braces_can_write_the_type_of_a_result() {
    let items = "pub fn make() -> after! {} { Large(7) } pub fn gone() -> ! { loop {} } pub fn one() -> u8 { 1 }";
    check(&format!("{TYPES}{items}"), "", "common::make().0 + common::one()");
}

#[test]
fn a_plain_alias_or_a_hidden_argument_keeps_no_impl() {
    let items = "pub struct Gone<T>(T);
type Plain = Gone<u8>;
impl Default for Plain { fn default() -> Self { Gone(1_u16 as u8) } }
fn gone() { type Local = Gone<u16>; impl Default for Local { fn default() -> Self { Gone(1_u8 as u16) } } }
impl<T: Next> From<Gone<T>> for Vec<<T as Next>::Is> { fn from(_: Gone<T>) -> Self { vec![] } }
impl From<&Gone<u8>> for Vec<After> { fn from(_: &Gone<u8>) -> Self { vec![] } }
impl From<&Gone<u16>> for Vec<after!()> { fn from(_: &Gone<u16>) -> Self { vec![] } }";
    check(&format!("{TYPES}{items}"), "", "common::Large(7).0");
}

#[test]
fn an_impl_of_a_path_with_a_variable_stays() {
    for (own_type, arguments) in [
        ("crate::$a", "Guard, unused"),
        ("$crate::$a::$b", "guards, Guard"),
        ("&crate::$a", "Guard, unused"),
    ] {
        let lib = format!(
            "pub mod guards {{ pub struct Guard; }} pub use guards::Guard;
            mod signs {{
                macro_rules! negate {{ ($a:ident, $b:ident) => {{
                    impl std::ops::Neg for {own_type} {{ type Output = u8; fn neg(self) -> u8 {{ 1 }} }}
                }} }}
                negate!({arguments});
            }}"
        );
        let reference = if own_type.starts_with('&') { "&" } else { "" };
        check(&lib, "", &format!("-{reference}common::Guard"));
    }
}

#[test]
fn a_variable_elsewhere_in_a_header_keeps_no_impl() {
    let lib = "pub fn one() -> u8 { 1 } pub struct Gone;
macro_rules! by_trait { ($op:ident) => { impl std::ops::$op for Gone { fn drop(&mut self) {} } } }
by_trait!(Drop);
macro_rules! by_argument { ($t:ident) => { impl From<&Gone> for Vec<crate::$t> { fn from(_: &Gone) -> Self { vec![] } } } }
by_argument!(Gone);
macro_rules! by_crate { ($t:ty) => { impl AsRef<$t> for $crate::Gone { fn as_ref(&self) -> &$t { &0 } } } }
by_crate!(u8);";
    check(lib, "", "common::one()");
}

#[test]
fn an_associated_type_elsewhere_keeps_no_impl() {
    let items = "pub struct Gone<T>(T);
impl<T: Next> std::ops::Add<T::Is> for &Gone<T> { type Output = u8; fn add(self, _: T::Is) -> u8 { 0 } }
macro_rules! negate { ($t:ty, $is:ty) => { impl std::ops::Neg for $t { type Output = Option<$is>; fn neg(self) -> Self::Output { None } } } }
negate!(&Gone<u8>, <Small as Next>::Is);
impl<T: Next> From<&Gone<T>> for Vec<T::Is> { fn from(_: &Gone<T>) -> Self { vec![] } }";
    check(&format!("{TYPES}{items}"), "", "common::Large(7).0");
}
