//! NAME

use std::error::Error;
use std::io::{self, BufRead, BufWriter, Read, StdinLock, Write};
use std::str::FromStr;

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

// In an interactive problem, call `output.flush()?` after each query.
fn solve(input: &mut Input, output: &mut impl Write) -> Outcome<()> {
    let (a, b): (i64, i64) = (input.token()?, input.token()?);
    writeln!(output, "{}", i128::from(a) + i128::from(b))?;
    Ok(())
}

fn main() -> Outcome<()> {
    let mut input = Input { stdin: io::stdin().lock(), text: String::new(), used: 0 };
    let mut output = BufWriter::new(io::stdout().lock());
    solve(&mut input, &mut output)?;
    Ok(output.flush()?)
}

struct Input {
    stdin: StdinLock<'static>,
    text: String,
    used: usize,
}

#[allow(dead_code)]
impl Input {
    fn token<T: FromStr>(&mut self) -> Outcome<T> {
        loop {
            self.used += self.text[self.used..].bytes().take_while(u8::is_ascii_whitespace).count();
            if let Some(token) = self.text[self.used..].split_ascii_whitespace().next() {
                self.used += token.len();
                return token.parse().map_err(|_| format!("cannot read {:?}", token).into());
            }
            self.refill()?;
        }
    }

    fn tokens<T: FromStr>(&mut self, count: usize) -> Outcome<Vec<T>> {
        (0..count).map(|_| self.token()).collect()
    }

    /// The next line, with its spaces. If tokens are left on this line, it is those instead.
    fn line(&mut self) -> Outcome<String> {
        if self.used == self.text.len() {
            self.refill()?;
        }
        let follows_token = self.used > 0 && !self.text[..self.used].ends_with('\n');
        let line = self.text[self.used..].split_inclusive('\n').next().unwrap_or_default();
        self.used += line.len();
        match line.trim() {
            "" if follows_token => self.line(),
            tokens if follows_token => Ok(tokens.into()),
            _ => Ok(line.trim_end_matches(['\r', '\n']).into()),
        }
    }

    /// Waits for one line, never for more. Whole lines that came with it are taken too, for speed.
    fn refill(&mut self) -> Outcome<()> {
        self.text.clear();
        self.used = 0;
        let last_break = self.stdin.fill_buf()?.iter().rposition(|&byte| byte == b'\n');
        self.stdin.by_ref().take(last_break.unwrap_or(0) as u64).read_to_string(&mut self.text)?;
        if self.stdin.read_line(&mut self.text)? == 0 {
            return Err("the input ends too soon".into());
        }
        if self.text.starts_with('\u{feff}') {
            self.text.remove(0);
        }
        Ok(())
    }
}
