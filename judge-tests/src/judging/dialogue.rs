//! What a submission and an interactor said to each other, as lines that name their speaker, and
//! whose fault the pauses were. Only the end of the text is kept, so it cannot fill the memory.

use crate::process::tail::Tail;
use std::mem;
use std::time::{Duration, Instant};

const KEPT_BYTES: usize = 1 << 20;
/// This much of each turn is put down to the judge, which must wake to pass a message on.
const HANDOVER: Duration = Duration::from_millis(1);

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
    last_time: Option<Instant>,
    /// The interactor's pauses count only once the turn passes, or it could talk for ever.
    pauses_in_turn: Duration,
    pub interactors_time: Duration,
    pub judges_time: Duration,
}

impl Dialogue {
    pub fn starting_now() -> Dialogue {
        Dialogue { last_time: Some(Instant::now()), ..Dialogue::default() }
    }

    pub fn record(&mut self, speaker: Speaker, bytes: &[u8], time: Instant) {
        let pause = time - self.last_time.replace(time).unwrap_or(time);
        if speaker == Speaker::Interactor {
            self.pauses_in_turn += pause;
        }
        if self.last_speaker.replace(speaker) != Some(speaker) {
            self.judges_time += pause.min(HANDOVER);
            self.interactors_time += mem::take(&mut self.pauses_in_turn);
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
    fn the_interactors_pauses_are_its_own_once_the_turn_passes() {
        let (mut dialogue, start) = (Dialogue::starting_now(), Instant::now());
        let mut record = |speaker, seconds| {
            dialogue.record(speaker, b"a", start + Duration::from_secs(seconds));
            (dialogue.interactors_time.as_secs(), dialogue.judges_time.as_millis())
        };
        assert_eq!([record(Submission, 1), record(Submission, 2)], [(0, 1); 2]);
        assert_eq!([record(Interactor, 12), record(Interactor, 32)], [(10, 2); 2]);
        assert_eq!(record(Submission, 132), (30, 3));
    }

    #[test]
    fn each_line_has_one_speaker_however_it_arrives() {
        let mut dialogue = Dialogue::default();
        for (speaker, text) in [(Submission, "? "), (Submission, "5\n? 6"), (Interactor, "<\n")] {
            dialogue.record(speaker, text.as_bytes(), Instant::now());
        }
        assert_eq!(dialogue.text.bytes(), b"submission: ? 5\nsubmission: ? 6\ninteractor: <\n");
    }
}
