//! The commands that a report suggests, each quoted so that a shell takes it as printed.

use super::flags::{Flag, Tool};
use super::options::Options;
use crate::report::console::shell_word;
use crate::text::short_path;
use std::iter;
use std::path::Path;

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
    let is_free = |name: &String| {
        ["in", "out", "ans"].iter().all(|it| !folder.join(name).with_extension(it).exists())
    };
    let others = (2_u64..).map(|number| format!("seed-{seed}-{number}"));
    let name = iter::once(format!("seed-{seed}")).chain(others).find(is_free).unwrap_or_default();
    let copies = ["in", "out"].map(|extension| {
        let [from, to] = [input, &folder.join(&name)].map(|it| it.with_extension(extension));
        format!("cp -n {} {}", path_word(&from), path_word(&to))
    });
    let making = (!folder.exists()).then(|| format!("mkdir {} && ", path_word(folder)));
    making.unwrap_or_default() + &copies.join(" && ")
}
