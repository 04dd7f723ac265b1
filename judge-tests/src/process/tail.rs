//! Keeps the end of a stream, so that a flood of stderr fills neither the memory nor the disk.
//! A thread reads the stream as it comes, and holds only what is kept.

use crate::text::counted;
use std::collections::VecDeque;
use std::io::Read;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

/// How long the stream's end is awaited. A process that has escaped the judge can hold it open.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Tail {
    kept: Arc<Mutex<Kept>>,
    ending: Receiver<()>,
}

#[derive(Default)]
struct Kept {
    bytes: VecDeque<u8>,
    bytes_cut: usize,
}

impl Tail {
    pub fn follow(mut stream: impl Read + Send + 'static, most_bytes: usize) -> Tail {
        let (kept, (sender, ending)) = (Arc::new(Mutex::new(Kept::default())), mpsc::channel());
        let tail = Tail { kept: Arc::clone(&kept), ending };
        thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(count @ 1..) = stream.read(&mut buffer) {
                let mut kept = kept.lock().expect("the lock's holders do not panic");
                kept.bytes.extend(&buffer[..count]);
                let excess = kept.bytes.len().saturating_sub(most_bytes);
                kept.bytes.drain(..excess);
                kept.bytes_cut += excess;
            }
            sender.send(())
        });
        tail
    }

    /// The bytes kept, after a line that declares any cut.
    pub fn finish(self) -> Vec<u8> {
        let _ = self.ending.recv_timeout(PATIENCE);
        let mut kept = self.kept.lock().expect("the lock's holders do not panic");
        let note = match kept.bytes_cut {
            0 => String::new(),
            count => format!("({} cut)\n", counted(count, "byte")),
        };
        [note.as_bytes(), kept.bytes.make_contiguous()].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::Tail;

    #[test]
    fn only_the_end_of_a_long_stream_is_kept() {
        let tail = |most_bytes| Tail::follow(&b"first last"[..], most_bytes).finish();
        assert_eq!(tail(10), b"first last");
        assert_eq!(tail(4), b"(6 bytes cut)\nlast");
    }
}
