//! Why there is no bundle.

use std::fmt;
use std::path::Path;

/// Why there is no bundle, in one line that starts with the file and line where it has them.
#[derive(Debug)]
pub struct Error(pub(crate) String);

impl Error {
    pub(crate) fn at(file: &Path, line: usize, cause: &str) -> Error {
        Error(format!("{}:{line}: {cause}", file.display()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
