//! The last stage: the kept items are checked, adjusted and printed as one file.
//!
//! ```text
//! // grid/src/main.rs                       fn main() { common::f(); }
//! fn main() { common::f(); }
//! // common/src/lib.rs                =>    mod common {
//! pub fn f() { crate::g() }                 pub fn f() { crate::common::g() }
//! fn g() {}                                 fn g() {}
//! fn unused() {}                            } // mod common
//! ```
//!
//! `refusals` stops what one file cannot hold, and `edits` decides which tokens change. Then
//! `render` copies out each crate, and `compact` may shrink the copy of `common`. This file puts
//! the two crates together.
//!
//! Each file imports only from those before it: `listing`, `file_docs`, `exports`, `refusals`,
//! `edits`, `render`, `compact`.

mod compact;
mod edits;
mod exports;
mod file_docs;
pub mod listing;
mod refusals;
mod render;

use crate::error::Error;
use crate::load::tree::Id;
use crate::prune::live::Live;
use crate::resolve::Resolver;
use compact::MISSING_DOCS;
use edits::Edits;
use listing::Listing;
use render::Renderer;
use std::collections::HashSet;

/// How `common` is printed. The problem's own code always stays as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// With its comments and layout.
    Full,
    /// Without comments, blank lines or indentation.
    Compact,
}

pub fn emit(resolver: &Resolver, live: &Live, style: Style) -> Result<Listing, Error> {
    let tree = resolver.tree;
    refusals::check(resolver, live)?;
    let renderer = Renderer::new(resolver, live, Edits::find(resolver, live)?);
    let problem = renderer.file(tree.problem);
    if !live.items.contains(&tree.common) {
        return Ok(problem);
    }

    let mut common = Listing::default();
    common.push("\n");
    let has_alloc = |root| tree.children(root).any(|item| item.is_extern_crate("alloc"));
    if has_alloc(tree.common) && !has_alloc(tree.problem) {
        // Only at the root of the bundle does this give the name to every module.
        common.push("extern crate alloc;\n");
    }
    if style == Style::Compact && problem.text().contains(MISSING_DOCS) {
        common.push(&format!("#[allow({MISSING_DOCS})]\n"));
    }
    common.push("mod common {\n");
    common.append(&renderer.file(tree.common));
    common.push(&exports::reexports(tree, live));
    common.push("} // mod common\n");
    if style == Style::Compact {
        common = compact::compact(&common)?;
    }

    let end = problem.text().len();
    let place = if would_capture_macros(resolver, live) { renderer.preamble_length() } else { end };
    let mut bundle = problem.part(0..place);
    bundle.append(&common);
    bundle.append(&problem.part(place..end));
    Ok(bundle)
}

/// Whether the problem defines a macro with the name of one that `common` calls, such as `println`.
/// Then `common` must come before the problem's items, out of that macro's textual scope.
fn would_capture_macros(resolver: &Resolver, live: &Live) -> bool {
    let tree = resolver.tree;
    let (common, problem): (Vec<Id>, Vec<Id>) =
        live.items.iter().partition(|&&id| tree.is_in_common(id));
    let tokens = |sites: Vec<Id>| sites.into_iter().flat_map(|id| &resolver.expansion(id).tokens);
    let defined: HashSet<&str> = tokens(problem)
        .filter(|token| token.defines_macro() && !token.source.path.starts_with("common"))
        .map(|token| token.text())
        .collect();
    tokens(common).any(|token| token.precedes("!") && defined.contains(token.text()))
}
