//! Takes comments, blank lines and indentation out of code, in linear time.
//!
//! ```text
//! /// Twice as much.                      pub fn double(n: u8) -> u8 {
//! pub fn double(n: u8) -> u8 {      =>    n * 2
//!     n/* bytes */* 2 // May overflow.    }
//! }
//! ```
//!
//! Only the gaps between tokens change, so every literal stays whole. A gap shrinks to one line
//! break or one space, and never to nothing, which could join two tokens into one.

use crate::listing::Listing;
use crate::source::Source;
use crate::{Error, lexer};
use std::ops::Range;

/// The lint that would complain of the doc comments that have gone.
pub const MISSING_DOCS: &str = "missing_docs";

pub fn compact(code: &Listing) -> Result<Listing, Error> {
    let source = Source::new("common".into(), code.text().into())?;
    let (mut compact, mut copied) = (Listing::default(), 0);
    for (index, token) in source.tokens.iter().enumerate() {
        let gap = copied..token.bytes.start;
        // To a macro, a doc comment is an argument like any other, which it may match or print.
        if source.is_argument(index) {
            for comment in doc_comments(&source, gap) {
                compact.push(separator(&source.text[copied..comment.start]));
                copied = comment.end;
                compact.append_part(code, comment);
            }
        }
        compact.push(separator(&source.text[copied..token.bytes.start]));
        compact.append_part(code, token.bytes.clone());
        copied = token.bytes.end;
        if let Some(opening) = missing_docs_attribute_ending_at(&source, index) {
            compact.push(&format!(" {opening}allow({MISSING_DOCS})]"));
        }
    }
    compact.push("\n");
    Ok(compact)
}

/// What a gap shrinks to.
fn separator(gap: &str) -> &'static str {
    match gap {
        "" => "",
        _ if gap.contains('\n') => "\n",
        _ => " ",
    }
}

fn doc_comments(source: &Source, gap: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    lexer::comments(&source.text, gap).filter(|it| lexer::is_doc_comment(&source.text[it.clone()]))
}

/// If a token closes an attribute that names the lint, how that attribute opens: `#[` or `#![`.
/// An `allow` of the same form, written after it, overrides it.
fn missing_docs_attribute_ending_at(source: &Source, index: usize) -> Option<&'static str> {
    let open = source.brackets_around(index).next().filter(|_| source.at(index) == "]")?;
    let opening = match (source.before(open.wrapping_sub(1)), source.before(open)) {
        (_, "#") => "#[",
        ("#", "!") => "#![",
        _ => return None,
    };
    let names_lint = source.inside(open).any(|at| source.at(at) == MISSING_DOCS);
    (names_lint && !source.is_argument(index)).then_some(opening)
}
