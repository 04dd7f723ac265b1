//! What nothing uses goes, and what is used in ways that are easy to miss stays.

use crate::{LIB, MAIN, assert_all_gone, check, faithful_bundle};

#[test]
fn unused_items_go_with_their_comments_and_imports() {
    let main = r#"fn main() { print!("{}", common::shapes::Square::new(3).area()); }"#;
    let lib = "pub mod shapes;\npub mod gone { pub fn area() {} }\npub use gone::*;\nmod gone_too { thread_local!(static X: u8 = 1); }";
    let shapes = r#"//! Shapes.

use std::collections::{BTreeSet, HashMap as Gone};
use std::fmt::{self, Write};
use std::io::BufRead;

/// Gone.
pub const GONE: u8 = 1; // gone

pub struct Square(u32);

impl Square {
    pub fn gone(&self) -> Gone<u8, u8> {
        write!(String::new(), "{}", GONE).unwrap();
        std::io::stdin().lock().fill_buf().unwrap();
        Gone::new()
    }

    /// Stays.
    pub fn new(side: u32) -> Square {
        Square(side)
    }

    pub fn area(&self) -> u32 {
        BTreeSet::from([self.0 * self.0]).into_iter().sum()
    }
}

pub struct GoneCircle;

impl GoneCircle {
    pub fn new() -> GoneCircle { GoneCircle }
}

impl fmt::Display for GoneCircle {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result { Ok(()) }
}

impl From<GoneCircle> for Square {
    fn from(_: GoneCircle) -> Square { Square(0) }
}

pub trait GoneTrait { fn gone_method(&self) {} }
impl GoneTrait for Square {}
"#;
    let expected = "
mod common {
pub mod shapes {
//! Shapes.

use std::collections::BTreeSet;

pub struct Square(u32);

impl Square {
    /// Stays.
    pub fn new(side: u32) -> Square {
        Square(side)
    }

    pub fn area(&self) -> u32 {
        BTreeSet::from([self.0 * self.0]).into_iter().sum()
    }
}
} // mod shapes
} // mod common
";
    let bundle = faithful_bundle(&[(MAIN, main), (LIB, lib), ("shapes.rs", shapes)]);
    assert_eq!(bundle.split_once(main).unwrap().1, format!("\n{expected}"));
}

#[test]
fn a_problem_that_needs_nothing_gets_nothing() {
    let bundle =
        faithful_bundle(&[(MAIN, r#"fn main() { print!("1"); }"#), (LIB, "pub fn gone() {}")]);
    assert!(!bundle.contains("common"));
}

#[test]
fn a_namesake_in_another_module_goes() {
    let lib = "
pub mod used {
    use std::collections::BTreeSet;
    fn count() -> usize { BTreeSet::from([1]).len() }
    pub mod inner { use super::*; pub fn total() -> usize { count() + super::count() + BTreeSet::<u8>::new().len() } }
}
pub mod gone { use std::collections::BTreeSet; pub fn count() -> BTreeSet<u8> { BTreeSet::new() } }";
    let main = r#"fn main() { print!("{}", common::used::inner::total()); }"#;
    assert_all_gone(&faithful_bundle(&[(MAIN, main), (LIB, lib)]));
}

#[test]
fn names_in_format_strings_are_used() {
    let lib = r#"
const NAME: &str = "x";
const WIDTH: usize = 4;
const PLACES: usize = 2;
const HALF: f32 = 0.5;
const GONE: u8 = 0;
pub fn text() -> String { format!("{NAME:>WIDTH$} {{ {HALF:.PLACES$}") }"#;
    let main = r#"fn main() { print!("{}", common::text()); }"#;
    assert_all_gone(&faithful_bundle(&[(MAIN, main), (LIB, lib)]));
}

#[test]
fn what_is_used_without_being_named_stays() {
    let main = r#"
use common::prelude::*;
fn main() {
    let number: Alias = "7".parse().unwrap();
    let failed = Number::from(std::fmt::Error);
    for step in number + Alias::ONE + failed { print!("{} {}", step.doubled(), common::text::hashed(step)); }
    print!("{}", -Number::ONE);
}"#;
    let lib = r#"
pub mod prelude { pub use crate::number::{Alias, Number}; pub use crate::ext::Doubled as _; }
mod ext {
    pub trait Doubled { fn doubled(self) -> i32; }
    impl Doubled for i32 { fn doubled(self) -> i32 { self * 2 } }
}
mod number {
    pub struct Number(pub i32);
    pub type Alias = Number;
    impl Alias { pub const ONE: Number = Number(1); }
    impl Iterator for Number {
        type Item = i32;
        fn next(&mut self) -> Option<i32> { self.0 -= 1; Some(self.0).filter(|&n| n > 0) }
    }
}
mod namesake { pub struct Error; pub fn gone() {} }
mod impls {
    use crate::number::Number;
    use std::fmt::{self, Error};
    use std::str::FromStr;
    impl From<Error> for Number { fn from(_: Error) -> Number { Number(1) } }
    impl FromStr for Number {
        type Err = ();
        fn from_str(text: &str) -> Result<Number, ()> { i32::from_str(text).map(Number).map_err(drop) }
    }
    impl std::ops::Add for Number { type Output = Self; fn add(self, other: Self) -> Self { Number(self.0 + other.0) } }
    impl fmt::Display for Number { fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { self.0.fmt(f) } }
}
mod generated {
    macro_rules! negate { ($t:ty) => { impl std::ops::Neg for $t { type Output = $t; fn neg(self) -> $t { Self(-self.0) } } } }
    negate!(crate::number::Number);
}
pub mod text {
    use std::fmt::Write;
    use std::hash::{Hash, Hasher};
    pub fn hashed(value: i32) -> String {
        let (mut hasher, mut text) = (std::collections::hash_map::DefaultHasher::new(), String::new());
        value.hash(&mut hasher);
        writeln!(text, "{}", hasher.finish()).unwrap();
        text
    }
}"#;
    assert_all_gone(&faithful_bundle(&[(MAIN, main), (LIB, lib)]));
}

#[test]
fn an_impl_stays_if_the_compiler_can_infer_the_rest_of_its_header() {
    let markers = ["A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "L", "M", "N", "Gone"];
    let markers = markers.map(|name| format!("#[derive(Default)] pub struct {name};")).concat();
    let impls = "
pub struct Bag<M>(pub u8, pub Option<M>);
impl Bag<A> { pub fn new() -> Self { Bag(1, None) } }
impl Default for Bag<B> { fn default() -> Self { Bag(2, None) } }
impl Bag<(u8, [C; 2])> { pub const THREE: u8 = 3; }
pub struct Point(pub u8);
impl std::ops::Add<D> for &Point { type Output = u8; fn add(self, _: D) -> u8 { 4 } }
impl From<Vec<E>> for Point { fn from(_: Vec<E>) -> Point { Point(5) } }
pub trait Tagged<T> { fn tag(&self) -> u8 { 6 } }
impl Tagged<F> for char {}
pub trait Weight { fn weight(self) -> u8 where Self: Sized { 7 } }
impl Weight for Option<G> {}
macro_rules! method { ($name:ty) => { impl Bag<$name> { pub fn eight() -> u8 { 8 } } } }
method!(H);
macro_rules! weigh { ($($t:ty),*) => { $(impl Weight for $t {})* } }
weigh!([I; 0]);
weigh!(J, ());
macro_rules! with_marker { () => { pub struct K; impl Bag<K> { pub fn nine() -> u8 { 9 } } } }
with_marker!();
macro_rules! bag_of { ($marker:ty) => { Bag<$marker> } }
impl bag_of!(L) { pub fn ten() -> u8 { 10 } }
impl Weight for &M {}
pub fn weigh(it: impl Weight) -> u8 { it.weight() }
impl From<&N> for Point { fn from(_: &N) -> Point { Point(11) } }
impl From<Gone> for Point { fn from(_: Gone) -> Point { Point(0) } }
impl Tagged<Point> for Gone {}";
    let shown = "[Bag::new().0, Bag::default().0, Bag::THREE, &Point(0) + Default::default(),
        Point::from(vec![]).0, 'x'.tag(), None.weight(), Bag::eight(), [].weight(), ().weight(),
        Bag::nine(), Bag::ten(), weigh(&Default::default()), Point::from(&Default::default()).0]";
    check(&format!("{markers}{impls}"), "use common::*;", shown);
}

#[test]
fn an_impl_can_be_any_argument_of_a_macro() {
    let lib = "pub struct S; macro_rules! items { ($($item:item),*) => { $($item)* } }
items!(struct Other;, impl S { pub fn one() -> u8 { 1 } });
macro_rules! marked { ($name:ident $mark:tt $item:item) => { $item }; (($item:item)) => { $item } }
marked!(a: impl S { pub fn two() -> u8 { 2 } });
marked!(b = impl S { pub fn three() -> u8 { 3 } });
marked!((impl S { pub fn four() -> u8 { 4 } }));
pub fn gone() -> (u8, impl Into<S>) { (0, S) }";
    check(lib, "use common::S;", "[S::one(), S::two(), S::three(), S::four()]");
}

#[test]
fn a_parameter_of_an_impl_hides_a_type_of_its_name() {
    let lib = "pub struct T; pub trait One { fn one(&self) -> u8 { 1 } }
impl<#[allow(unused)] T> One for T {}";
    check(lib, "use common::One;", "'x'.one()");
}

#[test]
fn the_argument_of_our_own_from_can_be_inferred() {
    let lib = "#[derive(Default)] pub struct Step;
pub trait From<T> { fn one(_: T) -> u8 { 1 } } impl From<Step> for char {}";
    check(lib, "", "<char as common::From<_>>::one(Default::default())");
}
