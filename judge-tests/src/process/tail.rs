//! Keeps the end of a stream, so that a flood fills neither the memory nor the disk. Each byte is
//! copied once as it comes, and only what is kept is held.

use crate::text::counted;
use std::collections::VecDeque;

pub struct Tail {
    kept: VecDeque<u8>,
    most_bytes: usize,
    bytes_cut: usize,
}

impl Tail {
    pub fn new(most_bytes: usize) -> Tail {
        Tail { kept: VecDeque::new(), most_bytes, bytes_cut: 0 }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.kept.extend(bytes);
        let excess = self.kept.len().saturating_sub(self.most_bytes);
        self.bytes_cut += self.kept.drain(..excess).len();
    }

    /// The bytes kept, after a line that declares any cut.
    pub fn bytes(&self) -> Vec<u8> {
        let note =
            (self.bytes_cut > 0).then(|| format!("({} cut)\n", counted(self.bytes_cut, "byte")));
        let (older, newer) = self.kept.as_slices();
        [note.unwrap_or_default().as_bytes(), older, newer].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::Tail;

    #[test]
    fn only_the_end_of_a_long_stream_is_kept() {
        let kept = |most_bytes| {
            let mut tail = Tail::new(most_bytes);
            ["fir", "st la", "st"].iter().for_each(|piece| tail.push(piece.as_bytes()));
            tail.bytes()
        };
        assert_eq!(kept(10), b"first last");
        assert_eq!(kept(4), b"(6 bytes cut)\nlast");
    }
}
