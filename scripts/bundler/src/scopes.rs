//! Resolves paths as the compiler does, module by module, through imports and globs.
//!
//! Where tokens cannot tell, such as under `cfg` or behind a macro, a path means everything that it
//! may. A look-up visits each module at most twice.

use crate::foreign;
use crate::imports::Import;
use crate::items::Kind;
use crate::tree::{Id, Tree};
use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ImportId(usize);

#[derive(Clone, Copy, PartialEq)]
pub enum Namespace {
    Type,
    Value,
    Macro,
}

#[derive(Clone, PartialEq)]
pub enum Target {
    Item(Id),
    /// Outside the workspace, or not found.
    Foreign(Vec<String>),
    /// Whatever a glob from outside may bring in.
    Unseen,
}

/// One meaning of a path.
#[derive(Clone)]
pub struct Found {
    pub target: Target,
    /// The imports that lead there.
    pub via: Vec<ImportId>,
    /// How many segments of the path are left, such as a method's name after its type.
    pub rest: usize,
}

#[derive(Clone, Copy)]
enum Binding {
    Item(Id),
    Import(ImportId),
}

/// A scope is a module, or an item with `use` statements inside it.
pub struct Scopes<'a> {
    pub tree: &'a Tree,
    /// Each with the item that holds it.
    imports: Vec<(Id, Import)>,
    /// Under `*` are globs, and macro calls that may define any name.
    bindings: HashMap<Id, HashMap<String, Vec<Binding>>>,
    glob_targets: HashMap<ImportId, Vec<Target>>,
}

/// One name being looked for.
#[derive(Clone)]
struct Query<'a> {
    name: &'a str,
    namespace: Namespace,
    /// The imports being resolved, none of which can resolve itself.
    pending: &'a [ImportId],
    visited: HashSet<(Id, bool)>,
}

impl<'a> Scopes<'a> {
    pub fn new(tree: &'a Tree) -> Scopes<'a> {
        let (imports, bindings, glob_targets) = Default::default();
        let mut scopes = Scopes { tree, imports, bindings, glob_targets };
        for (id, item) in tree.items() {
            scopes.add_imports(id, id);
            match (&item.kind, tree[id].parent) {
                (Kind::Macro { exported: true }, _) => {
                    scopes.bind(tree.crate_of(id), &item.name, id);
                }
                (
                    Kind::Module | Kind::Type | Kind::Trait | Kind::Definition | Kind::ExternCrate,
                    Some(parent),
                ) => {
                    scopes.bind(parent, &item.name, id);
                }
                _ => {}
            }
        }
        scopes.settle_globs();
        scopes
    }

    pub fn bind(&mut self, scope: Id, name: &str, item: Id) {
        self.entry(scope, name).push(Binding::Item(item));
    }

    /// Gives `holder` the imports written in `writer`: itself, or a macro that it calls.
    pub fn add_imports(&mut self, holder: Id, writer: Id) {
        let is_use = matches!(self.tree[holder].item.kind, Kind::Use(_));
        let scope = if is_use { self.tree.module_of(holder) } else { holder };
        let tree = self.tree;
        for import in tree.own_tokens(writer).flat_map(|(source, at)| Import::all_at(source, at)) {
            let id = ImportId(self.imports.len());
            self.entry(scope, &import.name).push(Binding::Import(id));
            self.imports.push((holder, import));
        }
    }

    /// Globs may depend on each other, so their modules are found by passes until none is new.
    pub fn settle_globs(&mut self) {
        let globs: Vec<ImportId> =
            self.imports().filter(|&it| self.import(it).1.name == "*").collect();
        for _ in 0..=globs.len() {
            let mut is_settled = true;
            for &glob in &globs {
                let found = self.resolve_import(glob, Namespace::Type, &[]);
                let mut targets: Vec<Target> = Vec::new();
                for Found { target, rest, .. } in found {
                    let is_new = !targets.contains(&target);
                    let is_beyond = rest > 0 && !self.is_generated(&target);
                    targets.extend((is_new && !is_beyond).then_some(target));
                }
                is_settled &= self.glob_targets.insert(glob, targets.clone()) == Some(targets);
            }
            if is_settled {
                return;
            }
        }
    }

    pub fn imports(&self) -> impl Iterator<Item = ImportId> + use<> {
        (0..self.imports.len()).map(ImportId)
    }

    pub fn import(&self, id: ImportId) -> &(Id, Import) {
        &self.imports[id.0]
    }

    /// What an import's path means, short of any `*`.
    pub fn meanings(&self, id: ImportId) -> Vec<Found> {
        let all = [Namespace::Type, Namespace::Value, Namespace::Macro];
        let namespaces = if self.import(id).1.name == "*" { &all[..1] } else { &all };
        namespaces.iter().flat_map(|&it| self.resolve_import(id, it, &[])).collect()
    }

    /// What a path may mean where it is written in the item `site`.
    pub fn resolve(&self, site: Id, path: &[String], namespace: Namespace) -> Vec<Found> {
        self.walk(site, path, namespace, &[])
    }

    /// Whether it is a macro call, whose names are only guessed at.
    pub fn is_generated(&self, target: &Target) -> bool {
        matches!(target, &Target::Item(id) if matches!(self.tree[id].item.kind, Kind::MacroCall))
    }

    fn entry(&mut self, scope: Id, name: &str) -> &mut Vec<Binding> {
        self.bindings.entry(scope).or_default().entry(name.into()).or_default()
    }

    fn resolve_import(
        &self,
        id: ImportId,
        namespace: Namespace,
        pending: &[ImportId],
    ) -> Vec<Found> {
        let (holder, import) = self.import(id);
        let path = import.path.strip_suffix(&["*".into()]).unwrap_or(&import.path);
        self.walk(*holder, path, namespace, &[pending, &[id]].concat())
    }

    fn walk(
        &self,
        site: Id,
        path: &[String],
        namespace: Namespace,
        pending: &[ImportId],
    ) -> Vec<Found> {
        let Some((last, start)) = path.split_last() else { return Vec::new() };
        let mut query = Query { name: last, namespace, pending, visited: HashSet::new() };
        if start.is_empty() {
            return self.first_segment(site, query);
        }
        let mut all = Vec::new();
        for found in self.walk(site, start, Namespace::Type, pending) {
            let mut inner = match found.target {
                Target::Item(id) if found.rest == 0 && self.tree.is_module(id) => {
                    query.visited.clear();
                    if last == "super" {
                        self.above(site, id)
                    } else {
                        self.look_in(id, self.tree.module_of(site), &mut query)
                    }
                }
                Target::Foreign(ref outside) => {
                    vec![at(Target::Foreign([outside, std::slice::from_ref(last)].concat()))]
                }
                _ => Vec::new(),
            };
            inner.iter_mut().for_each(|it| it.via.extend(&found.via));
            if inner.is_empty() {
                inner.push(Found { rest: found.rest + 1, ..found });
            }
            all.extend(inner);
        }
        all
    }

    fn first_segment(&self, site: Id, mut query: Query) -> Vec<Found> {
        let (tree, name) = (self.tree, query.name);
        let module = tree.module_of(site);
        let modules = |ids: &[Id]| ids.iter().map(|&id| at(Target::Item(id))).collect();
        match name {
            "crate" => return modules(&[tree.crate_of(site)]),
            "$crate" => return modules(&[tree.common, tree.problem]),
            "self" => return modules(&[module]),
            "super" => return self.above(site, module),
            _ if foreign::CRATES.contains(&name) && self.named(module, name).is_empty() => {
                return vec![at(Target::Foreign(vec![name.into()]))];
            }
            _ => {}
        }
        let mut found = self.look_in(site, module, &mut query);
        found.extend(self.look_in(module, module, &mut query));
        if name == "common" && !tree.is_in_common(site) && query.namespace == Namespace::Type {
            found.retain(|it| it.target != Target::Unseen);
            found.push(at(Target::Item(tree.common)));
        }
        if found.is_empty() { vec![at(Target::Foreign(vec![name.into()]))] } else { found }
    }

    /// A function or a macro may have modules of its own, where `super` is a step short.
    fn above(&self, site: Id, module: Id) -> Vec<Found> {
        let is_use = matches!(self.tree[site].item.kind, Kind::Use(_));
        let ids = [Some(self.tree.module_of(module)), (!is_use).then_some(module)];
        ids.into_iter().flatten().map(|id| at(Target::Item(id))).collect()
    }

    fn named(&self, scope: Id, name: &str) -> &[Binding] {
        self.bindings.get(&scope).and_then(|names| names.get(name)).map_or(&[], Vec::as_slice)
    }

    /// The meanings in a scope that the module `asker` may see.
    fn look_in(&self, scope: Id, asker: Id, query: &mut Query) -> Vec<Found> {
        let tree = self.tree;
        let home = if tree.is_module(scope) { scope } else { tree.module_of(scope) };
        let (mut all, mut is_shadowed) = (Vec::new(), false);
        if !query.visited.insert((scope, tree.contains(home, asker))) {
            return all;
        }
        let is_visible = |&binding: &&Binding| match *binding {
            Binding::Item(id) => tree.is_visible(id, asker),
            Binding::Import(id) => {
                !query.pending.contains(&id) && tree.is_visible(self.import(id).0, asker)
            }
        };
        let globs: Vec<&Binding> = self.named(scope, "*").iter().filter(is_visible).collect();
        for &binding in self.named(scope, query.name).iter().filter(is_visible) {
            let (holder, found) = match binding {
                Binding::Item(id) => (id, self.if_in(id, query.namespace)),
                Binding::Import(id) => (self.import(id).0, self.through(id, query)),
            };
            let is_sure = |it: &Found| matches!(it.target, Target::Item(id) if it.rest == 0 && tree[id].item.surely_fills(query.namespace == Namespace::Value));
            is_shadowed |= query.name != "_"
                && !tree[holder].item.has_attribute("cfg")
                && found.iter().any(is_sure);
            all.extend(found);
        }
        for &binding in globs.into_iter().filter(|_| !is_shadowed) {
            match binding {
                Binding::Item(id) => all.extend(self.if_in(id, query.namespace)),
                Binding::Import(glob) => {
                    all.extend(self.through_glob(glob, tree.around(home, asker), query));
                }
            }
        }
        all
    }

    fn if_in(&self, id: Id, namespace: Namespace) -> Vec<Found> {
        let item = &self.tree[id].item;
        let is_in = match item.kind {
            Kind::ExternCrate if item.name == "common" => false,
            Kind::ExternCrate => return vec![at(Target::Foreign(vec![item.name.clone()]))],
            Kind::Macro { .. } => namespace == Namespace::Macro,
            Kind::Module | Kind::Trait => namespace == Namespace::Type,
            Kind::Type => namespace != Namespace::Macro,
            Kind::Definition if item.is_alias() => namespace == Namespace::Type,
            Kind::Definition => namespace == Namespace::Value,
            _ => true,
        };
        is_in.then(|| at(Target::Item(id))).into_iter().collect()
    }

    fn through(&self, import: ImportId, query: &Query) -> Vec<Found> {
        let is_miss = |it: &Found| {
            it.rest > 0 && matches!(it.target, Target::Item(id) if self.tree.is_module(id))
        };
        let found = self.resolve_import(import, query.namespace, query.pending).into_iter();
        found.filter(|it| !is_miss(it)).map(|it| Found { via: vec![import], ..it }).collect()
    }

    fn through_glob(&self, glob: ImportId, asker: Id, query: &mut Query) -> Vec<Found> {
        let mut all = Vec::new();
        // Under `cfg`, another way to the same module may be needed too.
        let mut apart =
            self.tree[self.import(glob).0].item.has_attribute("cfg").then(|| query.clone());
        let query = apart.as_mut().unwrap_or(query);
        for target in self.glob_targets.get(&glob).into_iter().flatten() {
            all.extend(match *target {
                Target::Item(id) if self.tree.is_module(id) => self.look_in(id, asker, query),
                Target::Item(id) if !self.is_generated(target) => {
                    // An enum's variants.
                    let has_it = self
                        .tree
                        .own_tokens(id)
                        .any(|(source, index)| source.at(index) == query.name);
                    has_it.then(|| Found { rest: 1, ..at(target.clone()) }).into_iter().collect()
                }
                _ => vec![at(Target::Unseen)],
            });
        }
        all.iter_mut().for_each(|found| found.via.push(glob));
        all
    }
}

fn at(target: Target) -> Found {
    Found { target, via: Vec::new(), rest: 0 }
}
