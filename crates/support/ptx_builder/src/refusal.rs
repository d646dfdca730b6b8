//! Says why a kernel crate cannot be compiled: at which file and line, and what to write instead.

use std::path::Path;
use std::{fmt, fs};

use crate::module::symbols;
use crate::{Error, lines};

/// Something in a module that no GPU can run.
#[derive(Debug)]
pub(crate) enum Refusal {
    /// A call to a function that is defined nowhere.
    Undefined { function: String },
    /// `ptxas` objects, to the given line of the PTX if it names one.
    Rejected { line: Option<usize>, reason: String },
}

impl Refusal {
    /// Reads the first error of a log such as `ptxas a.ptx, line 31; error   : Unknown symbol 'x'`.
    pub(crate) fn from_ptxas(log: &str) -> Self {
        let is_error = |line: &&str| line.contains(" error ") || line.contains(" fatal ");
        let error = log.lines().find(is_error).unwrap_or(log);
        let (place, reason) = error.split_once(" : ").unwrap_or(("", error));
        let line =
            place.rsplit_once(", line ").and_then(|(_, rest)| rest.split(';').next()?.parse().ok());
        Self::Rejected { line, reason: reason.trim().into() }
    }

    /// The error, with the place in the source if `ptx` has line information.
    pub(crate) fn into_error(self, ptx: &str, kernels: &Path) -> Error {
        let line = match &self {
            Self::Rejected { line, .. } => line.map(|number| number.saturating_sub(1)),
            Self::Undefined { function } => ptx.lines().position(|line| {
                line.starts_with('\t') && symbols(line).any(|name| name == function)
            }),
        };
        let place = line.and_then(|line| lines::source_of(ptx, line));
        Error::Sample(format!("{}: {self}", place.unwrap_or_else(|| kernels.display().to_string())))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Undefined { function } => write!(
                f,
                "a kernel calls `{function}`, which no GPU defines\n  fix: a GPU has no C library, \
                 so call a Rust function; `simt::math` has `exp`, `sin` and the rest"
            ),
            Self::Rejected { reason, .. } => {
                write!(f, "ptxas refuses this kernel: {reason}\n  fix: ")?;
                match reason.split_once(".target sm_") {
                    Some((_, rest)) => {
                        let sm = rest.split(' ').next().unwrap_or_default();
                        write!(f, "mark the kernel `#[kernel(min_sm = \"{sm}\")]`")
                    }
                    None => write!(
                        f,
                        "correct the inline assembly, or the kernel's arguments to `#[kernel]`"
                    ),
                }
            }
        }
    }
}

/// Adds a fix to an error of LLVM's, which stops the compiler without naming any line.
pub(crate) fn explain_back_end(error: Error, kernels: &Path) -> Error {
    let Error::Failed { what, mut output } = error else { return error };
    if output.contains("Cannot select") {
        output += "\nA kernel uses what this SM lacks. Mark it, like `#[kernel(min_sm = 70)]`.";
    }
    if output.contains("Unsupported scope \"Thread\"") {
        let place =
            first_mention(kernels, "compiler_fence(").unwrap_or_else(|| "a dependency".into());
        output += &format!(
            "\n{place}: a GPU has no `compiler_fence`\n  fix: write `core::sync::atomic::fence`"
        );
    }
    if output.contains("unsupported library call operation") {
        output += "\nA cast from a float to a 128-bit integer needs a build folder with no space in \
                   its path\n  fix: set CARGO_TARGET_DIR to such a folder";
    }
    Error::Failed { what, output }
}

/// The first `file:line` of a Rust file under `folder` that has `text`.
fn first_mention(folder: &Path, text: &str) -> Option<String> {
    let files = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    files.filter(|file| file.path().extension().is_some_and(|end| end == "rs")).find_map(|file| {
        let index =
            fs::read_to_string(file.path()).ok()?.lines().position(|line| line.contains(text))?;
        Some(format!("{}:{}", file.path().display(), index + 1))
    })
}
