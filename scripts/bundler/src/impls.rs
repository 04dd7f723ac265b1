//! When an impl can apply, whether it is an item or is written inside a macro or a function.
//!
//! It needs every type and trait of ours that its header surely names. And by the orphan rule it
//! names at least one, perhaps through a macro's argument.

use crate::foreign;
use crate::items::{self, Kind};
use crate::macros::Macros;
use crate::mentions::Mention;
use crate::scopes::{Namespace, Scopes, Target};
use crate::source::{Source, VARIABLE};
use crate::tree::Id;
use std::cell::LazyCell;
use std::collections::HashSet;

/// After these, `impl` is a type and not an item.
const BEFORE_TYPE: &str = ": -> & mut < , = (";
/// Deeper than any real chain of aliases, and an end to a circle of them.
const ALIAS_DEPTH: usize = 8;

/// The items of ours that one path may mean.
#[derive(Clone)]
struct Named {
    items: Vec<Id>,
    /// It can mean nothing else.
    is_sure: bool,
}

pub struct Header {
    named: Vec<Named>,
    /// The macro's arguments, if the header has one of its variables.
    arguments: Vec<Named>,
}

impl Header {
    pub fn all_in(scopes: &Scopes, macros: &Macros, site: Id) -> Vec<Header> {
        let is_new_type = |&(source, at): &(&Source, usize)| {
            foreign::lists("enum struct trait union", source.before(at))
        };
        let own_types: Vec<&str> =
            macros.tokens(site).filter(is_new_type).map(|(source, at)| source.at(at)).collect();
        let arguments = LazyCell::new(|| {
            let all = macros.reached(site).iter().flat_map(|&it| Mention::all_in(scopes.tree, it));
            named_by(
                scopes,
                site,
                all.filter(|it| it.is_argument && it.path[0] != VARIABLE),
                ALIAS_DEPTH,
            )
        });
        let starts = macros.tokens(site).filter(|&(source, at)| {
            let opens_arguments =
                source.before(at) == "(" && matches!(source.before(at - 1), "$" | "!");
            source.at(at) == "impl"
                && (opens_arguments || !foreign::lists(BEFORE_TYPE, source.before(at)))
        });
        let headers = starts.filter_map(|(source, at)| {
            let tokens = items::impl_header(source, at).0;
            let is_parameter = |name: &str| {
                (at..tokens.start)
                    .any(|at| source.at(at) == name && matches!(source.before(at), "<" | ","))
            };
            let mentions = Mention::all_among(source, tokens.clone());
            let mentions: Vec<Mention> = mentions.filter(|it| !is_parameter(&it.path[0])).collect();
            // Then it is of use only if the item that holds it is.
            if mentions.iter().any(|it| own_types.contains(&it.path[0].as_str())) {
                return None;
            }
            let is_variable = |at: usize| source.at(at) == VARIABLE && source.at(at + 1) != "crate";
            let has_variable = tokens.clone().any(is_variable);
            let mut named = named_by(scopes, site, mentions.into_iter(), ALIAS_DEPTH);
            // In `<A as B>::C`, the first two are only a way to the third.
            if tokens.clone().any(|at| source.at(at) == "as") {
                named.iter_mut().for_each(|it| it.is_sure = false);
            }
            Some(Header {
                named,
                arguments: if has_variable { arguments.clone() } else { Vec::new() },
            })
        });
        headers.collect()
    }

    pub fn items(&self) -> impl Iterator<Item = Id> {
        self.named.iter().chain(&self.arguments).flat_map(|named| named.items.iter().copied())
    }

    pub fn can_apply(&self, is_kept: impl Fn(Id) -> bool) -> bool {
        let is_unused = |named: &Named| named.is_sure && !named.items.iter().any(|&id| is_kept(id));
        let has_no_argument_left =
            !self.arguments.is_empty() && self.arguments.iter().all(is_unused);
        !self.named.iter().any(is_unused) && !has_no_argument_left && self.items().any(&is_kept)
    }
}

/// An alias stands for what it names.
fn named_by(
    scopes: &Scopes,
    site: Id,
    mentions: impl Iterator<Item = Mention>,
    depth: usize,
) -> Vec<Named> {
    let mut all = Vec::new();
    for path in mentions.map(|it| it.path).collect::<HashSet<Vec<String>>>() {
        let mut named = Named { items: Vec::new(), is_sure: true };
        for found in scopes.resolve(site, &path, Namespace::Type) {
            let Target::Item(id) = found.target else {
                named.is_sure &= found.target == Target::Unseen;
                continue;
            };
            let item = &scopes.tree[id].item;
            named.is_sure &= found.rest == 0 && matches!(item.kind, Kind::Type | Kind::Trait);
            named.items.extend((!scopes.tree.is_module(id)).then_some(id));
            if item.is_alias() && depth > 0 {
                let inner = Mention::all_in(scopes.tree, id).into_iter();
                let inner = named_by(scopes, id, inner, depth - 1);
                named.items.extend(inner.into_iter().flat_map(|it| it.items));
            }
        }
        named.is_sure &= !named.items.is_empty();
        all.push(named);
    }
    all
}
