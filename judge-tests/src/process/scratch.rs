//! A temporary folder that goes when it is dropped.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fs, io, path, process};

pub struct Scratch(PathBuf);

impl Scratch {
    pub fn inside(parent: &Path) -> io::Result<Scratch> {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        fs::create_dir_all(parent)?;
        loop {
            let name = format!("judge-{}-{}", process::id(), NEXT.fetch_add(1, Ordering::Relaxed));
            let folder = path::absolute(parent.join(name))?;
            match fs::create_dir(&folder) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                outcome => return outcome.map(|()| Scratch(folder)),
            }
        }
    }

    /// Writes files of one folder. All are drafted aside first, so a full disk leaves none in part.
    pub fn publish(files: &[(&Path, &[u8])]) -> io::Result<()> {
        let drafts = Scratch::inside(files[0].0.parent().unwrap_or(Path::new("")))?;
        let draft = |file: &Path| drafts.0.join(file.file_name().unwrap_or_default());
        files.iter().try_for_each(|(file, bytes)| fs::write(draft(file), bytes))?;
        files.iter().try_for_each(|(file, _)| fs::rename(draft(file), file))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
