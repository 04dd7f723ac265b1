//! The tree of paths in a `use` item, parsed in linear time.

use crate::source::Source;
use std::ops::Range;

pub struct UseTree {
    /// The tokens before the braces, or all of them if there are none.
    pub stem: Range<usize>,
    pub branches: Option<Vec<UseTree>>,
}

/// One name that a `use` item brings in.
pub struct Import {
    /// Its first token, which tells it from the item's other imports.
    pub token: usize,
    /// In full, ending in `*` for a glob. Never empty.
    pub path: Vec<String>,
    /// The name that it goes by.
    pub name: String,
}

impl Import {
    /// Those of the `use` statement that starts at `index`, if one does.
    pub fn all_at(source: &Source, index: usize) -> Vec<Import> {
        let imports = |tokens| UseTree::parse(source, tokens).imports(source, &[]);
        source.use_statement(index).map(imports).unwrap_or_default()
    }
}

impl UseTree {
    pub fn parse(source: &Source, tokens: Range<usize>) -> UseTree {
        let Some(brace) = tokens.clone().find(|&index| source.at(index) == "{") else {
            return UseTree { stem: tokens, branches: None };
        };
        let inside = source.inside(brace);
        let commas = source.outermost(inside.clone()).filter(|&index| source.at(index) == ",");
        let mut start = inside.start;
        let mut branches = Vec::new();
        for end in commas.chain([inside.end]) {
            if start < end {
                branches.push(UseTree::parse(source, start..end));
            }
            start = end + 1;
        }
        UseTree { stem: tokens.start..brace, branches: Some(branches) }
    }

    fn imports(&self, source: &Source, prefix: &[String]) -> Vec<Import> {
        let texts = self.stem.clone().map(|index| source.at(index));
        let mut path = prefix.to_vec();
        let tokens = self.stem.clone().take_while(|&index| source.at(index) != "as");
        let starts =
            tokens.filter(|&index| source.at(index) != "::" && source.before(index) != "$");
        path.extend(starts.map(|index| source.segment(index).0));
        if let Some(branches) = &self.branches {
            return branches.iter().flat_map(|branch| branch.imports(source, &path)).collect();
        }
        if path.len() > 1 && path.ends_with(&["self".into()]) {
            path.pop();
        }
        let rename = texts.skip_while(|&text| text != "as").nth(1).map(String::from);
        let name = path.last().map(|last| rename.unwrap_or_else(|| last.clone()));
        name.map(|name| Import { token: self.stem.start, path, name }).into_iter().collect()
    }
}
