//! This checkout: where it is, and writing files into it safely.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use nsight_metadata::{Entry, Layout, SamplePaths};
use runner::Catalog;

pub(crate) fn root() -> PathBuf {
    // `cargo run` sets the variable, which stays right when a checkout is moved or copied.
    let xtask = PathBuf::from(
        std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into()),
    );
    xtask.parent().unwrap_or(&xtask).to_owned()
}

/// The sample with this package or entry name.
pub(crate) fn sample(name: &str) -> Result<(SamplePaths, Entry)> {
    let catalog = Catalog::with_conformance(&root())?.only(&[name.into()])?;
    let sample = catalog.samples.first().context("there is no such sample")?;
    let paths = Layout::new(root()).sample(&sample.chapter, &sample.package)?;
    Ok((paths.context("its entry has gone")?, sample.valid_entry()?.clone()))
}

/// `path` from the current folder if it lies there, for messages.
pub(crate) fn relative(path: &Path) -> &Path {
    let inside = std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    inside.filter(|inside| !inside.as_os_str().is_empty()).unwrap_or(path)
}

/// The commit that is checked out, marked if files differ from it.
pub(crate) fn commit() -> String {
    let described = git(&["describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]);
    described.unwrap_or("unknown".into())
}

/// What git says about this checkout, if it can.
pub(crate) fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").args(arguments).current_dir(root()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
}

/// Waits until no other xtask holds the lock called `name` in `folder`. Dropping the file frees it.
pub(crate) fn lock(folder: &Path, name: &str) -> Result<File> {
    let path = folder.join(name).with_extension("lock");
    let file = fs::create_dir_all(folder)
        .and_then(|()| File::create(&path))
        .with_context(|| format!("cannot write {}", path.display()))?;
    if file.try_lock().is_err() {
        eprintln!("waiting for another `cargo xtask {name}`");
        file.lock()?;
    }
    Ok(file)
}

/// Writes a file, and the folders that lead to it.
pub(crate) fn write(path: &Path, text: &str) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| whole_file::write(path, text))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Makes `to` a copy of `from` in one step, so that an interruption leaves no half of a file.
pub(crate) fn publish(from: &Path, to: &Path) -> Result<()> {
    let copy = || {
        let bytes = fs::read(from)?;
        if fs::read(to).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        fs::create_dir_all(to.parent().unwrap_or(to))?;
        // Not `whole_file`, which would refuse to replace a program that is running.
        let mut draft = tempfile::NamedTempFile::new_in(to.parent().unwrap_or(to))?;
        draft.write_all(&bytes)?;
        draft.as_file().set_permissions(fs::metadata(from)?.permissions())?;
        draft.persist(to).map(drop).map_err(std::io::Error::from)
    };
    copy().with_context(|| format!("copying {} to {}", from.display(), to.display()))
}
