//! Marks what the bundle keeps: all of the problem, and whatever kept code may need.
//!
//! Each round first looks over all the items for those that count without being named, such as an
//! impl of a kept type, and then follows their needs to the end. That may keep more types, so the
//! rounds repeat until one adds nothing. The needs of each item are worked out only once.

use super::impls::Impls;
use super::needs::{Need, Needs, Owner};
use crate::load::tree::Id;
use crate::resolve::bindings::ImportId;
use crate::resolve::{Resolver, standard};
use crate::syntax::attributes;
use crate::syntax::items::Kind;
use std::collections::HashSet;

/// The items and imports that are kept.
pub struct Live {
    pub items: HashSet<Id>,
    pub imports: HashSet<ImportId>,
}

impl Live {
    pub fn find(resolver: &Resolver) -> Live {
        let (impls, needs) = (Impls::new(resolver), Needs::new(resolver));
        let mut marker = Marker { resolver, impls, needs, marked: HashSet::new() };
        while marker.mark_round() {}
        let items = resolver.tree.items().map(|(id, _)| id).filter(|&id| marker.is_kept(id));
        let imports = resolver.scopes.bindings.imports();
        let imports = imports.filter(|&id| marker.marked.contains(&Need::Import(id)));
        Live { items: items.collect(), imports: imports.collect() }
    }
}

struct Marker<'a> {
    resolver: &'a Resolver<'a>,
    impls: Impls,
    needs: Needs<'a>,
    marked: HashSet<Need<'a>>,
}

impl<'a> Marker<'a> {
    /// Returns whether the round marked anything new.
    fn mark_round(&mut self) -> bool {
        let marked_before = self.marked.len();
        let mut waiting = self.roots();
        while let Some(need) = waiting.pop() {
            if self.marked.insert(need) {
                match need {
                    Need::Item(id) => waiting.extend(self.needs.of_item(id)),
                    Need::Import(id) => waiting.extend(self.needs.of_import(id)),
                    // A member or a spliced name may match many items. The next round finds them.
                    Need::Member(..) | Need::Spliced(_) => {}
                }
            }
        }
        self.marked.len() > marked_before
    }

    fn is_kept(&self, id: Id) -> bool {
        self.marked.contains(&Need::Item(id))
    }

    /// What must be kept, given what is marked so far, though no path leads to it.
    fn roots(&self) -> Vec<Need<'a>> {
        let (tree, bindings) = (self.resolver.tree, &self.resolver.scopes.bindings);
        let mut roots = Vec::new();
        for (id, _) in tree.items() {
            if !self.is_kept(id) {
                roots.extend(self.is_root(id).then_some(Need::Item(id)));
            } else if tree.is_module(id) {
                for need in &self.marked {
                    if let Need::Spliced(name) = need {
                        roots.extend(self.needs.of_spliced(id, name));
                    }
                }
            }
        }
        // Only the `use` items of `common` are pruned, so any other import stays with its holder.
        // The exception is an import in a macro's rules, which counts for each caller instead.
        let stays_with = |holder: Id| {
            !tree.is_in_common(holder) || !matches!(tree.kind(holder), Kind::Use | Kind::Macro)
        };
        for import in bindings.imports() {
            let holder = bindings.holder(import);
            roots.extend(
                (self.is_kept(holder) && stays_with(holder)).then_some(Need::Import(import)),
            );
        }
        roots
    }

    fn is_root(&self, id: Id) -> bool {
        let (tree, item) = (self.resolver.tree, &self.resolver.tree[id].item);
        if !tree.is_in_common(id) {
            return true;
        }
        let Some(parent) = tree[id].parent else {
            // This is `common` itself, which `extern crate common` needs even if nothing in it is
            // used.
            let problem = tree.items().take_while(|&(id, _)| !tree.is_in_common(id));
            let mut tokens = problem.flat_map(|(id, _)| &self.resolver.expansion(id).tokens);
            return tokens.any(|token| token.starts_extern_common());
        };
        match item.kind {
            _ if !self.is_kept(tree.common) => false,
            Kind::Macro | Kind::Use | Kind::Module | Kind::InherentImpl => false,
            Kind::ExternCrate => {
                self.is_kept(parent) && (standard::provides(&item.name) || !item.is_conditional())
            }
            Kind::TraitImpl => self.may_apply(id),
            _ if tree.kind(parent) == Kind::TraitImpl => self.is_kept(parent),
            _ if self.impls.can_apply(id, |it| self.is_kept(it)) || self.acts_by_itself(id) => true,
            _ if tree.kind(parent) == Kind::InherentImpl => {
                let may_be_used =
                    item.kind == Kind::MacroCall || self.is_called(parent, &item.name);
                may_be_used && self.may_apply(parent)
            }
            _ => false,
        }
    }

    /// An impl whose header seems to name nothing of ours has not been understood, so it may apply.
    fn may_apply(&self, id: Id) -> bool {
        self.impls.named(id).next().is_none() || self.impls.can_apply(id, |it| self.is_kept(it))
    }

    /// Whether kept code may mention the member `name` of an impl.
    fn is_called(&self, impl_id: Id, name: &'a str) -> bool {
        let mut owners = self.impls.named(impl_id).map(Owner::Ours).chain([Owner::Any]);
        owners.any(|owner| self.marked.contains(&Need::Member(owner, name)))
    }

    fn acts_by_itself(&self, id: Id) -> bool {
        let mut tokens = self.resolver.expansion(id).tokens.iter();
        tokens.any(|&token| attributes::is_acting(token) || token.is("global_asm"))
    }
}
