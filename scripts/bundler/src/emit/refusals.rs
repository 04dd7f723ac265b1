//! Refuses kept code that would not work as one file on a judge. It reads each expansion once.

use super::file_docs;
use crate::error::Error;
use crate::load::tree::{Id, Tree};
use crate::prune::live::Live;
use crate::resolve::expansion::Expansion;
use crate::resolve::mentions::Mention;
use crate::resolve::scopes::{Meaning, Namespace, Target};
use crate::resolve::{Resolver, standard};
use crate::syntax::items::Kind;
use crate::syntax::switched_off::is_switched_off;
use crate::syntax::token::Token;

/// A crate can have these attributes, but a module cannot.
const CRATE_ATTRIBUTES: [&str; 4] = ["feature", "no_std", "recursion_limit", "type_length_limit"];
/// On the problem, these attributes would apply to `common` as well.
const INHERITED_ATTRIBUTES: [&str; 2] = ["no_implicit_prelude", "no_std"];

pub fn check(resolver: &Resolver, live: &Live) -> Result<(), Error> {
    let (tree, bindings) = (resolver.tree, &resolver.scopes.bindings);
    let site = |id| Site { resolver, tree, live, id, expansion: resolver.expansion(id) };
    for (id, item) in tree.items().filter(|(id, _)| live.items.contains(id)) {
        let site = site(id);
        site.refuse(item.keyword(), site.item_fault())?;
        // A macro's body is checked with each of its callers.
        if item.kind == Kind::Macro {
            continue;
        }
        for &token in &site.expansion.tokens {
            site.refuse(token, site.token_fault(token))?;
        }
        // A module's own tokens are attributes, whose paths may name tools that are no crates.
        let mentions = site.expansion.mentions.iter();
        for mention in mentions.filter(|it| item.kind != Kind::Module || it.is_macro()) {
            site.refuse(mention.token, site.mention_fault(mention))?;
        }
    }
    for id in bindings.imports().filter(|id| live.imports.contains(id)) {
        let (site, first) = (site(bindings.holder(id)), bindings[id].path[0]);
        // `use name;` may give a path to a macro.
        if bindings[id].path.len() > 1 || resolver.macros_meant(site.id, &[first]).is_empty() {
            site.refuse(bindings[id].token, site.outside_crate_fault(first))?;
        }
    }
    Ok(())
}

/// A kept item. Each `…_fault` method gives the cause for refusing some part of it, if it has one.
struct Site<'a> {
    resolver: &'a Resolver<'a>,
    tree: &'a Tree,
    live: &'a Live,
    id: Id,
    expansion: &'a Expansion<'a>,
}

impl<'a> Site<'a> {
    /// A fault does no harm in code that is switched off, as no judge will compile that.
    fn refuse(&self, token: Token, fault: Option<String>) -> Result<(), Error> {
        let Some(cause) = fault else { return Ok(()) };
        let places = [token, self.tree[self.id].item.keyword()];
        let is_harmless = places.iter().any(|&place| is_switched_off(place, &self.tree.features));
        if is_harmless { Ok(()) } else { Err(token.error(&cause)) }
    }

    fn item_fault(&self) -> Option<String> {
        let item = &self.tree[self.id].item;
        let takes_the_name = item.name == "common"
            && matches!(item.kind, Kind::Module | Kind::Type | Kind::Trait)
            && !self.tree.is_in_common(self.id);
        let cause =
            "a module named `common` is not supported, nor a type: the bundle needs that name";
        takes_the_name.then(|| cause.into())
    }

    fn token_fault(&self, token: Token) -> Option<String> {
        let (tree, text) = (self.tree, token.text());
        let is_module = tree.is_module(self.id);
        let in_attribute = || token.attribute_around().is_some();
        let is_on_crate = |root: Id| self.id == root && token.follows("[");
        Some(match text {
            "extern" if token.precedes("crate") => return self.extern_crate_fault(token),
            "path" if is_module && token.precedes("=") => "#[path] is not supported".into(),
            "mod" if !is_module && token.next().segment().1.is(";") => {
                "a module file is not supported inside a macro or a function".into()
            }
            "macro_export"
                if tree.is_in_common(self.id) && in_attribute() && !self.is_on_writer(token) =>
            {
                "#[macro_export] inside a macro or a function is not supported".into()
            }
            "feature"
                if tree.features.may_satisfy(token) && (in_attribute() || token.is_argument()) =>
            {
                "a Cargo feature that may be on is not supported".into()
            }
            _ if is_on_crate(tree.common) && CRATE_ATTRIBUTES.contains(&text) => {
                format!("`#![{text}]` is not supported in common, which becomes a module")
            }
            _ if is_on_crate(tree.problem)
                && INHERITED_ATTRIBUTES.contains(&text)
                && self.live.items.contains(&tree.common) =>
            {
                format!("`#![{text}]` in a problem that uses common is not supported")
            }
            _ => return None,
        })
    }

    fn extern_crate_fault(&self, keyword: Token) -> Option<String> {
        let (item, name) = (&self.tree[self.id].item, keyword.ahead(2).text());
        let is_renamed = keyword.ahead(3).is("as");
        let is_supported = match name {
            // What a macro writes may land at the root, where a `use` would clash with
            // `mod common`.
            "common" => {
                !is_renamed && !item.head().has("macro_use") && item.kind != Kind::MacroCall
            }
            "self" => false,
            // `extern crate std as name` gives that name to every module only if it is at the root
            // of a crate, and `common` becomes a module.
            _ if standard::CRATES.contains(&name) => {
                !is_renamed || item.kind != Kind::ExternCrate || !self.tree.is_in_common(self.id)
            }
            _ => return Some(outside_crate(name)),
        };
        (!is_supported).then(|| "this `extern crate` is not supported: write a `use`".into())
    }

    /// Whether a token is in an attribute of one of the writers, and not somewhere inside one.
    fn is_on_writer(&self, token: Token) -> bool {
        self.expansion.writers.iter().any(|&id| self.tree[id].item.head().contains(token))
    }

    fn mention_fault(&self, mention: &Mention<'a>) -> Option<String> {
        let (first, last) = (mention.path[0], mention.last_segment());
        // A macro may call its argument. Of the reading macros, only this one would then build on a
        // judge and silently give another value.
        let may_be_call = mention.is_macro() || mention.is_argument && last == "option_env";
        if may_be_call && self.reads_what_a_judge_lacks(mention) {
            return Some(format!("`{last}!` is not supported: a judge has only the one file"));
        }
        if self.hands_on_exported_macro(mention) {
            return Some(format!(
                "handing the exported macro `{first}` to another is not supported"
            ));
        }
        // A macro of ours may read its argument `a::b` as something other than a path. So in such
        // an argument, only a dependency in the manifests counts as a crate.
        let may_be_no_path = mention.is_argument
            && self.expansion.writers.len() > 1
            && !self.tree.manifests.has_dependency(first);
        if mention.path.len() == 1 || may_be_no_path {
            None
        } else {
            self.outside_crate_fault(first)
        }
    }

    /// Whether a call may be of std's `include_str!` or the like, under any name.
    fn reads_what_a_judge_lacks(&self, call: &Mention<'a>) -> bool {
        let meanings = self.resolver.scopes.resolve(self.id, &call.path, Namespace::Macro);
        let imported = meanings.iter().filter_map(|meaning| match &meaning.target {
            Target::Outside(path) => path.last().copied(),
            _ => None,
        });
        let mut names = imported.chain([call.last_segment()]);
        // The call is harmless if it reaches a `macro_rules!` of ours with the same name.
        let is_ours = |token: &Token| token.defines_macro() && token.is(call.last_segment());
        names
            .any(|name| standard::READING_MACROS.contains(&name) && !self.is_own_switch(name, call))
            && !self.expansion.tokens.iter().any(is_ours)
            && file_docs::value_around(call.token, self.expansion).is_none()
    }

    /// Whether a call is like `option_env!("LOCAL")`. A variable that Cargo does not set is the
    /// user's own switch, which reads the same in the bundle as in the crate.
    fn is_own_switch(&self, name: &str, call: &Mention) -> bool {
        let variable = call.end.ahead(2).unquoted();
        name == "option_env" && variable.is_some_and(|it| !self.tree.manifests.sets_variable(it))
    }

    /// An exported macro is called by a path in the bundle, but an `ident` argument cannot be one.
    fn hands_on_exported_macro(&self, mention: &Mention) -> bool {
        let textual = || self.resolver.macros.textual(self.id, &mention.path).into_iter();
        mention.is_argument
            && !mention.is_macro()
            && textual().any(|id| self.tree.is_exported_by_common(id))
            && self.expansion.calls_argument()
    }

    /// It is a fault if the first segment of a path can only be the name of another crate.
    fn outside_crate_fault(&self, name: &'a str) -> Option<String> {
        let scopes = &self.resolver.scopes;
        // A guess, or a glob of std, is trusted to supply the name, unless that is a dependency's.
        let is_dependency = self.tree.manifests.has_dependency(name);
        let is_not_ours = |meaning: &Meaning| match &meaning.target {
            Target::Outside(path) => *path == [name],
            Target::Item(_) if !scopes.is_guess(&meaning.target) => false,
            Target::Item(_) | Target::Local(_) | Target::Unseen => is_dependency,
        };
        let is_outside = (is_dependency || name.starts_with(char::is_lowercase))
            && !standard::provides(name)
            && (is_dependency || !self.expansion.names.contains(name))
            && scopes.resolve(self.id, &[name], Namespace::Type).iter().all(is_not_ours);
        is_outside.then(|| outside_crate(name))
    }
}

fn outside_crate(name: &str) -> String {
    format!("the outside crate `{name}` is not supported: bundles are std-only")
}
