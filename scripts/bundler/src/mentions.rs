//! The paths and methods that an item's tokens mention, in one pass.

use crate::foreign;
use crate::lexer::Kind;
use crate::source::Source;
use crate::tree::{Id, Tree};
use std::ops::Range;

/// Starts a path whose owner tokens cannot tell, as in `x.len()` and `<[T]>::len`.
pub const ANY_TYPE: &str = ".";

const KEYWORDS: &str = "as async await break const continue dyn else enum extern false fn for if \
    impl in let loop match mod move mut pub ref return static struct trait true type unsafe use \
    where while _";
const FRAGMENTS: &str = "block expr ident item lifetime literal meta pat path stmt tt ty vis";
/// The keywords before a name that is being given, and not used.
const DEFINING: &str = "enum fn mod struct trait type";

pub struct Mention {
    pub token: usize,
    /// Never empty.
    pub path: Vec<String>,
    pub is_macro: bool,
    /// In a macro's arguments, which may put it to any use.
    pub is_argument: bool,
}

impl Mention {
    /// All but those in `use` statements, which are imports.
    pub fn all_in(tree: &Tree, id: Id) -> Vec<Mention> {
        let (mut mentions, mut resume) = (Vec::new(), 0);
        for (source, index) in tree.own_tokens(id) {
            if let Some(statement) = source.use_statement(index) {
                resume = statement.end;
            }
            if index >= resume {
                mentions.extend(Mention::at(source, index));
                mentions.extend(format_arguments(source, index).map(|name| Mention {
                    token: index,
                    path: vec![name.into()],
                    is_macro: false,
                    is_argument: false,
                }));
            }
        }
        if tree[id].item.has_local_inner_macros() {
            let bare_calls = mentions.iter_mut().filter(|it| it.is_macro && it.path.len() == 1);
            bare_calls.for_each(|call| call.path.insert(0, "$crate".into()));
        }
        mentions
    }

    pub fn all_among(source: &Source, tokens: Range<usize>) -> impl Iterator<Item = Mention> {
        tokens.filter_map(|index| Mention::at(source, index))
    }

    /// The mention that starts at a token.
    fn at(source: &Source, token: usize) -> Option<Mention> {
        if !source.is_word(token) || foreign::lists(KEYWORDS, source.at(token)) {
            return None;
        }
        // In `$name:ty`, the `ty` is a kind of fragment.
        if source.reads(token.saturating_sub(3), &["$"])
            && source.before(token) == ":"
            && foreign::lists(FRAGMENTS, source.at(token))
        {
            return None;
        }
        let is_argument = source.is_argument(token);
        let (first, mut end) = source.segment(token - usize::from(source.before(token) == "$"));
        let start = if source.before(token) == "$" { token - 1 } else { token };
        let is_field = !matches!(source.at(end), "(" | "::");
        // Before a colon is a field or a variable, unless it is a type with a bound.
        let is_label = source.at(end) == ":" && first.starts_with(char::is_lowercase);
        let is_new = foreign::lists(DEFINING, source.before(start)) || is_label;
        let mut path = match source.before(start) {
            "::" if source.starts_path(start - 1) => vec![first],
            "::" if source.is_word(start - 2) => return None,
            "." if is_field && !is_argument => return None,
            "::" | "." => vec![ANY_TYPE.into(), first],
            _ if is_new && !is_argument || source.defines_macro(token) => return None,
            _ => vec![first],
        };
        while source.at(end) == "::" && (source.is_word(end + 1) || source.at(end + 1) == "$") {
            let next;
            (next, end) = source.segment(end + 1);
            path.push(next);
        }
        let is_macro = source.at(end) == "!";
        Some(Mention { token, path, is_macro, is_argument })
    }
}

/// The names that a string could capture as a format: `{name}`, and `name$` as a width.
fn format_arguments(source: &Source, index: usize) -> impl Iterator<Item = &str> {
    let text = if source.tokens[index].kind == Kind::Text { source.at(index) } else { "" };
    let fields = text.split('{').skip(1).filter_map(|field| Some(field.split_once('}')?.0));
    let words = fields.flat_map(|field| field.split(|c: char| c != '_' && !c.is_alphanumeric()));
    words
        .map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()))
        .filter(|it| !it.is_empty())
}
