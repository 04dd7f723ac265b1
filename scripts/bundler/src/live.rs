//! Which items the bundle keeps: all of the problem, and whatever in `common` kept code can mean.
//!
//! Named items follow from a work list. Impls and methods depend on what is kept, so passes over
//! them repeat until one keeps nothing new.

use crate::impls::Header;
use crate::items::Kind;
use crate::macros::Macros;
use crate::mentions::{ANY_TYPE, Mention};
use crate::scopes::{Found, ImportId, Namespace, Scopes, Target};
use crate::source::VARIABLE;
use crate::tree::{Id, Tree};
use crate::{attributes, foreign};
use std::collections::{HashMap, HashSet};

pub struct Live<'a> {
    tree: &'a Tree,
    pub scopes: &'a Scopes<'a>,
    pub macros: &'a Macros<'a>,
    headers: HashMap<Id, Vec<Header>>,
    /// Each name by which a trait may be in scope, with the traits.
    trait_names: HashMap<String, Vec<Target>>,
    items: HashSet<Id>,
    imports: HashSet<ImportId>,
    unread: Vec<Id>,
    /// Methods and constants that are mentioned, of one type or of any.
    members: HashSet<(Option<Id>, String)>,
    /// Names that a macro may put in a path to any module.
    spliced: HashSet<String>,
}

impl<'a> Live<'a> {
    pub fn find(scopes: &'a Scopes<'a>, macros: &'a Macros<'a>) -> Live<'a> {
        let tree = scopes.tree;
        let callable = tree.items().filter(|(_, item)| !matches!(item.kind, Kind::Macro { .. }));
        let headers = callable.map(|(id, _)| (id, Header::all_in(scopes, macros, id))).collect();
        let trait_names = trait_names(scopes, macros);
        let (items, imports, unread, members, spliced) = Default::default();
        let mut live = Live {
            tree,
            scopes,
            macros,
            headers,
            trait_names,
            items,
            imports,
            unread,
            members,
            spliced,
        };
        loop {
            let before = live.size();
            for (id, _) in tree.items() {
                if !live.has(id) && (!tree.is_in_common(id) || live.is_needed_unnamed(id)) {
                    live.keep(id);
                }
                if live.has(id) && tree.is_module(id) {
                    live.keep_spliced(id);
                }
            }
            for import in scopes.imports() {
                let (holder, _) = *scopes.import(import);
                let is_alone = tree.is_in_common(holder)
                    && matches!(tree[holder].item.kind, Kind::Use(_) | Kind::Macro { .. });
                if live.has(holder) && !is_alone {
                    live.keep_import(import);
                }
            }
            while let Some(id) = live.unread.pop() {
                live.read(id);
            }
            if live.size() == before {
                return live;
            }
        }
    }

    pub fn has(&self, id: Id) -> bool {
        self.items.contains(&id)
    }

    pub fn imports(&self) -> impl Iterator<Item = ImportId> {
        self.scopes.imports().filter(|import| self.imports.contains(import))
    }

    fn size(&self) -> usize {
        self.items.len() + self.imports.len() + self.spliced.len()
    }

    fn keep(&mut self, id: Id) {
        if self.items.insert(id) {
            self.unread.push(id);
            self.tree[id].parent.into_iter().for_each(|parent| self.keep(parent));
        }
    }

    fn keep_import(&mut self, id: ImportId) {
        if self.imports.insert(id) {
            let (holder, import) = self.scopes.import(id);
            self.keep(*holder);
            self.scopes.meanings(id).iter().for_each(|found| self.keep_found(found, &import.path));
            if let [name] = &import.path[..] {
                self.macros.textual(*holder, name).into_iter().for_each(|it| self.keep(it));
            }
            if import.path.iter().any(|segment| segment == VARIABLE) {
                let words = self.macros.tokens(*holder).map(|(source, at)| source.at(at).into());
                self.spliced.extend(words);
            }
        }
    }

    fn keep_found(&mut self, found: &Found, path: &[String]) {
        found.via.iter().for_each(|&import| self.keep_import(import));
        if let Target::Item(id) = found.target {
            self.keep(id);
            // The call may hand the name on, by a `use` that it writes.
            if self.scopes.is_generated(&found.target) && self.macros.generated(id).contains("*") {
                self.spliced.extend(path.iter().cloned());
            }
        }
    }

    fn keep_spliced(&mut self, module: Id) {
        // A path is read in the scope of some item.
        let Some(&site) = self.tree[module].children.first() else { return };
        for path in self.spliced.clone().into_iter().map(|name| [name]) {
            for namespace in [Namespace::Type, Namespace::Value] {
                self.scopes
                    .resolve(site, &path, namespace)
                    .iter()
                    .for_each(|it| self.keep_found(it, &path));
            }
        }
    }

    fn is_needed_unnamed(&self, id: Id) -> bool {
        let (tree, item) = (self.tree, &self.tree[id].item);
        let headers = |id: Id| self.headers.get(&id).into_iter().flatten();
        let can_apply = |id: Id| headers(id).any(|header| header.can_apply(|it| self.has(it)));
        // Any other way to a kept type would be past understanding, so such an impl stays.
        let may_apply = |id: Id| can_apply(id) || headers(id).all(|it| it.items().next().is_none());
        let Some(parent) = tree[id].parent else {
            return tree
                .children(tree.problem)
                .any(|it| matches!(it.kind, Kind::ExternCrate) && it.name == "common");
        };
        let acts = || {
            self.macros.tokens(id).any(|(source, at)| {
                attributes::is_acting(source, at) || source.at(at) == "global_asm"
            })
        };
        match (&tree[parent].item.kind, &item.kind) {
            _ if !self.has(tree.common) => false,
            (
                _,
                Kind::Macro { .. } | Kind::Use(_) | Kind::Module | Kind::Impl { of_trait: false },
            ) => false,
            (_, Kind::ExternCrate) => {
                self.has(parent) && (foreign::is_std(&item.name) || !item.has_attribute("cfg"))
            }
            (_, Kind::Impl { of_trait: true }) => may_apply(id),
            (Kind::Impl { of_trait: true }, _) => self.has(parent),
            _ if can_apply(id) || acts() => true,
            (Kind::Impl { .. }, kind) => {
                let mut owners = headers(parent).flat_map(Header::items).map(Some).chain([None]);
                let is_mentioned =
                    owners.any(|owner| self.members.contains(&(owner, item.name.clone())));
                (is_mentioned || matches!(kind, Kind::MacroCall)) && may_apply(parent)
            }
            _ => false,
        }
    }

    /// Keeps what an item mentions.
    fn read(&mut self, site: Id) {
        let (tree, macros) = (self.tree, self.macros);
        if matches!(
            tree[site].item.kind,
            Kind::Macro { .. } | Kind::Module | Kind::Use(_) | Kind::ExternCrate
        ) {
            return;
        }
        let splices_path = macros.splices_after(site, &["::"]);
        let splices_member = splices_path || macros.splices_after(site, &["."]);
        // What `Self` means, unless an inner impl may give it another meaning.
        let is_plain = !macros.tokens(site).any(|(source, at)| source.at(at) == "impl");
        let own_headers =
            tree[site].parent.iter().flat_map(|it| &self.headers[it]).filter(|_| is_plain);
        let own_types: Vec<Id> = own_headers.flat_map(Header::items).collect();
        let mut called = HashSet::new();
        for &writer in macros.reached(site) {
            self.keep(writer);
            for Mention { path, is_macro, is_argument, .. } in Mention::all_in(tree, writer) {
                let mut members = self.read_path(site, &path, is_macro, &own_types);
                // `write!` calls a method of `Write`.
                if is_argument && splices_member
                    || is_macro && path[path.len() - 1].starts_with("write")
                {
                    members.extend(path.iter().map(|name| (None, name.clone())));
                }
                if is_argument && splices_path
                    || path.len() > 1 && path.iter().any(|it| it == VARIABLE)
                {
                    self.spliced.extend(path.iter().cloned());
                }
                called.extend(members.iter().map(|(_, name)| name.clone()));
                self.members.extend(members);
            }
        }
        self.keep_traits(site, &called);
    }

    /// Keeps what a path means, and returns the members that it goes on to.
    fn read_path(
        &mut self,
        site: Id,
        path: &[String],
        is_macro: bool,
        own_types: &[Id],
    ) -> Vec<(Option<Id>, String)> {
        let tree = self.tree;
        let namespaces: &[Namespace] =
            if is_macro { &[Namespace::Macro] } else { &[Namespace::Type, Namespace::Value] };
        let tail = |rest: usize| path[path.len() - rest.min(path.len() - 1)..].iter().cloned();
        let is_certain = |id: Id| {
            matches!(tree[id].item.kind, Kind::Macro { .. }) && !tree[id].item.has_attribute("cfg")
        };
        match path {
            [first, name] if first == "Self" && !own_types.is_empty() => {
                return own_types.iter().map(|&id| (Some(id), name.clone())).collect();
            }
            // A macro in textual scope needs no import.
            [name] if is_macro && self.macros.textual(site, name).into_iter().any(is_certain) => {
                return Vec::new();
            }
            [first, ..] if [ANY_TYPE, VARIABLE, "Self"].contains(&first.as_str()) => {
                return tail(path.len()).map(|name| (None, name)).collect();
            }
            _ => {}
        }
        let mut members = Vec::new();
        for found in namespaces.iter().flat_map(|&it| self.scopes.resolve(site, path, it)) {
            let owner = match &found.target {
                // A variable may share a module's name.
                &Target::Item(id) if tree.is_module(id) && path.len() == 1 => continue,
                &Target::Item(id)
                    if found.rest <= 1 && matches!(tree[id].item.kind, Kind::Type) =>
                {
                    Some(id)
                }
                // No impl of ours is on the problem's crate, so this mentions only traits' members.
                Target::Foreign(outside) if foreign::is_std(&outside[0]) => Some(tree.problem),
                _ => None,
            };
            let rest =
                if matches!(found.target, Target::Item(_)) { found.rest } else { path.len() };
            members.extend(tail(rest).map(|name| (owner, name)));
            self.keep_found(&found, path);
        }
        members
    }

    /// Keeps each trait in scope that has a member of one of these names, and the way to it.
    fn keep_traits(&mut self, site: Id, called: &HashSet<String>) {
        let macros = self.macros;
        let lends = |target: &Target| match *target {
            Target::Item(id) => called.iter().any(|name| macros.generated(id).contains(&**name)),
            Target::Foreign(ref path) => {
                foreign::may_lend_methods(path, |name| called.contains(name))
            }
            Target::Unseen => true,
        };
        let names = self.trait_names.iter().filter(|(_, traits)| traits.iter().any(lends));
        let paths: Vec<[String; 1]> = names.map(|(name, _)| [name.clone()]).collect();
        for path in paths {
            for found in self.scopes.resolve(site, &path, Namespace::Type) {
                if may_be_trait(macros, self.tree, &found) && lends(&found.target) {
                    self.keep_found(&found, &path);
                }
            }
        }
    }
}

fn trait_names(scopes: &Scopes, macros: &Macros) -> HashMap<String, Vec<Target>> {
    // Looking for `_` meets every glob from outside, any of which may bring in a trait.
    let mut names = HashMap::from([("_".to_owned(), vec![Target::Unseen])]);
    let mut add = |name: &str, found: Found| {
        if may_be_trait(macros, scopes.tree, &found) {
            let traits: &mut Vec<Target> = names.entry(name.into()).or_default();
            traits.extend((!traits.contains(&found.target)).then_some(found.target));
        }
    };
    for (id, item) in scopes.tree.items() {
        let own = if matches!(item.kind, Kind::MacroCall) {
            Vec::from_iter(macros.generated(id).iter().copied())
        } else {
            vec![item.name.as_str()]
        };
        own.into_iter().for_each(|name| {
            add(name, Found { target: Target::Item(id), via: Vec::new(), rest: 0 });
        });
    }
    for import in scopes.imports().filter(|&it| scopes.import(it).1.name != "*") {
        scopes
            .meanings(import)
            .into_iter()
            .for_each(|found| add(&scopes.import(import).1.name, found));
    }
    names
}

fn may_be_trait(macros: &Macros, tree: &Tree, found: &Found) -> bool {
    match found.target {
        Target::Item(id) => match tree[id].item.kind {
            Kind::MacroCall => macros.tokens(id).any(|(source, at)| source.at(at) == "trait"),
            ref kind => matches!(kind, Kind::Trait) && found.rest == 0,
        },
        Target::Foreign(ref path) => foreign::may_lend_methods(path, |_| true),
        Target::Unseen => true,
    }
}
