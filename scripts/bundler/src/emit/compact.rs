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

use super::listing::Listing;
use crate::error::Error;
use crate::syntax::lexer;
use crate::syntax::source::Source;
use crate::syntax::token::Token;

/// The lint that would complain of the doc comments that have gone.
pub const MISSING_DOCS: &str = "missing_docs";

pub fn compact(code: &Listing) -> Result<Listing, Error> {
    let (text, source) = (code.text(), Source::new("common".into(), code.text().into())?);
    let (mut compact, mut copied) = (Listing::default(), 0);
    for token in source.tokens().iter() {
        // To a macro, a doc comment is an argument like any other, which it may match or print.
        // Any `!` counts, because a macro's name may be spliced together, as in `$($name)::+!(…)`.
        let may_be_argument = token.brackets_around().any(|open| open.follows("!"));
        let kept_comments = lexer::comments(text, token.gap())
            .filter(|bytes| may_be_argument && lexer::is_doc_comment(&text[bytes.clone()]));
        for bytes in kept_comments.chain([token.bytes()]) {
            compact.push(shrink(&text[copied..bytes.start]));
            copied = bytes.end;
            compact.append(&code.part(bytes));
        }
        if let Some(allowance) = allowance_after(token) {
            compact.push(&allowance);
        }
    }
    compact.push("\n");
    Ok(compact)
}

fn shrink(gap: &str) -> &'static str {
    match gap {
        "" => "",
        _ if gap.contains('\n') => "\n",
        _ => " ",
    }
}

/// If a token closes an attribute such as `#![warn(missing_docs)]`, the `allow` that overrides it.
fn allowance_after(token: Token) -> Option<String> {
    let open = token.attribute_around().filter(|open| open.skip() == token.next())?;
    let mark = if open.follows("!") { "#!" } else { "#" };
    (open.inside().has(MISSING_DOCS) && !token.is_argument())
        .then(|| format!(" {mark}[allow({MISSING_DOCS})]"))
}
