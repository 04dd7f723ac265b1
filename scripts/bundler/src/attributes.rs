//! What attributes say about an item, in time linear in their tokens.

use crate::foreign;
use crate::source::Source;
use std::ops::Range;

/// These have their effect though nothing names the item.
const ACTING: &str = "export_name global_allocator link link_section no_mangle panic_handler used";

/// The tokens inside each attribute among `tokens`, outside any other brackets.
fn each(source: &Source, tokens: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let brackets = source.outermost(tokens).filter(|&index| source.at(index) == "[");
    brackets.map(|index| source.inside(index))
}

/// Whether one of them has this name.
pub fn has(source: &Source, tokens: Range<usize>, name: &str) -> bool {
    each(source, tokens).any(|inside| source.at(inside.start) == name)
}

/// Whether they leave the item out of any build but a test's.
pub fn is_test_only(source: &Source, tokens: Range<usize>) -> bool {
    each(source, tokens).any(|inside| match source.at(inside.start) {
        "cfg" => holds(source, inside.start + 2) == Some(false),
        name => matches!(name, "test" | "bench"),
    })
}

/// The value outside tests of the `cfg` condition at `index`, if it is the same everywhere.
fn holds(source: &Source, index: usize) -> Option<bool> {
    let parts = || {
        let starts = source.outermost(source.inside(index + 1));
        starts.filter(|&at| at == index + 2 || source.before(at) == ",").map(|at| holds(source, at))
    };
    let decided_by = |value: bool| {
        let is_decided = parts().any(|part| part == Some(value));
        (is_decided || parts().all(|part| part.is_some())).then_some(value == is_decided)
    };
    match source.at(index) {
        "test" | "doctest" => Some(false),
        "not" => parts().next()?.map(|value| !value),
        "all" => decided_by(false),
        "any" => decided_by(true),
        _ => None,
    }
}

/// The opening bracket of the attribute that a token is in, if any.
pub fn around(source: &Source, index: usize) -> Option<usize> {
    source.brackets_around(index).find(|&open| {
        let hash = open.wrapping_sub(if source.before(open) == "!" { 2 } else { 1 });
        source.at(open) == "[" && source.at(hash) == "#"
    })
}

/// Whether a token is the name of an attribute that acts by itself.
pub fn is_acting(source: &Source, index: usize) -> bool {
    foreign::lists(ACTING, source.at(index)) && around(source, index).is_some()
}
