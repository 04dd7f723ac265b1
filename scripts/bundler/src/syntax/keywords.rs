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

/// Each keyword is listed as a raw name, so that one table gives both spellings.
///
/// `crate`, `self`, `Self` and `super` are left out, because they are segments of paths, as names
/// are. So is `union`, which is a keyword only before a name.
#[rustfmt::skip]
const KEYWORDS: [(Keyword, &[&str]); 5] = [
    (Keyword::NewType, &["r#enum", "r#struct", "r#trait"]),
    (Keyword::NewName, &["r#fn", "r#mod", "r#type"]),
    (Keyword::NewValue, &["r#const", "r#static"]),
    (Keyword::Unnamed, &["r#impl", "r#let", "r#use"]),
    (Keyword::Other, &[
        "r#_", "r#as", "r#async", "r#await", "r#break", "r#continue", "r#dyn", "r#else", "r#extern",
        "r#false", "r#for", "r#if", "r#in", "r#loop", "r#match", "r#move", "r#mut", "r#pub",
        "r#ref", "r#return", "r#true", "r#unsafe", "r#where", "r#while",
    ]),
];

impl Keyword {
    pub fn of(word: &str) -> Option<Keyword> {
        find(word).map(|(keyword, _)| keyword)
    }
}

/// The text of a word that is known to be a name: `r#type` for `type`, and `size` for `size`.
pub fn as_name(word: &str) -> &str {
    find(word).map_or(word, |(_, raw)| raw)
}

/// A name without its `r#`, as a file or a longer name has it.
pub fn without_prefix(name: &str) -> &str {
    name.trim_start_matches("r#")
}

fn find(word: &str) -> Option<(Keyword, &'static str)> {
    KEYWORDS.iter().find_map(|&(keyword, raw_names)| {
        raw_names.iter().find(|raw| &raw["r#".len()..] == word).map(|&raw| (keyword, raw))
    })
}
