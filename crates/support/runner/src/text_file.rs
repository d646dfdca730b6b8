//! Reads a text file that a user names.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};

/// The text of a file or a pipe of at most `mebibytes`. It is UTF-8, or UTF-16 with its mark.
pub fn read(path: &Path, mebibytes: u64) -> Result<String> {
    let limit = mebibytes << 20;
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, "it is larger than {mebibytes} MiB, which is the most");
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
