//! Files that a flag names.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{ArgMatches, Command};

/// The longest file that is read.
const MOST_BYTES: u64 = 4 << 30;

/// The most that is read from a pipe or a device, whose length shows only by reading.
const MOST_STREAMED_BYTES: u64 = 256 << 20;

/// The value of a flag that names a file to write.
///
/// Before any work, the harness refuses one that cannot be written, or that is also the value of
/// another `OutputFile` or `PathBuf` flag, even by way of a link.
///
/// ```
/// use harness::OutputFile;
///
/// #[derive(clap::Args)]
/// struct Args {
///     #[arg(long, value_parser = OutputFile::with_extension(&["svg"]))]
///     drawing: Option<OutputFile>,
///     #[arg(long)]
///     log: Option<OutputFile>,
/// }
/// ```
#[derive(Clone, Debug)]
pub struct OutputFile(PathBuf);

impl OutputFile {
    /// A clap value parser that refuses the names of other formats. `""` allows a name with no extension.
    pub fn with_extension(known: &'static [&'static str]) -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(|path| {
            let extension = path.extension().unwrap_or_default();
            if known.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
                return Ok(Self(path));
            }
            let named = known.iter().filter(|known| !known.is_empty());
            let endings: Vec<_> = named.map(|known| format!(".{known}")).collect();
            let choices = match endings.split_last() {
                Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
                _ => endings.concat(),
            };
            Err(format!("give a name that ends in {choices}"))
        })
    }
}

impl From<std::ffi::OsString> for OutputFile {
    fn from(path: std::ffi::OsString) -> Self {
        Self(path.into())
    }
}

impl Deref for OutputFile {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

/// The start of a piece of a user's file, for a message. It has nothing that a terminal would act on.
pub fn quoted(text: &str) -> String {
    const MOST_SHOWN: usize = 60;
    let start = &text[..text.floor_char_boundary(MOST_SHOWN)];
    let rest = if start.len() < text.len() { "…" } else { "" };
    format!("`{}{rest}`", start.escape_debug())
}

/// Reads the file that `flag`, such as `--input`, names. The error names both.
///
/// It refuses a file of more than 4 GiB, and more than 256 MiB from a pipe or a device.
pub fn read_file(flag: &str, path: &Path) -> Result<Vec<u8>> {
    let shown = path.display();
    let unreadable = |error: io::Error| {
        let fix = match error.kind() {
            ErrorKind::NotFound | ErrorKind::IsADirectory => "a file that exists",
            ErrorKind::OutOfMemory => "a smaller file",
            _ => "a file that you can read",
        };
        anyhow!(error).context(format!("cannot read {shown}; give {flag} {fix}"))
    };
    let file = File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_err(unreadable)?.len();
    ensure!(
        length <= MOST_BYTES,
        "{shown} has {} MiB\n  fix: give {flag} a file of at most {} MiB",
        length.div_ceil(1 << 20),
        MOST_BYTES >> 20
    );

    let limit = length.max(MOST_STREAMED_BYTES);
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length as usize).map_err(|error| unreadable(error.into()))?;
    file.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    ensure!(
        bytes.len() as u64 <= limit,
        "{shown} gives more than {} MiB, the limit for a pipe or a device\n  fix: give {flag} an ordinary file",
        MOST_STREAMED_BYTES >> 20
    );
    Ok(bytes)
}

/// Writes the file that `flag`, such as `--output`, names. The error names both, and leaves an old
/// file as it was.
pub fn write_file(flag: &str, path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    whole_file::write(path, contents.as_ref()).map_err(|error| unwritable(flag, path, error))
}

pub(crate) fn unwritable(flag: &str, path: &Path, error: io::Error) -> anyhow::Error {
    let fix = whole_file::advice(flag, &error);
    anyhow!(error).context(format!("cannot write {}; {fix}", path.display()))
}

/// A file on the command line.
pub(crate) struct NamedFile {
    flag: String,
    path: PathBuf,
    is_output: bool,
}

impl NamedFile {
    pub(crate) fn all(command: &Command, matches: &ArgMatches) -> Vec<Self> {
        let mut files = Vec::new();
        for arg in command.get_arguments() {
            let id = arg.get_id().as_str();
            let flag = arg.get_long().map_or(id.into(), |long| format!("--{long}"));
            let outputs = matches.try_get_many::<OutputFile>(id).into_iter().flatten().flatten();
            for output in outputs {
                files.push(Self { flag: flag.clone(), path: output.0.clone(), is_output: true });
            }
            for input in matches.try_get_many::<PathBuf>(id).into_iter().flatten().flatten() {
                files.push(Self { flag: flag.clone(), path: input.clone(), is_output: false });
            }
        }
        files
    }

    /// Fails if an output cannot be written, or would replace another of `files`.
    pub(crate) fn check(files: &[Self]) -> Result<()> {
        for output in files.iter().filter(|file| file.is_output) {
            let Self { flag, path, .. } = output;
            whole_file::check(path).map_err(|error| unwritable(flag, path, error))?;
            let mut others = files.iter().filter(|other| !std::ptr::eq(*other, output));
            if let Some(other) = others.find(|other| would_replace(path, &other.path)) {
                bail!(
                    "{flag} would replace {}, which {} names too\n  fix: give {flag} another file",
                    other.path.display(),
                    other.flag
                );
            }
        }
        Ok(())
    }
}

fn would_replace(output: &Path, other: &Path) -> bool {
    if output.exists() {
        // Only ordinary files are opened, since opening a pipe would wait for its other end.
        let are_files = output.is_file() && other.is_file();
        return are_files && same_file::is_same_file(output, other).unwrap_or(false);
    }
    whole_file::resolve(output).ok() == whole_file::resolve(other).ok()
}
