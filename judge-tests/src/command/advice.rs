//! The next steps that a report suggests. Each command works as printed.

use super::flags::{self, Flag, Tool};
use super::options::{Cases, Options};
use crate::report::console::shell_word;
use crate::text::short_path;
use std::collections::BTreeSet;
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
    let Some(folder) = options.own_folder() else {
        return format!("No check will try it, as the --cases in {file} is not a folder.");
    };
    let copy = copy_case(input, seed, folder);
    let belongs_in_file =
        |flag: &&Flag| flag.suits(Tool::Check) && !["--source", "--show"].contains(&&*flag.name);
    let names = BTreeSet::from_iter(typed.iter().filter(belongs_in_file).map(|flag| &*flag.name));
    if names.is_empty() {
        return format!("To have every check try it:\n  {copy}");
    }
    format!(
        "To have every check try it, first put these options in {file}: {}\n\
         A path there starts from the problem's folder. Then run:\n  {copy}",
        Vec::from_iter(names).join(", ")
    )
}

/// Where the problem's own cases are, if the ones that were judged are in another folder.
pub fn own_cases(options: &Options) -> Option<String> {
    let Cases::Stored(place) = &options.cases else { return None };
    let judged = place.canonicalize().ok().filter(|it| it.is_dir())?;
    let Some(folder) = options.own_folder() else {
        return Some(format!("Its own cases are named by the --cases in {}.", flags_file(options)));
    };
    let is_part = folder.canonicalize().is_ok_and(|it| judged.starts_with(it));
    let folder = short_path(folder);
    (!is_part).then(|| format!("Its own cases are in {folder}, and these can be put there too."))
}

fn flags_file(options: &Options) -> String {
    short_path(&flags::file(&options.folder()))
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
