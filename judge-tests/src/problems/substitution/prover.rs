//! Asks the search in `common` whether an input has a second answer, where the reference is too
//! slow to say. The program in `prover/` is built on first use, or taken from the store.

use crate::building::compiler::{Compiler, Source};
use crate::stop::Stop;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

/// There is no prover while `common` does not build.
static PROGRAM: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let cause = match build() {
        Ok(program) => return Some(program),
        Err(Stop::Broken(cause)) => cause,
        Err(_) => "the search in common does not build".into(),
    };
    eprintln!("note: {cause}, so hard inputs cannot be vetted");
    None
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

fn build() -> Result<PathBuf, Stop> {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("");
    let text = bundler::bundle(&workspace, "judge-tests/prover").or(Err(Stop::NotBuilt))?;
    let (target, program) = (workspace.join("target"), workspace.join("target/prover-program"));
    let source =
        Source { file: "prover.rs".as_ref(), name: "prover", pasted: Some(text.as_bytes()) };
    let built = Compiler::default().build(&source, &target)?.program.ok_or(Stop::NotBuilt)?;
    // A static is never dropped, so the program leaves its scratch folder, which can then go.
    fs::rename(&built.with(&[])[0], &program)?;
    Ok(program)
}
