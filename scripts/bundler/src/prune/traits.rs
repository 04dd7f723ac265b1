//! Which traits a method call may come from.
//!
//! `text.lines()` names no trait, yet it may need `use std::io::BufRead`. So each name by which any
//! trait is known is listed once. For each item, the names of the traits that have one of its
//! called members are then resolved in its scope, as though the item had mentioned them.

use crate::load::tree::Id;
use crate::resolve::scopes::{Meaning, Namespace, Target};
use crate::resolve::{Resolver, standard};
use crate::syntax::imports::GLOB;
use crate::syntax::items::Kind;
use std::collections::{HashMap, HashSet};

pub struct Traits<'a> {
    resolver: &'a Resolver<'a>,
    /// Each name by which a trait may be in scope somewhere, with the traits that go by it.
    by_name: HashMap<&'a str, Vec<Target<'a>>>,
}

impl<'a> Traits<'a> {
    pub fn new(resolver: &'a Resolver<'a>) -> Traits<'a> {
        // A glob such as `use std::io::*` may bring in any trait. Resolving any name finds those
        // globs, and `_` is used because no item can hide it.
        let by_name = HashMap::from([("_", vec![Target::Unseen])]);
        let mut traits = Traits { resolver, by_name };
        for (id, item) in resolver.tree.items() {
            let meaning = Meaning::of(Target::Item(id));
            if item.kind == Kind::MacroCall {
                traits.add(resolver.expansion(id).names.iter().copied(), &meaning);
            } else {
                traits.add([item.name.as_str()], &meaning);
            }
        }
        let bindings = &resolver.scopes.bindings;
        for id in bindings.imports().filter(|&id| bindings[id].name != GLOB) {
            for meaning in resolver.scopes.resolve_import(id) {
                traits.add([bindings[id].name], &meaning);
            }
        }
        traits
    }

    /// The traits in the scope of `site` that may have a member with one of the `called` names,
    /// each with the name that it goes by there.
    pub fn lending(&self, site: Id, called: &HashSet<&str>) -> Vec<(&'a str, Meaning<'a>)> {
        let lends = |target: &Target| match *target {
            Target::Item(id) => {
                called.iter().any(|name| self.resolver.expansion(id).names.contains(name))
            }
            Target::Outside(ref path) => standard::may_lend_methods(path, |it| called.contains(it)),
            Target::Local(_) => false,
            Target::Unseen => true,
        };
        let mut lending = Vec::new();
        for (&name, _) in self.by_name.iter().filter(|(_, traits)| traits.iter().any(lends)) {
            let meanings = self.resolver.scopes.resolve(site, &[name], Namespace::Type).into_iter();
            let traits = meanings.filter(|it| self.may_be_trait(it) && lends(&it.target));
            lending.extend(traits.map(|meaning| (name, meaning)));
        }
        lending
    }

    fn add(&mut self, names: impl IntoIterator<Item = &'a str>, meaning: &Meaning<'a>) {
        if self.may_be_trait(meaning) {
            for name in names {
                self.by_name.entry(name).or_default().push(meaning.target.clone());
            }
        }
    }

    fn may_be_trait(&self, meaning: &Meaning) -> bool {
        match meaning.target {
            Target::Item(id) => match self.resolver.tree.kind(id) {
                Kind::MacroCall => self.resolver.expansion(id).has("trait"),
                kind => kind == Kind::Trait && meaning.rest == 0,
            },
            Target::Outside(ref path) => standard::may_lend_methods(path, |_| true),
            Target::Local(_) => false,
            Target::Unseen => true,
        }
    }
}
