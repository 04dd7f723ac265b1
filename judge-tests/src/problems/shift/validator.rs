//! Holds an input to the letter of the statement, in one pass.

use crate::text::is_lower_case_word;

pub const LONGEST_CIPHER: usize = 255;

pub fn validate(input: &str) -> Result<(), String> {
    let mut lines = input.lines().zip(1..);
    loop {
        match lines.next().ok_or("no blank line after the dictionary")? {
            ("", 1) => return Err("line 1: the dictionary must come first".into()),
            ("", _) => break,
            (entry, number) if entry.trim() != entry => {
                return Err(format!("line {number}: white space around an entry"));
            }
            _ => {}
        }
    }
    loop {
        match lines.next().ok_or("the closing 0 is missing")? {
            ("0", _) => return Ok(()),
            (cipher, number) if !is_lower_case_word(cipher) => {
                return Err(format!("line {number}: a cipher must be letters a to z"));
            }
            (cipher, number) if cipher.len() > LONGEST_CIPHER => {
                return Err(format!("line {number}: a cipher of over {LONGEST_CIPHER} letters"));
            }
            _ => {}
        }
    }
}
