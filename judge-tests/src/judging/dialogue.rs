//! What a submission and an interactor said to each other, as lines that name their speaker.
//! Only the end of a long dialogue is kept, so neither side can fill the judge's memory.

use crate::text::{counted, excerpt};

/// At least this many bytes are kept, and at most about twice as many.
const KEPT_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    Submission,
    Interactor,
}

#[derive(Default)]
pub struct Dialogue {
    text: Vec<u8>,
    /// Who has begun a line, and not yet ended it.
    in_mid_line: Option<Speaker>,
    lines_dropped: usize,
}

impl Dialogue {
    pub fn record(&mut self, speaker: Speaker, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.in_mid_line != Some(speaker) {
                self.text.extend(self.in_mid_line.map(|_| b'\n'));
                self.text.extend_from_slice(match speaker {
                    Speaker::Submission => b"submission: ",
                    Speaker::Interactor => b"interactor: ",
                });
            }
            self.text.extend_from_slice(piece);
            self.in_mid_line = (!piece.ends_with(b"\n")).then_some(speaker);
        }
        if self.text.len() > 2 * KEPT_BYTES {
            let dropped = self.text.drain(..self.text.len() - KEPT_BYTES);
            self.lines_dropped += dropped.filter(|&byte| byte == b'\n').count();
        }
    }

    pub fn whole(&self) -> String {
        self.note_of_drop() + &excerpt::whole(&self.text)
    }

    pub fn last_lines(&self, count: usize) -> String {
        self.note_of_drop() + &excerpt::last_lines(&self.text, count)
    }

    fn note_of_drop(&self) -> String {
        match self.lines_dropped {
            0 => String::new(),
            count => format!("({} not kept)\n", counted(count, "earlier line")),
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
        assert_eq!(dialogue.whole(), "submission: ? 5\nsubmission: ? 6\ninteractor: <\n");
    }

    #[test]
    fn only_the_end_of_a_flood_is_kept() {
        let mut dialogue = Dialogue::default();
        (0..1000).for_each(|_| dialogue.record(Submission, &b"more\n".repeat(1000)));
        dialogue.record(Interactor, b"enough");
        assert!(dialogue.text.len() < 3 * KEPT_BYTES);
        let shown = dialogue.last_lines(1);
        assert!(
            shown.contains("earlier lines not kept") && shown.ends_with("interactor: enough\n")
        );
    }
}
