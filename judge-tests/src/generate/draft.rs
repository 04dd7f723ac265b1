//! An input in parts, any of which the shrinker may delete.

pub const ALPHABET: [u8; 26] = *b"abcdefghijklmnopqrstuvwxyz";

#[derive(Clone, PartialEq)]
pub struct Draft {
    /// The pieces of the input's text, before `key` is applied.
    pub text: Vec<String>,
    pub dictionary: Vec<String>,
    /// The letter that the input has for each letter of `text`.
    pub key: [u8; 26],
}

impl Draft {
    /// Applies the key, and keeps case.
    pub(crate) fn encrypt(&self, text: &str) -> String {
        let encrypt = |c: char| match c {
            'a'..='z' => char::from(self.key[c as usize - 'a' as usize]),
            'A'..='Z' => char::from(self.key[c as usize - 'A' as usize]).to_ascii_uppercase(),
            _ => c,
        };
        text.chars().map(encrypt).collect()
    }
}
