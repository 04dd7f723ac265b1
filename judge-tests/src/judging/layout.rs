//! The ways in which an input's path turns into its answer's, as a table. It works on *keys*, which
//! are paths as text, in time linear in their length. `cases` finds out which of them are files.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

/// What becomes of the input's folder, and of its name.
pub struct Row(fn(&str) -> Option<String>, fn(&str) -> Vec<String>);

/// Cases may be called `in7` and `out7`, so the folder turns before such a name does.
pub const ROWS: [Row; 6] = [
    Row(same, turn_extension), // a.in          a.out
    Row(same, polygon),        // 07            07.a
    Row(same, turn_input_txt), // input7.txt    output7.txt
    Row(twin, any_ending),     // in/a.txt      out/a.txt
    Row(same, turn_name),      // a_in_7.txt    a_out_7.txt
    Row(twin, turn_name),      // in/in7.txt    out/out7.txt
];

/// These words mean the same in any letter case, as the extension `.a` does.
const WORDS: [&str; 7] = ["in", "inp", "input", "out", "output", "ans", "txt"];

/// A path with its `WORDS` in lower case. Each byte is a character, as it need not be UTF-8.
pub fn key(path: &Path) -> String {
    let runs = path
        .as_os_str()
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic());
    let word = |run| WORDS.iter().map(|it| it.as_bytes()).find(|it| it.eq_ignore_ascii_case(run));
    let key: String =
        runs.flat_map(|run| word(run).unwrap_or(run)).copied().map(char::from).collect();
    key.strip_suffix(".A").map_or(key.clone(), |stem| format!("{stem}.a"))
}

impl Row {
    /// The keys that this row gives for an answer to `file`.
    pub fn answers(&self, file: &str) -> Vec<String> {
        let (folder, name) = file.rsplit_once('/').unwrap_or(("", file));
        let Some(folder) = self.0(folder).filter(|_| may_be_input(name)) else { return Vec::new() };
        self.1(name).iter().map(|name| format!("{folder}/{name}")).collect()
    }
}

/// Whether a file is an input even if it has no answer. A lone `out/07` is an answer instead.
pub fn is_named_as_input(file: &str) -> bool {
    let (folder, name) = file.rsplit_once('/').unwrap_or(("", file));
    let folder = folder.rsplit('/').next().unwrap_or(folder);
    let is_number = name.chars().all(is_digit) && folder != "out" && folder != "output";
    let turns =
        !turn_extension(name).is_empty() || name.ends_with(".txt") && !turn_name(name).is_empty();
    may_be_input(name) && (turns || is_number || folder == "in")
}

/// The name without an extension that says nothing of which case it is.
pub fn base(name: &str) -> &str {
    [".in", ".inp", ".txt"].iter().find_map(|it| name.strip_suffix(it)).unwrap_or(name)
}

fn may_be_input(name: &str) -> bool {
    // An archive made on macOS holds a `._NAME` of metadata for each file.
    let is_clutter = name.starts_with("._") || name.starts_with('.') && !name.ends_with(".in");
    !is_clutter && ![".a", ".ans", ".out"].iter().any(|it| name.ends_with(it))
}

fn same(folder: &str) -> Option<String> {
    Some(folder.into())
}

/// Turns the last part that can be turned: the twin of `in/easy` is `out/easy`.
pub fn twin(folder: &str) -> Option<String> {
    let (above, part) = folder.split_at(folder.rfind('/').map_or(0, |slash| slash + 1));
    match turned(part) {
        Some(part) => Some(format!("{above}{part}")),
        None => Some(format!("{}/{part}", twin(above.strip_suffix('/')?)?)),
    }
}

/// Turns `.in` or `.inp`. A number may follow `.in`, as in `A.in1` and `task.in.1a`.
fn turn_extension(name: &str) -> Vec<String> {
    let Some((base, rest)) = name.rsplit_once(".in") else { return Vec::new() };
    let number = rest.strip_prefix('.').unwrap_or(rest);
    let rest = match rest {
        "" | "p" => "",
        _ if number.starts_with(is_digit) && !number.contains('.') => rest,
        _ => return Vec::new(),
    };
    vec![format!("{base}.ans{rest}"), format!("{base}.out{rest}")]
}

fn polygon(name: &str) -> Vec<String> {
    Vec::from_iter(name.chars().all(is_digit).then(|| format!("{name}.a")))
}

/// `output7.txt` is surely an answer, even where its folder has a twin.
fn turn_input_txt(name: &str) -> Vec<String> {
    if name.starts_with("input") && name.ends_with(".txt") {
        turn_whole_name(name)
    } else {
        Vec::new()
    }
}

/// In another folder or under another name, an answer may end as its input does, or as answers do.
fn any_ending(name: &str) -> Vec<String> {
    let added = ["ans", "out"].map(|extension| format!("{}.{extension}", base(name)));
    [name.into()].into_iter().chain(added).chain(turn_extension(name)).collect()
}

/// Without a number, `input.txt` and `output.txt` are more often a program's own files.
fn turn_whole_name(name: &str) -> Vec<String> {
    let (base, extension) = name.split_at(base(name).len());
    let other = turned(base).filter(|_| base.ends_with(is_digit));
    other.map_or(Vec::new(), |other| any_ending(&(other + extension)))
}

/// A `.txt` name also turns wherever it has the word `in` or `input` before a number.
fn turn_name(name: &str) -> Vec<String> {
    let mut names = turn_whole_name(name);
    for (start, word) in name.match_indices("in").chain(name.match_indices("input")) {
        let (before, after) = (&name[..start], &name[start + word.len()..]);
        let is_word = !before.ends_with(|c: char| c.is_ascii_alphabetic());
        let has_number = after.trim_start_matches(['_', '-', '.', ' ']).starts_with(is_digit);
        if is_word && has_number && after.ends_with(".txt") {
            names.extend(["out", "output", "ans"].map(|word| format!("{before}{word}{after}")));
        }
    }
    names
}

/// Turns `in` into `out`, and `input07` into `output07`.
fn turned(name: &str) -> Option<String> {
    let word = name.trim_end_matches(is_digit);
    matches!(word, "in" | "input").then(|| name.replacen("in", "out", 1))
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}
