//! The one unit in which the engines count their effort.
//!
//! The search often weighs one effort against another. A clock would make its result depend on the
//! machine, and a count of guesses would mislead, as a guess in a message of 500 words costs far
//! more than in one of 20. So each part adds up its own work, at *prices* that were measured to
//! match its time roughly.

use std::ops::{Add, AddAssign, Div, Mul, Sub};

/// A unit is five to ten nanoseconds. Sums and products stop at `ENDLESS` instead of overflowing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Work(pub u64);

impl Work {
    pub const NONE: Work = Work(0);
    pub const ENDLESS: Work = Work(u64::MAX);

    /// This work as a multiple of `other`, which counts as one unit at least.
    pub fn ratio_to(self, other: Work) -> f64 {
        self.0 as f64 / other.0.max(1) as f64
    }

    /// The rest of a job, if this much work did `share_done` of it. With nothing done, it is
    /// endless.
    pub fn still_to_do(self, share_done: f64) -> Work {
        if share_done <= 0.0 {
            return Work::ENDLESS;
        }
        Work((self.0 as f64 * (1.0 - share_done) / share_done) as u64)
    }
}

impl Add for Work {
    type Output = Work;
    fn add(self, other: Work) -> Work {
        Work(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Work {
    fn add_assign(&mut self, other: Work) {
        *self = *self + other;
    }
}

impl Sub for Work {
    type Output = Work;
    fn sub(self, other: Work) -> Work {
        Work(self.0 - other.0)
    }
}

impl Mul<u64> for Work {
    type Output = Work;
    fn mul(self, times: u64) -> Work {
        Work(self.0.saturating_mul(times))
    }
}

impl Div<u64> for Work {
    type Output = Work;
    fn div(self, parts: u64) -> Work {
        Work(self.0 / parts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_stops_at_endless() {
        let mut work = Work(7) * 3 / 2 - Work(4);
        work += Work(2);
        assert_eq!(work, Work(8));
        assert_eq!([Work::ENDLESS + work, work * u64::MAX], [Work::ENDLESS; 2]);
    }

    #[test]
    fn what_is_left_is_in_proportion() {
        let left = [0.25, 1.0, 0.0, -1e-17].map(|share| Work(10).still_to_do(share));
        assert_eq!(left, [Work(30), Work::NONE, Work::ENDLESS, Work::ENDLESS]);
    }
}
