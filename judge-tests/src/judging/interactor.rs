//! The user's interactor, and whether its acceptance can be the last word.
//!
//! An interactor may always exit with 0, and print its verdict or write a file for a checker. So
//! if it does either, it must also refuse some junk. For most interactors that costs one more run.

use super::execution::{Channel, Execution};
use super::junk;
use super::referee::{Papers, Referee};
use super::verdict::Ruling;
use crate::process::supervisor::Limits;
use crate::stop::Stop;
use std::cell::Cell;

pub struct Interactor {
    pub referee: Referee,
    has_refused_junk: Cell<bool>,
}

impl Interactor {
    pub fn new(referee: Referee) -> Interactor {
        Interactor { referee, has_refused_junk: Cell::new(false) }
    }

    /// Weighs an acceptance that no checker follows. `written` is the interactor's output file.
    pub fn confirm(
        &self,
        mut acceptance: Ruling,
        written: &[u8],
        [input, expected]: [&[u8]; 2],
        limits: Limits,
    ) -> Result<Ruling, Stop> {
        let may_hide_verdict = !written.is_empty() || !acceptance.remarks.is_empty();
        if !written.is_empty() {
            acceptance.add_hint("the interactor wrote its OUTPUT file, and no --checker read it");
        }
        if !may_hide_verdict || self.refuses_junk(input, expected, limits)? {
            return Ok(acceptance);
        }
        let doubt = "the interactor accepts junk too, so it cannot be trusted";
        Ok(self.referee.distrust(acceptance, doubt))
    }

    /// Junk ends too soon, which makes some interactors loop. The submission's time limit, which
    /// is the shorter, ends that.
    fn refuses_junk(&self, input: &[u8], expected: &[u8], limits: Limits) -> Result<bool, Stop> {
        let Referee { helper, convention } = &self.referee;
        let limits = Limits { time: limits.time, ..helper.limits };
        for replies in junk::outputs(expected) {
            if self.has_refused_junk.get() {
                break;
            }
            let papers = Papers::new(input, &[], expected)?;
            let arguments = papers.arguments(*convention);
            let run =
                Execution::of(&helper.program, &arguments, &replies, Channel::Streams, limits)?;
            self.has_refused_junk.set(!self.referee.ruling(&run, &papers).is_accepted());
        }
        Ok(self.has_refused_junk.get())
    }
}
