//! The Rust compiler that cargo uses.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::error::{Error, run};
use crate::tools::{CACHE_VARIABLE, PINNED_RUSTC, TOOLKIT_VARIABLE};

/// The Rust compiler in use.
#[derive(Clone, Debug)]
pub struct Rustc {
    program: OsString,
    version: String,
    sysroot: PathBuf,
}

impl Rustc {
    /// The compiler that cargo uses: `RUSTC`, or else the `rustc` on the path.
    pub fn detect() -> Result<Self, Error> {
        refuse_relative_paths()?;
        let program = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
        let ask = |question| {
            let output = run(Command::new(&program).arg(question), "rustc did not run")?;
            Ok::<_, Error>(String::from_utf8_lossy(&output.stdout).trim().to_owned())
        };
        Ok(Self { version: ask("--version")?, sysroot: ask("--print=sysroot")?.into(), program })
    }

    /// What `rustc --version` prints.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// Whether it is release [`PINNED_RUSTC`].
    pub fn is_pinned(&self) -> bool {
        self.version.split(' ').nth(1) == Some(PINNED_RUSTC)
    }

    pub(crate) fn command(&self) -> Command {
        Command::new(&self.program)
    }

    pub(crate) fn sysroot(&self) -> &Path {
        &self.sysroot
    }
}

/// Each build script runs in another folder, so a relative path would mean another place to each.
fn refuse_relative_paths() -> Result<(), Error> {
    let is_relative = |name: &&str| {
        env::var_os(name).is_some_and(|path| !path.is_empty() && Path::new(&path).is_relative())
    };
    [CACHE_VARIABLE, TOOLKIT_VARIABLE]
        .into_iter()
        .find(is_relative)
        .map_or(Ok(()), |name| Err(Error::RelativePath(name)))
}
