//! Rust's keywords, grouped by what they say about the word after them.

#[derive(Clone, Copy, PartialEq)]
pub enum Keyword {
    /// It starts an item, and the next word is the name of a new type or trait.
    NewType,
    /// It starts an item, and the next word is the name of a new function, module or alias.
    NewName,
    /// It may start an item and name a new value, but it also occurs in `*const T` and `const fn`.
    NewValue,
    /// It may start an item or a statement that has no name of its own.
    Unnamed,
    Other,
}

impl Keyword {
    /// `crate`, `self`, `Self` and `super` are left out, because they are segments of paths, as
    /// names are. `union` is a keyword only before a name, which the caller must check.
    pub fn of(word: &str) -> Option<Keyword> {
        Some(match word {
            "enum" | "struct" | "trait" | "union" => Keyword::NewType,
            "fn" | "mod" | "type" => Keyword::NewName,
            "const" | "static" => Keyword::NewValue,
            "impl" | "let" | "use" => Keyword::Unnamed,
            "_" | "as" | "async" | "await" | "break" | "continue" | "dyn" | "else" | "extern"
            | "false" | "for" | "if" | "in" | "loop" | "match" | "move" | "mut" | "pub" | "ref"
            | "return" | "true" | "unsafe" | "where" | "while" => Keyword::Other,
            _ => return None,
        })
    }
}
