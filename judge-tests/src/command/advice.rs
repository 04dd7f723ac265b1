//! The commands and the lines for `judge.flags` that a report suggests. Each works as printed.

use super::flags::{self, Flag, Tool};
use super::options::{Cases, Options};
use crate::judging::cases;
use crate::report::console::shell_word;
use crate::text::short_path;
use std::iter;
use std::path::{Path, PathBuf};

pub fn path_word(path: &Path) -> String {
    shell_word(&short_path(path))
}

/// Runs a script on the problem with `arguments`, and with the typed flags that suit the script and
/// are not `dropped`.
pub fn script(
    tool: Tool,
    options: &Options,
    arguments: &str,
    typed: &[Flag],
    dropped: &[&str],
) -> String {
    let script = if tool == Tool::Check { "scripts/check.sh" } else { "scripts/stress.sh" };
    let (script, problem) =
        (path_word(&options.workspace.join(script)), shell_word(&options.problem));
    let kept = typed.iter().filter(|flag| flag.suits(tool) && !dropped.contains(&&*flag.name));
    let call = format!("{script} {problem} {arguments}");
    format!("{}{}", call.trim_end(), String::from_iter(kept.map(Flag::as_typed)))
}

/// How to make a saved case one of the problem's own, so that a plain check judges it as stress did.
pub fn keep_case(input: &Path, seed: u64, options: &Options, typed: &[Flag]) -> String {
    let file = flags_file(options);
    let Some(folder) = &options.own_folder else {
        return format!("No check will try it, as the --cases in {file} is not a folder.");
    };
    let copy = copy_case(input, seed, folder);
    let deciding = typed.iter().filter(|flag| flag.decides_verdict());
    let lines =
        String::from_iter(deciding.map(|flag| format!("  {}\n", stored_line(flag, options))));
    if lines.is_empty() {
        return format!("To have every check try it:\n  {copy}");
    }
    // A typed comparison displaces a stored checker, but within one file it may not follow one.
    let displaces_checker = options.has_own_checker && options.checker.is_none();
    let note = if displaces_checker { ", and delete its --checker" } else { "" };
    format!(
        "To have every check try it, first add to the end of {file}{note}:\n{lines}Then run:\n  {copy}"
    )
}

/// How to make the folder that was judged the problem's own. There is no such advice for a part of
/// its own cases or for what stress saved, as the rest of its cases would be lost.
pub fn adopt_folder(options: &Options) -> Option<String> {
    let Cases::Stored(place) = &options.cases else { return None };
    let real = place.canonicalize().ok().filter(|it| it.is_dir())?;
    let is_under = |folder: &PathBuf| folder.canonicalize().is_ok_and(|it| real.starts_with(it));
    if options.own_folder.iter().chain([&options.stress_folder()]).any(is_under) {
        return None;
    }
    let (file, path) = (flags_file(options), stored_path(place, options));
    Some(format!("To make this folder its own, add to the end of {file}:\n  --cases {path}"))
}

fn flags_file(options: &Options) -> String {
    short_path(&flags::file(&options.folder()))
}

/// A typed flag, as `judge.flags` must have it. A value there is the rest of its line, unquoted.
fn stored_line(Flag { name, value, .. }: &Flag, options: &Options) -> String {
    match (name.as_str(), value) {
        ("--checker" | "--interactor", Some(path)) => {
            format!("{name} {}", stored_path(path.as_ref(), options))
        }
        (_, Some(value)) => format!("{name} {value}"),
        (_, None) => name.clone(),
    }
}

/// A path from the problem's folder if it is in the workspace, and otherwise a full one.
fn stored_path(path: &Path, options: &Options) -> String {
    let path = cases::real_place(path).unwrap_or(path.into());
    let relative = ["", ".."].iter().find_map(|steps| {
        let start = options.folder().join(steps).canonicalize().ok()?;
        Some(Path::new(steps).join(path.strip_prefix(start).ok()?))
    });
    let path = relative.unwrap_or(path).display().to_string();
    if path.is_empty() { ".".into() } else { path }
}

/// Copies a saved case into `folder`, under a name that no file there has. The name has the seed,
/// so that the commands for two failures can both be run later.
fn copy_case(input: &Path, seed: u64, folder: &Path) -> String {
    let name = free_name(folder, &format!("seed-{seed}"), &["in", "out", "ans"]);
    let copies = ["in", "out"].map(|extension| {
        let [from, to] = [input, &name].map(|it| it.with_extension(extension));
        copy(&from, &to)
    });
    let making = (!folder.exists()).then(|| format!("mkdir -p {} && ", path_word(folder)));
    making.unwrap_or_default() + &copies.join(" && ")
}

/// Copies a Rust file into the problem's folder, to serve as a reference.
pub fn copy_reference(file: &Path, options: &Options) -> String {
    copy(file, &free_name(&options.folder(), "reference", &["rs"]).with_extension("rs"))
}

fn copy(from: &Path, to: &Path) -> String {
    format!("cp -n {} {}", path_word(from), path_word(to))
}

/// The first of `STEM`, `STEM-2` and so on that `folder` has with none of the extensions.
fn free_name(folder: &Path, stem: &str, extensions: &[&str]) -> PathBuf {
    let others = (2_u64..).map(|number| format!("{stem}-{number}"));
    let mut names = iter::once(stem.into()).chain(others).map(|name| folder.join(name));
    let is_free = |name: &PathBuf| extensions.iter().all(|it| !name.with_extension(it).exists());
    names.find(is_free).unwrap_or_default()
}
