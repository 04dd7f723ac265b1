//! The judge's entry point. The library does the work.

fn main() -> std::process::ExitCode {
    #[cfg(not(unix))]
    compile_error!("the judge needs Unix: on Windows, run it in WSL (https://aka.ms/wsl)");
    #[cfg(unix)]
    judge_tests::main(&std::env::args_os().skip(1).collect::<Vec<_>>())
}
