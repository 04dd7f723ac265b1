//! Which items the bundle keeps: all of the problem, and whatever in `common` kept code can name.
//!
//! Names are matched, not resolved, so a doubtful item stays. Passes over the items repeat until
//! one keeps nothing new, which is quadratic at worst and milliseconds in practice.

use crate::foreign;
use crate::imports::Import;
use crate::items::{Item, Kind};
use crate::mentions::{Context, Mentions};
use crate::tree::{Id, Tree};
use std::collections::HashSet;
use std::ops::Range;

pub struct Live<'a> {
    tree: &'a Tree,
    mentions: Mentions<'a>,
    items: HashSet<Id>,
    imports: HashSet<(Id, usize)>,
}

impl<'a> Live<'a> {
    pub fn find(tree: &'a Tree) -> Live<'a> {
        let mentions = Mentions::new(tree);
        let mut live = Live { tree, mentions, items: HashSet::new(), imports: HashSet::new() };
        loop {
            let before = live.items.len() + live.imports.len();
            for (id, item) in tree.items() {
                let is_root = !tree.is_in_common(id);
                for import in item.imports() {
                    if !live.has_import(id, import.token)
                        && (is_root || live.needs_import(id, import))
                    {
                        live.imports.insert((id, import.token));
                        live.mentions.add_import(id, import);
                        live.keep(id);
                    }
                }
                if !live.has(id) && (is_root || live.needs_item(id, item)) {
                    live.keep(id);
                }
            }
            if live.items.len() + live.imports.len() == before {
                return live;
            }
        }
    }

    pub fn has(&self, id: Id) -> bool {
        self.items.contains(&id)
    }

    pub fn has_import(&self, id: Id, token: usize) -> bool {
        self.imports.contains(&(id, token))
    }

    fn keep(&mut self, id: Id) {
        if self.items.insert(id) {
            if !matches!(self.tree[id].item.kind, Kind::Use { .. }) {
                self.mentions.add_item(id);
            }
            self.tree[id].parent.into_iter().for_each(|parent| self.keep(parent));
        }
    }

    fn needs_item(&self, id: Id, item: &Item) -> bool {
        let Some(parent) = self.tree[id].parent else { return self.is_mentioned("common::") };
        let owner = &self.tree[parent].item;
        if let Kind::Impl { header, of_trait } = &owner.kind {
            let is_needed = *of_trait || matches!(item.kind, Kind::MacroCall);
            return (is_needed || self.is_member_used(&owner.name, &item.name))
                && self.can_apply(parent, header);
        }
        match &item.kind {
            Kind::Module => self.is_reachable(parent, &format!("{}::", item.name)),
            Kind::Definition if item.name == "_" => self.has(parent),
            Kind::Type | Kind::Definition => self.is_reachable(parent, &item.name),
            Kind::Trait => {
                self.is_reachable(parent, &item.name)
                    || self.is_globbed(parent) && self.is_called(item)
            }
            Kind::Impl { header, of_trait } => *of_trait && self.can_apply(id, header),
            Kind::Macro { .. } => self.is_mentioned(&item.name),
            Kind::MacroCall => self.has(parent) || self.may_affect_other_modules(parent, item),
            Kind::ExternCrate | Kind::Other => self.has(parent),
            Kind::Use { .. } | Kind::Test => false,
        }
    }

    fn needs_import(&self, id: Id, import: &Import) -> bool {
        let module = self.tree.module_of(id);
        let is_public = self.tree[id].item.is_public();
        match &import.path[..] {
            [.., from, glob] if glob == "*" => {
                self.has(module) && (import.is_from_std() || self.may_offer_anything(from))
            }
            _ if self.has(module) => {
                self.is_reachable(module, &import.name) || self.lends_methods(module, import)
            }
            _ => is_public && self.is_reachable(module, &import.name),
        }
    }

    fn is_mentioned(&self, name: &str) -> bool {
        self.mentions.has(name, |_| true)
    }

    /// Whether some mention of `name` may mean the one in `module`.
    fn is_reachable(&self, module: Id, name: &str) -> bool {
        self.mentions.has(name, |context| match context {
            Context::Method => false,
            Context::Bare(within) if *within == module => true,
            Context::Under(owner) if *owner == self.tree[module].item.name => true,
            Context::Bare(_) | Context::Under(_) => self.is_globbed(module),
            Context::UnderAny | Context::Anywhere => true,
        })
    }

    fn is_globbed(&self, module: Id) -> bool {
        let by_name = Context::Under(self.tree[module].item.name.clone());
        self.mentions.has("*", |context| [&by_name, &Context::UnderAny].contains(&context))
    }

    fn is_member_used(&self, owner: &str, name: &str) -> bool {
        self.mentions.has(name, |context| match context {
            Context::Bare(_) => false,
            Context::Under(named) => named == owner || self.mentions.is_alias(owner),
            Context::Method | Context::UnderAny | Context::Anywhere => true,
        })
    }

    /// Whether any function or constant of a trait is mentioned as a member.
    fn is_called(&self, item: &Item) -> bool {
        let is_member = |&index: &usize| matches!(item.source.before(index), "fn" | "const");
        let has_macro = item.tokens.clone().any(|index| item.source.at(index) == "!");
        has_macro && !item.tokens.clone().any(|index| is_member(&index))
            || item.tokens.clone().filter(is_member).any(|index| {
                self.mentions
                    .has(item.source.at(index), |context| !matches!(context, Context::Bare(_)))
            })
    }

    /// Whether an import may be a trait that is used without being named.
    fn lends_methods(&self, module: Id, import: &Import) -> bool {
        let ours: Vec<&Item> = self.named(import.target()).map(|(_, item)| item).collect();
        if import.is_from_std() || ours.is_empty() {
            // `write!` is a bare mention, and needs `Write`.
            return foreign::may_lend_methods(&import.path, |method| {
                self.mentions.has(method, |context| {
                    !matches!(context, Context::Bare(_))
                        || method.starts_with("write") && self.is_reachable(module, method)
                })
            });
        }
        ours.iter().any(|item| matches!(item.kind, Kind::Trait) && self.is_called(item))
    }

    /// Whether a glob of `name` may bring in something that is used.
    fn may_offer_anything(&self, name: &str) -> bool {
        let is_used = |item: &Item| match item.kind {
            Kind::Use { .. } | Kind::MacroCall | Kind::Other => true,
            Kind::Trait if self.is_called(item) => true,
            _ => self.mentions.has(&item.name, |context| *context != Context::Method),
        };
        let can_own = |(_, item): &(Id, &Item)| !matches!(item.kind, Kind::Definition);
        let mut owners = self.named(name).filter(can_own).peekable();
        owners.peek().is_none()
            || self.mentions.is_alias(name)
            || owners.any(|(id, item)| {
                !matches!(item.kind, Kind::Module) || self.tree.children(id).any(is_used)
            })
    }

    /// A macro call can write an impl, which works from a module that nothing names.
    fn may_affect_other_modules(&self, module: Id, call: &Item) -> bool {
        let mut tokens = self.tree[module].children.iter().flat_map(|&id| self.tree.own_tokens(id));
        let looks_outside = tokens.any(|(source, index)| {
            matches!(source.at(index), "crate" | "super") && source.at(index + 1) == "::"
        });
        let is_local =
            |item: &Item| matches!(item.kind, Kind::Macro { .. }) && item.name == call.name;
        call.name != "thread_local" && (looks_outside || !self.tree.children(module).any(is_local))
    }

    /// An impl cannot apply while its header names a type or trait of ours that nothing uses.
    fn can_apply(&self, id: Id, header: &Range<usize>) -> bool {
        let item = &self.tree[id].item;
        !header.clone().any(|index| {
            let name = item.source.at(index);
            let is_type = |item: &Item| matches!(item.kind, Kind::Type | Kind::Trait);
            let types: Vec<Id> =
                self.named(name).filter(|it| is_type(it.1)).map(|it| it.0).collect();
            let is_unused = !types.is_empty() && !types.iter().any(|&id| self.has(id));
            let is_parameter = (item.keyword..header.start).any(|at| {
                item.source.at(at) == name && matches!(item.source.before(at), "<" | ",")
            });
            is_unused && !is_parameter && self.is_ours(id, index, &types)
        })
    }

    /// Whether a token of an item surely means one of `types`, and no namesake from elsewhere.
    fn is_ours(&self, id: Id, index: usize, types: &[Id]) -> bool {
        let (tree, source) = (self.tree, &self.tree[id].item.source);
        let name = source.at(index);
        let mut root = index;
        while source.before(root) == "::" {
            root -= 2;
        }
        if root == index && types.iter().any(|&it| tree.module_of(it) == tree.module_of(id)) {
            return true;
        }
        let mut imports = tree.items().flat_map(|(_, item)| item.imports());
        let has_namesake = foreign::lists(foreign::PRELUDE, name)
            || self.mentions.is_alias(name)
            || imports.any(|it| it.is_from_std() && [name, "*"].contains(&it.name.as_str()));
        !has_namesake && (root == index || matches!(source.at(root), "crate" | "self" | "super"))
    }

    /// The items of `common` that define `name`.
    fn named(&self, name: &str) -> impl Iterator<Item = (Id, &'a Item)> {
        self.tree.items().filter(move |&(id, item)| {
            let defines = !matches!(item.kind, Kind::Impl { .. } | Kind::MacroCall);
            defines && item.name == name && self.tree.is_in_common(id)
        })
    }
}
