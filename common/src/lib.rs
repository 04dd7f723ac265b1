//! What two or more problems need.

pub mod error;
pub mod input;
pub mod letters;
pub mod puzzle;
pub mod search;

#[cfg(test)]
mod testing;
