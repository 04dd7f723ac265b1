//! Finds where an item ends and what it defines, in linear time. Bodies stay plain tokens.

use crate::imports::UseTree;
use crate::lexer::comment_length;
use crate::source::Source;
use crate::{Error, attributes};
use std::ops::Range;
use std::rc::Rc;

pub enum Kind {
    Module,
    /// A struct, enum or union.
    Type,
    Trait,
    /// A function, constant, static or type alias.
    Definition,
    Impl {
        of_trait: bool,
    },
    Use(UseTree),
    Macro {
        exported: bool,
    },
    MacroCall,
    ExternCrate,
    /// An `extern` block.
    Other,
    /// Anything that only a test build has.
    Test,
}

pub struct Item {
    pub source: Rc<Source>,
    pub kind: Kind,
    /// For a macro call, the macro's.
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
        let has = |name: &str| attributes::has(source, start..keyword, name);
        let next = keyword + 1;
        let (kind, name) = match source.at(keyword) {
            _ if attributes::is_test_only(source, start..keyword) => (Kind::Test, next),
            "mod" => (Kind::Module, next),
            "struct" | "enum" | "union" if source.is_word(next) => (Kind::Type, next),
            "trait" => (Kind::Trait, next),
            "static" if source.at(next) == "mut" => (Kind::Definition, next + 1),
            "fn" | "const" | "static" | "type" => (Kind::Definition, next),
            "impl" => (Kind::Impl { of_trait: impl_header(source, keyword).1 }, keyword),
            "use" => (Kind::Use(UseTree::parse(source, next..end - 1)), keyword),
            "macro_rules" => (Kind::Macro { exported: has("macro_export") }, next + 1),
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

    /// Whether it is a macro whose bare calls mean `$crate::name!`.
    pub fn has_local_inner_macros(&self) -> bool {
        (self.tokens.start..self.keyword).any(|at| self.source.at(at) == "local_inner_macros")
    }

    pub fn is_alias(&self) -> bool {
        self.source.at(self.keyword) == "type"
    }

    /// Whether its name is surely taken among values, or else among types.
    pub fn surely_fills(&self, is_value: bool) -> bool {
        match self.kind {
            Kind::MacroCall | Kind::Other => false,
            Kind::Type => !is_value,
            _ => true,
        }
    }

    pub fn has_attribute(&self, name: &str) -> bool {
        attributes::has(&self.source, self.tokens.start..self.keyword, name)
    }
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

/// The trait and type of the impl at `keyword`, without its bounds, and whether it has a trait.
pub fn impl_header(source: &Source, keyword: usize) -> (Range<usize>, bool) {
    let limit =
        source.brackets_around(keyword).next().map_or(source.tokens.len(), |it| source.after(it));
    let (mut header, mut of_trait) = (keyword + 1..limit, false);
    let (mut depth, mut in_generics) = (0, source.at(header.start) == "<");
    for index in source.outermost(header.clone()) {
        match source.at(index) {
            "<" => depth += 1,
            ">" => depth -= 1,
            _ if depth > 0 => {}
            "where" | "{" | ";" => return (header.start..index, of_trait),
            "for" => of_trait = true,
            _ => {}
        }
        if in_generics && depth == 0 {
            (header.start, in_generics) = (index + 1, false);
        }
    }
    (header, of_trait)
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
