//! A temporary folder that goes when it is dropped. An error in writing there names the folder
//! that holds it, since that is where the user must make room.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fs, io, path, process};

pub struct Scratch(PathBuf);

impl Scratch {
    pub fn inside(parent: &Path) -> io::Result<Scratch> {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        fs::create_dir_all(parent).map_err(|error| unwritable(parent, &error))?;
        loop {
            let name = format!("judge-{}-{}", process::id(), NEXT.fetch_add(1, Ordering::Relaxed));
            let folder = path::absolute(parent.join(name))?;
            match fs::create_dir(&folder) {
                Ok(()) => return Ok(Scratch(folder)),
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(unwritable(parent, &error)),
            }
        }
    }

    /// Writes files of one folder. All are drafted aside first, so a full disk leaves none in part.
    pub fn publish(files: &[(&Path, &[u8])]) -> io::Result<()> {
        let drafts = Scratch::inside(files[0].0.parent().unwrap_or(Path::new("")))?;
        let draft =
            |(file, bytes): &(&Path, _)| drafts.write(file.file_name().unwrap_or_default(), bytes);
        let written = files.iter().map(draft).collect::<io::Result<Vec<_>>>()?;
        written.iter().zip(files).try_for_each(|(draft, (file, _))| fs::rename(draft, file))
    }

    /// Writes a file, with any folders in its name, and gives its path.
    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> io::Result<PathBuf> {
        let file = self.0.join(name);
        let written =
            fs::create_dir_all(file.with_file_name("")).and_then(|()| fs::write(&file, bytes));
        written.map(|()| file).map_err(|error| unwritable(&self.0.with_file_name(""), &error))
    }

    /// Fails unless this many more bytes fit. Another program that met a full disk may not say so.
    pub fn check_room(&self, bytes: usize) -> io::Result<()> {
        fs::remove_file(self.write("room", vec![0; bytes])?)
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

fn unwritable(folder: &Path, error: &io::Error) -> io::Error {
    io::Error::other(format!("the judge cannot write in {}: {error}", folder.display()))
}
