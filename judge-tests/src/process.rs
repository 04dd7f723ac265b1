//! Starts, limits, measures and cleans up a process.

pub mod folder;
pub mod os;
pub mod scratch;
pub mod supervisor;
pub mod tail;
