//! A limit on the input's size, so that endless input gives an error before it fills the memory.

use crate::error::Error;
use std::io::{self, ErrorKind, Read, Take};

const LIMIT_MIB: u64 = 64;

/// A reader that fails once it has read one byte more than the limit.
pub struct Limited<R>(Take<R>);

impl<R: Read> Limited<R> {
    pub fn new(source: R) -> Limited<R> {
        Limited(source.take((LIMIT_MIB << 20) + 1))
    }
}

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        let cause = || Error(format!("the input is over the limit of {LIMIT_MIB} MiB"));
        if self.0.limit() > 0 { Ok(count) } else { Err(io::Error::new(ErrorKind::Other, cause())) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_exactly_64_mib() {
        let copy = |bytes| io::copy(&mut Limited::new(io::repeat(0).take(bytes)), &mut io::sink());
        assert_eq!(copy(67_108_864).unwrap(), 67_108_864);
        assert_eq!(
            copy(67_108_865).unwrap_err().to_string(),
            "the input is over the limit of 64 MiB"
        );
    }
}
