//! Adds up the numbers on the first line.

use common::error::{Error, exit_code, written};
use common::input::Lines;
use std::io::{self, Read, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    let answer = solve(io::stdin().lock());
    exit_code(answer.and_then(|answer| written(io::stdout().write_all(answer.as_bytes()))))
}

fn solve(source: impl Read) -> Result<String, Error> {
    let lines = Lines::new(source)?;
    let mut sum = 0;
    for word in lines.entry().split_whitespace() {
        let number: i64 = word.parse().map_err(|_| Error(format!("not a number: {word:?}")))?;
        sum += i128::from(number);
    }
    Ok(format!("{sum}\n"))
}
