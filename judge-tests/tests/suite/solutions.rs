//! The three problems' own files, run in memory. The benchmarks use this module too.

#[allow(unused, reason = "`main` and the unit tests are not for here")]
#[path = "../../../agent-x-mission2/src/main.rs"]
mod agent_x;
#[allow(unused, reason = "`main` and the unit tests are not for here")]
#[path = "../../../kaohsiung2006/src/main.rs"]
mod kaohsiung;

use common::error::Error;
use common::puzzle::Puzzle;
use common::search::find_key_and_rival;
use std::io::Read;

pub const AGENT_X: &str = "agent-x-mission2";
pub const KAOHSIUNG: &str = "kaohsiung2006";
pub const SUBSTITUTION: &str = "substitution-cipher";

pub fn solve(problem: &str, source: impl Read) -> Result<Vec<u8>, Error> {
    match problem {
        AGENT_X | SUBSTITUTION => {
            let puzzle = Puzzle::read(source)?;
            let (key, _) = find_key_and_rival(&puzzle)?;
            let answer = if problem == AGENT_X { agent_x::answer } else { Puzzle::plaintext };
            Ok(answer(&puzzle, &key))
        }
        KAOHSIUNG => {
            let mut output = Vec::new();
            common::error::written(kaohsiung::solve(
                &kaohsiung::Input::read(source)?,
                &mut output,
            ))?;
            Ok(output)
        }
        _ => Err(Error(format!("no problem is named {problem}"))),
    }
}
