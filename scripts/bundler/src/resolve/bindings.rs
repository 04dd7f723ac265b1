//! The names that each scope declares: a table that `scopes` searches. Filling it is linear.
//!
//! A scope is a module, or any other item with `use` statements inside it. The blocks of a function
//! are not told apart, nor are the modules inside it. So an import or a local in any of them counts
//! for the whole function, and hides no other meaning of its name.

use crate::load::tree::{Id, Tree};
use crate::syntax::imports::{GLOB, Import};
use crate::syntax::items::Kind;
use std::collections::{HashMap, HashSet};
use std::ops::Index;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ImportId(usize);

#[derive(Clone, Copy)]
pub enum Binding {
    Item(Id),
    Import(ImportId),
}

pub struct Bindings<'a> {
    tree: &'a Tree,
    /// Each import, with the item that holds it.
    imports: Vec<(Id, Import<'a>)>,
    /// The bindings of each name in each scope. Globs are listed under the name `GLOB`, and so are
    /// macro calls that may define any name.
    table: HashMap<(Id, &'a str), Vec<Binding>>,
    /// The name of each local, with the site that declares it.
    locals: HashSet<(Id, &'a str)>,
}

impl<'a> Index<ImportId> for Bindings<'a> {
    type Output = Import<'a>;
    fn index(&self, id: ImportId) -> &Import<'a> {
        &self.imports[id.0].1
    }
}

impl<'a> Bindings<'a> {
    /// Binds the items and imports that are written out. `Resolver` adds those that macros write.
    pub fn new(tree: &'a Tree) -> Bindings<'a> {
        let (imports, table, locals) = Default::default();
        let mut bindings = Bindings { tree, imports, table, locals };
        for (id, item) in tree.items() {
            bindings.add_imports(id, id);
            let scope = match item.kind {
                Kind::Macro => tree.is_exported_macro(id).then(|| tree.crate_of(id)),
                Kind::InherentImpl | Kind::TraitImpl | Kind::Use => None,
                Kind::MacroCall | Kind::Other => None,
                _ => tree[id].parent,
            };
            if let Some(scope) = scope {
                bindings.add_item(scope, &item.name, id);
            }
        }
        bindings
    }

    pub fn add_item(&mut self, scope: Id, name: &'a str, item: Id) {
        self.table.entry((scope, name)).or_default().push(Binding::Item(item));
    }

    pub fn add_local(&mut self, site: Id, name: &'a str) {
        self.locals.insert((site, name));
    }

    pub fn has_local(&self, site: Id, name: &'a str) -> bool {
        self.locals.contains(&(site, name))
    }

    /// Gives `holder` the imports that are written in `writer`: itself, or a macro that it calls.
    pub fn add_imports(&mut self, holder: Id, writer: Id) {
        let tree = self.tree;
        let scope = if tree.kind(holder) == Kind::Use { tree.module_of(holder) } else { holder };
        let mut bound = HashSet::new();
        for import in tree.own_tokens(writer).into_iter().flat_map(Import::all_at) {
            // Binding an exact repeat would only multiply the meanings of each path through it.
            if bound.insert((import.name, import.path.clone())) {
                let binding = Binding::Import(ImportId(self.imports.len()));
                self.table.entry((scope, import.name)).or_default().push(binding);
            }
            self.imports.push((holder, import));
        }
    }

    pub fn get(&self, scope: Id, name: &'a str) -> &[Binding] {
        self.table.get(&(scope, name)).map_or(&[], Vec::as_slice)
    }

    pub fn imports(&self) -> impl Iterator<Item = ImportId> + use<> {
        (0..self.imports.len()).map(ImportId)
    }

    /// Whether two imports bring in the same path, from the same start, under the same name. Neither
    /// can then help to resolve the other.
    pub fn are_same(&self, one: ImportId, other: ImportId) -> bool {
        self[one].name == self[other].name && self.route(one) == self.route(other)
    }

    /// Where an import's path starts, and the segments after that.
    ///
    /// In a `use` item, `crate::` and `super::` start at a module, so the items of many modules can
    /// have one route. Any other path, and any glob, starts at its holder. Local modules are not told
    /// apart, so `first::solve` and `second::solve` have one route if both are local.
    fn route(&self, import: ImportId) -> (Id, &[&'a str]) {
        let (tree, holder, Import { path, name, .. }) =
            (self.tree, self.holder(import), &self[import]);
        let can_start_at_module = tree.kind(holder) == Kind::Use && *name != GLOB;
        let (start, skipped) = match path[0] {
            "crate" if can_start_at_module => (tree.crate_of(holder), 1),
            "super" if can_start_at_module => {
                let steps = path.iter().take_while(|&&segment| segment == "super").count();
                let above = tree.outward(tree.module_of(holder)).nth(steps);
                (above.unwrap_or(holder), steps)
            }
            _ => (holder, path.iter().take_while(|it| self.has_local(holder, it)).count()),
        };
        (start, &path[skipped..])
    }

    /// The `use` item that an import is part of, or the item that has it among its tokens.
    pub fn holder(&self, import: ImportId) -> Id {
        self.imports[import.0].0
    }
}
