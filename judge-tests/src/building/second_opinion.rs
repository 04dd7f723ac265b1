//! Picks the errors of Cargo's that add to a bundle's. Cargo sees all of `common`, so it can know
//! more about an item that the bundle left out:
//!
//! ```text
//! the bundle    cannot find function `gcd` in module `common::maths`
//! Cargo         function `gcd` is private
//! ```
//!
//! The cost is one pass over each text.

use super::diagnostics::{is_rust_heading, place};
use crate::text::short_path;
use std::collections::HashSet;
use std::path::Path;

/// Each error in Cargo's messages with a heading, help or suggested line that the bundle's lack.
pub fn further_errors(cargos_messages: &str, bundles_errors: &str, workspace: &Path) -> String {
    let known: HashSet<String> = bundles_errors.lines().filter_map(gist).collect();
    let lines = Vec::from_iter(cargos_messages.lines());
    let further = lines.chunk_by(|_, next| !is_rust_heading(next)).filter(|message| {
        is_error_in_code(message)
            && message.iter().filter_map(|it| gist(it)).any(|it| !known.contains(&it))
    });
    // The first blank line ends an error, and a summary may follow it.
    let errors = further.map(|message| message.iter().take_while(|line| !line.is_empty()));
    errors
        .map(|error| String::from_iter(error.map(|line| from_here(line, workspace))) + "\n")
        .collect()
}

/// Cargo's own troubles, such as a manifest that it refuses, are not why a bundle fails.
fn is_error_in_code(message: &[&str]) -> bool {
    message[0].starts_with("error")
        && message.iter().filter_map(|line| place(line)).any(|it| it.contains(".rs:"))
}

/// What a heading, a help or a suggested line says, without what bundling alone can change: the
/// margin, the spaces, and that `common` is a module.
fn gist(line: &str) -> Option<String> {
    let heading = line.strip_prefix("error");
    let help = || Some(line.split_once("help: ")?.1);
    let suggestion =
        || line.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).strip_prefix("+ ");
    let text = heading.or_else(help).or_else(suggestion)?;
    Some(text.replace("crate `common`", "module `common`").replace(' ', ""))
}

/// Cargo names a file from the workspace, and a report names it from the current folder.
fn from_here(line: &str, workspace: &Path) -> String {
    let Some(place) = place(line) else { return format!("{line}\n") };
    format!("{}{}\n", &line[..line.len() - place.len()], short_path(&workspace.join(place)))
}

#[cfg(test)]
mod tests {
    use super::further_errors;

    #[test]
    fn an_error_is_further_if_its_heading_its_help_or_a_suggested_line_is_new() {
        let bundles = "error: no `a` in module `common`\nhelp: import it\n 3 + use std::a;\n";
        let further = |cargos: &str| further_errors(cargos, bundles, "/w".as_ref());
        let error = "error: no `a` in crate `common`\n --> p/main.rs:1:1\n";
        for same in ["", "help: import it\n1   +   use std::a;\n", "  = note: another\n"] {
            assert_eq!(further(&format!("{error}{same}\nerror: could not compile `p`\n")), "");
        }
        for new in ["  = help: another\n", "  | ^ help: another\n", "1 + use common::a;\n"] {
            let shown = format!("{error}{new}\n").replace("p/", "/w/p/");
            assert_eq!(further(&format!("{error}{new}\nFor more information, ask.\n")), shown);
        }
        assert_eq!(further("error: b\n --> /a.rs:1:1\n"), "error: b\n --> /a.rs:1:1\n\n");
        assert_eq!(further("warning: b\n --> a.rs:1:1\nerror: c\n --> Cargo.toml:1:1\n"), "");
    }
}
