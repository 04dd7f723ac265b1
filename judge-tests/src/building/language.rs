//! The languages that the judge knows, which it tells apart by a file's extension.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Rust,
    Cpp,
    C,
    Python,
    Executable,
}

impl Language {
    pub fn of(file: &Path) -> Option<Language> {
        let can_run = file.metadata().is_ok_and(|it| it.permissions().mode() & 0o111 != 0);
        match file.extension().and_then(|extension| extension.to_str()) {
            Some("rs") => Some(Language::Rust),
            Some("cpp" | "cc" | "cxx") => Some(Language::Cpp),
            Some("c") => Some(Language::C),
            Some("py") => Some(Language::Python),
            _ => can_run.then_some(Language::Executable),
        }
    }
}
