//! Builds a program, runs it on a case, and gives a verdict. It prints nothing.

pub mod cases;
pub mod compare;
pub mod execution;
pub mod helper;
pub mod program;
pub mod rules;
pub mod run;
pub mod verdict;
