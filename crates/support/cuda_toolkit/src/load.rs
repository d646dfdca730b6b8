//! Loads a library, and those that it needs.

use std::error::Error;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::{Library, Release, places};

/// A library in this process. It is never unloaded.
#[derive(Debug)]
pub struct Loaded {
    files: Vec<libloading::Library>,
    /// Empty if the system's own search found it.
    folder: PathBuf,
    release: Release,
}

/// Why a library was not loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError {
    /// It is nowhere to be found, in this release or an earlier one.
    Missing(Library, Release),
    /// Its file is there, and the system refuses that or one that it needs, for this reason.
    Broken(Library, String),
}

static LOADED: [OnceLock<Loaded>; Library::ALL.len()] = [const { OnceLock::new() }; _];

impl Library {
    /// Loads it, from the release `newest` or an earlier one. Later calls give the same library.
    ///
    /// It is looked for in `CUDA_PATH`, by the system's own search, in `/usr/local/cuda`, and in what
    /// setup has fetched.
    pub fn load(self, newest: Release) -> Result<&'static Loaded, LoadError> {
        if let Some(loaded) = self.loaded() {
            return Ok(loaded);
        }
        let loaded = self.load_from_first(&places::library_folders(newest), newest)?;
        Ok(LOADED[self as usize].get_or_init(|| loaded))
    }

    /// What [`load`](Self::load) gave, if it has succeeded.
    pub fn loaded(self) -> Option<&'static Loaded> {
        LOADED[self as usize].get()
    }

    fn load_from_first(
        self,
        folders: &[(PathBuf, Release)],
        newest: Release,
    ) -> Result<Loaded, LoadError> {
        let mut broken = None;
        for (folder, release) in folders {
            match self.load_from(folder, *release) {
                Ok(Some(loaded)) => return Ok(loaded),
                Ok(None) => {}
                Err(reason) => _ = broken.get_or_insert(LoadError::Broken(self, reason)),
            }
        }
        Err(broken.unwrap_or(LoadError::Missing(self, newest)))
    }

    /// Loads each file by itself, so that those it needs are found beside it on every system.
    fn load_from(self, folder: &Path, release: Release) -> Result<Option<Loaded>, String> {
        let names = self.packages().into_iter().flat_map(|package| package.file_names(release));
        let paths: Vec<PathBuf> = names.map(|name| folder.join(name)).collect();
        let is_searched = folder.as_os_str().is_empty();
        if !is_searched && !paths.iter().all(|path| path.is_file()) {
            return Ok(None);
        }
        // SAFETY: loading one of NVIDIA's libraries runs only its own initialisers.
        let files = paths.iter().map(|path| unsafe { libloading::Library::new(path) });
        match files.collect() {
            Ok(files) => Ok(Some(Loaded { files, folder: folder.into(), release })),
            Err(_) if is_searched => Ok(None),
            Err(error) => Err(error.source().unwrap_or(&error).to_string()),
        }
    }
}

impl Loaded {
    /// The function of this name.
    ///
    /// # Safety
    ///
    /// `F` is its type.
    pub unsafe fn function<F: Copy>(&self, name: &str) -> Option<F> {
        // SAFETY: the caller gives the type, and the library is never unloaded.
        let found = self.files.iter().rev().find_map(|file| unsafe { file.get::<F>(name) }.ok());
        found.map(|symbol| *symbol)
    }
}

/// Its release, and where it was found.
impl fmt::Display for Loaded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.folder.as_os_str().is_empty() {
            true => write!(f, "of {}, on the system's library path", self.release),
            false => write!(f, "of {}, in {}", self.release, self.folder.display()),
        }
    }
}

impl LoadError {
    /// What mends it.
    pub fn fix(&self) -> String {
        match self {
            Self::Missing(library, _) => format!(
                "run `cargo xtask setup --libraries {}` in a checkout of cuda-samples-rs, or set CUDA_PATH to a CUDA toolkit",
                library.package().name()
            ),
            Self::Broken(..) => "delete that file or install it again".into(),
        }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing(library, Release::NEWEST) => write!(f, "{library} is not installed"),
            Self::Missing(library, release) => write!(
                f,
                "{library} of {release} is not installed, and this GPU or its driver is too old for a later one"
            ),
            Self::Broken(library, reason) => write!(f, "{library} does not load: {reason}"),
        }
    }
}

impl Error for LoadError {}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::fs;
    use std::process::Command;

    use super::*;

    /// Makes a shared library with one function, `answer`.
    fn make(path: &Path, answer: i32) {
        let source = path.with_extension("c");
        fs::write(&source, format!("int answer(void) {{ return {answer}; }}")).unwrap();
        let cc = Command::new("cc").args(["-shared", "-fPIC", "-o"]).arg(path).arg(source).status();
        assert!(cc.unwrap().success());
    }

    fn answer_in(library: Library, folder: &Path) -> Result<i32, LoadError> {
        let folders = Release::NEWEST_FIRST.map(|release| (folder.to_owned(), release));
        let loaded = library.load_from_first(&folders, Release::NEWEST)?;
        // SAFETY: `make` gave it this type.
        let answer = unsafe { loaded.function::<extern "C" fn() -> i32>("answer") };
        Ok(answer.unwrap()())
    }

    #[test]
    fn either_release_is_found_and_the_newer_wins() {
        let folder = tempfile::tempdir().unwrap();
        make(&folder.path().join("libcufft.so.11"), 12);
        assert_eq!(answer_in(Library::Cufft, folder.path()), Ok(12));
        make(&folder.path().join("libcufft.so.12"), 13);
        assert_eq!(answer_in(Library::Cufft, folder.path()), Ok(13));
    }

    #[test]
    fn a_library_without_those_that_it_needs_is_missing() {
        let folder = tempfile::tempdir().unwrap();
        make(&folder.path().join("libcusparse.so.12"), 1);
        let error = answer_in(Library::Cusparse, folder.path()).unwrap_err();
        assert_eq!(error.to_string(), "cuSPARSE is not installed");
        assert!(error.fix().contains("`cargo xtask setup --libraries cusparse`"));
    }

    #[test]
    fn a_damaged_file_is_named() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("libcurand.so.10"), "cut short").unwrap();
        let error = answer_in(Library::Curand, folder.path()).unwrap_err().to_string();
        assert!(error.contains("does not load") && error.contains("libcurand.so.10"), "{error}");
    }

    #[test]
    fn no_release_after_the_newest_is_tried() {
        let folders = places::library_folders(Release::Cuda12);
        assert!(folders.iter().all(|&(_, release)| release == Release::Cuda12));
    }
}
