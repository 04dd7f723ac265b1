//! Untrusted text made fit for a report: nothing invisible, nothing long, and every cut declared.
//! Memory is spent only on what is shown, however long the text is.

use crate::text::counted;

const WIDTH: usize = 72;
/// How many characters are shown before a difference that would otherwise be cut.
const LEAD: usize = 24;
const LINE_WIDTH: usize = 200;

/// Two lines, quoted, each cut to the part around their first difference.
pub fn differing(lines: [Option<&[u8]>; 2]) -> [Option<String>; 2] {
    let lines = lines.map(|line| line.map(|line| characters(line, char::is_ascii_graphic)));
    let same = match lines.clone() {
        [Some(a), Some(b)] => a.zip(b).take_while(|(a, b)| a == b).count(),
        _ => 0,
    };
    let start = if same < WIDTH { 0 } else { same - LEAD };
    lines.map(|line| line.map(|line| cut(line, start, WIDTH, "\"")))
}

pub fn quoted(text: &str) -> String {
    cut(characters(text.as_bytes(), char::is_ascii_graphic), 0, LEAD, "\"")
}

/// Every line, uncut.
pub fn whole(text: &[u8]) -> String {
    lines(text).map(|line| show_line(line, usize::MAX)).collect()
}

pub fn first_lines(text: &[u8], count: usize) -> String {
    let mut lines = lines(without_blank_ends(text));
    let shown: String = lines.by_ref().take(count).map(|it| show_line(it, LINE_WIDTH)).collect();
    shown + &lines_cut(lines.count())
}

pub fn last_lines(text: &[u8], count: usize) -> String {
    let lines = lines(without_blank_ends(text));
    let skipped = lines.clone().count().saturating_sub(count);
    let shown: String = lines.skip(skipped).map(|it| show_line(it, LINE_WIDTH)).collect();
    lines_cut(skipped) + &shown
}

fn without_blank_ends(text: &[u8]) -> &[u8] {
    let start = text.iter().take_while(|&&byte| byte == b'\n').count();
    text[start..].trim_ascii_end()
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| line.strip_suffix(b"\n").unwrap_or(line))
}

fn show_line(line: &[u8], width: usize) -> String {
    cut(characters(line, |&c| !c.is_control() || c == '\t'), 0, width, "") + "\n"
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

fn characters(line: &[u8], is_plain: fn(&char) -> bool) -> impl Iterator<Item = Character> + Clone {
    let sort = move |c: char| {
        if c == ' ' || is_plain(&c) { Character::Plain(c) } else { Character::Escaped(c) }
    };
    line.utf8_chunks().flat_map(move |chunk| {
        chunk.valid().chars().map(sort).chain(chunk.invalid().iter().copied().map(Character::Byte))
    })
}

fn cut(line: impl Iterator<Item = Character>, start: usize, width: usize, quote: &str) -> String {
    let mut rest = line.skip(start);
    let shown = rest.by_ref().take(width).map(|character| match character {
        Character::Plain(c) => c.to_string(),
        Character::Escaped(c) => c.escape_default().to_string(),
        Character::Byte(byte) => format!("\\x{byte:02x}"),
    });
    let mut text = format!("{quote}{}{quote}", shown.collect::<String>());
    if start > 0 {
        text = format!("({} cut) {text}", counted(start, "character"));
    }
    match rest.count() {
        0 => text,
        count => format!("{text} ({} cut)", counted(count, "character")),
    }
}
