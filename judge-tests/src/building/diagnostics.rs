//! Sorts a compiler's messages into errors and warnings, and renumbers them for the user's files.
//!
//! ```text
//! warning: unused variable: `n`                    warning: unused variable: `n`
//!   --> target/submissions/grid.rs:13:9              --> grid/src/main.rs:11:9
//!    |                                   becomes      |
//! 13 |     let n = 1;                              11 |     let n = 1;
//! ```

use super::compiler::Build;
use super::language::Language;
use super::origins::{Origins, is_in_common};
use super::paths::Respeller;
use crate::text::excerpt;
use std::path::Path;

/// Later errors often only follow from the first, and would push it off the screen.
const ERROR_LINES: usize = 40;
/// In a bundle `common` is a private module, and not all there. A warning about it whose heading
/// has one of these phrases may come only of that.
const BUNDLING_WARNINGS: [&str; 12] = [
    " never used",
    " never read",
    " never constructed",
    "unused import",
    "unused macro",
    "missing documentation",
    "unreachable `pub`",
    "crate-level",
    "crate level",
    "crate root",
    "lint expectation",
    "doesn't reexport anything",
];

/// The warnings, fit to show, and then the errors, which are still to be `shortened`. There are
/// `origins` if the file was a bundle.
pub fn sort(build: &Build, origins: Option<&Origins>) -> [String; 2] {
    let (mut warnings, mut errors) = (String::new(), String::new());
    let lines: Vec<&str> = build.messages.lines().collect();
    let is_heading = |line: &str| match build.language {
        Language::Rust => is_rust_heading(line),
        _ => !line.starts_with(' '),
    };
    for message in lines.chunk_by(|_, next| !is_heading(next)) {
        let text = origins.map_or_else(|| message.join("\n") + "\n", |it| renumber(message, it));
        if build.language != Language::Rust {
            let is_warning = build.program.is_some() || message[0].contains(": warning: ");
            *(if is_warning { &mut warnings } else { &mut errors }) += &text;
        } else if !message[0].starts_with("warning") {
            errors += &text;
        } else if is_the_users_warning(message, origins) {
            warnings += &text;
        }
    }
    [excerpt::whole(warnings.as_bytes()), errors]
}

/// Errors, fit to show.
pub fn shortened(errors: &str) -> String {
    excerpt::first_lines(errors.as_bytes(), ERROR_LINES)
}

pub fn is_rust_heading(line: &str) -> bool {
    line.starts_with("error") || line.starts_with("warning")
}

fn is_the_users_warning(message: &[&str], origins: Option<&Origins>) -> bool {
    let Some(place) = message.iter().find_map(|line| place(line)) else { return false };
    let Some(origins) = origins else { return true };
    // A value or a variable is local to a function, and a function is bundled whole.
    let is_local =
        ["warning: value ", "warning: variable "].iter().any(|it| message[0].starts_with(it));
    let may_be_bundlings = !is_local && BUNDLING_WARNINGS.iter().any(|it| message[0].contains(it));
    origins.of_place(place).is_some_and(|it| !is_in_common(it.0) || !may_be_bundlings)
}

/// The place that a line names, if the line introduces quoted code.
pub fn place(line: &str) -> Option<&str> {
    ["--> ", "::: "].iter().find_map(|arrow| line.trim_start().strip_prefix(arrow))
}

fn renumber(message: &[&str], origins: &Origins) -> String {
    let (mut text, mut respeller) = (String::new(), Respeller::default());
    // The user's file that is being quoted. It is `None` while another is, such as one of std's.
    let mut quoted: Option<&Path> = None;
    let first_file = message.iter().find_map(|line| origins.of_place(place(line)?)).map(|it| it.0);
    for line in message {
        if let Some(place) = place(line) {
            quoted = origins.of_place(place).map(|it| it.0);
        } else if line.starts_with("help") {
            // A suggestion names no place of its own.
            quoted = first_file;
        }
        let margin = margin(line).filter(|_| quoted.is_some());
        let origin = margin.and_then(|it| origins.bundle.origin(it.trim().parse().ok()?));
        let file = origin.map(|it| it.0).or(first_file);
        let line = respeller.line(line, !file.is_some_and(is_in_common));
        let Some((width, (file, number))) = margin.map(str::len).zip(origin) else {
            text += &(origins.relocate(&line) + "\n");
            continue;
        };
        // To rustc the bundle is one file, so it does not say when it passes to another of ours.
        if quoted.replace(file) != Some(file) {
            text += &format!("{:width$}::: {}\n", "", origins.place(file, number));
        }
        // A longer number takes the space after it, so the code stays above its carets.
        let code = &line[width + 1..];
        text += &format!("{:<1$}{code}\n", format!("{number:>width$}"), width + 1);
    }
    text
}

/// What comes before the space and the bar in `13 |     let n = 1;`. A short number is padded on its
/// left or on its right, by the compiler's version.
fn margin(line: &str) -> Option<&str> {
    let end = line.find(|c: char| c != ' ' && !c.is_ascii_digit())?;
    line[..end].strip_suffix(' ').filter(|_| line[end..].starts_with(['|', '+', '-', '~']))
}

#[cfg(test)]
mod tests {
    use super::margin;

    #[test]
    fn a_margin_may_be_padded_on_either_side() {
        let lines =
            ["105 | a | b", "  5 | -1", "5   | -1", "5   + use a;", "5   |", "5 apples | 1"];
        let margins = [Some("105"), Some("  5"), Some("5  "), Some("5  "), Some("5  "), None];
        assert_eq!(lines.map(margin), margins);
    }
}
