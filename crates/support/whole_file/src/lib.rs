//! Writes a file whole or not at all: a draft beside it takes its place only once that is complete.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};

use tempfile::TempPath;

/// Linux follows no more links than this.
const MOST_LINKS: usize = 40;

/// Like [`fs::write`], except that after a failure an old file is as it was.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    write_with(path, |draft| fs::write(draft, contents))
}

/// The same for a writer that takes a path, such as another library's.
///
/// A link stays a link, and a file keeps its permissions. A device or a pipe is written directly.
pub fn write_with<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&Path) -> Result<(), E>,
) -> Result<(), E> {
    let Some(draft) = draft_for(path)? else { return write(path) };
    write(&draft)?;
    if let Ok(old) = fs::metadata(path) {
        fs::set_permissions(&draft, old.permissions())?;
    }
    Ok(draft.persist(resolve(path)?).map_err(|error| error.error)?)
}

/// Fails now if [`write`] could not even start. It changes nothing.
pub fn check(path: &Path) -> io::Result<()> {
    draft_for(path).map(drop)
}

/// Where `path` leads through any links, although no file may be there yet.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => Ok(folder.canonicalize()?.join(name)),
        _ => Err(ErrorKind::IsADirectory.into()),
    }
}

/// What to do about a failure to write the file that `flag`, such as `--output`, names.
pub fn advice(flag: &str, error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            format!("make room on its disk, or give {flag} a file on another")
        }
        ErrorKind::FileTooLarge => "raise the limit on a file's size, as with `ulimit -f`".into(),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            format!("give {flag} a file that you may write, in a folder that you may write")
        }
        ErrorKind::IsADirectory => format!("give {flag} a file's name, and not a folder's"),
        _ => format!("give {flag} a file in a folder that exists"),
    }
}

/// An empty file beside the one that `path` leads to, unless that is a device or a pipe.
fn draft_for(path: &Path) -> io::Result<Option<TempPath>> {
    survive_the_size_limit();
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() || is_standard_stream(path) => return Ok(None),
        // A rename would replace even a file that is protected.
        Ok(_) => drop(File::options().write(true).open(path)?),
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        Err(_) if path.to_string_lossy().ends_with(path::is_separator) => {
            return Err(ErrorKind::IsADirectory.into());
        }
        Err(_) => {}
    }
    let target = resolve(path)?;
    let mut builder = tempfile::Builder::new();
    let folder = target.parent().unwrap_or(&target);
    let draft = builder.prefix(".draft").make_in(folder, |path| File::create_new(path))?;
    Ok(Some(draft.into_temp_path()))
}

/// Such a name may lead to a file that the shell has open, which must stay the same file.
fn is_standard_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|place| path.starts_with(place))
}

/// Makes a write past `ulimit -f` an error. By default it kills the process, and the draft would stay.
fn survive_the_size_limit() {
    #[cfg(unix)]
    // SAFETY: ignoring a signal installs no code.
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_midway_leaves_the_old_file_and_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("result");
        write(&path, "old").unwrap();
        let failed = write_with(&path, |draft| {
            fs::write(draft, "half of the n")?;
            Err(io::Error::from(ErrorKind::StorageFull))
        });
        assert!(advice("--output", &failed.unwrap_err()).starts_with("make room"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_check_finds_a_bad_path_and_makes_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let kind = |name: &str| check(&folder.path().join(name)).map_err(|error| error.kind());
        assert_eq!(kind("new"), Ok(()));
        assert_eq!(kind("missing/new"), Err(ErrorKind::NotFound));
        assert_eq!(kind("new/"), Err(ErrorKind::IsADirectory));
        assert_eq!(kind("."), Err(ErrorKind::IsADirectory));
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }

    #[test]
    #[cfg(unix)]
    fn a_link_stays_a_link_and_a_file_keeps_its_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("file");
        let link = folder.path().join("link");
        symlink("file", &link).unwrap();
        write(&link, "first").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        write(&link, "second").unwrap();

        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&file).unwrap(), "second");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
