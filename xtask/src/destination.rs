//! The folder that `export` or `init` fills.

use std::path::{self, Component, Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};

/// While a command fills the folder, this file in it keeps others out.
const CLAIM: &str = ".being-written";

/// An empty folder outside the workspace. Unless it is kept, dropping it puts things as they were.
pub(crate) struct Destination {
    path: PathBuf,
    /// The folders that were made for it, innermost first.
    made: Vec<PathBuf>,
    is_kept: bool,
}

impl Destination {
    pub(crate) fn claim(typed: &Path, workspace: &Path) -> Result<Self> {
        let path = resolve(typed)?;
        let shown = typed.display();
        ensure!(
            !path.starts_with(resolve(workspace)?),
            "{shown} is inside this workspace; name a folder outside {}",
            workspace.display()
        );
        let taken = || {
            format!(
                "another `export` or `init` is writing {shown}, or was stopped there; name another folder"
            )
        };
        let claim = path.join(CLAIM);
        ensure!(!claim.exists(), taken());
        require_empty(&path, typed)?;

        let made = path.ancestors().take_while(|path| !path.exists()).map(Path::to_owned).collect();
        fs::create_dir_all(&path).with_context(|| format!("cannot create {shown}"))?;
        match fs::File::create_new(&claim) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => bail!(taken()),
            created => created.with_context(|| format!("cannot write in {shown}"))?,
        };
        // Another command may have come and gone since the first look.
        require_empty(&path, typed).inspect_err(|_| _ = fs::remove_file(&claim))?;
        Ok(Self { path, made, is_kept: false })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn keep(mut self) {
        self.is_kept = true;
    }
}

impl Drop for Destination {
    fn drop(&mut self) {
        if self.is_kept {
            let _ = fs::remove_file(self.path.join(CLAIM));
            return;
        }
        // The error that led here is the one to report.
        for file in fs::read_dir(&self.path).into_iter().flatten().flatten() {
            let _ = fs::remove_file(file.path()).or_else(|_| fs::remove_dir_all(file.path()));
        }
        self.made.iter().for_each(|folder| _ = fs::remove_dir(folder));
    }
}

fn require_empty(path: &Path, typed: &Path) -> Result<()> {
    let shown = typed.display();
    match fs::read_dir(path).map(|files| files.flatten().all(|file| file.file_name() == CLAIM)) {
        Ok(is_empty) => ensure!(is_empty, "{shown} is not empty; name a new or empty folder"),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => bail!("cannot use {shown}: {error}; name a new or empty folder"),
    }
    Ok(())
}

/// Where `path` leads, through links and `..`, although its end may not exist yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut resolved = PathBuf::new();
    for component in path::absolute(path)?.components() {
        match component {
            Component::ParentDir => _ = resolved.pop(),
            Component::Normal(name) => {
                resolved.push(name);
                resolved = resolved.canonicalize().unwrap_or(resolved);
            }
            _ => resolved.push(component),
        }
    }
    Ok(resolved)
}
