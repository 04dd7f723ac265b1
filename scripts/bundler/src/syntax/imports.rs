//! Takes a `use` statement apart, in linear time.
//!
//! ```text
//! use a::{self, b as c, d::*};    =>    path [a] named a,  [a, b] named c,  [a, d, *] named *
//! ```

use super::token::{Span, Token};

/// The name of a glob import, and the last segment of its path.
pub const GLOB: &str = "*";

pub struct UseTree<'a> {
    /// The tokens before the braces, or all of them if there are no braces.
    pub stem: Span<'a>,
    /// What is in the braces, if there are any.
    pub branches: Option<Vec<UseTree<'a>>>,
}

/// One name that a `use` statement brings in.
pub struct Import<'a> {
    /// The first token of its leaf of the tree, which tells it from the statement's other imports.
    pub token: Token<'a>,
    /// The whole path, which is never empty.
    pub path: Vec<&'a str>,
    /// The name that it goes by.
    pub name: &'a str,
}

impl<'a> Import<'a> {
    /// The imports of the `use` statement that starts at a token, if one does.
    pub fn all_at(token: Token<'a>) -> Vec<Import<'a>> {
        token.use_statement().map(|paths| UseTree::parse(paths).imports(&[])).unwrap_or_default()
    }
}

impl<'a> UseTree<'a> {
    pub fn parse(paths: Span<'a>) -> UseTree<'a> {
        let Some(brace) = paths.iter().find(|token| token.is("{")) else {
            return UseTree { stem: paths, branches: None };
        };
        let branches = brace.inside().split_at_commas().map(UseTree::parse).collect();
        UseTree { stem: paths.start.until(brace), branches: Some(branches) }
    }

    fn imports(&self, prefix: &[&'a str]) -> Vec<Import<'a>> {
        let rename = self.stem.iter().find(|token| token.is("as"));
        let tokens = self.stem.start.until(rename.unwrap_or(self.stem.end)).iter();
        let segments = tokens.filter(|token| !token.is("::") && !token.follows("$"));
        let mut path = prefix.to_vec();
        path.extend(segments.map(|token| token.segment().0));
        if let Some(branches) = &self.branches {
            return branches.iter().flat_map(|branch| branch.imports(&path)).collect();
        }
        if let [_, .., "self"] = path[..] {
            path.pop();
        }
        let Some(&last) = path.last() else { return Vec::new() };
        let name = rename.map_or(last, |keyword| keyword.next().text());
        vec![Import { token: self.stem.start, path, name }]
    }
}
