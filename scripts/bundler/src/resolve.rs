//! The third stage: what each path and each macro call may mean.
//!
//! ```text
//! use common::grid::*;                Grid::new    the type Grid, through the glob, and then
//! fn main() {                   =>                 a member of it that is called new
//!     show!(Grid::new());             show!        the macro show, whose tokens count as
//! }                                                tokens of main
//! ```
//!
//! Types are not inferred, macros are not expanded, and most `cfg` conditions have no known value.
//! So an answer is a list of everything that may be meant.
//!
//! Each file imports only from those before it: `standard`, `visibility`, `mentions`, `bindings`,
//! `scopes`, `expansion`, `macros`.

pub mod bindings;
pub mod expansion;
mod macros;
pub mod mentions;
pub mod scopes;
pub mod standard;
mod visibility;

use crate::load::tree::{Id, Tree};
use crate::syntax::imports::GLOB;
use crate::syntax::items::Kind;
use expansion::Expansion;
use macros::Macros;
use scopes::{Scopes, Target};

pub struct Resolver<'a> {
    pub tree: &'a Tree,
    pub scopes: Scopes<'a>,
    pub macros: Macros<'a>,
}

impl<'a> Resolver<'a> {
    /// Paths and macros depend on each other: a path can lead to a macro, and a macro can write
    /// imports and items. So the items are expanded in order, and `scopes` learns from each.
    pub fn new(tree: &'a Tree) -> Resolver<'a> {
        let mut resolver = Resolver { tree, scopes: Scopes::new(tree), macros: Macros::new(tree) };
        for (site, _) in tree.items() {
            let expansion = resolver.expand(site);
            resolver.bind_guessed_names(site, &expansion);
            resolver.macros.record(site, expansion);
        }
        resolver.scopes.settle_globs();
        resolver
    }

    pub fn expansion(&self, site: Id) -> &Expansion<'a> {
        self.macros.expansion(site)
    }

    /// The macros that a call by `path` in `site` may mean.
    pub fn macros_meant(&self, site: Id, path: &[&'a str]) -> Vec<Id> {
        self.macros.meant(&self.scopes, site, path)
    }

    /// Whether the target is a macro call that writes a `use`, and so may be handing on any name.
    pub fn writes_import(&self, target: &Target) -> bool {
        self.scopes.is_guess(target)
            && matches!(*target, Target::Item(id) if self.expansion(id).names.contains(GLOB))
    }

    /// Follows an item's macro calls to any depth, and binds the imports and locals on the way.
    fn expand(&mut self, site: Id) -> Expansion<'a> {
        let mut writers = vec![site];
        loop {
            let expansion = Expansion::new(self.tree, writers.clone());
            self.bind_locals(site, &expansion);
            for callee in self.macros.called_by(&self.scopes, site, &expansion) {
                if !writers.contains(&callee) {
                    writers.push(callee);
                    self.scopes.bindings.add_imports(site, callee);
                }
            }
            if writers == expansion.writers {
                return expansion;
            }
        }
    }

    fn bind_locals(&mut self, site: Id, Expansion { aliases, modules, .. }: &Expansion<'a>) {
        // Inside a local module, these two can mean a local module as well.
        let relative: &[&str] = if modules.is_empty() { &[] } else { &["self", "super"] };
        for name in aliases.iter().chain(modules).chain(relative) {
            self.scopes.bindings.add_local(site, name);
        }
    }

    /// Binds the names that a macro call or an `extern` block may define.
    fn bind_guessed_names(&mut self, site: Id, expansion: &Expansion<'a>) {
        let (tree, kind) = (self.tree, self.tree.kind(site));
        let parent = tree[site].parent.filter(|_| kind.hides_its_names());
        // An item that exports a macro from inside itself is refused if it is kept. Its names are
        // bound at the crate's root too, so that a call of that macro keeps it.
        let exports_macro = !matches!(kind, Kind::Macro | Kind::Module)
            && expansion.defines_inner_macro
            && expansion.has("macro_export");
        for scope in parent.into_iter().chain(exports_macro.then(|| tree.crate_of(site))) {
            for name in &expansion.names {
                self.scopes.bindings.add_item(scope, name, site);
            }
        }
    }
}
