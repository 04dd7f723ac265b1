//! Finds a workspace's problems. A user names a problem by its folder, whatever its crate is
//! called. Each question lists the top-level folders once, or reads a few small manifests.

use crate::error::Error;
use crate::load::manifests::Manifests;
use std::fs;
use std::path::Path;

/// The workspace's problems, sorted: its top-level programs, other than the judge.
pub fn problems(workspace: &Path) -> Vec<String> {
    let entries = fs::read_dir(workspace).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries
        .filter(|entry| entry.path().join("src/main.rs").is_file())
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(|name| !["common", "judge-tests"].contains(&name.as_str()))
        .collect();
    names.sort();
    names
}

/// The problem that a user means: its name, or any path to its folder, such as `.` or `./name/`.
pub fn find_problem(workspace: &Path, typed: &str) -> Result<String, Error> {
    let known = problems(workspace);
    let by_name = known.iter().find(|problem| Path::new(typed).ends_with(problem));
    let by_folder = || {
        let folder = fs::canonicalize(typed).ok()?;
        known.iter().find(|it| fs::canonicalize(workspace.join(it)).is_ok_and(|it| it == folder))
    };
    by_name.or_else(by_folder).cloned().ok_or_else(|| {
        Error::new(format!("unknown problem {typed:?}; the problems are {}", known.join(", ")))
    })
}

/// The name in a problem's `Cargo.toml`, which stays the same when its folder is renamed.
pub fn crate_name(workspace: &Path, problem: &str) -> Option<String> {
    Manifests::read(workspace, problem).crate_name(problem.as_ref()).map(String::from)
}
