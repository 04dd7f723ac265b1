//! Words a crashed program's stderr for its author, in one pass over the text. A Rust backtrace
//! keeps only the places in the program's own source, and each of those once:
//!
//! ```text
//! stack backtrace:                                  the calls that led here, the last first:
//!    0: core::panicking::panic_fmt                    sum.rs:2:5
//!              at /rustc/…/panicking.rs:80:14   =>    sum.rs:7:9
//!    1: main::add
//!              at /home/ada/sum.rs:2:5
//!    2: main::main
//!              at /home/ada/sum.rs:7:9
//! ```

use crate::text::excerpt;

/// Rust's advice after a panic. It cannot be followed, as the judge sets that variable itself.
pub const BACKTRACE_NOTE: &str =
    "note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace\n";
const DEBUG_NOTE: &str = "note: --debug shows the calls that led here\n";
pub const BACKTRACE_START: &str = "stack backtrace:\n";
const BACKTRACE_END: &str = "note: Some details are omitted";
/// More calls than this would push the panic's message out of the report.
const MOST_CALLS: usize = 24;

pub struct Traces {
    /// The path of the file that was built, which may be a copy.
    pub file: String,
    /// What the user calls that file.
    pub name: String,
    pub is_rust: bool,
}

impl Traces {
    pub fn reword(&self, stderr: &str) -> String {
        let stderr = stderr.replace(&self.file, &self.name);
        if !self.is_rust {
            return stderr;
        }
        let mut pieces = stderr.split(BACKTRACE_START);
        let before = pieces.next().unwrap_or_default().replace(BACKTRACE_NOTE, DEBUG_NOTE);
        pieces.fold(before, |text, piece| text + &self.own_calls(piece))
    }

    /// Condenses the backtrace that the text starts with, and keeps what follows it.
    fn own_calls(&self, text: &str) -> String {
        let mut lines = text.split_inclusive('\n').peekable();
        let (prefix, mut calls) = (format!("{}:", self.name), Vec::new());
        while let Some(line) = lines.next_if(|line| line.starts_with(' ')) {
            let path = line.trim_start().strip_prefix("at ").unwrap_or_default();
            // The name follows the compiler's folder. A file of std's may end in the same name.
            let Some((folder, position)) = path.rsplit_once(&prefix) else { continue };
            let call = format!("  {prefix}{position}");
            if !is_in_std(folder) && !calls.contains(&call) {
                calls.push(call);
            }
        }
        lines.next_if(|line| line.starts_with(BACKTRACE_END));
        let calls = excerpt::first_lines(calls.concat().as_bytes(), MOST_CALLS);
        format!("the calls that led here, the last first:\n{calls}{}", String::from_iter(lines))
    }
}

fn is_in_std(folder: &str) -> bool {
    ["core", "alloc", "std"].iter().any(|name| folder.contains(&format!("/library/{name}/src/")))
}

#[cfg(test)]
mod tests {
    use super::Traces;

    #[test]
    fn a_backtrace_keeps_each_of_the_sources_places_once() {
        let traces =
            Traces { file: "/copy/range.rs".into(), name: "range.rs".into(), is_rust: true };
        let stderr = "oops
stack backtrace:
   0: core::iter::range::next
             at /rustc/59807616/library/core/src/iter/range.rs:80:14
   1: main::find
             at /home/range.rs:2:5
   2: main::find
             at /home/range.rs:2:5
   3: main::main
             at /home/range.rs:7:9
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.
last words
";
        let calls = "the calls that led here, the last first:\n  range.rs:2:5\n  range.rs:7:9";
        assert_eq!(traces.reword(stderr), format!("oops\n{calls}\nlast words\n"));
    }
}
