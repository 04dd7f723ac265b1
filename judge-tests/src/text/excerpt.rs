//! Untrusted text made fit for a report: nothing invisible, nothing long, and every cut declared.

use crate::text::counted;

const WIDTH: usize = 72;
/// How many characters are shown before a difference that would otherwise be cut.
const LEAD: usize = 24;
const LINE_WIDTH: usize = 200;

/// Two lines, quoted, each cut to the part around their first difference.
pub fn differing(lines: [Option<&[u8]>; 2]) -> [Option<String>; 2] {
    let lines = lines.map(|line| line.map(|line| characters(line, char::is_ascii_graphic)));
    let same = match &lines {
        [Some(a), Some(b)] => a.iter().zip(b).take_while(|(a, b)| a == b).count(),
        _ => 0,
    };
    let start = if same < WIDTH { 0 } else { same - LEAD };
    lines.map(|line| line.map(|line| cut(&line, start, WIDTH, "\"")))
}

pub fn quoted(text: &str) -> String {
    cut(&characters(text.as_bytes(), char::is_ascii_graphic), 0, LEAD, "\"")
}

/// Every line, uncut.
pub fn whole(text: &[u8]) -> String {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| show_line(line.strip_suffix(b"\n").unwrap_or(line), usize::MAX)).collect()
}

pub fn first_lines(text: &[u8], count: usize) -> String {
    let lines = split(text);
    let (shown, rest) = lines.split_at(count.min(lines.len()));
    show(shown) + &lines_cut(rest.len())
}

pub fn last_lines(text: &[u8], count: usize) -> String {
    let lines = split(text);
    let (rest, shown) = lines.split_at(lines.len().saturating_sub(count));
    lines_cut(rest.len()) + &show(shown)
}

fn split(text: &[u8]) -> Vec<&[u8]> {
    let start = text.iter().take_while(|&&byte| byte == b'\n').count();
    let lines = text[start..].trim_ascii_end().split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| line.strip_suffix(b"\n").unwrap_or(line)).collect()
}

fn show(lines: &[&[u8]]) -> String {
    lines.iter().map(|line| show_line(line, LINE_WIDTH)).collect()
}

fn show_line(line: &[u8], width: usize) -> String {
    cut(&characters(line, |&c| !c.is_control() || c == '\t'), 0, width, "") + "\n"
}

fn lines_cut(count: usize) -> String {
    if count == 0 { String::new() } else { format!("({} cut)\n", counted(count, "line")) }
}

#[derive(PartialEq)]
enum Character {
    Plain(char),
    Escaped(char),
    /// Not UTF-8.
    Byte(u8),
}

fn characters(line: &[u8], is_plain: fn(&char) -> bool) -> Vec<Character> {
    let sort = |c: char| {
        if c == ' ' || is_plain(&c) { Character::Plain(c) } else { Character::Escaped(c) }
    };
    let chunks = line.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().map(sort).chain(chunk.invalid().iter().copied().map(Character::Byte))
    });
    chunks.collect()
}

fn cut(line: &[Character], start: usize, width: usize, quote: &str) -> String {
    let end = line.len().min(start + width);
    let shown = line[start..end].iter().map(|character| match character {
        Character::Plain(c) => c.to_string(),
        Character::Escaped(c) => c.escape_default().to_string(),
        Character::Byte(byte) => format!("\\x{byte:02x}"),
    });
    let mut text = format!("{quote}{}{quote}", shown.collect::<String>());
    if start > 0 {
        text = format!("({} cut) {text}", counted(start, "character"));
    }
    if end < line.len() {
        text += &format!(" ({} cut)", counted(line.len() - end, "character"));
    }
    text
}
