//! Finds where an item ends and what it defines, in linear time. Bodies stay plain tokens.

use crate::Error;
use crate::imports::{Import, UseTree};
use crate::lexer::comment_length;
use crate::source::Source;
use std::ops::Range;
use std::rc::Rc;

pub enum Kind {
    Module,
    /// A struct, enum or union.
    Type,
    Trait,
    /// A function, constant, static or type alias.
    Definition,
    /// `header` is the trait and the type, without generics and bounds.
    Impl {
        header: Range<usize>,
        of_trait: bool,
    },
    Use {
        tree: UseTree,
        imports: Vec<Import>,
    },
    Macro {
        exported: bool,
    },
    MacroCall,
    ExternCrate,
    /// An `extern` block.
    Other,
    /// Anything under `#[cfg(test)]` or `#[test]`.
    Test,
}

pub struct Item {
    pub source: Rc<Source>,
    pub kind: Kind,
    /// For an impl, its type's name; for a macro call, the macro's.
    pub name: String,
    /// From its first attribute to its last token.
    pub tokens: Range<usize>,
    pub keyword: usize,
    /// Its text, with the comments above it and any on its last line.
    pub bytes: Range<usize>,
}

impl Item {
    /// Parses the item that starts at the first of `tokens`.
    pub fn parse(source: &Rc<Source>, tokens: Range<usize>) -> Result<Item, Error> {
        let start = tokens.start;
        let keyword = find_keyword(source, start);
        let end = find_end(source, keyword..tokens.end)
            .ok_or_else(|| source.error(start, "this item has no end"))?;
        let has = |attribute: &[&str]| has_attribute(source, start..keyword, attribute);
        let next = keyword + 1;
        let (kind, name) = match source.at(keyword) {
            _ if has(&["test", "]"]) || has(CFG_TEST) => (Kind::Test, next),
            "mod" => (Kind::Module, next),
            "struct" | "enum" | "union" if source.is_word(next) => (Kind::Type, next),
            "trait" => (Kind::Trait, next),
            "static" if source.at(next) == "mut" => (Kind::Definition, next + 1),
            "fn" | "const" | "static" | "type" => (Kind::Definition, next),
            "impl" => parse_impl(source, next..end),
            "use" => {
                let tree = UseTree::parse(source, next..end - 1);
                (Kind::Use { imports: tree.imports(source, &[]), tree }, keyword)
            }
            "macro_rules" => (Kind::Macro { exported: has(&["macro_export"]) }, next + 1),
            "extern" if source.at(next) == "crate" => (Kind::ExternCrate, next + 1),
            _ => match source.outermost(keyword..end).find(|&index| source.at(index) == "!") {
                Some(bang) => (Kind::MacroCall, bang.wrapping_sub(1)),
                None => (Kind::Other, keyword),
            },
        };
        let bytes = boundary(source, start)..boundary(source, end);
        let name = source.at(name).to_owned();
        Ok(Item { source: Rc::clone(source), kind, name, tokens: start..end, keyword, bytes })
    }

    /// The tokens inside its closing braces, if it ends in braces.
    pub fn body(&self) -> Option<Range<usize>> {
        let last = self.source.outermost(self.keyword..self.tokens.end).last()?;
        (self.source.at(last) == "{").then(|| self.source.inside(last))
    }

    pub fn imports(&self) -> &[Import] {
        if let Kind::Use { imports, .. } = &self.kind { imports } else { &[] }
    }

    pub fn is_public(&self) -> bool {
        self.source.outermost(self.tokens.start..self.keyword).any(|at| self.source.at(at) == "pub")
    }

    pub fn has_attribute(&self, attribute: &[&str]) -> bool {
        has_attribute(&self.source, self.tokens.start..self.keyword, attribute)
    }
}

pub const CFG_TEST: &[&str] = &["cfg", "(", "test", ")"];

/// Whether an attribute among `tokens` starts with `texts`.
pub fn has_attribute(source: &Source, tokens: Range<usize>, texts: &[&str]) -> bool {
    source.outermost(tokens).any(|index| source.at(index) == "[" && source.reads(index + 1, texts))
}

/// Skips attributes, visibility and qualifiers.
pub fn find_keyword(source: &Source, mut index: usize) -> usize {
    loop {
        let next = index + 1;
        index = match (source.at(index), source.at(next)) {
            ("#", "[") | ("pub", "(") => source.after(next),
            ("pub" | "unsafe" | "async", _) | ("const", "fn" | "unsafe" | "async" | "extern") => {
                next
            }
            ("extern", "fn") => next,
            ("extern", _) if source.at(next + 1) == "fn" => next + 1,
            _ => return index,
        };
    }
}

fn find_end(source: &Source, tokens: Range<usize>) -> Option<usize> {
    let has_value = matches!(source.at(tokens.start), "use" | "const" | "static" | "type" | "let");
    let last = source.outermost(tokens).find(|&index| match source.at(index) {
        // Braces before `>` or a comma are a const argument, as in `Grid<{ N + 1 }>`.
        "{" => !has_value && !matches!(source.at(source.after(index)), ">" | ","),
        text => text == ";",
    });
    last.map(|index| source.after(index))
}

/// Returns the impl, and the index of its type's name.
fn parse_impl(source: &Source, tokens: Range<usize>) -> (Kind, usize) {
    let (mut header, mut name, mut of_trait) = (tokens.clone(), tokens.start, false);
    let (mut depth, mut in_generics) = (0, source.at(tokens.start) == "<");
    for index in source.outermost(tokens) {
        match source.at(index) {
            "<" => depth += 1,
            ">" => depth -= 1,
            _ if depth > 0 => {}
            "where" | "{" => {
                header.end = index;
                break;
            }
            "for" => of_trait = true,
            _ if source.is_word(index) => name = index,
            _ => {}
        }
        if in_generics && depth == 0 {
            (header.start, in_generics) = (index + 1, false);
        }
    }
    (Kind::Impl { header, of_trait }, name)
}

/// The byte that parts the gap before a token: comments on the previous token's line and a
/// module's own `//!` comments fall before it, and the rest go with the token.
fn boundary(source: &Source, token: usize) -> usize {
    let start = token.checked_sub(1).map_or(0, |previous| source.tokens[previous].bytes.end);
    let end = source.tokens.get(token).map_or(source.text.len(), |token| token.bytes.start);
    let (mut boundary, mut rest) = (start, &source.text[start..end]);
    while let Some(length) = comment_length(rest.trim_start()) {
        let comment = rest.trim_start();
        let is_same_line = token > 0 && !source.text[start..end - comment.len()].contains('\n');
        let is_outer_doc = comment.starts_with("///") || comment.starts_with("/**");
        rest = &comment[length..];
        if is_same_line && !is_outer_doc || comment[2..].starts_with('!') {
            boundary = end - rest.len();
        }
    }
    // Take the line ending too, so that a line comment is never left open.
    let after = source.text[boundary..end].trim_start_matches([' ', '\t']);
    if boundary > 0 && after.starts_with('\n') { end - after.len() + 1 } else { boundary }
}
