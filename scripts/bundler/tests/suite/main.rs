//! Each test writes a small workspace, and holds its bundle to what its crates do.

mod cargo;
mod circular_reexports;
mod compact;
mod hidden_types;
mod keywords;
mod macro_pieces;
mod ordinary_rust;
mod origins;
mod owners;
mod refusals;
mod repeated_imports;
mod same_meaning;
mod unused_code;

use bundler::{Bundle, Style};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, thread};

const MAIN: &str = "app/src/main.rs";
const LIB: &str = "common/src/lib.rs";

struct Workspace(PathBuf);

impl Workspace {
    /// Paths but `MAIN` and `LIB` are relative to `common/src`.
    fn new(files: &[(&str, &str)]) -> Workspace {
        let test = thread::current().name().unwrap().replace("::", "-");
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
        let _ = fs::remove_dir_all(&root);
        for &(name, text) in files {
            let path =
                root.join(if [MAIN, LIB].contains(&name) { "" } else { "common/src" }).join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Workspace(root)
    }

    fn bundle(&self, style: Style) -> Bundle {
        Bundle::new(&self.0, "app", style).unwrap()
    }

    fn rustc(&self, arguments: &str) {
        let output =
            Command::new("rustc").args(arguments.split(' ')).current_dir(&self.0).output().unwrap();
        assert!(
            output.status.success(),
            "rustc {arguments}\n{}",
            String::from_utf8_lossy(&output.stderr)
        );
    }

    fn output_of(&self, program: &str) -> String {
        let output = Command::new(self.0.join(program)).output().unwrap();
        assert!(output.status.success() && !output.stdout.is_empty());
        String::from_utf8(output.stdout).unwrap()
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        // A failed test's files stay, to be looked at.
        if !thread::panicking() {
            fs::remove_dir_all(&self.0).unwrap();
        }
    }
}

/// Returns the bundle, having checked that it compiles without warnings and prints what the
/// crates print.
fn faithful_bundle(files: &[(&str, &str)]) -> String {
    checked_bundle(files, Style::Full, "-Dwarnings")
}

fn checked_bundle(files: &[(&str, &str)], style: Style, lints: &str) -> String {
    let workspace = Workspace::new(files);
    let bundle = workspace.bundle(style).text().to_owned();
    assert_eq!(bundle, workspace.bundle(style).text());
    fs::write(workspace.0.join("bundle.rs"), &bundle).unwrap();
    workspace.rustc(&format!("--edition=2021 --crate-type=lib --crate-name=common {LIB}"));
    workspace.rustc(&format!("--edition=2021 --extern=common=libcommon.rlib {MAIN}"));
    workspace.rustc(&format!("--edition=2021 {lints} bundle.rs"));
    workspace.rustc("--edition=2015 --emit=metadata bundle.rs");
    assert_eq!(workspace.output_of("bundle"), workspace.output_of("main"));
    bundle
}

/// Returns the bundle of a problem that has the items `main` and prints the value `shown`, having
/// checked that it prints what the crates print and holds nothing that should be gone.
fn check(lib: &str, main: &str, shown: &str) -> String {
    let main = format!("{main}\nfn main() {{ print!(\"{{:?}}\", {shown}); }}");
    let bundle = checked_bundle(&[(MAIN, &main), (LIB, lib)], Style::Full, "-Wwarnings");
    assert_all_gone(&bundle);
    bundle
}

/// The fixtures name what must be dropped `gone`, in some case.
fn assert_all_gone(bundle: &str) {
    assert!(!bundle.to_lowercase().contains("gone"), "{bundle}");
}
