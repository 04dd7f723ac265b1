//! Whether a token is in code that no judge will compile, because of a `cfg` that is surely false.
//!
//! ```text
//! #[cfg(feature = "serde")] impl serde::Serialize for Grid { … }    the whole item
//! #[cfg_attr(feature = "serde", derive(serde::Serialize))]          the attribute
//! #[cfg(feature = "log")] log::info!("…");                          the statement
//! ```
//!
//! Such code may stay in a bundle whatever it holds. The answer costs a scan of every block around
//! the token, so callers ask only when they are about to read a module's file or to refuse code.

use super::conditions::{self, Features};
use super::context::is_camel_case;
use super::keywords::Keyword;
use super::token::{Span, Token};
use super::{attributes, items};

pub fn is_switched_off(token: Token, features: &Features) -> bool {
    let leave_out = |head: Span| conditions::leave_out(head, Some(features));
    let is_in_left_out_part = |block: Span| {
        let starts = block.outermost().filter(|start| start.reads(&["#", "["]));
        let heads = starts.map(|start| start.until(items::find_keyword(start)));
        let mut left_out = heads.filter(|&head| leave_out(head));
        left_out.any(|head| head.start.until(end_of_part(head.end)).contains(token))
    };
    let mut blocks = token.brackets_around().map(Token::inside).chain([token.source.tokens()]);
    conditions::is_in_false_cfg_attr(token, features)
        || blocks.any(|block| leave_out(attributes::inner(block)) || is_in_left_out_part(block))
}

/// The end of the item, statement, field or match arm that starts at a token. For a rare form
/// the answer may be too early, which at worst causes a refusal.
fn end_of_part(start: Token) -> Token {
    // The comma in `Map<K, V>` does not end a field, so angle brackets are counted. A `<` counts
    // only after `::` or a type's name, because elsewhere it may be a comparison.
    let mut open_angles = 0_usize;
    let is_last = |token: &Token| {
        match token.text() {
            "<" if token.follows("::") || is_camel_case(token.previous().text()) => {
                open_angles += 1;
            }
            ">" => open_angles = open_angles.saturating_sub(1),
            _ => {}
        }
        match token.text() {
            "{" => !matches!(token.skip().text(), "else" | "=>" | "."),
            text => text == ";" || text == "," && open_angles == 0,
        }
    };
    let end = match start.keyword() {
        None | Some(Keyword::Other) => start.onward().outermost().find(is_last).map(Token::skip),
        Some(_) => items::find_end(start),
    };
    end.unwrap_or(start.onward().end)
}
