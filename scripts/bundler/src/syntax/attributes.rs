//! Finds attributes, in time linear in their tokens.

use super::token::{Span, Token};

/// These attributes have their effect even if nothing names the item that carries them.
const ACTING: &[&str] = &[
    "export_name",
    "global_allocator",
    "link",
    "link_section",
    "no_mangle",
    "panic_handler",
    "used",
];

/// The name of each attribute in `head`, which is what comes before an item's keyword.
pub fn names(head: Span<'_>) -> impl Iterator<Item = Token<'_>> {
    head.outermost().filter(|token| token.is("[")).map(Token::next)
}

/// The `#![…]` attributes that a module's body starts with.
pub fn inner(body: Span) -> Span {
    let mut end = body.start;
    while end.reads(&["#", "!", "["]) {
        end = end.ahead(2).skip();
    }
    body.start.until(end)
}

/// Whether a token is the name of an attribute that acts by itself, such as `no_mangle`.
pub fn is_acting(token: Token) -> bool {
    ACTING.contains(&token.text()) && token.attribute_around().is_some()
}
