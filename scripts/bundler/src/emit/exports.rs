//! Keeps the exported macros of `common` at their old paths, in one pass over the items.
//!
//! `#[macro_export]` puts a macro at the root of the bundle, where its name would clash with the
//! problem's import of it. So the macro is defined under another name, and `common` re-exports it.
//!
//! ```text
//! #[macro_export]                          #[macro_export]
//! macro_rules! input { … }           =>    macro_rules! common_input { … }
//!                                          pub use crate::common_input as input;
//! ```

use crate::load::tree::{Id, Tree};
use crate::prune::live::Live;
use crate::syntax::keywords;
use crate::syntax::token::Token;
use std::collections::BTreeMap;

/// The name under which an exported macro of `common` is defined in the bundle.
pub fn exported_name(name: &str) -> String {
    format!("common_{}", keywords::without_prefix(name))
}

/// The lines that give each exported macro of `common` its own name back, wherever it exists.
pub fn reexports(tree: &Tree, live: &Live) -> String {
    let mut definitions: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (id, item) in tree.items() {
        if live.items.contains(&id) && tree.is_exported_by_common(id) {
            let name = item.keyword().ahead(2).spelling();
            definitions.entry(name).or_default().push(conditions_on(tree, id));
        }
    }
    let mut text = String::new();
    for (name, conditions) in definitions {
        if !conditions.iter().any(String::is_empty) {
            text += &format!("\n#[cfg(any(all({})))]", conditions.join("), all("));
        }
        let renamed = exported_name(name);
        text += &format!("\n#[allow(unused_imports)]\npub use crate::{renamed} as {name};\n");
    }
    text
}

/// The `cfg` conditions on an item and on the modules around it, with commas between them.
fn conditions_on(tree: &Tree, id: Id) -> String {
    let in_modules = tree.outward(id).skip(1).flat_map(|module| tree.own_tokens(module));
    let tokens = tree[id].item.head().iter().chain(in_modules);
    let conditions = tokens.filter(|token| token.follows("[") && token.is("cfg"));
    let conditions = conditions.flat_map(|cfg| cfg.next().inside().split_at_commas());
    let texts: Vec<String> =
        conditions.map(|it| it.iter().map(Token::spelling).collect()).collect();
    texts.join(", ")
}
