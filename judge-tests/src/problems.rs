//! The problems that have rules of their own. Any other is judged by its flags alone.

pub mod shift;
pub mod substitution;

use crate::judging::rules::Rules;
use shift::Shift;
use std::path::Path;
use substitution::Substitution;

/// A problem is known by its crate's name, so that its rules follow it when its folder is renamed.
/// If it is the crate that was renamed, the folder's name serves, unless another crate has that.
pub fn find(workspace: &Path, problem: &str) -> Option<&'static dyn Rules> {
    let crate_name = |folder: &str| bundler::crate_name(workspace, folder);
    let has_moved =
        || bundler::problems(workspace).iter().any(|it| crate_name(it).as_deref() == Some(problem));
    crate_name(problem).and_then(|name| of(&name)).or_else(|| of(problem).filter(|_| !has_moved()))
}

pub fn of(name: &str) -> Option<&'static dyn Rules> {
    match name {
        "agent-x-mission2" => Some(&Substitution::AgentX),
        "kaohsiung2006" => Some(&Shift),
        "substitution-cipher" => Some(&Substitution::Olympiad),
        _ => None,
    }
}
