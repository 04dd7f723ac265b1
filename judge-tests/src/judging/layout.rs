//! Says from a file's path whether it is an input, and where its answer is. The answer's path is
//! the input's with "in" turned into "out": in the extension, a folder, the name, or several of
//! them. The first such file is the answer, and finding it costs a few dozen look-ups.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// An input's path, less an extension that says nothing of which case it is.
pub fn case_name(input: &Path) -> PathBuf {
    let is_usual = ["in", "inp", "txt"].contains(&&*extension(input));
    if is_usual { input.with_extension("") } else { input.into() }
}

/// The answers that exist for a file, or `None` if it is no input. Folders above `top` are not
/// part of the layout.
pub fn answers(file: &Path, top: &Path) -> Option<Vec<PathBuf>> {
    let (folder, name, extension) = (file.parent()?, file.file_name()?, extension(file));
    let (base, shown) = (case_name(name.as_ref()), name.to_string_lossy());
    // An archive made on macOS holds a `._NAME` of metadata for each file.
    let is_clutter = shown.starts_with("._") || shown.starts_with('.') && extension != "in";
    if is_clutter || ["a", "ans", "out"].contains(&&*extension) {
        return None;
    }
    let is_number = shown.bytes().all(|it| it.is_ascii_digit());
    let beside: &[&str] = match &*extension {
        "in" | "inp" => &["ans", "out"],
        _ if is_number => &["a"],
        _ => &[],
    };
    // Without a number, `input.txt` and `output.txt` are more often a program's own files.
    let other_base = turned(base.as_ref()).filter(|it| it.ends_with(|c: char| c.is_ascii_digit()));
    let other_folder = folder.ancestors().take_while(|it| it.starts_with(top)).find_map(|it| {
        Some(it.with_file_name(turned(it.file_name()?)?).join(folder.strip_prefix(it).ok()?))
    });
    let mut elsewhere = [
        other_folder.as_ref().map(|folder| folder.join(&base)),
        other_base.as_ref().map(|base| folder.join(base)),
        other_folder.zip(other_base.as_ref()).map(|(folder, base)| folder.join(base)),
    ];
    // `output7.txt` is surely an answer, where `out7.txt` may be another input.
    if extension == "txt" && shown.starts_with("input") {
        elsewhere.swap(0, 1);
    }
    // Under another name or in another folder, an answer may also end as its input does. That comes
    // first, unless it is `.in`: such a file may be a copy of the input, so its rivals must agree.
    let own_ending = if base == name { "" } else { &extension };
    let endings: &[&[&str]] = match own_ending {
        "in" | "inp" => &[&["ans", "out", own_ending]],
        _ => &[&[own_ending], &["ans", "out"]],
    };
    let is_named_as_input = match &*extension {
        "in" | "inp" => true,
        _ if folder.ends_with("in") => true,
        "txt" => other_base.is_some(),
        // A lone `out/07` is an answer that lacks its input.
        _ => is_number && !folder.ends_with("out") && !folder.ends_with("output"),
    };
    let elsewhere = elsewhere.iter().flatten();
    let elsewhere =
        elsewhere.flat_map(|base| endings.iter().map(|endings| existing(base, endings)));
    let mut candidates = [existing(&folder.join(base), beside)].into_iter().chain(elsewhere);
    candidates.find(|it| !it.is_empty()).or(is_named_as_input.then(Vec::new))
}

/// Turns `in` into `out`, and `INPUT07` into `OUTPUT07`.
fn turned(name: &OsStr) -> Option<String> {
    let name = name.to_str()?;
    let word = name.trim_end_matches(|c: char| c.is_ascii_digit()).to_ascii_lowercase();
    let mut starts = [("in", "out"), ("In", "Out"), ("IN", "OUT")].into_iter();
    let turned = starts.find_map(|(old, new)| Some(format!("{new}{}", name.strip_prefix(old)?)));
    turned.filter(|_| word == "in" || word == "input")
}

/// The files that are `base` with one of these extensions added, in any letter case.
fn existing(base: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    // `with_extension` replaces an extension, so it is given an empty one to replace.
    let mut base = base.to_owned();
    base.as_mut_os_string().push(".");
    let spellings = extensions.iter().flat_map(|extension| spellings(extension));
    spellings.map(|it| base.with_extension(it)).filter(|it| it.is_file()).collect()
}

/// For `in`: `in`, `iN`, `In` and `IN`.
fn spellings(extension: &str) -> Vec<String> {
    extension.chars().fold(vec![String::new()], |starts, letter| {
        let letters = [letter, letter.to_ascii_uppercase()];
        starts.iter().flat_map(|start| letters.map(|it| format!("{start}{it}"))).collect()
    })
}

fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
