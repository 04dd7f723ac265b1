//! What an item may amount to once its macros have run. The cost is linear in their tokens.
//!
//! No macro is really expanded. An item, called the *site*, stands for its own tokens and for all
//! the tokens of each macro that it calls, directly or not. These are its *writers*.
//!
//! ```text
//! macro_rules! constant { ($name:ident, $value:expr) => { const $name: u8 = $value; } }
//! constant!(TOP, u8::MAX);
//! ```
//!
//! The call has two writers, itself and `constant`. Some argument lands after `const`, but which
//! one is not worked out, so the call is guessed to define `TOP`, `u8` and `MAX`. A guess may make
//! the bundle keep more code, but it must never change code or hide another meaning.

use super::mentions::Mention;
use crate::load::tree::{Id, Tree};
use crate::syntax::imports::GLOB;
use crate::syntax::keywords::Keyword;
use crate::syntax::token::{Span, Token};
use std::collections::HashSet;

#[derive(Default)]
pub struct Expansion<'a> {
    /// The site, and then each macro that it reaches.
    pub writers: Vec<Id>,
    pub tokens: Vec<Token<'a>>,
    pub mentions: Vec<Mention<'a>>,
    /// The names that it may define, at any depth. `GLOB` stands for any that a `use` may bring in.
    pub names: HashSet<&'a str>,
    /// The names that it may give to another type, and those that it may give to a module.
    pub aliases: HashSet<&'a str>,
    pub modules: HashSet<&'a str>,
    pub defines_inner_macro: bool,
}

impl<'a> Expansion<'a> {
    pub fn new(tree: &'a Tree, writers: Vec<Id>) -> Expansion<'a> {
        let tokens: Vec<Token> = writers.iter().flat_map(|&id| tree.own_tokens(id)).collect();
        let mentions = writers.iter().flat_map(|&id| Mention::all_in(tree, id)).collect();
        let defines_inner_macro = tokens.iter().any(|token| token.defines_inner_macro());
        let names = guess_names(&tokens);
        let [mut aliases, modules] = ["type", "mod"].map(|it| declared_by(it, &tokens));
        // An import such as `use $old as $new` is not followed, so it counts as an alias.
        if tokens.iter().filter_map(|it| it.use_statement()).any(Span::has_variable) {
            aliases.extend(arguments(&tokens));
        }
        Expansion { writers, tokens, mentions, names, aliases, modules, defines_inner_macro }
    }

    /// Whether any of its tokens is `text`.
    pub fn has(&self, text: &str) -> bool {
        self.tokens.iter().any(|token| token.is(text))
    }

    /// Whether an argument may end up after `mark`, as one does after the dot in `x.$method()`.
    pub fn splices_after(&self, mark: &str) -> bool {
        self.tokens.iter().any(|&token| token.is(mark) && may_precede_argument(token))
    }

    /// Whether it calls a macro whose name is an argument, as in `$name!()`.
    pub fn calls_argument(&self) -> bool {
        self.tokens.iter().any(|it| it.is("$") && it.next().is_word() && it.ahead(2).is("!"))
    }
}

fn guess_names<'a>(tokens: &[Token<'a>]) -> HashSet<&'a str> {
    // An argument becomes a new name in `fn $name` and the like, and in `macro_rules! $name`.
    let defines_argument =
        tokens.iter().any(|&it| (introduces_name(it) || it.is("!")) && may_precede_argument(it));
    let mut names = HashSet::new();
    for &word in tokens.iter().filter(|token| token.is_word()) {
        if word.is("use") && !word.is_in_function() {
            names.insert(GLOB);
        } else if introduces_name(word.previous())
            || word.defines_inner_macro()
            || defines_argument && word.is_argument()
        {
            names.insert(word.text());
        }
    }
    names
}

/// The names that may follow `keyword`. Where no name is written out, as in `type $name`, any of the
/// arguments may be the one.
fn declared_by<'a>(keyword: &str, tokens: &[Token<'a>]) -> HashSet<&'a str> {
    let followers = tokens.iter().filter(|it| it.is(keyword)).map(|it| it.next());
    let (names, others): (Vec<Token>, Vec<Token>) = followers.partition(|it| it.is_name());
    let mut declared = HashSet::from_iter(names.into_iter().map(Token::text));
    if !others.is_empty() {
        declared.extend(arguments(tokens));
    }
    declared
}

fn arguments<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = &'a str> {
    tokens.iter().filter(|it| it.is_name() && it.is_argument()).map(|it| it.text())
}

/// Whether the word after this token may be the name of a new item.
fn introduces_name(token: Token) -> bool {
    matches!(token.keyword(), Some(Keyword::NewType | Keyword::NewName | Keyword::NewValue))
        || token.is("mut") && token.follows("static")
}

/// Whether a token is before a variable, or separates a repetition, as `::` does in `$($name)::+`.
fn may_precede_argument(token: Token) -> bool {
    token.next().starts_variable()
        || token.follows(")") && (token.precedes("+") || token.precedes("*"))
}
