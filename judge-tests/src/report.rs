//! Everything that the judge prints.

pub mod console;
pub mod rows;
