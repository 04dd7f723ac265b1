//! When an impl can apply, whether it is an item or is written inside a macro or a function.
//!
//! Nothing names an impl, so its header decides. It needs every type and trait of ours that its
//! header surely names. And by the orphan rule it names at least one, perhaps through a macro's
//! argument. The cost is one resolution for each path in each header.

use crate::load::tree::Id;
use crate::resolve::Resolver;
use crate::resolve::mentions::Mention;
use crate::resolve::scopes::{Namespace, Target};
use crate::syntax::context::VARIABLE;
use crate::syntax::items::{ImplHeader, Kind};
use crate::syntax::keywords::Keyword;
use crate::syntax::token::Token;
use std::collections::{HashMap, HashSet};

/// The header of every impl, under the item that is the impl or has it in its expansion.
pub struct Impls(HashMap<Id, Vec<Header>>);

impl Impls {
    pub fn new(resolver: &Resolver) -> Impls {
        let sites = resolver.tree.items().filter(|(_, item)| item.kind != Kind::Macro);
        Impls(sites.map(|(site, _)| (site, Header::all_in(resolver, site))).collect())
    }

    /// The items of ours that the headers in `site` may name.
    pub fn named(&self, site: Id) -> impl Iterator<Item = Id> {
        self.headers(site).iter().flat_map(|header| header.named.iter().copied())
    }

    /// Whether any impl in `site` can apply to what is kept.
    pub fn can_apply(&self, site: Id, is_kept: impl Fn(Id) -> bool) -> bool {
        let has_kept = |items: &HashSet<Id>| items.iter().any(|&id| is_kept(id));
        let mut headers = self.headers(site).iter();
        headers.any(|header| has_kept(&header.named) && header.required.iter().all(has_kept))
    }

    fn headers(&self, site: Id) -> &[Header] {
        self.0.get(&site).map_or(&[], Vec::as_slice)
    }
}

#[derive(Default)]
struct Header {
    /// Every item of ours that it may name.
    named: HashSet<Id>,
    /// The impl is of no use unless something in each of these sets is kept.
    required: Vec<HashSet<Id>>,
}

impl Header {
    fn all_in(resolver: &Resolver, site: Id) -> Vec<Header> {
        let tokens = || resolver.expansion(site).tokens.iter().copied();
        let local_types: HashSet<&str> = tokens()
            .filter(|token| token.previous().keyword() == Some(Keyword::NewType))
            .map(Token::text)
            .collect();
        let headers = tokens().filter(|&token| starts_impl(token)).map(ImplHeader::parse);
        headers.filter_map(|header| Header::new(resolver, site, &header, &local_types)).collect()
    }

    /// `None` if it is for one of the site's `local_types`, and so is of use only if the site is.
    fn new<'a>(
        resolver: &Resolver<'a>,
        site: Id,
        syntax: &ImplHeader<'a>,
        local_types: &HashSet<&str>,
    ) -> Option<Header> {
        let is_parameter = |name: &str| {
            syntax.generics.iter().any(|it| it.is(name) && (it.follows("<") || it.follows(",")))
        };
        let mut header = Header::default();
        let mentions = syntax.subject.iter().filter_map(Mention::at);
        for mention in mentions.filter(|it| !is_parameter(it.path[0])) {
            if local_types.contains(mention.path[0]) {
                return None;
            }
            let named = Named::by(resolver, site, [&mention.path[..]]);
            // In `<A as B>::C`, the first two are only a way to the third.
            header.add(named, !syntax.subject.has("as"));
        }
        if syntax.subject.iter().any(Token::starts_variable) {
            let mentions = resolver.expansion(site).mentions.iter();
            let arguments = mentions.filter(|it| it.is_argument && it.path[0] != VARIABLE);
            header.add(Named::by(resolver, site, arguments.map(|it| &it.path[..])), true);
        }
        Some(header)
    }

    fn add(&mut self, named: Named, is_required: bool) {
        self.named.extend(&named.items);
        if is_required && named.is_complete && !named.items.is_empty() {
            self.required.push(named.items);
        }
    }
}

/// Whether a token is the `impl` of an item, and not that of a type such as `-> impl Iterator`.
fn starts_impl(token: Token) -> bool {
    token.is("impl")
        && match token.previous().text() {
            // A repetition, `$(impl …)*`, or the arguments of a macro can start with an item.
            "(" => token.previous().follows("$") || token.previous().follows("!"),
            before => !matches!(before, ":" | "->" | "&" | "mut" | "<" | "," | "="),
        }
}

/// The items of ours that some paths may mean. An alias also stands for whatever it mentions.
struct Named {
    items: HashSet<Id>,
    /// The paths mean types or traits among `items`, and can mean nothing else.
    is_complete: bool,
}

impl Named {
    fn by<'a: 'p, 'p>(
        resolver: &Resolver<'a>,
        site: Id,
        paths: impl IntoIterator<Item = &'p [&'a str]>,
    ) -> Named {
        let mut named = Named { items: HashSet::new(), is_complete: true };
        let paths: HashSet<&[&str]> = paths.into_iter().collect();
        paths.into_iter().for_each(|path| named.add(resolver, site, path));
        named
    }

    fn add<'a>(&mut self, resolver: &Resolver<'a>, site: Id, path: &[&'a str]) {
        let mut meanings = resolver.scopes.resolve(site, path, Namespace::Type);
        // A name that is found among ours cannot also come from a glob of std, as that would clash.
        meanings.retain(|meaning| meaning.target != Target::Unseen);
        self.is_complete &= !meanings.is_empty();
        for meaning in meanings {
            let Some(id) = meaning.item().filter(|&id| !resolver.tree.is_module(id)) else {
                self.is_complete = false;
                continue;
            };
            let kind = resolver.tree.kind(id);
            self.is_complete &= meaning.rest == 0 && matches!(kind, Kind::Type | Kind::Trait);
            if self.items.insert(id) && kind == Kind::Alias {
                let mentions = &resolver.expansion(id).mentions;
                mentions.iter().for_each(|mention| self.add(resolver, id, &mention.path));
            }
        }
    }
}
