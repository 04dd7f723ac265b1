//! The commands that a report suggests, each quoted so that a shell takes it as printed.

use super::flags::{Flag, Tool};
use super::options::Options;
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

/// Copies a saved case into `folder`, under a name that no file there has. The name has the seed,
/// so that the commands for two failures can both be run later.
pub fn copy_case(input: &Path, seed: u64, folder: &Path) -> String {
    let name = free_name(folder, &format!("seed-{seed}"), &["in", "out", "ans"]);
    let copies = ["in", "out"].map(|extension| {
        let [from, to] = [input, &name].map(|it| it.with_extension(extension));
        copy(&from, &to)
    });
    let making = (!folder.exists()).then(|| format!("mkdir {} && ", path_word(folder)));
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
