//! Finds where an item ends and what it defines, in linear time. Its body stays plain tokens.
//!
//! ```text
//! #[inline] pub const   fn        double   (n: u8) -> u8   { n * 2 }
//! head                  keyword   name                       body
//! ```

use super::source::Source;
use super::token::{Span, Token};
use super::{attributes, conditions, lexer};
use crate::error::Error;
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Module,
    /// A struct, enum or union.
    Type,
    Trait,
    /// A type alias.
    Alias,
    /// A function, constant or static.
    Value,
    InherentImpl,
    TraitImpl,
    Use,
    /// A `macro_rules!`.
    Macro,
    MacroCall,
    ExternCrate,
    /// An `extern` block, or anything that is not understood.
    Other,
    /// An item of any kind that only a test build has.
    Test,
}

impl Kind {
    pub fn is_impl(self) -> bool {
        matches!(self, Kind::InherentImpl | Kind::TraitImpl)
    }

    /// Whether the names that such an item defines can only be guessed from its tokens.
    pub fn hides_its_names(self) -> bool {
        matches!(self, Kind::MacroCall | Kind::Other)
    }
}

pub struct Item {
    pub source: Rc<Source>,
    pub kind: Kind,
    /// For a macro call, this is the name of the macro.
    pub name: String,
    /// Its text, with the comments above it and any on its last line.
    pub bytes: Range<usize>,
    tokens: Range<usize>,
    keyword: usize,
}

impl Item {
    /// The module that a crate is. It has no tokens, since nothing declares it.
    pub fn crate_root(source: Rc<Source>) -> Item {
        let (kind, name) = (Kind::Module, String::new());
        Item { source, kind, name, bytes: 0..0, tokens: 0..0, keyword: 0 }
    }

    /// Parses the item that starts at a token of `source`.
    pub fn parse(source: &Rc<Source>, start: Token) -> Result<Item, Error> {
        let keyword = find_keyword(start);
        let end = find_end(keyword)
            .ok_or_else(|| start.error("this item has no end").in_reading(&source.path))?;
        let next = keyword.next();
        let (kind, name) = match keyword.text() {
            _ if conditions::leave_out(start.until(keyword), None) => (Kind::Test, next),
            "mod" => (Kind::Module, next),
            "struct" | "enum" | "union" if next.is_word() => (Kind::Type, next),
            "trait" => (Kind::Trait, next),
            "type" => (Kind::Alias, next),
            "static" if next.is("mut") => (Kind::Value, next.next()),
            "fn" | "const" | "static" => (Kind::Value, next),
            "impl" if ImplHeader::parse(keyword).has_trait() => (Kind::TraitImpl, keyword),
            "impl" => (Kind::InherentImpl, keyword),
            "use" => (Kind::Use, keyword),
            "macro_rules" => (Kind::Macro, next.next()),
            "extern" if next.is("crate") => (Kind::ExternCrate, next.next()),
            _ => match keyword.until(end).outermost().find(|token| token.is("!")) {
                Some(bang) => (Kind::MacroCall, bang.previous()),
                None => (Kind::Other, keyword),
            },
        };
        Ok(Item {
            source: Rc::clone(source),
            kind,
            name: name.text().to_owned(),
            bytes: boundary_before(start)..boundary_before(end),
            tokens: start.index..end.index,
            keyword: keyword.index,
        })
    }

    /// Its tokens, from its first attribute on.
    pub fn span(&self) -> Span<'_> {
        self.source.token(self.tokens.start).until(self.source.token(self.tokens.end))
    }

    /// Its attributes, visibility and qualifiers.
    pub fn head(&self) -> Span<'_> {
        self.span().start.until(self.keyword())
    }

    pub fn keyword(&self) -> Token<'_> {
        self.source.token(self.keyword)
    }

    pub fn has_attribute(&self, name: &str) -> bool {
        attributes::names(self.head()).any(|token| token.is(name))
    }

    /// Whether it is under a `cfg`, so that on some judge it may not exist.
    pub fn is_conditional(&self) -> bool {
        self.has_attribute("cfg")
    }

    /// Whether it is a macro in which a bare `name!` means `$crate::name!`.
    pub fn has_local_inner_macros(&self) -> bool {
        self.head().has("local_inner_macros")
    }

    pub fn is_extern_crate(&self, name: &str) -> bool {
        self.kind == Kind::ExternCrate && self.name == name
    }
}

/// The parts of an impl that say where it applies.
pub struct ImplHeader<'a> {
    /// The `<T: Bound>` after `impl`, which may be empty.
    pub generics: Span<'a>,
    /// What comes between the generics and the `where` clause or body: `Trait for Type`, or `Type`.
    pub subject: Span<'a>,
    /// The first token of the `Type`.
    pub self_type: Token<'a>,
}

impl<'a> ImplHeader<'a> {
    pub fn parse(keyword: Token<'a>) -> ImplHeader<'a> {
        let rest = keyword.next().onward();
        // The lexer does not pair angle brackets, because elsewhere they may be comparisons.
        let mut depth = 0;
        let mut outside_angles = rest.outermost().filter(|token| {
            depth += i32::from(token.is("<")) - i32::from(token.is(">"));
            depth <= 0
        });
        let generics_closer = if rest.start.is("<") { outside_angles.next() } else { None };
        let start = generics_closer.map_or(rest.start, Token::next);
        let (mut self_type, mut end) = (start, rest.end);
        for token in outside_angles {
            match token.text() {
                "for" if self_type == start => self_type = token.next(),
                "where" | "{" | ";" => {
                    end = token;
                    break;
                }
                _ => {}
            }
        }
        ImplHeader { generics: rest.start.until(start), subject: start.until(end), self_type }
    }

    /// The names of its type parameters. The `Stone` of `<T: Into<Stone>>` is not one.
    pub fn parameters(&self) -> Vec<&'a str> {
        let mut depth = 0;
        let parameters = self.generics.outermost().filter(|token| {
            depth += i32::from(token.is("<")) - i32::from(token.is(">"));
            // A parameter comes first, after a comma, or after an attribute.
            depth == 1 && token.is_name() && matches!(token.previous().text(), "<" | "," | "]")
        });
        parameters.map(Token::text).collect()
    }

    fn has_trait(&self) -> bool {
        self.self_type != self.subject.start
    }
}

/// The first token that is not part of an attribute, a visibility or a qualifier.
pub fn find_keyword(mut token: Token) -> Token {
    loop {
        token = match (token.text(), token.next().text()) {
            ("#", "[") | ("pub", "(") => token.next().skip(),
            ("pub" | "unsafe" | "async", _)
            | ("const", "fn" | "unsafe" | "async" | "extern")
            | ("extern", "fn") => token.next(),
            ("extern", _) if token.ahead(2).is("fn") => token.ahead(2),
            _ => return token,
        };
    }
}

/// The token after the item that has this keyword.
pub fn find_end(keyword: Token) -> Option<Token> {
    let needs_semicolon = matches!(keyword.text(), "use" | "const" | "static" | "type" | "let");
    let has_header = matches!(keyword.text(), "impl" | "fn");
    let last = keyword.onward().outermost().find(|token| match token.text() {
        // A macro may write a type in the header, as in `impl Default for after! {} { … }`.
        "{" if has_header && token.follows("!") && token.previous().previous().is_name() => false,
        // Braces before `>` or a comma are a const argument, as in `Grid<{ N + 1 }>`.
        "{" => !needs_semicolon && !matches!(token.skip().text(), ">" | ","),
        text => text == ";",
    });
    last.map(Token::skip)
}

/// The byte that divides the gap before a token between the previous item and the token's own.
/// A comment that ends the previous line of code, and a module's `//!` comments, come before that
/// byte. Other comments come after it, and so are dropped if the token's item is.
fn boundary_before(token: Token) -> usize {
    let (text, gap) = (&token.source.text, token.gap());
    let belongs_before = |bytes: &Range<usize>| {
        let comment = &text[bytes.clone()];
        let ends_a_line = token.index > 0 && !text[gap.start..bytes.start].contains('\n');
        let is_outer_doc = comment.starts_with("///") || comment.starts_with("/**");
        ends_a_line && !is_outer_doc || comment[2..].starts_with('!')
    };
    let last_comment = lexer::comments(text, gap.clone()).filter(belongs_before).last();
    let boundary = last_comment.map_or(gap.start, |bytes| bytes.end);
    // The line break stays with the earlier text, or a `//` comment there would swallow what
    // follows.
    match text[boundary..gap.end].trim_start_matches([' ', '\t']).strip_prefix('\n') {
        Some(rest) if boundary > 0 => gap.end - rest.len(),
        _ => boundary,
    }
}
