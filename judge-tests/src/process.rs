//! Starts, limits, measures and cleans up a process, and keeps and lists the files around it.

pub mod folder;
pub mod os;
pub mod scratch;
pub mod supervisor;
pub mod tail;
