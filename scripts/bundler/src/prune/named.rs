//! Which items of ours the paths in an impl's header may stand for.
//!
//! ```text
//! type Stones = Bag<Stone>;
//! impl Weight for Stones          names Weight, Stones, Bag and Stone
//! ```
//!
//! The cost is one resolution for each path, and for each mention in an alias that one leads to.

use crate::load::tree::Id;
use crate::resolve::Resolver;
use crate::resolve::scopes::{Namespace, Target};
use crate::syntax::items::Kind;
use std::collections::HashSet;

/// The items of ours that some paths may mean. An alias also stands for whatever it mentions.
pub struct Named {
    pub items: HashSet<Id>,
    /// Whether the paths surely mean types or traits among `items`. Only then can one be required.
    pub is_complete: bool,
}

impl Named {
    pub fn by<'a: 'p, 'p>(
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
