//! Why there is no bundle.

use std::fmt;
use std::path::{Path, PathBuf};

/// Why there is no bundle, in one line that starts with the file and line where it has them.
#[derive(Debug)]
pub struct Error {
    message: String,
    unreadable_file: Option<PathBuf>,
}

impl Error {
    pub(crate) fn new(message: String) -> Error {
        Error { message, unreadable_file: None }
    }

    pub(crate) fn at(file: &Path, line: usize, cause: &str) -> Error {
        Error::new(format!("{}:{line}: {cause}", file.display()))
    }

    pub(crate) fn in_reading(self, file: &Path) -> Error {
        Error { unreadable_file: Some(file.into()), ..self }
    }

    /// The file, absolute or relative to the workspace, if the fault is that it cannot be read as
    /// Rust. A compiler can say more about such a file.
    pub fn unreadable_file(&self) -> Option<&Path> {
        self.unreadable_file.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
