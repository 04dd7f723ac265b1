//! How paths change when `common` stops being a crate and becomes a module. Constant per token.

use crate::items::Kind;
use crate::live::Live;
use crate::source::Source;
use crate::tree::{Id, Tree};

/// Keywords that a path can follow, as in `use ::common::x`.
const KEYWORDS: &str = "as break dyn else for if impl in let match mut return use where while";

/// Whether the `::` at `index` starts a path, and does not continue one.
pub fn starts_path(source: &Source, index: usize) -> bool {
    match source.before(index) {
        ">" => false,
        before => !source.is_word(index.wrapping_sub(1)) || crate::foreign::lists(KEYWORDS, before),
    }
}

pub struct Paths<'a> {
    tree: &'a Tree,
    /// The `#[macro_export]` macros of `common` that the bundle keeps.
    exported: Vec<&'a str>,
}

impl<'a> Paths<'a> {
    pub fn new(tree: &'a Tree, live: &Live) -> Paths<'a> {
        let kept = tree.items().filter(|&(id, _)| tree.is_in_common(id) && live.has(id));
        let macros = kept.filter(|(_, item)| matches!(item.kind, Kind::Macro { exported: true }));
        let mut exported: Vec<&str> = macros.map(|(_, item)| item.name.as_str()).collect();
        exported.sort_unstable();
        exported.dedup();
        Paths { tree, exported }
    }

    /// An exported macro lands at the root of the bundle, where it would clash with the problem's
    /// import of it. So it is defined under another name, and these lines give it back its own.
    pub fn macro_exports(&self) -> String {
        let export = |name: &&str| {
            format!("\n#[allow(unused_imports)]\npub use crate::common_{name} as {name};\n")
        };
        self.exported.iter().map(export).collect()
    }

    /// What goes before a token of an item. Nothing is ever taken away.
    pub fn prefix(&self, id: Id, source: &Source, index: usize) -> &'static str {
        if self.tree.is_in_common(id) {
            self.in_common(id, source, index)
        } else {
            self.in_problem(id, source, index)
        }
    }

    fn in_problem(&self, id: Id, source: &Source, index: usize) -> &'static str {
        let item = &self.tree[id].item;
        let (before, after) = (source.before(index), source.at(index + 1));
        match source.at(index) {
            "::" if after == "common" && starts_path(source, index) => "crate",
            "common"
                if !matches!(before, "::" | "." | "$") && (after == "::" || before == "use") =>
            {
                // At the root, `common` already means the module.
                let is_nested = self.tree.module_of(id) != self.tree.problem
                    || (item.keyword..index)
                        .any(|at| matches!(source.at(at), "mod" | "macro_rules"));
                if is_nested { "crate::" } else { "" }
            }
            _ => "",
        }
    }

    fn in_common(&self, id: Id, source: &Source, index: usize) -> &'static str {
        let (before, text, after) = (source.before(index), source.at(index), source.at(index + 1));
        let siblings = || self.tree.children(self.tree.module_of(id));
        if before == "crate" && (text == "::" || text == "as") {
            return if text == "::" { "::common" } else { "::common " };
        }
        if self.exported.contains(&text) && !matches!(before, "::" | "$") {
            let is_imported = siblings().flat_map(|it| it.imports()).any(|it| it.name == text);
            if before == "!" && source.before(index - 1) == "macro_rules" {
                return if self.tree[id].item.has_attribute(&["macro_export"]) {
                    "common_"
                } else {
                    ""
                };
            } else if after == "!" && !is_imported || before == "use" && after != "::" {
                return "crate::common::";
            }
        }
        // The 2015 edition would look for a bare path in a `use` at the root.
        let is_sibling = before == "use"
            && siblings().any(|it| matches!(it.kind, Kind::Module | Kind::Type) && it.name == text);
        if is_sibling && matches!(self.tree[id].item.kind, Kind::Use { .. }) {
            "self::"
        } else {
            ""
        }
    }
}
