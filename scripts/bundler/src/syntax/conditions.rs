//! Works out `cfg` conditions, where their value is the same under Cargo and on every judge.
//!
//! `test` is false, so `all(unix, test)` is false too, while `any(unix, test)` is unknown. A feature
//! is false unless a manifest may turn it on. The cost is linear in the condition.

use super::attributes;
use super::lexer::Class;
use super::token::{Span, Token};
use std::collections::HashSet;

/// The Cargo features of both crates, which are not told apart.
#[derive(Default)]
pub struct Features {
    pub may_be_on: HashSet<String>,
}

impl Features {
    /// Whether a token starts a `feature = "name"` that Cargo may make true.
    pub fn may_satisfy(&self, condition: Token) -> bool {
        let name = condition.ahead(2);
        condition.reads(&["feature", "="])
            && match name.class() {
                Class::Text => self.may_be_on.contains(name.text().trim_matches('"')),
                // A macro's variable may name any feature.
                _ => !self.may_be_on.is_empty(),
            }
    }
}

/// Whether the attributes in `head` leave out their item, for lack of a test build or of a feature.
/// With no `features`, only tests count.
pub fn leave_out(head: Span, features: Option<&Features>) -> bool {
    attributes::names(head).any(|name| match name.text() {
        "cfg" => value(name.ahead(2), features) == Some(false),
        name => matches!(name, "test" | "bench"),
    })
}

/// The value of the condition that starts at a token, or `None` if that is not known.
pub fn value(condition: Token, features: Option<&Features>) -> Option<bool> {
    let parts = condition.next().inside().split_at_commas();
    let parts: Vec<Option<bool>> = parts.map(|part| value(part.start, features)).collect();
    match condition.text() {
        "test" | "doctest" => Some(false),
        "feature" if !features?.may_satisfy(condition) => Some(false),
        "not" => parts.first()?.map(|value| !value),
        "all" if parts.contains(&Some(false)) => Some(false),
        "any" if parts.contains(&Some(true)) => Some(true),
        _ if parts.contains(&None) => None,
        "all" => Some(true),
        "any" => Some(false),
        _ => None,
    }
}
