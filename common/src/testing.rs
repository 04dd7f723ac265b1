//! What a test needs to see the process's stderr, which the test harness does not capture.

use std::env;
use std::process::{self, Command};

/// Runs the calling test again as a child process, where `action` is all that this does.
pub fn stderr_of(test: &str, action: impl FnOnce()) -> String {
    if env::var_os("IS_CHILD_OF_TEST").is_some() {
        action();
        process::exit(0);
    }
    let mut child = Command::new(env::current_exe().unwrap());
    let output = child.arg(test).env("IS_CHILD_OF_TEST", "1").output().unwrap();
    String::from_utf8(output.stderr).unwrap()
}
