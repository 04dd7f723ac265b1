//! Refuses kept code that would not work as one file on a judge. Linear in the tokens.

use crate::Error;
use crate::foreign;
use crate::items::{Item, Kind};
use crate::live::Live;
use crate::source::Source;
use crate::tree::{Id, Tree};
use std::collections::HashSet;

/// These read files or variables that only this machine has.
const MACROS: &str = "env include include_bytes include_str";
const CRATE_ATTRIBUTES: &str = "feature no_std recursion_limit";

pub fn check(tree: &Tree, live: &Live) -> Result<(), Error> {
    let known = known_roots(tree);
    for (id, item) in tree.items().filter(|&(id, _)| live.has(id)) {
        if let Some(cause) = item_fault(tree, id, item) {
            return Err(item.source.error(item.keyword, &cause));
        }
        for (source, index) in tree.own_tokens(id) {
            let is_outside = is_path_root(source, index)
                && !known.contains(source.at(index))
                && !known.contains("*");
            let text = source.at(index);
            let cause = match source.at(index + 1) {
                _ if is_outside => outside_crate(text),
                "!" if foreign::lists(MACROS, text) && !known.contains(&*format!("{text}!")) => {
                    format!("`{text}!` is not supported: a judge has only the one file")
                }
                "=" if text == "path"
                    && source.before(index) == ","
                    && matches!(item.kind, Kind::Module) =>
                {
                    "#[path] is not supported".into()
                }
                ";" if source.before(index) == "mod" && !matches!(item.kind, Kind::Module) => {
                    "a module file is not supported inside a macro or a function".into()
                }
                _ if id == tree.common
                    && source.before(index) == "["
                    && foreign::lists(CRATE_ATTRIBUTES, text) =>
                {
                    format!("`#![{text}]` is not supported in common, which becomes a module")
                }
                _ => continue,
            };
            return Err(source.error(index, &cause));
        }
    }
    Ok(())
}

fn item_fault(tree: &Tree, id: Id, item: &Item) -> Option<String> {
    let name = item.name.as_str();
    match item.kind {
        Kind::ExternCrate if name == "common" => {
            let is_plain =
                item.source.at(item.keyword + 3) == ";" && !item.has_attribute(&["macro_use"]);
            (!is_plain)
                .then(|| "this `extern crate` is not supported: write `use common::name`".into())
        }
        Kind::ExternCrate => (!foreign::CRATES.contains(&name)).then(|| outside_crate(name)),
        Kind::Module if name == "common" && tree[id].parent.is_some() && !tree.is_in_common(id) => {
            Some("a module named `common` is not supported: the bundle needs that name".into())
        }
        _ => None,
    }
}

fn outside_crate(name: &str) -> String {
    format!("the outside crate `{name}` is not supported: a judge has only std")
}

/// Whether a token starts a path with what could be a crate's name.
fn is_path_root(source: &Source, index: usize) -> bool {
    let (before, text) = (source.before(index), source.at(index));
    let leads_on = source.at(index + 1) == "::" && source.at(index + 2) != "<";
    let is_continued = before == "::" && !crate::paths::starts_path(source, index - 1);
    source.is_word(index)
        && text.starts_with(char::is_lowercase)
        && (leads_on && !crate::paths::starts_path(source, index + 1) || before == "use")
        && !is_continued
        && !matches!(before, "." | "$")
}

/// Every name that a path may start with, `*` if a glob of std may add more, and `name!` for each
/// macro of ours.
fn known_roots(tree: &Tree) -> HashSet<String> {
    let builtin = foreign::PATH_ROOTS.split(' ').chain(foreign::CRATES);
    let mut known: HashSet<String> = builtin.map(String::from).collect();
    for (source, index) in tree.items().flat_map(|(id, _)| tree.own_tokens(id)) {
        let text = source.at(index);
        match source.before(index) {
            "mod" | "as" | "type" | "struct" | "enum" => known.extend([text.to_owned()]),
            "!" if source.before(index - 1) == "macro_rules" => {
                known.extend([text.to_owned(), format!("{text}!")]);
            }
            "::" if text == "*" && source.before(index - 1) == "std" => known.extend(["*".into()]),
            "use" => {
                let path =
                    source.statement(index).skip_while(|&at| source.at(at) != "::" || at == index);
                known.extend(path.filter(|&at| source.is_word(at)).map(|at| source.at(at).into()));
            }
            _ => {}
        }
    }
    known
}
