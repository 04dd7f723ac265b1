//! Which modules may see an item. Each question walks up the tree from the module that asks.

use crate::load::tree::{Id, Tree};
use crate::syntax::items::Kind;

/// Whether the module `asker` may see an item. Any `pub(…)` counts as the whole crate.
pub fn is_visible(tree: &Tree, id: Id, asker: Id) -> bool {
    // A macro is never marked `pub`, and whether a guessed name is public is not known.
    if tree.kind(id) == Kind::Macro || tree.kind(id).hides_its_names() {
        return true;
    }
    match tree[id].item.head().outermost().find(|token| token.is("pub")) {
        Some(keyword) => !keyword.precedes("(") || tree.crate_of(id) == tree.crate_of(asker),
        None => tree.contains(tree.module_of(id), asker),
    }
}

/// The module to ask as, when a search goes on through a glob in `glob_module`.
///
/// A glob passes on only what both its own module and the asker may see. The innermost module
/// around both sees just that. If they are in different crates, the root of the asker's crate does.
pub fn asker_through_glob(tree: &Tree, glob_module: Id, asker: Id) -> Id {
    tree.outward(asker).find(|&id| tree.contains(id, glob_module)).unwrap_or(tree.crate_of(asker))
}
