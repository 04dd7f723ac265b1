//! Finds the paths and methods that an item's tokens mention, in one pass.
//!
//! ```text
//! fn area(side: Side) -> u8 { grid::square(side.0).len() }
//!               [Side]   [u8] [grid, square] [side] [ANY_TYPE, len]
//! ```
//!
//! A variable is a mention too, since tokens cannot tell it from a function or a constant.

use crate::load::tree::{Id, Tree};
use crate::syntax::context::VARIABLE;
use crate::syntax::keywords::{self, Keyword};
use crate::syntax::lexer::Class;
use crate::syntax::token::Token;

/// The first segment of a path whose owner is not known, as in `x.len()` and `<[T]>::len`.
pub const ANY_TYPE: &str = ".";

/// What a macro's variable can be declared to match, as in `$name:ident`.
const FRAGMENTS: &[&str] = &[
    "block", "expr", "ident", "item", "lifetime", "literal", "meta", "pat", "path", "stmt", "tt",
    "ty", "vis",
];

pub struct Mention<'a> {
    /// Its first word.
    pub token: Token<'a>,
    /// Its segments, of which there is at least one.
    pub path: Vec<&'a str>,
    /// The token after its last segment.
    pub end: Token<'a>,
    /// It is among the arguments of a macro, which may put it to any use.
    pub is_argument: bool,
}

impl<'a> Mention<'a> {
    /// The mentions in an item's own tokens. The paths in `use` statements are imports instead.
    pub fn all_in(tree: &'a Tree, id: Id) -> Vec<Mention<'a>> {
        let (mut mentions, mut last_use) = (Vec::new(), None);
        for token in tree.own_tokens(id) {
            last_use = token.use_statement().or(last_use);
            if !last_use.is_some_and(|paths| paths.contains(token)) {
                mentions.extend(Mention::at(token));
                mentions.extend(Mention::in_format_string(token));
            }
        }
        if tree[id].item.has_local_inner_macros() {
            let bare_calls = mentions.iter_mut().filter(|it| it.is_macro() && it.path.len() == 1);
            bare_calls.for_each(|call| call.path.insert(0, "$crate"));
        }
        mentions
    }

    /// The mention whose first word is `token`, if there is one.
    pub fn at(token: Token<'a>) -> Option<Mention<'a>> {
        let is_fragment = token.follows(":")
            && token.previous().previous().follows("$")
            && FRAGMENTS.contains(&token.text());
        if !token.is_name() || is_fragment || token.defines_macro() {
            return None;
        }
        let is_argument = token.is_argument();
        let start = if token.follows("$") { token.previous() } else { token };
        let before = start.previous();
        let (first, mut end) = start.segment();
        // A macro may write a method's arguments, as in `reader.read$(::<$kind>)?()`.
        let is_field = !matches!(end.text(), "(" | "::" | "$");
        // A word before a colon declares a field or a variable, unless it is a type with a bound.
        let is_declared = matches!(before.keyword(), Some(Keyword::NewType | Keyword::NewName))
            || end.is(":") && first.starts_with(char::is_lowercase);
        let mut path = match before.text() {
            "::" if before.starts_path() => vec![first],
            "::" if before.follows_repetition() => vec![VARIABLE, first],
            // This segment is part of a mention that started earlier.
            "::" if before.previous().is_word() => return None,
            "." if is_field && !is_argument => return None,
            "::" | "." => vec![ANY_TYPE, first],
            _ if is_declared && !is_argument => return None,
            _ => vec![first],
        };
        while end.is("::") && (end.next().is_word() || end.precedes("$")) {
            let (segment, after) = end.next().segment();
            path.push(segment);
            end = after;
        }
        Some(Mention { token, path, end, is_argument })
    }

    /// The names that a string would capture if it were a format: `{NAME}` and `{:WIDTH$}`.
    fn in_format_string(token: Token<'a>) -> impl Iterator<Item = Mention<'a>> {
        let text = if token.class() == Class::Text { token.text() } else { "" };
        let fields = text.split('{').skip(1).filter_map(|field| Some(field.split_once('}')?.0));
        fields
            .flat_map(|field| field.split(|c: char| c != '_' && !c.is_alphanumeric()))
            .map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()))
            .filter(|name| !name.is_empty())
            .map(keywords::as_name)
            .map(move |name| Mention { token, path: vec![name], end: token, is_argument: false })
    }

    pub fn is_macro(&self) -> bool {
        self.end.is("!")
    }

    /// Whether a macro's variable is one of several segments, as in `$module::run`.
    pub fn is_spliced(&self) -> bool {
        self.path.len() > 1 && self.path.contains(&VARIABLE)
    }

    pub fn last_segment(&self) -> &'a str {
        self.path[self.path.len() - 1]
    }
}
