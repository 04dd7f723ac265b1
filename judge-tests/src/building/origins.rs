//! Turns places in a bundle into places in the user's own files:
//!
//! ```text
//! panicked at target/submissions/grid.rs:13:5    becomes    panicked at grid/src/main.rs:11:5
//! ```

use crate::text::short_path;
use bundler::{Bundle, Style};
use std::path::{Path, PathBuf};

pub struct Origins {
    pub bundle: Bundle,
    pub style: Style,
    /// What the compiler was told to call the bundle.
    pub name: String,
    pub workspace: PathBuf,
}

impl Origins {
    /// Rewrites every `NAME:LINE` and `NAME:LINE:COLUMN` in the text.
    pub fn relocate(&self, text: &str) -> String {
        let prefix = format!("{}:", self.name);
        let mut pieces = text.split(&prefix);
        let mut relocated = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let found = split_number(piece)
                .and_then(|(line, rest)| Some((self.bundle.origin(line)?, rest)));
            let Some(((file, line), mut rest)) = found else {
                relocated += &format!("{prefix}{piece}");
                continue;
            };
            // Compact code has lost its indentation, so its columns are not the user's.
            if self.style == Style::Compact && is_in_common(file) {
                rest = rest.strip_prefix(':').and_then(split_number).map_or(rest, |(_, rest)| rest);
            }
            relocated += &format!("{}{rest}", self.place(file, line));
        }
        relocated
    }

    /// The origin of a place that starts with the bundle's name.
    pub fn of_place(&self, place: &str) -> Option<(&Path, usize)> {
        let (line, _) = split_number(place.strip_prefix(&self.name)?.strip_prefix(':')?)?;
        self.bundle.origin(line)
    }

    /// `FILE:LINE`, with a path that works from the current folder.
    pub fn place(&self, file: &Path, line: usize) -> String {
        format!("{}:{line}", short_path(&self.workspace.join(file)))
    }
}

/// Whether the file of an origin is one of `common`'s, and not the problem's or a helper's.
pub fn is_in_common(file: &Path) -> bool {
    file.starts_with("common")
}

/// The number that the text starts with, and the rest.
fn split_number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}
