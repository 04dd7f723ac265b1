//! What Cargo adds to the sources, all of which a judge lacks: dependencies, features, variables
//! and build scripts. Each question scans the settings of a few small files.

use super::toml::{self, Setting};
use crate::error::Error;
use crate::syntax::conditions::Features;
use std::fs;
use std::path::{Component, Path, PathBuf};

pub struct Manifests {
    workspace: PathBuf,
    /// Each setting, with the path of its file from the workspace.
    settings: Vec<(PathBuf, Setting)>,
}

impl Manifests {
    /// A file that cannot be read counts as empty.
    pub fn read(workspace: &Path, problem: &str) -> Manifests {
        let manifests = [problem, "common", ""].map(|folder| Path::new(folder).join("Cargo.toml"));
        let mut settings = Vec::new();
        for file in manifests.into_iter().chain([".cargo/config.toml".into()]) {
            let text = fs::read_to_string(workspace.join(&file)).unwrap_or_default();
            settings.extend(toml::parse(&text).into_iter().map(|setting| (file.clone(), setting)));
        }
        Manifests { workspace: workspace.into(), settings }
    }

    /// The name of the crate in `folder`.
    pub fn crate_name(&self, folder: &Path) -> Option<&str> {
        let manifest = folder.join("Cargo.toml");
        let is_name =
            |(file, it): &&(PathBuf, Setting)| *file == manifest && it.key == "package.name";
        self.settings.iter().find(is_name).map(|(_, setting)| setting.value.as_str())
    }

    pub fn has_dependency(&self, name: &str) -> bool {
        let mut dependencies = self.all().filter_map(dependency);
        dependencies.any(|key| first_part(key).replace('-', "_") == name)
    }

    /// Whether Cargo gives the compiler an environment variable of this name.
    pub fn sets_variable(&self, name: &str) -> bool {
        let mut configured = self.all().filter_map(|setting| setting.key.strip_prefix("env."));
        name.starts_with("CARGO") || configured.any(|key| first_part(key) == name)
    }

    /// The default features, those that the problem asks of `common`, and all that they turn on.
    pub fn features(&self) -> Features {
        let is_asked_for = |it: &&Setting| {
            it.key == "features.default" || dependency(it) == Some("common.features")
        };
        let mut waiting: Vec<&Setting> = self.all().filter(is_asked_for).collect();
        let mut features = Features::default();
        while let Some(setting) = waiting.pop() {
            // `common/fast` turns on `fast`, and also `common` if that is optional.
            for name in setting.value.split('/') {
                if features.may_be_on.insert(name.into()) {
                    waiting.extend(self.all().filter(|it| it.key == format!("features.{name}")));
                }
            }
        }
        features
    }

    /// Refuses a crate that Cargo does not build from the file `root` alone. The crate is in
    /// `folder`, and `path_key` is the setting that could name another file.
    pub fn check_crate(&self, folder: &Path, root: &Path, path_key: &str) -> Result<(), Error> {
        let manifest = folder.join("Cargo.toml");
        let values = |key| {
            let own = self.settings.iter().filter(|(file, it)| *file == manifest && it.key == key);
            own.map(|(_, setting)| setting).collect::<Vec<&Setting>>()
        };

        let (cause, script) = ("a build script is not supported", folder.join("build.rs"));
        match values("package.build")[..] {
            [build] if build.value != "false" => {
                return Err(Error::at(&manifest, build.line, cause));
            }
            [] if self.workspace.join(&script).is_file() => {
                return Err(Error::at(&script, 1, cause));
            }
            _ => {}
        }

        // A problem may have other programs, such as a generator, if it lists its own as well.
        let paths = values(path_key);
        match paths.first() {
            Some(path) if !paths.iter().any(|it| self.is_same(&folder.join(&it.value), root)) => {
                let cause = format!("this path is not supported: {} is bundled", root.display());
                Err(Error::at(&manifest, path.line, &cause))
            }
            _ => Ok(()),
        }
    }

    /// Refuses a dependency named `common` that is not the crate in the folder of that name.
    pub fn check_common_is_ours(&self) -> Result<(), Error> {
        let is_elsewhere = |(file, setting): &&(PathBuf, Setting)| {
            dependency(setting) == Some("common.path")
                && !self.is_same(&file.with_file_name("").join(&setting.value), "common".as_ref())
        };
        self.settings.iter().find(is_elsewhere).map_or(Ok(()), |(file, setting)| {
            let cause = "this path is not supported: the workspace's own common is bundled";
            Err(Error::at(file, setting.line, cause))
        })
    }

    fn all(&self) -> impl Iterator<Item = &Setting> {
        self.settings.iter().map(|(_, setting)| setting)
    }

    /// Whether two paths from the workspace lead to one place. Cargo takes `a/..` out of a path
    /// before it follows any link, and so does this.
    fn is_same(&self, one: &Path, other: &Path) -> bool {
        let real = |path: &Path| {
            let mut plain = PathBuf::new();
            for part in path.components() {
                if part != Component::ParentDir || plain.ends_with("..") || !plain.pop() {
                    plain.push(part);
                }
            }
            fs::canonicalize(self.workspace.join(plain)).ok()
        };
        real(one) == real(other)
    }
}

/// The rest of a setting's key, such as `common.path`, if it is in a table of dependencies. The
/// tables `dev-dependencies` and `build-dependencies` do not count.
fn dependency(setting: &Setting) -> Option<&str> {
    let (table, rest) = setting.key.split_once("dependencies.")?;
    (!table.ends_with(['-', '_'])).then_some(rest)
}

fn first_part(key: &str) -> &str {
    key.split_once('.').map_or(key, |(first, _)| first)
}
