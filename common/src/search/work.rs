//! The one unit in which the engines count their effort.
//!
//! The search often weighs one effort against another. A clock would make its result depend on the
//! machine, and a guess among 500 words costs far more than one among 20. So each part adds up its
//! own work, at *prices* that were measured to match its time roughly.

/// A unit is five to ten nanoseconds.
pub type Work = f64;
