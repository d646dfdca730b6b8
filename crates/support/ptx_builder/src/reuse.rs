//! Keeps what rustc emitted, for as long as no source changes.
//!
//! Cargo runs a build script again for each profile, for clippy, and for each set of features of the
//! script's dependencies. The PTX is the same each time.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

/// The result of one compilation.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Emitted {
    pub(crate) text: String,
    pub(crate) sources: Vec<PathBuf>,
    /// Files that could matter too, but change so often that cargo is not told to watch them.
    pub(crate) settings: Vec<PathBuf>,
}

/// A file's time of change and its length.
type Stamp = (SystemTime, u64);

impl Emitted {
    /// What was kept in `path`, unless a source has changed since.
    pub(crate) fn recall(path: &Path) -> Option<Self> {
        let (emitted, stamps): (Self, Vec<Stamp>) =
            serde_json::from_slice(&fs::read(path).ok()?).ok()?;
        (emitted.stamps()? == stamps).then_some(emitted)
    }

    /// Keeps it in `path`, unless a source has changed since the compiler `started`.
    ///
    /// A failure costs only one more compilation.
    pub(crate) fn keep(&self, path: &Path, started: SystemTime) {
        if let Some(stamps) = self.stamps()
            && stamps.iter().all(|(changed, _)| *changed < started)
            && let Ok(json) = serde_json::to_vec(&(self, stamps))
        {
            let _ = whole_file::write(path, json);
        }
    }

    fn stamps(&self) -> Option<Vec<Stamp>> {
        let stamp = |path| {
            let file = fs::metadata(path).ok()?;
            Some((file.modified().ok()?, file.len()))
        };
        self.sources.iter().chain(&self.settings).map(stamp).collect()
    }
}

#[test]
fn ptx_is_reused_until_a_source_changes() {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("lib.rs");
    let kept = folder.path().join("kept");
    let at = |second| SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(second);
    let edit = |second| fs::File::create(&source).unwrap().set_modified(at(second)).unwrap();
    let emitted =
        Emitted { text: "ret;".into(), sources: vec![source.clone()], settings: Vec::new() };

    edit(20);
    emitted.keep(&kept, at(10));
    assert_eq!(Emitted::recall(&kept), None, "it was edited while the compiler ran");
    emitted.keep(&kept, at(30));
    assert_eq!(Emitted::recall(&kept).as_ref(), Some(&emitted));
    edit(5);
    assert_eq!(Emitted::recall(&kept), None, "an older file took its place");
    fs::remove_file(&source).unwrap();
    assert_eq!(Emitted::recall(&kept), None);
}
