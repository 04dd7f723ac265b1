//! Works out `cfg` conditions, where their value is the same under Cargo and on every judge.
//!
//! `test` is false, so `all(unix, test)` is false too, while `any(unix, test)` is unknown. A
//! feature is false unless a manifest may turn it on. The cost is linear in the condition.

use super::attributes;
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
        condition.reads(&["feature", "="])
            && match condition.ahead(2).unquoted() {
                Some(name) => self.may_be_on.contains(name),
                // A macro's variable may name any feature.
                None => !self.may_be_on.is_empty(),
            }
    }
}

/// Whether the attributes in `head` leave their item out, because it is for tests or needs a
/// feature that is off. If `features` is `None`, every feature counts as unknown.
pub fn leave_out(head: Span, features: Option<&Features>) -> bool {
    attributes::names(head).any(|name| match name.text() {
        "cfg" => value(name.ahead(2), features) == Some(false),
        name => matches!(name, "test" | "bench"),
    })
}

/// Whether a token is inside a `cfg_attr` whose condition is surely false.
pub fn is_in_false_cfg_attr(token: Token, features: &Features) -> bool {
    let mut cfg_attrs = token.brackets_around().filter(|open| open.follows("cfg_attr"));
    cfg_attrs.any(|open| value(open.next(), Some(features)) == Some(false))
}

/// The value of the condition that starts at a token, or `None` if that is not known.
fn value(condition: Token, features: Option<&Features>) -> Option<bool> {
    let parts = condition.next().inside().split_at_commas();
    let parts: Vec<Option<bool>> = parts.map(|part| value(part.start, features)).collect();
    match condition.text() {
        "test" | "doctest" | "false" => Some(false),
        "true" => Some(true),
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
