//! What generators are made of.

pub mod draft;
pub mod random;
pub mod shrink;
pub mod vocabulary;
