//! Why GPU code could not be made.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use crate::Tool;

/// Why GPU code could not be made. Each message says what to do.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Something that `cargo xtask setup` fetches is not installed.
    #[error("{0} is not installed; run `cargo xtask setup` in a checkout of cuda-samples-rs, or {by_hand}", by_hand = .0.by_hand())]
    Missing(Tool),
    /// This rustc cannot be trusted with kernels.
    #[error("{rustc} failed the barrier probe ({problem}); build with Rust {pinned}: `rustup toolchain install {pinned} --component rust-src`", pinned = crate::PINNED_RUSTC)]
    Probe {
        /// The compiler's version.
        rustc: String,
        /// What it got wrong.
        problem: String,
    },
    /// An environment variable holds a path that is not absolute.
    #[error("{0} is a relative path; make it absolute")]
    RelativePath(&'static str),
    /// A compiler or assembler refused its input.
    #[error("{what}:\n{output}")]
    Failed {
        /// What was being done.
        what: String,
        /// What the program printed.
        output: String,
    },
    /// The sample's entry is missing or wrong, or its kernels do not agree with it.
    #[error("{0}")]
    Sample(String),
    /// A file or a program could not be used.
    #[error("{}: {source}", path.display())]
    Io {
        /// The file or program.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
}

/// Names the path in an I/O error.
pub(crate) fn at(path: impl AsRef<Path>) -> impl FnOnce(io::Error) -> Error {
    move |source| Error::Io { path: path.as_ref().into(), source }
}

pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Error> {
    whole_file::write(path, contents).map_err(at(path))
}

/// Runs a program to its end. `what` says what it means if it fails.
pub(crate) fn run(command: &mut Command, what: impl Into<String>) -> Result<Output, Error> {
    let output = command.output().map_err(at(command.get_program()))?;
    if output.status.success() {
        return Ok(output);
    }
    Err(Error::Failed {
        what: what.into(),
        output: String::from_utf8_lossy(&output.stderr).trim_end().into(),
    })
}
