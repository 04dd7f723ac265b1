//! Compares an answer with the expected one: exactly, but for line endings and the final newline.

use crate::judging::rules::{Case, Rules};
use crate::text;
use crate::text::excerpt;
use std::cell::LazyCell;

/// Fails with a description of the first line that differs and that no checker accepts.
pub fn compare(case: &Case, answer: &[u8], rules: Option<&dyn Rules>) -> Result<(), String> {
    let expected = text::without_mark(&case.expected);
    let (expected, actual) = (lines(&expected), lines(answer));
    let checker = LazyCell::new(|| rules?.checker(&text::decode(&case.input)));
    for index in 0..expected.len().max(actual.len()) {
        let (expected, actual) = (expected.get(index).copied(), actual.get(index).copied());
        if expected == actual {
            continue;
        }
        let rule = match (expected, actual, &*checker) {
            (Some(expected), Some(actual), Some(checker)) => {
                let [expected, actual] = [expected, actual].map(String::from_utf8_lossy);
                let Err(rule) = checker(index, &expected, &actual) else { continue };
                format!(": {rule}")
            }
            _ => String::from(" differs"),
        };
        let [expected, actual] = excerpt::differing([expected, actual]);
        return Err(format!("line {}{rule}\nexpected: {expected}\nactual:   {actual}", index + 1));
    }
    Ok(())
}

fn lines(text: &[u8]) -> Vec<&[u8]> {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    let mut lines: Vec<&[u8]> = lines
        .map(|line| line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line))
        .collect();
    // A lone newline is the final newline of no text.
    if lines == [b""] {
        lines.clear();
    }
    lines
}
