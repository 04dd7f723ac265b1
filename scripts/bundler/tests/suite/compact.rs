//! A compact bundle loses the comments and layout of `common`, and nothing else.

use crate::{LIB, MAIN, assert_all_gone, checked_bundle};
use bundler::Style;

fn compact_bundle(main: &str, lib: &str) -> String {
    checked_bundle(&[(MAIN, main), (LIB, lib)], Style::Compact, "-Dwarnings")
}

#[test]
fn comments_and_layout_go_from_common_alone() {
    let main =
        "// Stays.\nfn main() {\n\n    print!(\"{}\", common::a::double(2)); /* Too. */\n}\n";
    let lib = "//! Docs.

pub mod a {
    /** Twice /* as */ much. */
    pub/**/fn double(n: u8) -> u8 {
\t    n/* bytes */*   2 /* one
        two */ + 0 // May overflow.
    }
}";
    let common = "\nmod common {\npub mod a {\npub fn double(n: u8) -> u8 {\nn * 2\n+ 0\n}\n}\n}\n";
    assert_eq!(compact_bundle(main, lib).split_once(main).unwrap().1, common);
}

#[test]
fn literals_and_the_doc_comments_that_a_macro_is_given_stay() {
    let lib = r##"
macro_rules! docs { ($(#[doc = $text:expr])*) => { concat!($($text),*) } }
macro_rules! define { () => {
    /// Gone.
    fn inner() -> &'static str { docs!(/** in a macro */) }
} }
define!();
macro_rules! by_path { ($($name:ident)::+) => { $($name)::+!(/** by a path */) } }
pub fn text() -> String {
    let lines = "one // two

        /* three */ \
        four";
    let raw = r#"
        " // five
    "#;
    let given = docs! {
        /// six
        // gone
        //// gone
        /** seven

            eight */
        /// nine
    };
    [lines, raw, given, inner(), by_path!(docs), stringify!(a/* gone */b -/**/> c)].concat()
}"##;
    assert_all_gone(&compact_bundle(r#"fn main() { print!("{}", common::text()); }"#, lib));
}

#[test]
fn no_docs_are_reported_missing() {
    let main = "//! Docs.\npub use common::one;\nfn main() { print!(\"{}\", common::two!()); }";
    let items =
        "/// One.\npub fn one() {}\n/// Two.\n#[macro_export] macro_rules! two { () => { 2 } }";
    let lint = "#![deny(missing_docs, unused)]\n";
    compact_bundle(&format!("{lint}{main}"), items);
    compact_bundle(main, &format!("//! Docs.\n{lint}{items}"));
    compact_bundle(main, &items.replace("pub fn", "#[warn(missing_docs)] pub fn"));
}
