//! Which items of ours the paths in an impl's header may stand for.
//!
//! ```text
//! type Stones = Bag<Stone>;
//! impl Weight for Stones          names Weight, Stones, Bag and Stone
//! ```
//!
//! An alias inside a function or a macro is not picked out from the tokens around it, so it stands
//! for all that its site mentions.
//!
//! The cost is one resolution for each path, and for each mention in an alias that one leads to.

use crate::load::tree::Id;
use crate::resolve::Resolver;
use crate::resolve::scopes::{Meaning, Namespace, Target};
use crate::syntax::context::VARIABLE;
use crate::syntax::items::Kind;
use std::collections::HashSet;

/// The items of ours that some paths may mean. An alias also stands for whatever it mentions.
pub struct Named<'a> {
    pub items: HashSet<Id>,
    /// Whether the paths surely mean types or traits among `items`. Only then can one be required.
    pub is_complete: bool,
    /// The aliases, and the sites with local ones, whose mentions have been added.
    pub opened: HashSet<Id>,
    /// Each name that has been looked for among a macro call's imports, with that call.
    followed: HashSet<(Id, &'a str)>,
}

impl<'a> Named<'a> {
    pub fn by<'p>(
        resolver: &Resolver<'a>,
        site: Id,
        paths: impl IntoIterator<Item = &'p [&'a str]>,
    ) -> Named<'a>
    where
        'a: 'p,
    {
        let (items, opened, followed) = Default::default();
        let mut named = Named { items, is_complete: true, opened, followed };
        let paths: HashSet<&[&str]> = paths.into_iter().collect();
        paths.into_iter().for_each(|path| named.add(resolver, site, path));
        named
    }

    /// What a macro's variable may stand for in `site`: any of the arguments there.
    pub fn by_arguments(resolver: &Resolver<'a>, site: Id) -> Named<'a> {
        let mentions = resolver.expansion(site).mentions.iter();
        let arguments = mentions.filter(|it| it.is_argument && it.path[0] != VARIABLE);
        Named::by(resolver, site, arguments.map(|it| &it.path[..]))
    }

    fn add(&mut self, resolver: &Resolver<'a>, site: Id, path: &[&'a str]) {
        let (tree, name) = (resolver.tree, path[path.len() - 1]);
        let mut meanings = resolver.scopes.resolve(site, path, Namespace::Type);
        // A name that is found among ours cannot also come from a glob of std, as that would clash.
        meanings.retain(|meaning| meaning.target != Target::Unseen);
        self.is_complete &= !meanings.is_empty();
        for Meaning { target, rest, .. } in meanings {
            let id = match target {
                Target::Item(id) if !tree.is_module(id) => id,
                Target::Local(id) => id,
                _ => {
                    self.is_complete = false;
                    continue;
                }
            };
            let is_whole_item = target == Target::Item(id) && rest == 0;
            let is_plain = is_whole_item && matches!(tree.kind(id), Kind::Type | Kind::Trait);
            self.is_complete &= is_plain;
            self.items.insert(id);
            let expansion = resolver.expansion(id);
            let is_alias = tree.kind(id) == Kind::Alias || expansion.aliases.contains(name);
            if is_alias && !is_plain && self.opened.insert(id) {
                expansion.mentions.iter().for_each(|mention| self.add(resolver, id, &mention.path));
            }
            if resolver.writes_import(&target) && self.followed.insert((id, name)) {
                self.add(resolver, id, &[name]);
            }
        }
    }
}
