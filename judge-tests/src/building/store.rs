//! Keeps compiled programs from one run of the judge to the next.
//!
//! An entry is a folder named `PURPOSE-INGREDIENTS`, after two hashes: of the file's path and flags,
//! and of everything that went into the program. A new entry replaces any other with its purpose, so
//! editing one file does not push out the others. Entries appear whole and are copied before use,
//! so several judges can share the store. Each holds a checksum of its files, so one that a crash
//! or a full disk has damaged is built again.

use crate::process::scratch::Scratch;
use std::cmp::Reverse;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::SystemTime;

pub const BINARY: &str = "main";
pub const MESSAGES: &str = "messages";
const CHECKSUM: &str = "checksum";

/// The store has room for a contest's problems and their helpers. A Rust program takes about 4 MB.
const MOST_ENTRIES: usize = 32;

pub struct Entry<'a> {
    store: &'a Path,
    purpose: String,
    name: String,
}

impl Entry<'_> {
    pub fn new(store: &Path, purpose: u64, ingredients: u64) -> Entry<'_> {
        let purpose = format!("{purpose:016x}");
        Entry { store, name: format!("{purpose}-{ingredients:016x}"), purpose }
    }

    /// Fails if the store lacks this entry, or if it is damaged.
    pub fn copy_to(&self, folder: &Path) -> io::Result<()> {
        let entry = self.store.join(&self.name);
        copy(&entry, folder)?;
        if fs::read(entry.join(CHECKSUM))? != checksum(folder)? {
            return Err(io::ErrorKind::InvalidData.into());
        }
        File::open(entry)?.set_modified(SystemTime::now())
    }

    /// Adds the entry, and drops the one that it replaces and those unused for longest.
    pub fn keep(&self, folder: &Path) -> io::Result<()> {
        let draft = Scratch::inside(self.store)?;
        copy(folder, draft.path())?;
        fs::write(draft.path().join(CHECKSUM), checksum(folder)?)?;
        let entry = self.store.join(&self.name);
        // A damaged entry may be in the way.
        let _ = fs::remove_dir_all(&entry);
        fs::rename(draft.path(), entry)?;

        let others = fs::read_dir(self.store)?.flatten().filter(|it| it.file_name() != *self.name);
        let (replaced, mut others): (Vec<_>, Vec<_>) =
            others.partition(|it| it.file_name().to_string_lossy().starts_with(&self.purpose));
        others.sort_by_cached_key(|it| Reverse(it.metadata().and_then(|it| it.modified()).ok()));
        let unwanted = replaced.iter().chain(others.iter().skip(MOST_ENTRIES - 1));
        unwanted.map(|it| it.path()).try_for_each(fs::remove_dir_all)
    }
}

/// Unlike a `HashMap`'s, this hash has no random key, so the next run finds the same entry.
pub fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

fn checksum(folder: &Path) -> io::Result<[u8; 8]> {
    let binary = folder.join(BINARY);
    let mode = binary.metadata()?.mode();
    Ok(hash((fs::read(binary)?, mode, fs::read(folder.join(MESSAGES))?)).to_le_bytes())
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    [BINARY, MESSAGES]
        .iter()
        .try_for_each(|name| fs::copy(from.join(name), to.join(name)).map(drop))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_one_entry_for_a_purpose_and_no_more_than_its_limit() {
        let scratch = Scratch::inside(&std::env::temp_dir()).unwrap();
        let (folder, store) = (scratch.path(), scratch.path().join("store"));
        [BINARY, MESSAGES].iter().for_each(|name| fs::write(folder.join(name), name).unwrap());
        let count = || fs::read_dir(&store).unwrap().count();

        (0..3).for_each(|edit| Entry::new(&store, 0, edit).keep(folder).unwrap());
        let is_kept = |edit| Entry::new(&store, 0, edit).copy_to(folder).is_ok();
        assert_eq!((count(), is_kept(1), is_kept(2)), (1, false, true));
        (1..50).for_each(|purpose| Entry::new(&store, purpose, 0).keep(folder).unwrap());
        assert_eq!(count(), MOST_ENTRIES);
        assert!(Entry::new(&store, 49, 0).copy_to(folder).is_ok());
    }
}
