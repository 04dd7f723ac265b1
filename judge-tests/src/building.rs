//! Makes a program of a source file, and words the compiler's messages for the user's own files.

pub mod cargo;
pub mod compiler;
pub mod diagnostics;
pub mod language;
pub mod origins;
mod paths;
pub mod second_opinion;
mod store;
pub mod traces;
