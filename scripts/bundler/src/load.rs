//! The second stage: the files of the problem and of `common` become one tree of items.
//!
//! ```text
//! // common/src/lib.rs                      common
//! pub mod grid;                               grid, a module with its own file
//! #[cfg(test)] mod tests;             =>        Grid, a type
//! // common/src/grid.rs                         an impl
//! pub struct Grid;                                new, a value
//! impl Grid { pub fn new() {} }               tests, a test, whose file is not read
//! ```
//!
//! No later stage reads a file. The cost is linear in the sources.
//!
//! Each file imports only from those before it: `toml`, `manifests`, `tree`, `modules`.

pub mod manifests;
mod modules;
mod toml;
pub mod tree;

use crate::error::Error;
use crate::syntax::source::Source;
use manifests::Manifests;
use std::path::Path;
use tree::Tree;

/// A `stand_in` is a file that takes the place of the problem's `src/main.rs`.
pub fn load(workspace: &Path, problem: &str, stand_in: Option<&Path>) -> Result<Tree, Error> {
    let mut tree = Tree::new(Manifests::read(workspace, problem));
    let main = stand_in.map_or_else(|| Path::new(problem).join("src/main.rs"), Path::to_owned);
    // Cargo never builds a stand-in, so the problem's programs and build script do not concern it.
    if stand_in.is_none() {
        tree.manifests.check_crate(problem.as_ref(), &main, "bin.path")?;
    }
    tree.problem = modules::add_crate(&mut tree, workspace, Source::read(workspace, main)?)?;

    // A problem that never names `common` gets an empty one, so that no fault there holds it up.
    let mut library = Source::default();
    if tree.items().flat_map(|(id, _)| tree.own_tokens(id)).any(|token| token.is("common")) {
        let root = Path::new("common/src/lib.rs");
        tree.manifests.check_common_is_ours()?;
        tree.manifests.check_crate("common".as_ref(), root, "lib.path")?;
        library = Source::read(workspace, root.into())?;
    }
    tree.common = modules::add_crate(&mut tree, workspace, library)?;
    Ok(tree)
}
