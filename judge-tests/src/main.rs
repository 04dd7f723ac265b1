//! The judge's entry point. The library does the work.

fn main() -> std::process::ExitCode {
    judge_tests::main(&std::env::args_os().skip(1).collect::<Vec<_>>())
}
