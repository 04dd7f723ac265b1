//! The second stage: the files of the problem and of `common` become one tree of items.
//!
//! ```text
//! // common/src/lib.rs                      common
//! pub mod grid;                               grid, a module with its own file
//! #[cfg(test)] mod tests;             =>        Grid, a type
//! // common/src/grid.rs                         an impl
//! pub struct Grid;                                new, a value
//! impl Grid { pub fn new() {} }               tests, disabled, and never read
//! ```
//!
//! `tree` is the result, `modules` fills it, and `manifests` says what Cargo would add. No later
//! stage reads a file. The cost is linear in the sources.

pub mod manifests;
mod modules;
pub mod tree;

use crate::error::Error;
use crate::syntax::source::Source;
use manifests::Manifests;
use std::path::Path;
use tree::Tree;

pub fn load(workspace: &Path, problem: &str) -> Result<Tree, Error> {
    let mut tree = Tree::new(Manifests::read(workspace, problem));
    let main = Source::read(workspace, Path::new(problem).join("src/main.rs"))?;
    tree.problem = modules::add_crate(&mut tree, workspace, main)?;
    // A problem that never names `common` gets an empty one, so that no fault there holds it up.
    let is_used = tree.items().flat_map(|(id, _)| tree.own_tokens(id)).any(|it| it.is("common"));
    let mut library = Source::default();
    if is_used {
        library = Source::read(workspace, "common/src/lib.rs".into())?;
    }
    tree.common = modules::add_crate(&mut tree, workspace, library)?;
    Ok(tree)
}
