//! What one item or import needs in order to compile: the edges that `live` follows.
//!
//! ```text
//! fn area() -> u8 { Grid::new().len() }
//!
//! needs   the module around it, the item Grid, and the import that brings Grid in
//!         the member new of Grid, and the member len of any type
//!         each trait in scope that has a new or a len
//! ```
//!
//! A member is needed of one owner only if that owner is certain. A path that starts at `Self`, or
//! may go through an alias or a local, needs the member of any type, as a method call does.
//!
//! The cost is one resolution for each mention in the item's expansion.

use super::traits::Traits;
use crate::load::tree::Id;
use crate::resolve::bindings::ImportId;
use crate::resolve::mentions::{ANY_TYPE, Mention};
use crate::resolve::scopes::{Meaning, Namespace, Target};
use crate::resolve::{Resolver, standard};
use crate::syntax::context::VARIABLE;
use crate::syntax::items::Kind;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Need<'a> {
    Item(Id),
    Import(ImportId),
    /// A method, or an associated function or constant.
    Member(Owner, &'a str),
    /// A name that a macro may put in a path to any module, as in `$crate::$module::$name`.
    Spliced(&'a str),
}

/// Whose member is meant.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Owner {
    Ours(Id),
    /// A type of std, to which we can add members only through a trait.
    Std,
    Any,
}

pub struct Needs<'a> {
    resolver: &'a Resolver<'a>,
    traits: Traits<'a>,
}

impl<'a> Needs<'a> {
    pub fn new(resolver: &'a Resolver<'a>) -> Needs<'a> {
        Needs { resolver, traits: Traits::new(resolver) }
    }

    pub fn of_item(&self, site: Id) -> Vec<Need<'a>> {
        let (tree, expansion) = (self.resolver.tree, self.resolver.expansion(site));
        let holders = tree[site].parent.iter().chain(&expansion.writers);
        let mut needs: Vec<Need> = holders.map(|&id| Need::Item(id)).collect();
        // A macro's body is read with each of its callers, and a `use` item one import at a time.
        if matches!(tree.kind(site), Kind::Macro | Kind::Module | Kind::Use | Kind::ExternCrate) {
            return needs;
        }
        let splices_paths = expansion.splices_after("::");
        let splices_members = splices_paths || expansion.splices_after(".");
        let has_variable = expansion.tokens.iter().any(|token| token.starts_variable());
        for mention @ Mention { path, .. } in &expansion.mentions {
            let may_fill_variable = mention.is_argument && has_variable;
            needs.extend(self.of_mention(site, mention, may_fill_variable));
            // These macros call a method that they do not name.
            if mention.is_macro() && matches!(mention.last_segment(), "write" | "writeln") {
                needs.push(Need::Member(Owner::Any, "write_fmt"));
            }
            if mention.is_argument && splices_members {
                needs.extend(members(Owner::Any, path));
            }
            if mention.is_argument && splices_paths || mention.is_spliced() {
                needs.extend(path.iter().copied().map(Need::Spliced));
            }
        }
        let called = needs.iter().filter_map(|need| match *need {
            Need::Member(_, name) => Some(name),
            _ => None,
        });
        for (name, meaning) in self.traits.lending(site, &called.collect()) {
            needs.extend(self.of_meaning(&meaning, &[name]));
        }
        needs
    }

    pub fn of_import(&self, id: ImportId) -> Vec<Need<'a>> {
        let Resolver { scopes, macros, .. } = self.resolver;
        let (holder, path) = (scopes.bindings.holder(id), &scopes.bindings[id].path);
        let mut needs = vec![Need::Item(holder)];
        needs.extend(scopes.resolve_import(id).iter().flat_map(|it| self.of_meaning(it, path)));
        needs.extend(macros.textual(holder, path).into_iter().map(Need::Item));
        if path.contains(&VARIABLE) {
            let tokens = macros.expansion(holder).tokens.iter();
            needs.extend(tokens.map(|token| Need::Spliced(token.text())));
        }
        needs
    }

    /// What is needed if a macro puts `name` after the path of `module`.
    pub fn of_spliced(&self, module: Id, name: &'a str) -> Vec<Need<'a>> {
        // A path is always resolved from some item, and any item of the module will do.
        let Some(&site) = self.resolver.tree[module].children.first() else { return Vec::new() };
        let meanings = [Namespace::Type, Namespace::Value]
            .map(|namespace| self.resolver.scopes.resolve(site, &[name], namespace));
        meanings.iter().flatten().flat_map(|meaning| self.of_meaning(meaning, &[name])).collect()
    }

    fn of_mention(
        &self,
        site: Id,
        mention: &Mention<'a>,
        may_fill_variable: bool,
    ) -> Vec<Need<'a>> {
        let Resolver { tree, scopes, macros } = self.resolver;
        let path = &mention.path[..];
        let is_textual = || macros.textual(site, path).into_iter().any(|id| macros.is_certain(id));
        let namespaces: &[Namespace] = match *path {
            // A macro in textual scope is one of the site's writers already, and needs no import.
            _ if mention.is_macro() && is_textual() => return Vec::new(),
            [ANY_TYPE | VARIABLE | "Self", ref names @ ..] => return members(Owner::Any, names),
            _ if mention.is_macro() => &[Namespace::Macro],
            _ => &[Namespace::Type, Namespace::Value],
        };
        // In `T::Is::size`, the owner is an associated type, whichever type has the name `T`.
        let is_of_associated_type =
            matches!(path, [.., base, _, _] if base.starts_with(char::is_uppercase));
        // A lone name is a variable and not its namesake module, unless a macro may go on with it,
        // as `$module::run` does.
        let may_be_module = path.len() > 1 || may_fill_variable;
        let mut needs = Vec::new();
        for meaning in namespaces.iter().flat_map(|&it| scopes.resolve(site, path, it)) {
            let owner = match meaning.target {
                Target::Item(id) if tree.is_module(id) && !may_be_module => continue,
                _ if is_of_associated_type => Owner::Any,
                Target::Item(id) if meaning.rest <= 1 && tree.kind(id) == Kind::Type => {
                    Owner::Ours(id)
                }
                Target::Outside(ref outside) if standard::provides(outside[0]) => Owner::Std,
                _ => Owner::Any,
            };
            // In an outside path, modules cannot be told from types, so any segment but the first
            // may be a member.
            let rest = if meaning.item().is_some() { meaning.rest } else { path.len() };
            needs.extend(members(owner, &path[path.len().saturating_sub(rest).max(1)..]));
            needs.extend(self.of_meaning(&meaning, path));
        }
        needs
    }

    /// What must be kept for `path` to have this meaning.
    fn of_meaning(&self, meaning: &Meaning, path: &[&'a str]) -> Vec<Need<'a>> {
        let mut needs: Vec<Need> = meaning.via.iter().copied().map(Need::Import).collect();
        needs.extend(meaning.item().map(Need::Item));
        // An import that a macro writes is not followed, so its name may come from any module.
        if self.resolver.writes_import(&meaning.target) {
            needs.extend(path.iter().copied().map(Need::Spliced));
        }
        needs
    }
}

fn members<'a>(owner: Owner, names: &[&'a str]) -> Vec<Need<'a>> {
    names.iter().map(|name| Need::Member(owner, name)).collect()
}
