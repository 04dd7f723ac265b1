//! What a submission and an interactor said to each other, as lines that name their speaker. Only
//! the end of the text is kept, so it cannot fill the memory.

use crate::process::tail::Tail;
use std::mem;
use std::time::Instant;

const KEPT_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    Submission,
    Interactor,
}

#[derive(Default)]
pub struct Dialogue {
    pub text: Tail<KEPT_BYTES>,
    last_speaker: Option<Speaker>,
    is_in_mid_line: bool,
    /// A turn is all that one side says before the other speaks.
    pub turns: usize,
    pub last_spoken: Option<Instant>,
}

impl Dialogue {
    pub fn record(&mut self, speaker: Speaker, bytes: &[u8]) {
        self.last_spoken = Some(Instant::now());
        if self.last_speaker.replace(speaker) != Some(speaker) {
            self.turns += 1;
            self.text.push(if mem::take(&mut self.is_in_mid_line) { b"\n" } else { b"" });
        }
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if !self.is_in_mid_line {
                self.text.push(match speaker {
                    Speaker::Submission => b"submission: ",
                    Speaker::Interactor => b"interactor: ",
                });
            }
            self.text.push(piece);
            self.is_in_mid_line = !piece.ends_with(b"\n");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Speaker::{Interactor, Submission};
    use super::*;

    #[test]
    fn each_line_has_one_speaker_however_it_arrives() {
        let mut dialogue = Dialogue::default();
        for (speaker, text) in [(Submission, "? "), (Submission, "5\n? 6"), (Interactor, "<\n")] {
            dialogue.record(speaker, text.as_bytes());
        }
        assert_eq!(dialogue.text.bytes(), b"submission: ? 5\nsubmission: ? 6\ninteractor: <\n");
        assert_eq!(dialogue.turns, 2);
    }
}
