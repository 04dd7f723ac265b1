//! Works out `cfg` conditions, where their value is the same on every judge.
//!
//! `test` is false, so `all(unix, test)` is false too, while `any(unix, test)` is unknown. The cost
//! is linear in the condition.

use super::attributes;
use super::token::{Span, Token};

/// Whether the attributes in `head` leave their item out of any build but a test's.
pub fn is_test_only(head: Span) -> bool {
    attributes::names(head).any(|name| match name.text() {
        "cfg" => value(name.ahead(2)) == Some(false),
        name => matches!(name, "test" | "bench"),
    })
}

/// The value of the condition that starts at a token, or `None` if that depends on the judge.
fn value(condition: Token) -> Option<bool> {
    let parts = condition.next().inside().split_at_commas();
    let parts: Vec<Option<bool>> = parts.map(|part| value(part.start)).collect();
    match condition.text() {
        "test" | "doctest" => Some(false),
        "not" => parts.first()?.map(|value| !value),
        "all" if parts.contains(&Some(false)) => Some(false),
        "any" if parts.contains(&Some(true)) => Some(true),
        _ if parts.contains(&None) => None,
        "all" => Some(true),
        "any" => Some(false),
        _ => None,
    }
}
