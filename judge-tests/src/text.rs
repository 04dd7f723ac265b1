//! Small jobs on text: taking it from a user's file, measuring it, and wording figures for a report.

pub mod excerpt;

use std::env;
use std::path::Path;
use std::time::Duration;

/// Drops the byte-order mark of a file as its user saved it, and turns UTF-16 that has one into
/// UTF-8. Any other bytes stay as they are.
pub fn without_mark(bytes: Vec<u8>) -> Vec<u8> {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = rest.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect();
        String::from_utf16_lossy(&units).into_bytes()
    };
    match &bytes[..] {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] => rest.to_vec(),
        _ => bytes,
    }
}

/// Edits the parts of some bytes that are UTF-8, and keeps the rest.
pub fn edit_valid(bytes: &[u8], edit: impl Fn(&str) -> String) -> Vec<u8> {
    bytes
        .utf8_chunks()
        .flat_map(|it| [edit(it.valid()).as_bytes(), it.invalid()].concat())
        .collect()
}

/// The size of a source once an editor or a browser's form has ended each line with CRLF.
pub fn pasted_size(source: &[u8]) -> u64 {
    let lines = source.split_inclusive(|&byte| byte == b'\n');
    let bare_breaks = lines.filter(|line| line.ends_with(b"\n") && !line.ends_with(b"\r\n"));
    (source.len() + bare_breaks.count()) as u64
}

pub fn is_lower_case_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// A count and its noun.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A path as short as the current folder allows.
pub fn short_path(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

pub fn milliseconds(time: Duration) -> String {
    format!("{:.1} ms", time.as_secs_f64() * 1e3)
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / f64::from(1 << 20))
}
