//! What the two crates' `Cargo.toml` files say.

use std::fs;
use std::path::Path;

/// The lines of both files, without spaces.
pub struct Manifests(Vec<String>);

impl Manifests {
    pub fn read(workspace: &Path, problem: &str) -> Manifests {
        let read =
            |name| fs::read_to_string(workspace.join(name).join("Cargo.toml")).unwrap_or_default();
        let text = [problem, "common"].map(read).join("\n").replace(' ', "");
        Manifests(text.lines().map(String::from).collect())
    }

    pub fn has_dependency(&self, name: &str) -> bool {
        let lines = self.0.iter().map(|line| line.trim_start_matches("[dependencies."));
        lines.into_iter().any(|it| it.replace('-', "_").split(['=', '.', ']']).next() == Some(name))
    }

    pub fn turn_features_on(&self) -> bool {
        self.0.iter().any(|line| {
            line.starts_with("default=[\"")
                || line == "default=["
                || line.starts_with("common=") && line.contains("features=[")
        })
    }
}
