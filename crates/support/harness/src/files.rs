//! Files that a flag names.

use std::path::Path;

use anyhow::{Context, Result};

/// Reads the file that `flag`, such as `--input`, names. The error names both.
pub fn read_file(flag: &str, path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path)
        .with_context(|| format!("cannot read {}; give {flag} a file that exists", path.display()))
}

/// Writes the file that `flag`, such as `--output`, names. The error names both.
pub fn write_file(flag: &str, path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    std::fs::write(path, contents).with_context(|| {
        format!("cannot write {}; give {flag} a file in a folder that exists", path.display())
    })
}
