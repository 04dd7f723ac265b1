//! Copies out the kept items with their comments and layout, in linear time.
//!
//! Module files are not indented: that would change multi-line strings, and add thousands of
//! bytes.

use crate::compact::{MISSING_DOCS, compact};
use crate::edits::{self, Edits};
use crate::imports::{Import, UseTree};
use crate::items::Kind;
use crate::listing::Listing;
use crate::live::Live;
use crate::source::Source;
use crate::tree::{Id, Tree};
use crate::{Error, Style};
use std::collections::HashSet;
use std::ops::Range;

pub fn render(tree: &Tree, live: &Live, edits: &Edits, style: Style) -> Result<Listing, Error> {
    let imports = live.imports().map(|id| live.scopes.import(id)).filter(|(holder, import)| {
        // The root has `mod common` in place of `use common`.
        tree.module_of(*holder) != tree.problem
            || import.path != ["common"]
            || import.name != "common"
    });
    let imports = imports.map(|(holder, import)| (*holder, import.token)).collect();
    let renderer = Renderer { tree, live, edits, imports };
    let problem = renderer.file(tree.problem);
    if !live.has(tree.common) {
        return Ok(problem);
    }
    let has_alloc = |root| {
        tree.children(root).any(|it| matches!(it.kind, Kind::ExternCrate) && it.name == "alloc")
    };
    // Only at the root does it give the name to every module.
    let alloc = if has_alloc(tree.common) && !has_alloc(tree.problem) {
        "extern crate alloc;\n"
    } else {
        ""
    };
    let mut common = Listing::default();
    common.push(&format!("\n{alloc}"));
    if style == Style::Compact && problem.text().contains(MISSING_DOCS) {
        common.push(&format!("#[allow({MISSING_DOCS})]\n"));
    }
    common.push("mod common {\n");
    common.append(&renderer.file(tree.common));
    common.push(&format!("{}}} // mod common\n", edits::macro_exports(tree, live)));
    if style == Style::Compact {
        common = compact(&common)?;
    }
    let end = problem.text().len();
    let place = match tree[tree.problem].children.first() {
        Some(&first) if would_capture_macros(tree, live) => {
            let item = &tree[first].item;
            renderer.copy(tree.problem, &item.source, 0..item.bytes.start).trim().text().len()
        }
        _ => end,
    };
    let mut bundle = Listing::default();
    bundle.append_part(&problem, 0..place);
    bundle.append(&common);
    bundle.append_part(&problem, place..end);
    Ok(bundle)
}

/// The problem's macros are in scope after it, where one named `println` would be what `common`
/// calls. Then `common` must come first.
fn would_capture_macros(tree: &Tree, live: &Live) -> bool {
    let kept = |in_common| {
        let items =
            tree.items().filter(move |&(id, _)| live.has(id) && tree.is_in_common(id) == in_common);
        items.flat_map(|(id, _)| live.macros.tokens(id))
    };
    let defined: HashSet<&str> = kept(false)
        .filter(|&(it, at)| it.defines_macro(at) && !it.path.starts_with("common"))
        .map(|(it, at)| it.at(at))
        .collect();
    kept(true).any(|(source, at)| source.at(at + 1) == "!" && defined.contains(source.at(at)))
}

struct Renderer<'a> {
    tree: &'a Tree,
    live: &'a Live<'a>,
    edits: &'a Edits,
    /// The item and the first token of each import that is written out.
    imports: HashSet<(Id, usize)>,
}

impl Renderer<'_> {
    fn file(&self, module: Id) -> Listing {
        let Some(file) = &self.tree[module].file else { return Listing::default() };
        let mut code = self.with_children(module, file, 0..file.text.len()).trim();
        code.push("\n");
        code
    }

    fn with_children(&self, id: Id, source: &Source, bytes: Range<usize>) -> Listing {
        let (mut code, mut copied) = (Listing::default(), bytes.start);
        for &child in &self.tree[id].children {
            let span = &self.tree[child].item.bytes;
            code.append(&self.copy(id, source, copied..span.start));
            copied = span.end;
            let text = code.text();
            let Some(item) = self.item(child) else {
                // The next item must not join a line that this one ended.
                if source.text[..copied].ends_with('\n')
                    && !text.is_empty()
                    && !text.ends_with('\n')
                {
                    code.push("\n");
                }
                continue;
            };
            // Dropping an item leaves no blank line at the top of a block.
            let is_first = text.ends_with("{\n") && !source.text[..span.start].ends_with("{\n");
            let is_set_apart = self.tree[child].file.is_some() && !text.ends_with("\n\n");
            if is_set_apart && !item.text().starts_with('\n') {
                code.push("\n");
            }
            code.append(&if is_first { item.trim_start() } else { item });
        }
        code.append(&self.copy(id, source, copied..bytes.end));
        code
    }

    fn item(&self, id: Id) -> Option<Listing> {
        let item = &self.tree[id].item;
        let source = &item.source;
        if !self.live.has(id) || matches!(item.kind, Kind::ExternCrate) && item.name == "common" {
            return None;
        }
        let last = &source.tokens[item.tokens.end - 1].bytes;
        let up_to = |end: usize| self.copy(id, source, item.bytes.start..end);
        Some(match &item.kind {
            Kind::Module if self.tree[id].file.is_some() => {
                let mut code = up_to(last.start);
                code.push(&format!(" {{{}\n", source.text[last.end..item.bytes.end].trim_end()));
                code.append(&self.file(id));
                code.push(&format!("}} // mod {}\n", item.name));
                code
            }
            Kind::Use(tree)
                if !Import::all_at(source, item.keyword)
                    .iter()
                    .all(|it| self.imports.contains(&(id, it.token))) =>
            {
                let mut code = up_to(source.tokens[item.keyword].bytes.end);
                let rest = &source.text[last.start..item.bytes.end];
                code.push(&format!(" {}{rest}", self.pruned(id, tree)?));
                code
            }
            _ => self.with_children(id, source, item.bytes.clone()),
        })
    }

    /// The kept imports of a `use` tree, if it has any.
    fn pruned(&self, id: Id, tree: &UseTree) -> Option<String> {
        let source = &self.tree[id].item.source;
        let copy = || self.copy(id, source, source.bytes(tree.stem.clone())).text().to_owned();
        let stem = if tree.stem.is_empty() { String::new() } else { copy() };
        let Some(branches) = &tree.branches else {
            return self.imports.contains(&(id, tree.stem.start)).then_some(stem);
        };
        let kept: Vec<String> = branches.iter().filter_map(|it| self.pruned(id, it)).collect();
        match &kept[..] {
            [] => None,
            [only] if only != "self" && !only.starts_with("self ") => Some(stem + only),
            _ => Some(format!("{stem}{{{}}}", kept.join(", "))),
        }
    }

    /// Text of an item, with its paths adjusted.
    fn copy(&self, id: Id, source: &Source, bytes: Range<usize>) -> Listing {
        let (mut text, mut copied) = (String::new(), bytes.start);
        let first = source.tokens.partition_point(|token| token.bytes.start < bytes.start);
        let tokens =
            source.tokens[first..].iter().take_while(|token| token.bytes.start < bytes.end);
        for (token, index) in tokens.zip(first..) {
            if let Some(edit) = self.edits.get(self.tree, id, source, index) {
                text += &source.text[copied..token.bytes.start];
                text += edit;
                copied = token.bytes.end;
            }
        }
        text += &source.text[copied..bytes.end];
        Listing::copied(&text, &source.path, source.line_of(bytes.start))
    }
}
