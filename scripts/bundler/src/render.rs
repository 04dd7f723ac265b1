//! Copies out the kept items with their comments and layout, in linear time.
//!
//! Module files are not indented: that would change multi-line strings, and add thousands of
//! bytes.

use crate::imports::UseTree;
use crate::items::Kind;
use crate::live::Live;
use crate::paths::Paths;
use crate::source::Source;
use crate::tree::{Id, Tree};
use std::ops::Range;

pub fn render(tree: &Tree, live: &Live) -> String {
    let renderer = Renderer { tree, live, paths: Paths::new(tree, live) };
    let problem = renderer.file(tree.problem);
    if !live.has(tree.common) {
        return problem;
    }
    let (common, exports) = (renderer.file(tree.common), renderer.paths.macro_exports());
    format!("{problem}\nmod common {{\n{common}{exports}}} // mod common\n")
}

struct Renderer<'a> {
    tree: &'a Tree,
    live: &'a Live<'a>,
    paths: Paths<'a>,
}

impl Renderer<'_> {
    fn file(&self, module: Id) -> String {
        let Some(file) = &self.tree[module].file else { return String::new() };
        format!("{}\n", self.with_children(module, file, 0..file.text.len()).trim_matches('\n'))
    }

    fn with_children(&self, id: Id, source: &Source, bytes: Range<usize>) -> String {
        let (mut text, mut copied) = (String::new(), bytes.start);
        for &child in &self.tree[id].children {
            let span = &self.tree[child].item.bytes;
            text += &self.copy(id, source, copied..span.start);
            copied = span.end;
            let Some(item) = self.item(child) else {
                // The next item must not join a line that this one ended.
                if source.text[..copied].ends_with('\n')
                    && !text.is_empty()
                    && !text.ends_with('\n')
                {
                    text.push('\n');
                }
                continue;
            };
            // Dropping an item leaves no blank line at the top of a block.
            let is_first = text.ends_with("{\n") && !source.text[..span.start].ends_with("{\n");
            let is_set_apart = self.tree[child].file.is_some() && !text.ends_with("\n\n");
            if is_set_apart && !item.starts_with('\n') {
                text.push('\n');
            }
            text += if is_first { item.trim_start_matches('\n') } else { &item };
        }
        text + &self.copy(id, source, copied..bytes.end)
    }

    fn item(&self, id: Id) -> Option<String> {
        let item = &self.tree[id].item;
        let source = &item.source;
        if !self.live.has(id) || matches!(item.kind, Kind::ExternCrate) && item.name == "common" {
            return None;
        }
        let last = &source.tokens[item.tokens.end - 1].bytes;
        let up_to = |end: usize| self.copy(id, source, item.bytes.start..end);
        Some(match &item.kind {
            Kind::Module if self.tree[id].file.is_some() => {
                let rest = &source.text[last.end..item.bytes.end];
                let (head, file) = (up_to(last.start), self.file(id));
                format!("{head} {{{}\n{file}}} // mod {}\n", rest.trim_end(), item.name)
            }
            Kind::Use { tree, imports }
                if !imports.iter().all(|it| self.keeps_import(id, it.token)) =>
            {
                let (head, pruned) =
                    (up_to(source.tokens[item.keyword].bytes.end), self.pruned(id, tree)?);
                format!("{head} {pruned}{}", &source.text[last.start..item.bytes.end])
            }
            _ => self.with_children(id, source, item.bytes.clone()),
        })
    }

    fn keeps_import(&self, id: Id, token: usize) -> bool {
        // The root has `mod common` in place of `use common`.
        let clashes = self.tree.module_of(id) == self.tree.problem
            && self.tree[id].item.imports().iter().any(|import| {
                import.token == token && import.path == ["common"] && import.name == "common"
            });
        self.live.has_import(id, token) && !clashes
    }

    /// The kept imports of a `use` tree, if it has any.
    fn pruned(&self, id: Id, tree: &UseTree) -> Option<String> {
        let source = &self.tree[id].item.source;
        let copy = || self.copy(id, source, source.bytes(tree.stem.clone()));
        let stem = if tree.stem.is_empty() { String::new() } else { copy() };
        let Some(branches) = &tree.branches else {
            return self.keeps_import(id, tree.stem.start).then_some(stem);
        };
        let kept: Vec<String> = branches.iter().filter_map(|it| self.pruned(id, it)).collect();
        match &kept[..] {
            [] => None,
            [only] if !only.starts_with("self") => Some(stem + only),
            _ => Some(format!("{stem}{{{}}}", kept.join(", "))),
        }
    }

    /// Text of an item, with its paths adjusted.
    fn copy(&self, id: Id, source: &Source, bytes: Range<usize>) -> String {
        let (mut text, mut copied) = (String::new(), bytes.start);
        let first = source.tokens.partition_point(|token| token.bytes.start < bytes.start);
        let starts = source.tokens[first..].iter().map(|token| token.bytes.start);
        for (start, index) in starts.take_while(|&start| start < bytes.end).zip(first..) {
            text += &source.text[copied..start];
            text += self.paths.prefix(id, source, index);
            copied = start;
        }
        text + &source.text[copied..bytes.end]
    }
}
