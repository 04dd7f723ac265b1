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
use super::origins::Origins;
use crate::text::excerpt;
use std::path::Path;

/// Later errors often only follow from the first, and would push it off the screen.
const ERROR_LINES: usize = 40;

/// The warnings and then the errors, fit to show. There are `origins` if the file was a bundle.
/// The warnings then leave out those about `common`, which Cargo shows.
pub fn sort(build: &Build, origins: Option<&Origins>) -> [String; 2] {
    let (mut warnings, mut errors) = (String::new(), String::new());
    let lines: Vec<&str> = build.messages.lines().collect();
    let is_heading = |line: &str| match build.language {
        Language::Rust => line.starts_with("error") || line.starts_with("warning"),
        _ => !line.starts_with(' '),
    };
    let is_the_problems = |origins: &Origins, place| {
        origins.of_place(place).is_some_and(|(file, _)| origins.is_the_problems(file))
    };
    let is_own = |place| origins.is_none_or(|origins| is_the_problems(origins, place));
    for message in lines.chunk_by(|_, next| !is_heading(next)) {
        let text = origins.map_or_else(|| message.join("\n") + "\n", |it| renumber(message, it));
        if build.language != Language::Rust {
            let is_warning = build.program.is_some() || message[0].contains(": warning: ");
            *(if is_warning { &mut warnings } else { &mut errors }) += &text;
        } else if !message[0].starts_with("warning") {
            errors += &text;
        } else if message.iter().find_map(|line| place(line)).is_some_and(is_own) {
            warnings += &text;
        }
    }
    [excerpt::whole(warnings.as_bytes()), excerpt::first_lines(errors.as_bytes(), ERROR_LINES)]
}

/// The place that a line names, if the line introduces quoted code.
fn place(line: &str) -> Option<&str> {
    ["--> ", "::: "].iter().find_map(|arrow| line.trim_start().strip_prefix(arrow))
}

fn renumber(message: &[&str], origins: &Origins) -> String {
    let mut text = String::new();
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
        let numbered = split_margin(line).filter(|_| quoted.is_some());
        let Some((width, (file, number), code)) = numbered.and_then(|(margin, code)| {
            Some((margin.len(), origins.bundle.origin(margin.trim().parse().ok()?)?, code))
        }) else {
            text += &(origins.relocate(line) + "\n");
            continue;
        };
        // To rustc the bundle is one file, so it does not say when it passes to another of ours.
        if quoted.replace(file) != Some(file) {
            text += &format!("{:width$}::: {}\n", "", origins.place(file, number));
        }
        // A longer number takes the space after it, so the code stays above its carets.
        text += &format!("{:<1$}{code}\n", format!("{number:>width$}"), width + 1);
    }
    text
}

/// Splits `13 |     let n = 1;` at the space after its number.
fn split_margin(line: &str) -> Option<(&str, &str)> {
    let indent = line.len() - line.trim_start().len();
    let (margin, rest) = line.split_at(indent + line[indent..].find(' ')?);
    rest[1..].starts_with(['|', '+', '-', '~']).then(|| (margin, &rest[1..]))
}
