//! What a macro names from pieces is kept.

use crate::check;

#[test]
fn a_write_calls_the_types_own_write_fmt() {
    let lib = "pub struct Out;
impl Out { pub fn write_fmt(&mut self, _: std::fmt::Arguments) -> Result<u8, ()> { Ok(3) } }
impl std::fmt::Write for Out { fn write_str(&mut self, _: &str) -> std::fmt::Result { Ok(()) } }";
    for name in ["write", "writeln", "std::write"] {
        check(lib, "use std::fmt::Write;", &format!("{name}!(common::Out, \"\")"));
    }
}

#[test]
fn a_spliced_writeln_keeps_its_trait() {
    let lib = "use std::fmt::Write;
macro_rules! call { ($name:ident) => { std::$name!(String::new()) } }
pub fn is_written() -> bool { call!(writeln).is_ok() }";
    check(lib, "", "common::is_written()");
}

#[test]
fn a_module_can_be_an_argument() {
    let lib = "pub mod day { pub fn run() -> u8 { 3 } pub fn gone() {} }";
    for rule in ["$module::run()", "{ use $module::*; run() }", "{ use $module as it; it::run() }"]
    {
        let start = format!("macro_rules! start {{ ($module:ident) => {{ {rule} }} }}");
        check(lib, &format!("use common::*; {start}"), "start!(day)");
        check(lib, "use common::*;", &format!("{{ {start} start!(day) }}"));
    }
}

#[test]
fn a_module_can_start_the_type_of_an_impl() {
    let lib = "pub mod guards { pub struct Guard; }
macro_rules! noisy { ($module:ident) => { impl Drop for $module::Guard { fn drop(&mut self) { print!(\"3\") } } } }
noisy!(guards);";
    check(lib, "", "drop(common::guards::Guard)");
}

#[test]
fn a_variable_that_is_printed_keeps_no_module() {
    let lib = "pub mod grid { pub struct Grid; }
pub fn text() -> String { let grid = 1; format!(\"{}\", grid) }";
    let bundle = check(lib, "", "common::text()");
    assert!(!bundle.contains("mod grid"), "{bundle}");
}

#[test]
fn a_path_can_go_on_after_a_repetition() {
    let lib = "pub mod shapes {
    pub struct Square; impl Square { pub fn sides() -> u8 { 4 } pub fn gone() {} }
    pub mod inner { pub fn sides() -> u8 { 5 } pub fn gone() {} }
}";
    for (rule, call) in [
        ("($($segment:ident)::+) => { $($segment)::+::sides() }", "common::shapes::Square"),
        ("($($segment:ident)::+) => { $($segment)::* ::inner::sides() }", "common::shapes"),
        ("($($segment:ident)*) => { common::shapes $(::$segment)*::sides() }", "inner"),
        ("($($segment:ident)?) => { common::shapes $(::$segment)?::sides() }", "Square"),
    ] {
        check(lib, &format!("macro_rules! ask {{ {rule} }}"), &format!("ask!({call})"));
    }
}

#[test]
fn a_path_can_start_after_a_repetition() {
    for call in [" ::common::three()", "::common::three()", "::std::cmp::max(common::three(), 1)"] {
        let main =
            format!("macro_rules! after {{ ($($step:expr),*) => {{{{ $($step;)*{call} }}}} }}");
        check("pub fn three() -> u8 { 3 } pub fn gone() {}", &main, "after!(print!(\"1\"))");
    }
}

#[test]
fn a_macro_can_write_what_follows_a_method() {
    let lib = "pub struct Reader;
impl Reader { pub fn width<T>(&self) -> usize { size_of::<T>() } pub fn one(&self) -> u8 { 1 } pub fn gone() {} }";
    let main =
        "macro_rules! width { ($reader:expr $(, $kind:ty)?) => { $reader.width$(::<$kind>)?() } }
macro_rules! one { ($arguments:tt) => { common::Reader.one $arguments } }";
    check(lib, main, "(width!(common::Reader, u16), one!(()))");
}

/// The manual gives this as the way round a form that the bundler misses.
#[test]
fn naming_an_item_in_plain_code_keeps_it() {
    let lib = "pub mod day { pub fn run() -> u8 { 3 } pub fn gone() {} }
#[macro_export] macro_rules! start { ($($module:ident)?) => { $crate::$($module::)? run() } }";
    check(lib, "#[allow(unused_imports)] use common::day::run as _;", "common::start!(day)");
}

/// The manual gives this as the way round where the item is a macro.
#[test]
fn calling_a_macro_once_keeps_it_and_what_its_rules_name() {
    let lib = "pub fn three() -> u8 { 3 } pub fn gone() {}
#[macro_export] macro_rules! inner { () => { $crate::three() } }
#[macro_export] macro_rules! call { ($($name:ident)*) => { $crate::$($name)*!() } }";
    check(lib, "fn _keep() { common::inner!(); }", "common::call!(inner)");
}
