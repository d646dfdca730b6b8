//! Where a workspace keeps the three parts of a sample.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::package_name;

/// The name of an entry's file.
pub const ENTRY_FILE: &str = "NsightEclipse.xml";

/// A workspace with `metadata/`, `crates/` and `kernels/`, each divided into chapters.
#[derive(Clone, Debug)]
pub struct Layout {
    root: PathBuf,
}

/// The parts of one sample. Only the entry is known to exist.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SamplePaths {
    /// Its chapter, such as `introduction`.
    pub chapter: String,
    /// The name of its binary crate.
    pub package: String,
    /// Its `NsightEclipse.xml`.
    pub entry: PathBuf,
    /// The folder of its binary crate.
    pub host: PathBuf,
    /// The folder of its kernel crate.
    pub kernels: PathBuf,
}

impl Layout {
    /// The workspace at `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    /// Its top folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Every sample that has an entry, by chapter and name.
    pub fn samples(&self) -> io::Result<Vec<SamplePaths>> {
        let folders = self.folders("metadata")?.into_iter();
        let with_entry = folders.filter(|(_, _, folder)| folder.join(ENTRY_FILE).is_file());
        Ok(with_entry
            .map(|(chapter, name, folder)| self.paths(chapter, package_name(&name), &folder))
            .collect())
    }

    /// The sample in `crates/<chapter>/<package>`. A crate may keep its entry beside its manifest.
    pub fn sample(&self, chapter: &str, package: &str) -> io::Result<Option<SamplePaths>> {
        let host = self.root.join("crates").join(chapter).join(package);
        if host.join(ENTRY_FILE).is_file() {
            return Ok(Some(self.paths(chapter.into(), package.into(), &host)));
        }
        Ok(self.samples()?.into_iter().find(|sample| sample.host == host))
    }

    /// The chapter, name and path of each `<part>/<chapter>/<name>` folder, sorted.
    pub fn folders(&self, part: &str) -> io::Result<Vec<(String, String, PathBuf)>> {
        let mut found = Vec::new();
        for (chapter, folder) in subfolders(&self.root.join(part))? {
            found.extend(
                subfolders(&folder)?.into_iter().map(|(name, path)| (chapter.clone(), name, path)),
            );
        }
        found.sort();
        Ok(found)
    }

    fn paths(&self, chapter: String, package: String, entry_folder: &Path) -> SamplePaths {
        let under = |part: &str| self.root.join(part).join(&chapter).join(&package);
        SamplePaths {
            entry: entry_folder.join(ENTRY_FILE),
            host: under("crates"),
            kernels: under("kernels"),
            chapter,
            package,
        }
    }
}

fn subfolders(folder: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let named =
        |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", folder.display()));
    let children =
        fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>).map_err(named)?;
    let folders = children.into_iter().filter(|child| child.path().is_dir());
    Ok(folders
        .map(|child| (child.file_name().to_string_lossy().into_owned(), child.path()))
        .collect())
}
