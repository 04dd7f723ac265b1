//! Printing, with colour and progress only on a terminal.

use std::env;
use std::io::{self, IsTerminal, Write};

/// Unlike `println!`, does not panic when the reader has left.
pub fn say(text: &str) {
    progress("");
    let _ = writeln!(io::stdout(), "{text}");
}

pub fn say_indented(indent: usize, text: &str) {
    text.lines().for_each(|line| say(format!("{:indent$}{line}", "").trim_end()));
}

/// Prints under a row of the table, in line with the case's name.
pub fn say_detail(text: &str) {
    say_indented(7, text);
}

/// Shows a line that the next one replaces.
pub fn progress(text: &str) {
    if understands_escapes(&io::stderr()) {
        let _ = write!(io::stderr(), "\r\x1b[K{text}");
    }
}

/// Green or red.
pub fn paint(text: &str, is_good: bool) -> String {
    let is_unwanted = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    if is_unwanted || !understands_escapes(&io::stdout()) {
        return text.into();
    }
    format!("\x1b[{}m{text}\x1b[0m", if is_good { 32 } else { 31 })
}

fn understands_escapes(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Text that a shell reads back as one word.
pub fn shell_word(text: &str) -> String {
    let is_plain = text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./".contains(c));
    if is_plain { text.into() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
