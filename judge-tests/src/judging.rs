//! Runs a program on a case, and gives a verdict. It prints nothing.

pub mod cases;
pub mod checker;
mod clock;
pub mod compare;
mod dialogue;
pub mod execution;
pub mod helper;
pub mod interaction;
mod junk;
mod layout;
pub mod referee;
pub mod rules;
pub mod run;
pub mod verdict;
