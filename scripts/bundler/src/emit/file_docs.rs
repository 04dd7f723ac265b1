//! Finds documentation that is read from a file, as in `#![doc = include_str!("../README.md")]`.
//!
//! A judge has no such file. Any other `include_str!` is refused, but documentation changes no
//! behaviour, so it is just emptied. Only a token inside an attribute costs a scan.

use crate::resolve::expansion::Expansion;
use crate::resolve::standard::READING_MACROS;
use crate::syntax::token::{Span, Token};

/// The whole `VALUE` of the `doc = VALUE` that a token is in, if that value reads a file and can be
/// emptied safely.
pub fn value_around<'a>(token: Token<'a>, expansion: &Expansion) -> Option<Span<'a>> {
    let docs = token.attribute_around()?.inside().iter().filter(|it| it.reads(&["doc", "="]));
    let mut values = docs.filter_map(|doc| doc.ahead(2).onward().split_at_commas().next());
    let value = values.find(|value| value.contains(token) && value.iter().any(is_reading_call))?;
    (!token.is_argument() || !uses_docs_as_data(expansion)).then_some(value)
}

pub fn is_reading_call(token: Token) -> bool {
    READING_MACROS.contains(&token.text()) && token.precedes("!")
}

/// Whether a macro matches `doc = $text`, and puts that `$text` anywhere but after another `doc =`.
fn uses_docs_as_data(expansion: &Expansion) -> bool {
    let variables = expansion.tokens.iter().filter(|token| token.follows("$"));
    let (docs, others): (Vec<Token>, Vec<Token>) =
        variables.partition(|name| name.previous().previous().previous().reads(&["doc", "="]));
    docs.iter().any(|doc| others.iter().any(|other| other.is(doc.text())))
}
