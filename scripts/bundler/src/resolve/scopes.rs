//! Resolves paths as the compiler does: one segment at a time, through imports and globs.
//!
//! ```text
//! mod a { pub use crate::b::*; }            a::Grid::new
//! mod b { pub struct Grid; }                means the item Grid, via the glob, with 1 segment left
//! ```
//!
//! The search for one segment visits each module at most twice, once as an insider, who sees its
//! private items, and once as an outsider. Each import on the way starts a search of its own, and a
//! glob that may turn out not to count goes on with a copy of the search.

use super::bindings::{Binding, Bindings, ImportId};
use super::{standard, visibility};
use crate::load::tree::{Id, Tree};
use crate::syntax::imports::GLOB;
use crate::syntax::items::Kind;
use std::collections::{HashMap, HashSet};

/// One name can be a type, a value and a macro at once. Modules and traits count as types.
#[derive(Clone, Copy, PartialEq)]
pub enum Namespace {
    Type,
    Value,
    Macro,
}

#[derive(Clone, PartialEq)]
pub enum Target<'a> {
    Item(Id),
    /// A type alias or a module that is declared inside this item, and so is not in the tree.
    Local(Id),
    /// The path of something that is in neither crate: an item of std, or perhaps a variable.
    Outside(Vec<&'a str>),
    /// Whatever a glob may bring in from a module that cannot be read, as in `use std::io::*`.
    Unseen,
}

/// One thing that a path may mean.
#[derive(Clone)]
pub struct Meaning<'a> {
    pub target: Target<'a>,
    /// The imports that the path goes through. Each may go through others in its turn.
    pub via: Vec<ImportId>,
    /// How many segments are left over after the target, such as a method's name after its type.
    pub rest: usize,
}

impl<'a> Meaning<'a> {
    pub fn of(target: Target<'a>) -> Meaning<'a> {
        Meaning { target, via: Vec::new(), rest: 0 }
    }

    pub fn item(&self) -> Option<Id> {
        if let Target::Item(id) = self.target { Some(id) } else { None }
    }
}

pub struct Scopes<'a> {
    tree: &'a Tree,
    pub bindings: Bindings<'a>,
    /// The modules and enums that each glob opens.
    glob_targets: HashMap<ImportId, Vec<Target<'a>>>,
}

/// The state of the search for one segment of a path.
#[derive(Clone)]
struct Query<'a, 'p> {
    name: &'a str,
    namespace: Namespace,
    /// The imports that wait for this search. None of them may be used to resolve itself.
    pending: &'p [ImportId],
    /// Each scope that has been searched, and whether the asker was inside it.
    visited: HashSet<(Id, bool)>,
}

impl<'a> Scopes<'a> {
    pub fn new(tree: &'a Tree) -> Scopes<'a> {
        let mut scopes =
            Scopes { tree, bindings: Bindings::new(tree), glob_targets: HashMap::new() };
        scopes.settle_globs();
        scopes
    }

    /// Finds what each glob opens. The path of one may go through another, so this repeats until
    /// nothing changes.
    pub fn settle_globs(&mut self) {
        let globs: Vec<ImportId> =
            self.bindings.imports().filter(|&id| self.bindings[id].name == GLOB).collect();
        for _ in 0..=globs.len() {
            let mut is_settled = true;
            for &glob in &globs {
                let mut targets = Vec::new();
                for meaning in self.resolve_import(glob) {
                    let is_found = meaning.rest == 0 || self.is_guess(&meaning.target);
                    if is_found && !targets.contains(&meaning.target) {
                        targets.push(meaning.target);
                    }
                }
                is_settled &= self.glob_targets.insert(glob, targets.clone()) == Some(targets);
            }
            if is_settled {
                return;
            }
        }
    }

    /// What a path may mean, if it is written in the item `site`.
    pub fn resolve(&self, site: Id, path: &[&'a str], namespace: Namespace) -> Vec<Meaning<'a>> {
        self.walk(site, path, namespace, &[])
    }

    /// What an import may mean in any namespace or, for a glob, what it may open.
    pub fn resolve_import(&self, id: ImportId) -> Vec<Meaning<'a>> {
        let all = [Namespace::Type, Namespace::Value, Namespace::Macro];
        let namespaces = if self.bindings[id].name == GLOB { &all[..1] } else { &all };
        namespaces.iter().flat_map(|&namespace| self.walk_import(id, namespace, &[])).collect()
    }

    /// Whether the target is a macro call or an `extern` block, whose names are only guessed.
    pub fn is_guess(&self, target: &Target) -> bool {
        matches!(*target, Target::Item(id) if self.tree.kind(id).hides_its_names())
    }

    fn walk_import(
        &self,
        id: ImportId,
        namespace: Namespace,
        pending: &[ImportId],
    ) -> Vec<Meaning<'a>> {
        let path = &self.bindings[id].path;
        let path = path.strip_suffix(&[GLOB]).unwrap_or(path);
        self.walk(self.bindings.holder(id), path, namespace, &[pending, &[id]].concat())
    }

    /// Resolves all but the last segment, and looks for the last in whatever that gives.
    fn walk(
        &self,
        site: Id,
        path: &[&'a str],
        namespace: Namespace,
        pending: &[ImportId],
    ) -> Vec<Meaning<'a>> {
        let Some((&name, start)) = path.split_last() else { return Vec::new() };
        let query = Query { name, namespace, pending, visited: HashSet::new() };
        if start.is_empty() {
            return self
                .local(site, &query)
                .into_iter()
                .chain(self.first_segment(site, query))
                .collect();
        }
        let owners = self.walk(site, start, Namespace::Type, pending).into_iter();
        owners.flat_map(|owner| self.next_segment(site, owner, query.clone())).collect()
    }

    fn first_segment(&self, site: Id, mut query: Query<'a, '_>) -> Vec<Meaning<'a>> {
        let (tree, name) = (self.tree, query.name);
        let module = tree.module_of(site);
        let outside = Meaning::of(Target::Outside(vec![name]));
        let is_unbound = |scope: Id| self.bindings.get(scope, name).is_empty();
        match name {
            "crate" => return items([tree.crate_of(site)]),
            // The tokens of a macro are read in its caller, which may be in either crate.
            "$crate" => return items([tree.common, tree.problem]),
            "self" => return items([module]),
            "super" => return self.above(site, module),
            _ if standard::CRATES.contains(&name) && is_unbound(site) && is_unbound(module) => {
                return vec![outside];
            }
            _ => {}
        }
        let mut meanings = self.look_in(site, module, &mut query);
        meanings.extend(self.look_in(module, module, &mut query));
        if name == "common" && !tree.is_in_common(site) && query.namespace == Namespace::Type {
            meanings.retain(|meaning| meaning.target != Target::Unseen);
            meanings.extend(items([tree.common]));
        }
        // The name may still be an outside one if ours are only guesses. So may `std`, since an
        // item of ours with that name is usually under a `cfg`.
        if standard::CRATES.contains(&name) || meanings.iter().all(|it| self.is_guess(&it.target)) {
            meanings.push(outside);
        }
        meanings
    }

    fn next_segment(
        &self,
        site: Id,
        owner: Meaning<'a>,
        mut query: Query<'a, '_>,
    ) -> Vec<Meaning<'a>> {
        let mut meanings = match owner.target {
            Target::Item(id) if owner.rest == 0 && self.tree.is_module(id) => match query.name {
                "super" => self.above(site, id),
                _ => self.look_in(id, self.tree.module_of(site), &mut query),
            },
            Target::Local(_) if owner.rest == 0 => self.after_local(site, &mut query),
            Target::Outside(ref path) => {
                vec![Meaning::of(Target::Outside([path, &[query.name][..]].concat()))]
            }
            _ => Vec::new(),
        };
        if meanings.is_empty() {
            return vec![Meaning { rest: owner.rest + 1, ..owner }];
        }
        meanings.iter_mut().for_each(|meaning| meaning.via.extend(&owner.via));
        meanings
    }

    fn local(&self, site: Id, query: &Query<'a, '_>) -> Option<Meaning<'a>> {
        let is_local =
            query.namespace == Namespace::Type && self.bindings.has_local(site, query.name);
        is_local.then(|| Meaning::of(Target::Local(site)))
    }

    /// The segment after a local is a member of an alias, or else something in a module: another
    /// local, or one of the site's imports.
    fn after_local(&self, site: Id, query: &mut Query<'a, '_>) -> Vec<Meaning<'a>> {
        let mut meanings = vec![Meaning { rest: 1, ..Meaning::of(Target::Local(site)) }];
        meanings.extend(self.local(site, query));
        meanings.extend(self.look_in(site, self.tree.module_of(site), query));
        meanings
    }

    /// What `super` may mean in `module`. A function or a macro may have modules inside it that are
    /// not in the tree, and in those `super` is `module` itself.
    fn above(&self, site: Id, module: Id) -> Vec<Meaning<'a>> {
        let parent = self.tree.module_of(module);
        if self.tree.kind(site) == Kind::Use { items([parent]) } else { items([parent, module]) }
    }

    /// The meanings in a scope that the module `asker` may see.
    fn look_in(&self, scope: Id, asker: Id, query: &mut Query<'a, '_>) -> Vec<Meaning<'a>> {
        let tree = self.tree;
        let module = if tree.is_module(scope) { scope } else { tree.module_of(scope) };
        if !query.visited.insert((scope, tree.contains(module, asker))) {
            return Vec::new();
        }
        let (mut all, mut hides_globs) = (Vec::new(), false);
        for binding in self.usable(scope, query.name, asker, query.pending) {
            let (holder, meanings) = match binding {
                Binding::Item(id) => (id, self.item_in(id, query.namespace)),
                Binding::Import(id) => (self.bindings.holder(id), self.through_import(id, query)),
            };
            // Any number of traits can be imported as `_`, so that name hides nothing. Nor does an
            // import in a function, as the glob may be in another block.
            hides_globs |= query.name != "_"
                && tree.is_module(scope)
                && !tree[holder].item.is_conditional()
                && meanings.iter().any(|meaning| self.is_certain(meaning, query.namespace));
            all.extend(meanings);
        }
        if !hides_globs {
            // If an import may hide these globs after all, they search on a copy of the query, so
            // that other modules' globs can still visit the modules that these do. What they find
            // keeps that import, so that they are still hidden in the bundle.
            let hiders = self.imports_in_doubt(scope, query);
            let query = if hiders.is_empty() { query } else { &mut query.clone() };
            let asker_beyond = visibility::asker_through_glob(tree, module, asker);
            for binding in self.usable(scope, GLOB, asker, query.pending) {
                let mut meanings = match binding {
                    Binding::Item(id) => self.item_in(id, query.namespace),
                    Binding::Import(glob) => self.through_glob(glob, asker_beyond, query),
                };
                meanings.iter_mut().for_each(|meaning| meaning.via.extend(&hiders));
                all.extend(meanings);
            }
        }
        all
    }

    /// A module's imports of the query's name, while any import waits for the search. Each may be
    /// sound, and yet have been skipped or have found nothing, as a pending import is not followed.
    fn imports_in_doubt(&self, scope: Id, query: &Query<'a, '_>) -> Vec<ImportId> {
        let is_in_doubt = !query.pending.is_empty() && self.tree.is_module(scope);
        let imports = self.bindings.get(scope, query.name).iter().filter_map(|it| match *it {
            Binding::Import(id) if is_in_doubt => Some(id),
            _ => None,
        });
        imports.collect()
    }

    /// The bindings of a name that `asker` may see, other than the pending imports and their repeats.
    fn usable(&self, scope: Id, name: &'a str, asker: Id, pending: &[ImportId]) -> Vec<Binding> {
        let is_visible = |id| visibility::is_visible(self.tree, id, asker);
        // If only the import itself were pending, its repeats would be tried in every order.
        let is_pending = |id| pending.iter().any(|&other| self.bindings.are_same(id, other));
        let is_usable = |binding: &Binding| match *binding {
            Binding::Item(id) => is_visible(id),
            Binding::Import(id) => !is_pending(id) && is_visible(self.bindings.holder(id)),
        };
        self.bindings.get(scope, name).iter().copied().filter(is_usable).collect()
    }

    /// Whether a meaning is an item that surely has the name in this namespace.
    fn is_certain(&self, meaning: &Meaning, namespace: Namespace) -> bool {
        meaning.rest == 0
            && meaning.item().is_some_and(|id| match self.tree.kind(id) {
                // Only a tuple struct or a unit struct is a value as well.
                Kind::Type => namespace == Namespace::Type,
                kind => !kind.hides_its_names(),
            })
    }

    /// What an item's name means in a namespace, if anything.
    fn item_in(&self, id: Id, namespace: Namespace) -> Vec<Meaning<'a>> {
        let item = &self.tree[id].item;
        let is_in = match item.kind {
            Kind::ExternCrate if item.name == "common" => {
                return items((namespace == Namespace::Type).then_some(self.tree.common));
            }
            Kind::ExternCrate => return vec![Meaning::of(Target::Outside(vec![&item.name]))],
            Kind::Macro => namespace == Namespace::Macro,
            Kind::Module | Kind::Trait | Kind::Alias => namespace == Namespace::Type,
            Kind::Type => namespace != Namespace::Macro,
            Kind::Value => namespace == Namespace::Value,
            _ => true,
        };
        items(is_in.then_some(id))
    }

    fn through_import(&self, import: ImportId, query: &Query) -> Vec<Meaning<'a>> {
        let mut meanings = self.walk_import(import, query.namespace, query.pending);
        // A walk that stopped at a module found nothing there in this namespace.
        meanings.retain(|it| it.rest == 0 || !it.item().is_some_and(|id| self.tree.is_module(id)));
        meanings.into_iter().map(|meaning| Meaning { via: vec![import], ..meaning }).collect()
    }

    fn through_glob(
        &self,
        glob: ImportId,
        asker: Id,
        query: &mut Query<'a, '_>,
    ) -> Vec<Meaning<'a>> {
        // A glob under a `cfg` searches on a copy of the query. The modules that it visits must
        // stay open to the other globs, which are needed wherever that `cfg` is false.
        let is_conditional = self.tree[self.bindings.holder(glob)].item.is_conditional();
        let query = if is_conditional { &mut query.clone() } else { query };
        let mut all = Vec::new();
        for target in self.glob_targets.get(&glob).into_iter().flatten() {
            match *target {
                Target::Item(id) if self.tree.is_module(id) => {
                    all.extend(self.look_in(id, asker, query));
                }
                // The glob opens an enum, and any word in that may be one of its variants.
                Target::Item(id) if !self.is_guess(target) => {
                    if self.tree[id].item.span().has(query.name) {
                        all.push(Meaning { rest: 1, ..Meaning::of(target.clone()) });
                    }
                }
                // What a local module imports is in the site's scope already.
                Target::Local(_) => {}
                _ => all.push(Meaning::of(Target::Unseen)),
            }
        }
        all.iter_mut().for_each(|meaning| meaning.via.push(glob));
        all
    }
}

fn items<'a>(ids: impl IntoIterator<Item = Id>) -> Vec<Meaning<'a>> {
    ids.into_iter().map(|id| Meaning::of(Target::Item(id))).collect()
}
