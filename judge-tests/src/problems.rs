//! The problems that have rules of their own. Any other is judged by its flags alone.

pub mod shift;
pub mod substitution;

use crate::judging::rules::Rules;
use shift::Shift;
use substitution::Substitution;

pub fn of(problem: &str) -> Option<&'static dyn Rules> {
    match problem {
        "agent-x-mission2" => Some(&Substitution::AgentX),
        "kaohsiung2006" => Some(&Shift),
        "substitution-cipher" => Some(&Substitution::Olympiad),
        _ => None,
    }
}
