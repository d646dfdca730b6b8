//! The `PATH…` arguments.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use nsight_metadata::{Document, ENTRY_FILE};
use walkdir::{DirEntry, WalkDir};

use crate::workspace;

#[derive(clap::Args)]
pub(crate) struct Inputs {
    /// Files, or folders to search for NsightEclipse.xml, or for any *.xml if they have none [default: metadata/]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Inputs {
    /// Reads each file once. A path that cannot be read gives a document that says so.
    pub(crate) fn open(&self) -> Vec<Document> {
        let mut files = Vec::new();
        for path in self.paths() {
            let found = if path.is_dir() { search(&path) } else { vec![path.clone()] };
            files.extend(if found.is_empty() { vec![path] } else { found });
        }
        let mut seen = HashSet::new();
        files.retain(|file| seen.insert(file.canonicalize().unwrap_or(file.clone())));
        let open = |path: &PathBuf| match path.read_dir() {
            Ok(_) => Document::refused(
                path,
                "this folder has no XML file in it",
                "name a file, or a folder with entries",
            ),
            Err(_) => Document::open(path),
        };
        files.iter().map(open).collect()
    }

    /// Whether all of this workspace's entries are among them.
    pub(crate) fn cover_workspace(&self) -> bool {
        let metadata = workspace::root().join("metadata").canonicalize().unwrap_or_default();
        self.paths()
            .iter()
            .any(|path| path.canonicalize().is_ok_and(|path| metadata.starts_with(path)))
    }

    fn paths(&self) -> Vec<PathBuf> {
        let default = || vec![workspace::relative(&workspace::root().join("metadata")).to_owned()];
        if self.paths.is_empty() { default() } else { self.paths.clone() }
    }
}

fn search(folder: &Path) -> Vec<PathBuf> {
    // Hidden files include the `._name.xml` that macOS adds to archives. The tag marks build output.
    let wanted = |entry: &DirEntry| {
        let is_cache = entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
        entry.depth() == 0 || !(is_cache || entry.file_name().to_string_lossy().starts_with('.'))
    };
    let mut entries = Vec::new();
    let mut others = Vec::new();
    for found in
        WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(wanted)
    {
        let path = match found {
            Ok(entry) if entry.file_type().is_file() => entry.into_path(),
            // What cannot be read is passed on, so that it is reported and not silently left out.
            Err(error) if error.loop_ancestor().is_none() => {
                error.path().unwrap_or(folder).to_owned()
            }
            _ => continue,
        };
        if path.is_dir()
            || path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(ENTRY_FILE))
        {
            entries.push(path);
        } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xml")) {
            others.push(path);
        }
    }
    if entries.is_empty() { others } else { entries }
}
