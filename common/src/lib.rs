//! What the solutions to two or more of the online-judge problems need.

pub mod error;
mod group;
pub mod input;
pub mod letters;
pub mod puzzle;
pub mod search;

#[cfg(test)]
mod testing;
