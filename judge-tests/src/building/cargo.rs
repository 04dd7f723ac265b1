//! Builds a problem's crate with Cargo, to compare its errors with the bundle's.
//!
//! The bundle is compiled without the manifests' `[lints]`, so the crate must be too. Cargo has no
//! switch for that, and `--cap-lints` would also silence rustc's own, such as an overflow. So Cargo
//! is told to start rustc through this program, which drops the flags that those tables become.

use crate::stop::Stop;
use std::env;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

/// Cargo keeps what it builds through such a wrapper apart from the user's own builds.
const WRAPPER: &str = "RUSTC_WORKSPACE_WRAPPER";
const LINT_FLAGS: [&str; 4] = ["--allow=", "--warn=", "--deny=", "--forbid="];

/// `None` if Cargo builds the crate. `cargo check` goes first, as it finds most errors sooner.
pub fn errors(folder: &Path, target: &Path) -> Option<String> {
    ["check", "build"].iter().find_map(|action| {
        let mut cargo = Command::new("cargo");
        cargo.args([action, "--offline", "--color=never", "--manifest-path"]);
        cargo.arg(folder.join("Cargo.toml")).arg("--target-dir").arg(target);
        // A cache such as sccache refuses this program as a compiler. The empty string turns off
        // Cargo's `build.rustc-wrapper` too, which removing the variable would not.
        cargo.env("RUSTC_WRAPPER", "");
        let output = env::current_exe().and_then(|judge| cargo.env(WRAPPER, judge).output());
        let Ok(output) = output else { return Some(String::new()) };
        (!output.status.success()).then(|| String::from_utf8_lossy(&output.stderr).into())
    })
}

/// Whether Cargo has started this program in place of rustc.
pub fn is_wrapping() -> bool {
    env::var_os(WRAPPER).is_some_and(|it| env::current_exe().is_ok_and(|judge| judge == it))
}

/// Turns this process into rustc, and returns only if that fails.
pub fn become_rustc(rustc: &OsString, arguments: &[OsString]) -> Stop {
    let is_lint =
        |it: &OsString| LINT_FLAGS.iter().any(|flag| it.to_string_lossy().starts_with(flag));
    Command::new(rustc).args(arguments.iter().filter(|it| !is_lint(it))).exec().into()
}
