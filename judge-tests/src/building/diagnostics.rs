//! Sorts rustc's messages into errors and warnings, and renumbers them for the user's own files.
//!
//! ```text
//! warning: unused variable: `n`                    warning: unused variable: `n`
//!   --> target/submissions/grid.rs:13:9              --> grid/src/main.rs:11:9
//!    |                                   becomes      |
//! 13 |     let n = 1;                              11 |     let n = 1;
//! ```

use super::origins::Origins;
use std::path::Path;

#[derive(Default)]
pub struct Diagnostics {
    /// Everything but rustc's warnings. That includes all that gcc or Python says.
    pub errors: String,
    /// For a bundle, these leave out the warnings about `common`, which Cargo shows.
    pub warnings: String,
}

impl Diagnostics {
    /// There are `origins` if the file was a bundle.
    pub fn sort(messages: &str, origins: Option<&Origins>) -> Diagnostics {
        let mut sorted = Diagnostics::default();
        let lines: Vec<&str> = messages.lines().collect();
        let is_heading = |line: &str| line.starts_with("error") || line.starts_with("warning");
        for message in lines.chunk_by(|_, next| !is_heading(next)) {
            let text =
                origins.map_or_else(|| message.join("\n") + "\n", |it| renumber(message, it));
            let is_own = |place| match origins {
                Some(origins) => {
                    origins.of_place(place).is_some_and(|it| origins.is_the_problems(it.0))
                }
                None => true,
            };
            if !message[0].starts_with("warning") {
                sorted.errors += &text;
            } else if message.iter().find_map(|line| place(line)).is_some_and(is_own) {
                sorted.warnings += &text;
            }
        }
        sorted
    }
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
