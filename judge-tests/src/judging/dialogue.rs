//! What a submission and an interactor said to each other, as lines that name their speaker.
//! Only the end of a long dialogue is kept, so neither side can fill the judge's memory.

use crate::process::tail::Tail;

const KEPT_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    Submission,
    Interactor,
}

pub struct Dialogue {
    pub text: Tail,
    /// Who has begun a line, and not yet ended it.
    in_mid_line: Option<Speaker>,
}

impl Dialogue {
    pub fn new() -> Dialogue {
        Dialogue { text: Tail::new(KEPT_BYTES), in_mid_line: None }
    }

    pub fn record(&mut self, speaker: Speaker, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.in_mid_line != Some(speaker) {
                self.text.push(self.in_mid_line.map(|_| b'\n').as_slice());
                self.text.push(match speaker {
                    Speaker::Submission => b"submission: ",
                    Speaker::Interactor => b"interactor: ",
                });
            }
            self.text.push(piece);
            self.in_mid_line = (!piece.ends_with(b"\n")).then_some(speaker);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Speaker::{Interactor, Submission};
    use super::*;

    #[test]
    fn each_line_has_one_speaker_however_it_arrives() {
        let mut dialogue = Dialogue::new();
        for (speaker, text) in [(Submission, "? "), (Submission, "5\n? 6"), (Interactor, "<\n")] {
            dialogue.record(speaker, text.as_bytes());
        }
        assert_eq!(dialogue.text.bytes(), b"submission: ? 5\nsubmission: ? 6\ninteractor: <\n");
    }
}
