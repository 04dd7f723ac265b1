//! Which macro a call means.
//!
//! A bare name is first looked for in *textual scope*: among the macros defined earlier in the same
//! module or in one around it, the latest first. Only then is it resolved as a path.
//!
//! ```text
//! #[macro_use] mod a { macro_rules! one { … } }     one! means this macro,
//! mod b { macro_rules! one { … } }                  because b does not let its own out.
//! fn main() { one!(); }
//! ```
//!
//! The search of textual scope is linear in the items before the call.

use super::expansion::Expansion;
use super::scopes::{Namespace, Scopes};
use crate::load::tree::{Id, Tree};
use crate::syntax::imports::GLOB;
use crate::syntax::items::Kind;
use std::collections::{HashMap, HashSet};

pub struct Macros<'a> {
    tree: &'a Tree,
    expansions: HashMap<Id, Expansion<'a>>,
    /// The expansion of a test, or of an item that is not yet recorded.
    empty: Expansion<'a>,
    /// The modules and macro calls whose macros stay in textual scope after them.
    leaking: HashSet<Id>,
}

impl<'a> Macros<'a> {
    pub fn new(tree: &'a Tree) -> Macros<'a> {
        let (expansions, empty, leaking) = Default::default();
        Macros { tree, expansions, empty, leaking }
    }

    /// Items must be recorded in order, as each can affect the textual scope of those after it.
    pub fn record(&mut self, site: Id, expansion: Expansion<'a>) {
        let leaks = match self.tree.kind(site) {
            Kind::Module => expansion.has("macro_use"),
            Kind::MacroCall => expansion.defines_inner_macro,
            _ => false,
        };
        self.leaking.extend(leaks.then_some(site));
        self.expansions.insert(site, expansion);
    }

    pub fn expansion(&self, site: Id) -> &Expansion<'a> {
        self.expansions.get(&site).unwrap_or(&self.empty)
    }

    /// The writers that the calls in an expansion lead to directly.
    pub fn called_by(&self, scopes: &Scopes<'a>, site: Id, expansion: &Expansion<'a>) -> Vec<Id> {
        // A macro's definition calls nothing until it is called itself.
        if matches!(self.tree.kind(site), Kind::Macro | Kind::Use) {
            return Vec::new();
        }
        let calls_argument = expansion.calls_argument();
        let mentions = expansion.mentions.iter();
        let calls = mentions.filter(|it| it.is_macro() || it.is_argument && calls_argument);
        let callees = calls.flat_map(|call| self.meant(scopes, site, &call.path));
        // A callee may be a macro call that defines the macro. The macro's body is then somewhere
        // in that call's writers, so they all count.
        callees.flat_map(|id| [&[id], &self.expansion(id).writers[..]].concat()).collect()
    }

    /// The macros that a call by `path` in `site` may mean, and the calls that may define them.
    pub fn meant(&self, scopes: &Scopes<'a>, site: Id, path: &[&'a str]) -> Vec<Id> {
        let mut meant = self.textual(site, path);
        if meant.iter().any(|&id| self.is_certain(id)) {
            return meant;
        }
        let mut meanings = scopes.resolve(site, path, Namespace::Macro);
        let mut followed = HashSet::new();
        while let Some(meaning) = meanings.pop() {
            meant.extend(meaning.item());
            for id in meaning.via.into_iter().filter(|&id| followed.insert(id)) {
                // `use name;` gives a path to a macro that had only textual scope.
                let import = &scopes.bindings[id];
                meant.extend(self.textual(scopes.bindings.holder(id), &import.path));
                if import.name != GLOB {
                    meanings.extend(scopes.resolve_import(id));
                }
            }
        }
        meant.retain(|&id| matches!(self.tree.kind(id), Kind::Macro | Kind::MacroCall));
        meant
    }

    /// What a path may mean in the textual scope of `site`. Only a bare name means anything there.
    pub fn textual(&self, site: Id, path: &[&str]) -> Vec<Id> {
        let mut found = Vec::new();
        let &[name] = path else { return found };
        for id in self.tree.outward(site) {
            let Some(parent) = self.tree[id].parent else { break };
            let siblings = &self.tree[parent].children;
            let earlier = &siblings[..siblings.partition_point(|&sibling| sibling < id)];
            if self.search_back(earlier, name, &mut found) {
                break;
            }
        }
        found
    }

    /// Whether a macro that `textual` has found exists on every judge, and so hides all others.
    pub fn is_certain(&self, id: Id) -> bool {
        self.tree.kind(id) == Kind::Macro && !self.tree[id].item.is_conditional()
    }

    /// Adds the macros of this name among `items` to `found`, the latest first. Returns true, and
    /// stops, at one that surely hides those before it.
    fn search_back(&self, items: &[Id], name: &str, found: &mut Vec<Id>) -> bool {
        items.iter().rev().any(|&id| {
            let item = &self.tree[id].item;
            let is_match = match item.kind {
                Kind::Macro => item.name == name,
                _ if !self.leaking.contains(&id) => false,
                Kind::Module => {
                    let hides = self.search_back(&self.tree[id].children, name, found);
                    return hides && !item.is_conditional();
                }
                _ => self.expansion(id).names.contains(name),
            };
            found.extend(is_match.then_some(id));
            is_match && self.is_certain(id)
        })
    }
}
