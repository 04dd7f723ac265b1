//! Refuses kept code that would not work as one file on a judge. Linear in the tokens.

use crate::items::{Item, Kind};
use crate::live::Live;
use crate::mentions::Mention;
use crate::scopes::{Namespace, Target};
use crate::source::Source;
use crate::tree::{Id, Tree};
use crate::{Error, attributes, foreign};

/// These read files or variables that only this machine has.
const MACROS: &str = "env include include_bytes include_str";
/// A module cannot have these.
const OF_A_CRATE: &str = "feature no_std recursion_limit type_length_limit";
/// The problem's would reach into `common`.
const INHERITED: &str = "no_implicit_prelude no_std";

pub fn check(tree: &Tree, live: &Live) -> Result<(), Error> {
    for (site, item) in tree.items().filter(|&(id, _)| live.has(id)) {
        if let Some(cause) = item_fault(tree, site, item) {
            return Err(item.source.error(item.keyword, &cause));
        }
        if matches!(item.kind, Kind::Macro { .. }) {
            continue;
        }
        for (source, index) in live.macros.tokens(site) {
            if let Some(cause) = token_fault(tree, live, site, source, index) {
                return Err(source.error(index, &cause));
            }
        }
        for &writer in live.macros.reached(site).iter().filter(|&&it| !tree.is_module(it)) {
            for mention in Mention::all_in(tree, writer) {
                if let Some(cause) = mention_fault(tree, live, site, &mention) {
                    return Err(tree[writer].item.source.error(mention.token, &cause));
                }
            }
        }
    }
    for (holder, import) in live.imports().map(|id| live.scopes.import(id)) {
        let is_macro = !live.macros.meant(live.scopes, *holder, &import.path[..1]).is_empty();
        if !is_macro && is_outside(tree, live, *holder, &import.path[0]) {
            let item = &tree[*holder].item;
            return Err(item.source.error(item.keyword, &outside_crate(&import.path[0])));
        }
    }
    Ok(())
}

fn item_fault(tree: &Tree, id: Id, item: &Item) -> Option<String> {
    let name = item.name.as_str();
    let is_plain = item.source.at(item.keyword + 3) == ";";
    let in_problem = tree[id].parent.is_some() && !tree.is_in_common(id);
    match item.kind {
        Kind::ExternCrate if name == "common" && is_plain && !item.has_attribute("macro_use") => {
            None
        }
        Kind::ExternCrate if name == "common" || name == "self" || !is_plain && !in_problem => {
            Some("this `extern crate` is not supported: write a `use`".into())
        }
        Kind::ExternCrate => (!foreign::CRATES.contains(&name)).then(|| outside_crate(name)),
        Kind::Module | Kind::Type | Kind::Trait if name == "common" && in_problem => Some(
            "a module named `common` is not supported, nor a type: the bundle needs that name"
                .into(),
        ),
        _ => None,
    }
}

fn token_fault(
    tree: &Tree,
    live: &Live,
    site: Id,
    source: &Source,
    index: usize,
) -> Option<String> {
    let (before, text, after) = (source.before(index), source.at(index), source.at(index + 1));
    let in_attribute = || attributes::around(source, index).is_some();
    let what = match text {
        "path" if after == "=" && tree.is_module(site) => "#[path]".into(),
        "mod"
            if !tree.is_module(site) && source.at(index + 2 + usize::from(after == "$")) == ";" =>
        {
            return Some("a module file is not supported inside a macro or a function".into());
        }
        "macro_export" if tree.is_in_common(site) && in_attribute() => {
            let mut macros = live.macros.reached(site).iter().map(|&it| &tree[it].item);
            let is_own = macros.any(|it| {
                it.source.path == source.path && (it.tokens.start..it.keyword).contains(&index)
            });
            (!is_own).then_some("#[macro_export] inside a macro or a function".to_owned())?
        }
        "feature"
            if after == "="
                && tree.turns_features_on()
                && (in_attribute() || source.is_argument(index)) =>
        {
            "a Cargo feature that may be on".into()
        }
        _ if before == "[" && site == tree.common && foreign::lists(OF_A_CRATE, text) => {
            return Some(format!(
                "`#![{text}]` is not supported in common, which becomes a module"
            ));
        }
        _ if before == "["
            && site == tree.problem
            && live.has(tree.common)
            && foreign::lists(INHERITED, text) =>
        {
            format!("`#![{text}]` in a problem that uses common")
        }
        _ => return None,
    };
    Some(format!("{what} is not supported"))
}

fn mention_fault(tree: &Tree, live: &Live, site: Id, mention: &Mention) -> Option<String> {
    let (first, last) = (&mention.path[0], mention.path.last()?);
    let meant = || live.macros.meant(live.scopes, site, &mention.path);
    let is_textual_export = || {
        live.macros.textual(site, first).iter().any(|&it| {
            tree.is_in_common(it) && matches!(tree[it].item.kind, Kind::Macro { exported: true })
        })
    };
    if mention.is_macro
        && foreign::lists(MACROS, last)
        && meant().is_empty()
        && !is_local(live, site, last)
    {
        Some(format!("`{last}!` is not supported: a judge has only the one file"))
    } else if mention.is_argument
        && !mention.is_macro
        && mention.path.len() == 1
        && is_textual_export()
        && live.macros.reached(site).iter().any(|&it| live.macros.calls_argument(it))
    {
        Some(format!("handing the exported macro `{first}` to another is not supported"))
    } else {
        // A macro of ours may give its arguments any meaning.
        let is_loose =
            mention.is_argument && live.macros.reached(site).len() > 1 && !tree.depends_on(first);
        (mention.path.len() > 1 && !is_loose && is_outside(tree, live, site, first))
            .then(|| outside_crate(first))
    }
}

/// Whether the first segment of a path can only be another crate's name.
fn is_outside(tree: &Tree, live: &Live, site: Id, name: &str) -> bool {
    let is_unknown = |target: Target| match target {
        Target::Foreign(path) => path == [name],
        Target::Unseen => tree.depends_on(name),
        Target::Item(_) => false,
    };
    name.starts_with(char::is_lowercase)
        && !foreign::is_std(name)
        && !foreign::lists(foreign::TOOLS, name)
        && live
            .scopes
            .resolve(site, &[name.into()], Namespace::Type)
            .into_iter()
            .all(|it| is_unknown(it.target))
        && !is_local(live, site, name)
        && !needs_feature(tree, site)
}

/// Such code stays behind its `cfg`, which is off in the crate and in the bundle alike.
fn needs_feature(tree: &Tree, id: Id) -> bool {
    let is_gated = |item: &Item| {
        (item.tokens.start..item.keyword).any(|at| item.source.reads(at, &["cfg", "(", "feature"]))
    };
    !tree.turns_features_on() && tree.outward(id).any(|it| is_gated(&tree[it].item))
}

fn is_local(live: &Live, site: Id, name: &str) -> bool {
    live.macros.generated(site).contains(name)
}

fn outside_crate(name: &str) -> String {
    format!("the outside crate `{name}` is not supported: a judge has only std")
}
