//! When an impl can apply, whether it is an item or is written inside a macro or a function.
//!
//! Nothing names an impl, so its header decides. An impl can be used only if its trait and its
//! outermost type are kept for some other reason. Their arguments need not be, as the compiler
//! can infer them: `Bag::new()` finds `impl Bag<Plain>`, though nothing else names `Plain`.
//!
//! ```text
//! impl Bag<Plain>                  requires Bag
//! impl Add<Step> for Point         requires Point, since Add is not ours
//! impl Weight for Vec<Stone>       requires Weight
//! impl Weight for &Stone           requires Weight, since the outermost type is a reference
//! impl From<Circle> for Square     requires Circle and Square
//! ```
//!
//! The argument of `From` is required because it is never inferred: std's `impl From<T> for T` is
//! always a second choice.
//!
//! Every header names some item of ours, by the orphan rule, and at least one such item must be
//! kept. Without that test, `impl Mul<Point> for u8` would put `Point` in every bundle. An impl is
//! spared the test if its type is *hidden*, and so may be any type:
//!
//! ```text
//! impl Neg for &<Small as Next>::Is    a path that starts with <
//! impl Neg for After                   an alias that leads to one
//! impl Neg for after!()                a macro call
//! impl Neg for crate::$name            a path with a macro's variable in it
//! ```
//!
//! The cost is one resolution for each path in each header.

use super::named::Named;
use crate::load::tree::Id;
use crate::resolve::Resolver;
use crate::resolve::expansion::Expansion;
use crate::resolve::mentions::Mention;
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
        headers.any(|header| {
            (header.has_hidden_type || has_kept(&header.named))
                && header.required.iter().all(has_kept)
        })
    }

    fn headers(&self, site: Id) -> &[Header] {
        self.0.get(&site).map_or(&[], Vec::as_slice)
    }
}

#[derive(Default)]
struct Header {
    /// Every item of ours that it may name.
    named: HashSet<Id>,
    /// If so, the impl's type may be any, among `named` or not.
    has_hidden_type: bool,
    /// The impl is of no use unless something in each of these sets is kept.
    required: Vec<HashSet<Id>>,
}

impl Header {
    fn all_in(resolver: &Resolver, site: Id) -> Vec<Header> {
        let tokens = || resolver.expansion(site).tokens.iter().copied();
        let local_types: HashSet<&str> = tokens()
            .filter(|token| token.previous().keyword() == Some(Keyword::NewType))
            .map(Token::text)
            .filter(|name| !resolver.expansion(site).aliases.contains(name))
            .collect();
        let headers = tokens().filter(|&token| starts_impl(token)).map(ImplHeader::parse);
        headers.filter_map(|header| Header::new(resolver, site, &header, &local_types)).collect()
    }

    /// Returns `None` for an impl of a type or trait that the site itself defines. Such an impl is
    /// no reason to keep the site: whatever uses the type keeps it.
    fn new<'a>(
        resolver: &Resolver<'a>,
        site: Id,
        syntax: &ImplHeader<'a>,
        local_types: &HashSet<&str>,
    ) -> Option<Header> {
        let parameters = syntax.parameters();
        let leading = leading_tokens(resolver, site, syntax);
        let (mut header, mut leads_with_argument) = (Header::default(), false);
        let mentions = syntax.subject.iter().filter_map(Mention::at);
        for mention in mentions.filter(|it| !parameters.contains(&it.path[0])) {
            let is_leading = leading.contains(&mention.token);
            let named = Named::by(resolver, site, [&mention.path[..]]);
            // Blocks are not told apart, so the name must have no meaning outside the site.
            let is_local =
                local_types.contains(mention.path[0]) && named.items.iter().all(|&id| id == site);
            if is_leading && is_local {
                return None;
            }
            leads_with_argument |= is_leading && mention.path == [VARIABLE];
            header.add(named, is_leading);
        }
        header.has_hidden_type = has_hidden_type(resolver, site, syntax);
        let Expansion { mentions, tokens, .. } = resolver.expansion(site);
        // A macro call in the header, as in `impl bag_of!(Plain)`, may write any type that it
        // mentions.
        if syntax.subject.has("!") {
            header.add(Named::by(resolver, site, mentions.iter().map(|it| &it.path[..])), false);
        }
        // Any of the macro's arguments may fill a variable, so it is enough that one is kept.
        if syntax.subject.has_variable() {
            let named = Named::by_arguments(resolver, site);
            // The outermost type of `()`, `[Stone]` or `&Stone` has no name that could be required.
            let has_nameless_type =
                tokens.iter().any(|it| (it.opens_bracket() || it.is("&")) && it.is_argument());
            header.add(named, leads_with_argument && !has_nameless_type);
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

/// Whether an impl's type, past any reference, may be one that its header does not name. The type's
/// arguments do not count, as `Vec<<M as Monoid>::Item>` is a `Vec` whatever it holds.
fn has_hidden_type<'a>(resolver: &Resolver<'a>, site: Id, header: &ImplHeader<'a>) -> bool {
    let is_prefix = |token: &Token| token.is("&") || token.is("mut") || token.is_lifetime();
    let own_type = || header.self_type.until(header.subject.end).outermost().skip_while(is_prefix);
    let hides_type = |mention: Mention<'a>| {
        let named = if mention.path == [VARIABLE] {
            Named::by_arguments(resolver, site)
        } else {
            Named::by(resolver, site, [&mention.path[..]])
        };
        let mut in_aliases = named.opened.iter().flat_map(|&id| &resolver.expansion(id).tokens);
        mention.is_spliced() || mention.is_macro() || in_aliases.any(|it| it.is_qualifying_as())
    };
    own_type().next().is_some_and(|token| token.is("<"))
        || own_type().take_while(|token| !token.is("<")).filter_map(Mention::at).any(hides_type)
}

/// The tokens that start what an impl requires: its trait, its type, and the argument of std's
/// `From` or `TryFrom`.
fn leading_tokens<'a>(
    resolver: &Resolver<'a>,
    site: Id,
    header: &ImplHeader<'a>,
) -> Vec<Token<'a>> {
    let mut starts = vec![header.subject.start, header.self_type];
    let the_trait = header.subject.start.until(header.self_type);
    if let Some(mention) = the_trait.iter().find_map(Mention::at) {
        let is_conversion = matches!(mention.last_segment(), "From" | "TryFrom")
            && Named::by(resolver, site, [&mention.path[..]]).items.is_empty();
        starts.extend(is_conversion.then(|| mention.end.next()));
    }
    let is_prefix = |token: &Token| matches!(token.text(), "dyn" | "::" | "$");
    starts.into_iter().filter_map(|start| start.onward().iter().find(|it| !is_prefix(it))).collect()
}

/// Whether a token is the `impl` of an item, and not that of a type such as `-> impl Iterator`.
fn starts_impl(token: Token) -> bool {
    token.is("impl")
        && match token.previous().text() {
            "->" => false,
            // A repetition can start with an item, as in `$(impl …)*`.
            "(" if token.previous().follows("$") => true,
            // A type comes after these marks, but a macro's own syntax may put an item anywhere.
            "(" | "," | ":" | "&" | "mut" | "<" | "=" => token.is_argument(),
            _ => true,
        }
}
