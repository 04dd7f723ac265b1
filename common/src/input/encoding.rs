//! The encodings that are read: UTF-8, Latin-1, and UTF-16 after a byte-order mark.

use std::io::{self, BufRead, Read};

pub enum Encoding {
    /// UTF-8 or Latin-1, which `decode` tells apart line by line.
    Bytes,
    /// The function joins two bytes in the file's byte order.
    Utf16(fn([u8; 2]) -> u16),
}

impl Encoding {
    /// Reads three bytes to look for a byte-order mark. Any of them that are not part of a mark
    /// are the start of the text, and are returned.
    pub fn read_mark(source: impl Read) -> io::Result<(Encoding, Vec<u8>)> {
        let mut start = Vec::new();
        source.take(3).read_to_end(&mut start)?;
        let (encoding, rest) = match &start[..] {
            [0xFF, 0xFE, rest @ ..] => (Encoding::Utf16(u16::from_le_bytes), rest),
            [0xFE, 0xFF, rest @ ..] => (Encoding::Utf16(u16::from_be_bytes), rest),
            [0xEF, 0xBB, 0xBF, rest @ ..] | rest => (Encoding::Bytes, rest),
        };
        Ok((encoding, rest.to_vec()))
    }

    /// Replaces `line` with the next line and its ending. UTF-16 is converted to UTF-8.
    pub fn read_line(&self, source: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<()> {
        line.clear();
        if let Encoding::Utf16(unit) = self {
            let (mut units, mut pair) = (Vec::new(), [0; 2]);
            while !units.ends_with(&[b'\n'.into()]) && !source.fill_buf()?.is_empty() {
                source.read_exact(&mut pair)?;
                units.push(unit(pair));
            }
            *line = String::from_utf16_lossy(&units).into_bytes();
            return Ok(());
        }
        source.read_until(b'\n', line).map(drop)
    }
}

/// Replaces `text` with `line`, read as UTF-8 if it is valid, and otherwise as Latin-1.
pub fn decode(line: &[u8], text: &mut String) {
    text.clear();
    match std::str::from_utf8(line) {
        Ok(utf8) => text.push_str(utf8),
        Err(_) => text.extend(line.iter().map(|&latin1| char::from(latin1))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_line(mut bytes: &[u8]) -> String {
        let (encoding, start) = Encoding::read_mark(&mut bytes).unwrap();
        let (mut line, mut text) = (b"stale".to_vec(), String::from("stale"));
        encoding.read_line(&mut start.chain(bytes), &mut line).unwrap();
        decode(&line, &mut text);
        text
    }

    #[test]
    fn each_encoding_gives_the_same_line() {
        for text in ["é\nnext", "é", "", "\n\n"] {
            let marked = format!("\u{feff}{text}");
            let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
            let latin1 = text.chars().map(|c| c as u8).collect();
            let forms: [Vec<u8>; 5] = [
                utf16(u16::to_le_bytes),
                utf16(u16::to_be_bytes),
                latin1,
                text.into(),
                marked.clone().into(),
            ];
            for form in forms {
                assert_eq!(
                    first_line(&form),
                    text.split_inclusive('\n').next().unwrap_or(""),
                    "{form:?}"
                );
            }
        }
    }

    #[test]
    fn a_newline_byte_inside_a_utf16_character_ends_no_line() {
        assert_eq!(first_line(b"\xff\xfe\n\x01a\0\n\0b\0"), "\u{10a}a\n");
    }
}
