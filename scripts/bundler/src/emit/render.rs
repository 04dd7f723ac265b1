//! Copies out the kept items of a crate, with their comments, their layout and their edits.
//!
//! `mod name;` becomes `mod name { … }` around the text of its file. That text is not indented, as
//! indenting would change multi-line strings and add thousands of bytes. Text is copied once for
//! each item that holds it.

use super::edits::Edits;
use super::listing::Listing;
use crate::load::tree::{Id, Tree};
use crate::prune::live::Live;
use crate::resolve::Resolver;
use crate::syntax::imports::{Import, UseTree};
use crate::syntax::items::{Item, Kind};
use crate::syntax::source::Source;
use crate::syntax::token::Token;
use std::collections::HashSet;
use std::ops::Range;

pub struct Renderer<'a> {
    tree: &'a Tree,
    live: &'a Live,
    edits: Edits<'a>,
    /// The token of each import that is written out.
    imports: HashSet<Token<'a>>,
}

impl<'a> Renderer<'a> {
    pub fn new(resolver: &Resolver<'a>, live: &'a Live, edits: Edits<'a>) -> Renderer<'a> {
        let (tree, bindings) = (resolver.tree, &resolver.scopes.bindings);
        let mut imports = HashSet::new();
        for &id in &live.imports {
            // At the root, `mod common` takes the place of `use common`.
            let (import, module) = (&bindings[id], tree.module_of(bindings.holder(id)));
            if module != tree.problem || import.path != ["common"] || import.name != "common" {
                imports.insert(import.token);
            }
        }
        Renderer { tree, live, edits, imports }
    }

    /// What is kept of a module's file, with no blank lines at either end.
    pub fn file(&self, module: Id) -> Listing {
        let Some(file) = &self.tree[module].file else { return Listing::default() };
        let mut code = self.with_children(module, file, 0..file.text.len()).trim();
        code.push("\n");
        code
    }

    /// How many bytes at the start of the problem's file are its `//!` comments and `#![…]`
    /// attributes, which no item may come before.
    pub fn preamble_length(&self) -> usize {
        let first = self.tree.children(self.tree.problem).next();
        first.map_or(0, |item| self.copy(&item.source, 0..item.bytes.start).trim().text().len())
    }

    /// Some bytes of an item, without those of its children that are dropped.
    fn with_children(&self, id: Id, source: &'a Source, bytes: Range<usize>) -> Listing {
        let (mut code, mut copied) = (Listing::default(), bytes.start);
        for &child in &self.tree[id].children {
            let Range { start, end } = self.tree[child].item.bytes;
            code.append(&self.copy(source, copied..start));
            copied = end;
            let so_far = code.text();
            let Some(item) = self.item(child) else {
                // If the dropped item ended its line, the next one still starts a new line.
                let is_mid_line = !so_far.is_empty() && !so_far.ends_with('\n');
                if is_mid_line && source.text[..end].ends_with('\n') {
                    code.push("\n");
                }
                continue;
            };
            // An item that has become the first of its block loses the blank line above it, and a
            // module file gains one.
            let is_now_first = so_far.ends_with("{\n") && !source.text[..start].ends_with("{\n");
            let has_blank_line = so_far.ends_with("\n\n") || item.text().starts_with('\n');
            if self.tree[child].file.is_some() && !has_blank_line {
                code.push("\n");
            }
            code.append(&if is_now_first { item.trim_start() } else { item });
        }
        code.append(&self.copy(source, copied..bytes.end));
        code
    }

    /// The text of an item, or `None` if it is dropped.
    fn item(&self, id: Id) -> Option<Listing> {
        let item = &self.tree[id].item;
        let is_whole =
            || Import::all_at(item.keyword()).iter().all(|it| self.imports.contains(&it.token));
        match item.kind {
            _ if !self.live.items.contains(&id) => None,
            // At the root, `mod common` takes the place of `extern crate common`.
            _ if item.is_extern_crate("common")
                && self.tree[id].parent == Some(self.tree.problem) =>
            {
                None
            }
            Kind::Module if self.tree[id].file.is_some() => Some(self.module_with_file(id)),
            Kind::Use if !is_whole() => self.pruned_use(item),
            _ => Some(self.with_children(id, &item.source, item.bytes.clone())),
        }
    }

    fn module_with_file(&self, id: Id) -> Listing {
        let item = &self.tree[id].item;
        let semicolon = item.span().end.previous().bytes();
        let comment = item.source.text[semicolon.end..item.bytes.end].trim_end();
        let mut code = self.copy(&item.source, item.bytes.start..semicolon.start);
        code.push(&format!(" {{{comment}\n"));
        code.append(&self.file(id));
        code.push(&format!("}} // mod {}\n", item.name));
        code
    }

    /// A `use` item with only its kept imports, on one line, or `None` if it has none.
    fn pruned_use(&self, item: &'a Item) -> Option<Listing> {
        let paths = item.keyword().use_statement()?;
        let kept = self.kept_imports(&UseTree::parse(paths))?;
        let ending = &item.source.text[paths.end.bytes().start..item.bytes.end];
        let mut code = self.copy(&item.source, item.bytes.start..item.keyword().bytes().end);
        code.push(&format!(" {kept}{ending}"));
        Some(code)
    }

    fn kept_imports(&self, UseTree { stem, branches }: &UseTree<'a>) -> Option<String> {
        let mut text = String::new();
        if !stem.is_empty() {
            text += self.copy(stem.start.source, stem.bytes()).text();
        }
        let Some(branches) = branches else {
            return self.imports.contains(&stem.start).then_some(text);
        };
        let kept: Vec<String> = branches.iter().filter_map(|it| self.kept_imports(it)).collect();
        match &kept[..] {
            [] => None,
            // A lone import needs no braces, unless it is `self`.
            [only] if only != "self" && !only.starts_with("self ") => Some(text + only),
            _ => Some(format!("{text}{{{}}}", kept.join(", "))),
        }
    }

    /// Some bytes of a file, with their edits.
    fn copy(&self, source: &'a Source, bytes: Range<usize>) -> Listing {
        let at = |byte, text: &str| Listing::copied(text, &source.path, source.line_of(byte));
        let token_at =
            |byte| source.token(source.lexemes.partition_point(|it| it.bytes.start < byte));
        let (mut code, mut copied) = (Listing::default(), bytes.start);
        for token in token_at(bytes.start).until(token_at(bytes.end)).iter() {
            let start = token.bytes().start;
            if let Some(replacement) = self.edits.replacement(token).filter(|_| start >= copied) {
                code.append(&at(copied, &source.text[copied..start]));
                code.append(&at(start, &replacement.text));
                copied = replacement.last.bytes().end.min(bytes.end);
            }
        }
        code.append(&at(copied, &source.text[copied..bytes.end]));
        code
    }
}
