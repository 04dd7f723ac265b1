//! Cuts a command line, or a `judge.flags` file, into flags. What they mean is in `options`.

use crate::report::console;
use crate::text;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// The flags that take no value.
pub const SWITCHES: [&str; 5] = ["--also-stdin", "--compact", "--debug", "--ignore-case", "--show"];
const CHECK_ONLY: [&str; 1] = ["--cases"];
const STRESS_ONLY: [&str; 7] =
    ["--generator", "--max-size", "--only", "--reference", "--rounds", "--seed", "--size"];

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Check,
    Stress,
}

pub struct Flag {
    pub name: String,
    pub value: Option<String>,
    /// What a relative path starts from.
    pub folder: PathBuf,
    /// What an error starts with: the file and line, if there are any.
    pub place: String,
}

impl Flag {
    pub fn suits(&self, tool: Tool) -> bool {
        let others: &[&str] = if tool == Tool::Check { &STRESS_ONLY } else { &CHECK_ONLY };
        !others.contains(&self.name.as_str())
    }

    /// The flag and its value, quoted for a shell, each after a space.
    pub fn as_typed(&self) -> String {
        let words = [&self.name].into_iter().chain(&self.value);
        words.map(|word| format!(" {}", console::shell_word(word))).collect()
    }
}

/// The problems named, and the flags.
pub fn from_command_line(arguments: &[OsString]) -> (Vec<String>, Vec<Flag>) {
    let (mut problems, mut flags) = (Vec::new(), Vec::new());
    let mut arguments = arguments.iter().map(|argument| argument.to_string_lossy().into_owned());
    while let Some(argument) = arguments.next() {
        let (name, value) = match argument.split_once('=') {
            _ if !argument.starts_with('-') => {
                problems.push(argument);
                continue;
            }
            Some((name, value)) => (name.into(), Some(value.into())),
            None if SWITCHES.contains(&argument.as_str()) => (argument, None),
            None => (argument, arguments.next()),
        };
        flags.push(Flag { name, value, folder: PathBuf::new(), place: String::new() });
    }
    (problems, flags)
}

pub fn file(folder: &Path) -> PathBuf {
    folder.join("judge.flags")
}

/// The flags in a problem's `judge.flags`, if it has one.
pub fn from_file(folder: &Path) -> Result<Vec<Flag>, String> {
    let path = file(folder);
    let file = text::short_path(&path);
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        bytes => bytes.map_err(|error| format!("{file}: {error}"))?,
    };
    let bytes = text::without_mark(bytes);
    let text = String::from_utf8_lossy(&bytes);
    let flags = text.lines().zip(1..).filter_map(|(line, number)| {
        let (name, value) = split_line(line)?;
        let (name, value, place) =
            (name.into(), value.map(String::from), format!("{file}:{number}: "));
        Some(Flag { name, value, folder: folder.into(), place })
    });
    Ok(flags.collect())
}

/// A value is the rest of its line, so it may have spaces, and a `#` that follows no space.
fn split_line(line: &str) -> Option<(&str, Option<&str>)> {
    let starts_comment = |&at: &usize| at == 0 || line[..at].ends_with(char::is_whitespace);
    let comment = line.match_indices('#').map(|(at, _)| at).find(starts_comment);
    let line = line[..comment.unwrap_or(line.len())].trim();
    match line.split_once([' ', '\t', '=']) {
        Some((name, value)) => Some((name, Some(value.trim_start()))),
        None => (!line.is_empty()).then_some((line, None)),
    }
}

#[cfg(test)]
mod tests {
    use super::split_line;

    #[test]
    fn a_line_is_a_flag_its_value_and_a_comment() {
        assert_eq!(["", " \r", "# --show", "  #"].map(split_line), [None; 4]);
        assert_eq!(split_line(" --show\t# why\r"), Some(("--show", None)));
        for line in ["--checker  my c#.py # why", "--checker=my c#.py\r", "--checker\tmy c#.py"] {
            assert_eq!(split_line(line), Some(("--checker", Some("my c#.py"))));
        }
    }
}
