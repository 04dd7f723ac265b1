//! What part a token plays, as far as the tokens around it can tell.
//!
//! Most questions look at a neighbour or at the enclosing brackets. Those that scan say so.

use super::keywords::Keyword;
use super::token::{Span, Token};

/// The segment that stands in a path for any of a macro's variables.
pub const VARIABLE: &str = "$";

/// Whether a name is spelled like a type or a trait, and not like a variable or a constant.
pub fn is_camel_case(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}

impl<'a> Token<'a> {
    pub fn keyword(self) -> Option<Keyword> {
        if self.is("union") && !self.follows("$") && !self.follows(".") {
            return (self.precedes("$") || self.next().is_name()).then_some(Keyword::NewType);
        }
        Keyword::of(self.text())
    }

    /// Whether it is a word that can be a segment of a path.
    pub fn is_name(self) -> bool {
        self.is_word() && self.keyword().is_none()
    }

    pub fn is_lifetime(self) -> bool {
        self.text().starts_with('\'') && !self.text().ends_with('\'')
    }

    /// Whether it may be the `as` of `<A as B>::C`, and not a cast's. This scans the statement.
    pub fn is_qualifying_as(self) -> bool {
        let rest = || self.onward().outermost().take_while(|token| !token.is(";"));
        self.is("as") && rest().any(|token| token.reads(&[">", "::"]))
    }

    /// Whether it is the `$` of a macro's variable or repetition, and not that of `$crate`.
    pub fn starts_variable(self) -> bool {
        self.is("$") && !self.precedes("crate")
    }

    /// The segment of a path that starts here, and the token after that segment.
    pub fn segment(self) -> (&'a str, Token<'a>) {
        match self.text() {
            "$" if self.precedes("crate") => ("$crate", self.ahead(2)),
            "$" => (VARIABLE, self.next().skip()),
            word => (word, self.next()),
        }
    }

    /// Whether this `::` starts a path, as in `::std::mem`, and does not continue one.
    pub fn starts_path(self) -> bool {
        let follows_mark = self.follows(">") || self.follows_repetition();
        if !follows_mark && !self.previous().is_name() {
            return true;
        }
        // After `>`, a repetition or a name, `::` usually continues a path, as in `Vec<u8>::new`.
        // It starts one in `2 > ::common::f()`, `$($step;)* ::common::f()` and
        // `$operator ::common::f()`. Only paths into `common` are rewritten, so only those
        // exceptions are looked for.
        let is_set_apart = !self.gap().is_empty() && self.next().gap().is_empty();
        self.reads(&["::", "common", "::"])
            && !self.ahead(3).is("<")
            && (follows_mark || is_set_apart)
    }

    /// Whether it comes just after a macro's repetition, such as `$(…)*` or `$(…)::+`.
    pub fn follows_repetition(self) -> bool {
        let ends_repeated_part = |closer: Token| {
            closer.is(")") && closer.brackets_around().next().is_some_and(|open| open.follows("$"))
        };
        let operator = self.previous();
        let closer_or_separator = operator.previous();
        matches!(operator.text(), "*" | "+" | "?")
            && [closer_or_separator, closer_or_separator.previous()]
                .into_iter()
                .any(ends_repeated_part)
    }

    /// Whether it starts an `extern crate common;`.
    pub fn starts_extern_common(self) -> bool {
        self.reads(&["extern", "crate", "common", ";"])
    }

    /// Whether it is inside the arguments of a macro call.
    pub fn is_argument(self) -> bool {
        self.brackets_around().any(|open| open.follows("!") && open.previous().previous().is_name())
    }

    /// Whether this token is inside `stringify!(…)`, where it is text and names nothing.
    pub fn is_stringified(self) -> bool {
        self.brackets_around().any(|open| open.follows("!") && open.previous().follows("stringify"))
    }

    /// The opening bracket of the attribute that it is in, if it is in one.
    pub fn attribute_around(self) -> Option<Token<'a>> {
        self.brackets_around().find(|open| {
            open.is("[") && (open.follows("#") || open.follows("!") && open.previous().follows("#"))
        })
    }

    /// Whether it is in a function. This scans the head of each block around it.
    pub fn is_in_function(self) -> bool {
        self.brackets_around().any(|open| {
            let earlier = self.source.token(0).until(open).iter().rev().map(Token::text);
            earlier.take_while(|text| !matches!(*text, ";" | "{" | "}")).any(|text| text == "fn")
        })
    }

    /// Whether it is the name in a `macro_rules!`.
    pub fn defines_macro(self) -> bool {
        self.follows("!") && self.previous().follows("macro_rules")
    }

    /// Whether it is the name in a `macro_rules!` that is inside a function or another macro.
    pub fn defines_inner_macro(self) -> bool {
        self.defines_macro() && !self.brackets_around().all(Token::opens_module)
    }

    /// Whether a macro of its name is defined earlier in a block around it. This scans the blocks.
    pub fn names_local_macro(self) -> bool {
        let mut blocks = self.brackets_around().filter(|open| !open.opens_module());
        blocks.any(|open| {
            let mut earlier = open.next().until(self).outermost();
            earlier.any(|token| token.is(self.text()) && token.defines_macro())
        })
    }

    fn opens_module(self) -> bool {
        self.previous().follows("mod")
    }

    /// If it starts a `use` statement, the tokens of its paths. This scans the statement.
    pub fn use_statement(self) -> Option<Span<'a>> {
        // `use<'a>` is a bound of an `impl Trait` type.
        if !self.is("use") || self.precedes("<") {
            return None;
        }
        self.onward().outermost().find(|token| token.is(";")).map(|end| self.next().until(end))
    }

    /// Whether it is the first segment of an import, as `a` and `c` are in `use {a::b, c};`.
    pub fn starts_import(self) -> bool {
        let mut outward = [self].into_iter().chain(self.brackets_around());
        let outermost = outward.find(|token| !token.follows("{") && !token.follows(","));
        outermost.is_some_and(|token| token.previous().use_statement().is_some())
    }
}

impl Span<'_> {
    /// Whether it has a macro's variable or repetition, at any depth.
    pub fn has_variable(self) -> bool {
        self.iter().any(Token::starts_variable)
    }
}
