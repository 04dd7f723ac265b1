//! What the solutions to two or more of the online-judge problems need.

// This makes the example in the manual a doctest.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Manual;

pub mod error;
mod group;
pub mod input;
pub mod letters;
pub mod puzzle;
pub mod search;
pub mod word_by_word;

#[cfg(test)]
mod testing;
