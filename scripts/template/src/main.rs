//! Reads two numbers, and prints their sum.

use std::error::Error;
use std::io::{self, BufWriter, Read, Write};
use std::str::{FromStr, SplitAsciiWhitespace};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn solve(tokens: &mut Tokens, output: &mut impl Write) -> Outcome<()> {
    let (a, b): (i64, i64) = (tokens.take()?, tokens.take()?);
    writeln!(output, "{}", i128::from(a) + i128::from(b))?;
    Ok(())
}

fn main() -> Outcome<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let mut output = BufWriter::new(io::stdout().lock());
    solve(&mut Tokens(input.split_ascii_whitespace()), &mut output)?;
    Ok(output.flush()?)
}

struct Tokens<'a>(SplitAsciiWhitespace<'a>);

impl Tokens<'_> {
    fn take<T: FromStr>(&mut self) -> Outcome<T> {
        let token = self.0.next().ok_or("the input ends too soon")?;
        token.parse().map_err(|_| format!("cannot read {token:?}").into())
    }
}
