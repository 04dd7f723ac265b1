//! How tokens change when `common` stops being a crate and becomes a module.
//!
//! A token in a macro is read once for each item that reaches it. If two of those need it to read
//! differently, no one text can serve, and the bundle is refused.

use crate::Error;
use crate::attributes;
use crate::items::Kind;
use crate::live::Live;
use crate::scopes::{Found, Namespace, Target};
use crate::source::Source;
use crate::tree::{Id, Tree};
use std::collections::{BTreeSet, HashMap};

/// What to write for a token, by the item that has it. `None` leaves it alone.
pub struct Edits(HashMap<(Id, bool, usize), Option<String>>);

impl Edits {
    pub fn find(tree: &Tree, live: &Live) -> Result<Edits, Error> {
        let mut edits = HashMap::new();
        for (site, item) in tree.items().filter(|&(id, _)| live.has(id)) {
            for &writer in live.macros.reached(site) {
                for (source, index) in tree.own_tokens(writer) {
                    // The body of a macro waits for its callers.
                    let is_waiting =
                        matches!(item.kind, Kind::Macro { .. }) && index > item.keyword + 2;
                    let place = Place { tree, live, site, writer, source, index };
                    let Some(edit) = place.edit().filter(|_| !is_waiting) else { continue };
                    if edits
                        .insert(key(tree, writer, source, index), edit.clone())
                        .is_some_and(|other| other != edit)
                    {
                        let cause = format!(
                            "`{}` means different things where this macro is called",
                            source.at(index)
                        );
                        return Err(
                            source.error(index, &format!("{cause}, which is not supported"))
                        );
                    }
                }
            }
        }
        Ok(Edits(edits))
    }

    pub fn get(&self, tree: &Tree, id: Id, source: &Source, index: usize) -> Option<&str> {
        self.0.get(&key(tree, id, source, index))?.as_deref()
    }
}

/// A module has tokens in two files.
fn key(tree: &Tree, id: Id, source: &Source, index: usize) -> (Id, bool, usize) {
    (id, source.path == tree[id].item.source.path, index)
}

/// An exported macro lands at the root of the bundle, where it would clash with the problem's
/// import of it. So it is defined under another name, and these lines give it back its own.
pub fn macro_exports(tree: &Tree, live: &Live) -> String {
    let kept = tree.items().filter(|&(id, _)| live.has(id) && is_exported(tree, id));
    let names: BTreeSet<&str> = kept.map(|(_, item)| item.name.as_str()).collect();
    let export =
        |name| format!("\n#[allow(unused_imports)]\npub use crate::common_{name} as {name};\n");
    names.into_iter().map(export).collect()
}

fn is_exported(tree: &Tree, id: Id) -> bool {
    tree.is_in_common(id) && matches!(tree[id].item.kind, Kind::Macro { exported: true })
}

/// A token of `writer`, as it is read in `site`.
struct Place<'a> {
    tree: &'a Tree,
    live: &'a Live<'a>,
    site: Id,
    writer: Id,
    source: &'a Source,
    index: usize,
}

impl Place<'_> {
    /// `None` if any text will do, and `Some(None)` if it must stay as it is.
    fn edit(&self) -> Option<Option<String>> {
        let &Place { tree, site, writer, source, index, .. } = self;
        let (before, text, after) = (source.before(index), source.at(index), source.at(index + 1));
        let in_common = tree.is_in_common(site);
        let edit = match text {
            "crate" if before == "$" => tree.is_in_common(writer).then_some("crate::common"),
            "crate" if before == "extern" || !in_common => None,
            "crate" if before == "(" && source.before(index - 1) == "pub" => {
                Some(self.whole_of_common())
            }
            "crate" => Some("crate::common"),
            "::" if after == "common" && source.starts_path(index) => {
                (!in_common).then_some("crate::")
            }
            "common" if !in_common && self.is_crate_name() => {
                return self.is_nested().then(|| Some("crate::common".into()));
            }
            // What was public may now be unused, and the problem's lints would reach into common.
            "deny" | "forbid" if after == "(" && attributes::around(source, index).is_some() => {
                (self.live.has(tree.common) && (tree.is_in_common(writer) || site == tree.problem))
                    .then_some("warn")
            }
            _ if source.is_word(index) && !matches!(before, "::" | "$" | ".") => {
                return self.edit_name();
            }
            _ => return None,
        };
        Some(edit.map(String::from))
    }

    fn edit_name(&self) -> Option<Option<String>> {
        let &Place { tree, live, site, writer, source, index } = self;
        let (item, name) = (&tree[writer].item, source.at(index));
        if source.defines_macro(index) {
            let is_own = is_exported(tree, writer) && index == item.keyword + 2;
            return Some(is_own.then(|| format!("common_{name}")));
        }
        let is_import = self.is_import_root();
        let is_call = source.at(index + 1) == "!" && source.opens_bracket(index + 2);
        if is_call || is_import && source.at(index + 1) != "::" {
            let is_own_name = is_call && is_exported(tree, writer) && item.has_local_inner_macros();
            let is_ours = |ids: Vec<Id>| ids.iter().any(|&id| is_exported(tree, id));
            if source.has_local_macro(index) {
                return Some(None);
            } else if is_own_name || is_ours(live.macros.textual(site, name)) {
                return Some(Some(format!("crate::common::{name}")));
            } else if is_call {
                return (!is_ours(live.macros.meant(live.scopes, site, &[name.into()])))
                    .then_some(None);
            }
        }
        // The 2015 edition would look for it at the root.
        let is_local = |it: Found| matches!(it.target, Target::Item(id) if tree[id].parent == tree[site].parent);
        let is_relative = is_import
            && tree.is_in_common(site)
            && matches!(item.kind, Kind::Use(_))
            && !matches!(name, "self" | "super")
            && live.scopes.resolve(site, &[name.into()], Namespace::Type).into_iter().any(is_local);
        is_relative.then(|| Some(format!("self::{}", &source.text[source.bytes(index..index + 1)])))
    }

    /// The shortest visibility that covers just what `pub(crate)` did.
    fn whole_of_common(&self) -> &'static str {
        let &Place { tree, site, source, index, .. } = self;
        let module = tree.module_of(site);
        let item = &tree[site].item;
        let is_in_place = site == self.writer
            && !matches!(item.kind, Kind::MacroCall)
            && !(item.keyword..index).any(|at| matches!(source.at(at), "mod" | "macro_rules"));
        if is_in_place && tree[module].parent == Some(tree.common) {
            "super"
        } else {
            "in crate::common"
        }
    }

    fn is_crate_name(&self) -> bool {
        let (source, index) = (self.source, self.index);
        self.is_import_root()
            || source.at(index + 1) == "::" && !matches!(source.before(index), "::" | "." | "$")
    }

    /// At the problem's root, `common` already means the module.
    fn is_nested(&self) -> bool {
        let has_module = self.live.macros.tokens(self.site).any(|(it, at)| it.at(at) == "mod");
        self.tree.module_of(self.site) != self.tree.problem || has_module
    }

    /// Whether it starts a path in a `use`, perhaps inside braces that no path leads to.
    fn is_import_root(&self) -> bool {
        let source = self.source;
        let mut outward = [self.index].into_iter().chain(source.brackets_around(self.index));
        let outermost = outward.find(|&at| !matches!(source.before(at), "{" | ","));
        outermost.is_some_and(|at| source.use_statement(at.wrapping_sub(1)).is_some())
    }
}
