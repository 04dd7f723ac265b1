//! Asks the search in `common` whether an input has a second answer, where the reference is too
//! slow to say. The program in `prover/` is built on first use, and kept under `target/`.

use crate::process::scratch::Scratch;
use std::error::Error;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

/// There is no prover while `common` does not build.
static PROGRAM: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).parent()?;
    let program = workspace.join("target/prover/main");
    if build(workspace, &program).is_err() {
        eprintln!("note: the search in common does not build, so hard inputs cannot be vetted");
        return None;
    }
    Some(program)
});

pub fn is_available() -> bool {
    PROGRAM.is_some()
}

/// Up to two plaintexts, or `None` if that takes over `guesses`.
pub fn plaintexts(input: &str, guesses: u64) -> Option<Vec<String>> {
    let mut command = Command::new(PROGRAM.as_ref()?);
    command.arg(guesses.to_string()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::null()).spawn().ok()?;
    // It may answer before it has read everything.
    let _ = child.stdin.take()?.write_all(input.as_bytes());
    let output = child.wait_with_output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).lines().map(String::from).collect())
}

fn build(workspace: &Path, program: &Path) -> Result<(), Box<dyn Error>> {
    let source = bundler::bundle(workspace, "judge-tests/prover")?;
    let built_from = program.with_extension("rs");
    if program.exists() && fs::read_to_string(&built_from).is_ok_and(|old| old == source) {
        return Ok(());
    }
    // Built aside and renamed, as another judge may be running.
    let scratch = Scratch::inside(&workspace.join("target/prover"))?;
    let draft = scratch.path().join("main.rs");
    fs::write(&draft, source)?;
    let mut rustc = Command::new("rustc");
    rustc.args(["-O", "--edition=2021", "--out-dir"]).args([scratch.path(), &draft]).output()?;
    fs::rename(draft.with_extension(""), program)?;
    Ok(fs::rename(draft, built_from)?)
}
