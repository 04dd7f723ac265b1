//! Keeps the end of a stream, so that a flood fills neither the memory nor the disk. Each byte is
//! copied once as it comes, and only what is kept is held.

use crate::text::counted;
use std::collections::VecDeque;

#[derive(Default)]
pub struct Tail<const MOST_BYTES: usize> {
    kept: VecDeque<u8>,
    bytes_cut: usize,
}

impl<const MOST_BYTES: usize> Tail<MOST_BYTES> {
    pub fn push(&mut self, bytes: &[u8]) {
        self.kept.extend(bytes);
        let excess = self.kept.len().saturating_sub(MOST_BYTES);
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
        let mut tail = Tail::<6>::default();
        [b"fir", b"st "].iter().for_each(|piece| tail.push(*piece));
        assert_eq!(tail.bytes(), b"first ");
        tail.push(b"last");
        assert_eq!(tail.bytes(), b"(4 bytes cut)\nt last");
    }
}
