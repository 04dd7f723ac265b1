//! A folder with no room is an error that says so, and no verdict.

use crate::support::{Desk, Ran};
use std::process::Command;

/// Runs the judge with a small file system on `folder`, which no other process sees. It gives
/// `None` where the system does not let a user mount one.
fn with_small(desk: &Desk, folder: &str, size: &str, words: &str) -> Option<Ran> {
    let mount = format!("mkdir -p {folder} && mount -t tmpfs -o size={size} none {folder}");
    let unshare = |script: &str| {
        let mut command = Command::new("unshare");
        command.current_dir(desk.path("")).env("TMPDIR", desk.path("tmp"));
        command.args(["-rm", "sh", "-c", script, "sh"]);
        command
    };
    if !unshare(&mount).output().is_ok_and(|it| it.status.success()) {
        eprintln!("skipped: no file system can be mounted here");
        return None;
    }
    let judge = desk.command(words);
    let mut command =
        unshare(&format!("{mount} && \"$@\"; status=$?; find {folder} -type f; exit $status"));
    Some(Ran::of(command.arg(judge.get_program()).args(judge.get_args())))
}

#[test]
fn each_place_that_runs_out_of_room_is_named_and_holds_no_part_of_a_file() {
    let desk = Desk::with_echo();
    let large = "a".repeat(600_000);
    desk.case("echo/samples/one", "a", "a").case("large/one", &large, &large);
    desk.script("cat", "cat").script("quiet", "cat; :").script("nothing", ":");
    desk.script("gen", "head -c 600000 /dev/zero").script("floods", "head -c 2000000 /dev/zero; :");
    desk.script("talks", "head -c 2000000 /dev/zero >$2 2>&-; :");
    desk.write("big.c", "char a[20 << 20] = {1}; int main(int n) { return a[n]; }");
    for (folder, size, words) in [
        ("target", "1m", "check echo"),
        ("target", "12m", "check echo --source big.c"),
        ("tmp", "256k", "check echo --source cat --cases large"),
        ("tmp", "1m", "check echo --source quiet --cases large"),
        ("tmp", "1m", "check echo --source nothing --interactor talks"),
        ("tmp", "1m", "stress echo --source cat --generator floods --reference cat"),
        ("target/stress", "1m", "stress echo --source nothing --generator gen --reference cat"),
    ] {
        let Some(ran) = with_small(&desk, folder, size, words) else { return };
        let place = format!("error: the judge cannot write in {}", desk.path(folder).display());
        ran.expect(1, &[&place, "No space left"]);
        let is_wanted = |line: &str| !line.starts_with("  ") && !line.starts_with(folder);
        assert!(ran.stdout.lines().all(is_wanted), "{words}\n{}", ran.stdout);
    }
}

#[test]
fn a_compile_error_that_only_speaks_of_room_is_still_one() {
    let desk = Desk::with_echo();
    desk.write("a.c", "#error No space left on device");
    desk.judge("check echo --source a.c").expect(1, &["\n  CE\n"]);
}
