//! Loads a library, and those that it needs.

use std::error::Error;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::{Library, Release, places};

/// A library in this process. It is never unloaded.
#[derive(Debug)]
pub struct Loaded {
    library: Library,
    files: Vec<libloading::Library>,
    extras: OnceLock<Vec<libloading::Library>>,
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
        let paths = Vec::from_iter(self.file_names(release).iter().map(|name| folder.join(name)));
        let is_searched = folder.as_os_str().is_empty();
        if !is_searched && !paths.iter().all(|path| path.is_file()) {
            return Ok(None);
        }
        match paths.iter().map(|path| open(path)).collect() {
            Ok(files) => {
                let extras = OnceLock::new();
                Ok(Some(Loaded { library: self, files, extras, folder: folder.into(), release }))
            }
            Err(_) if is_searched => Ok(None),
            Err(error) => Err(error.source().unwrap_or(&error).to_string()),
        }
    }
}

fn open(path: &Path) -> Result<libloading::Library, libloading::Error> {
    // SAFETY: loading one of NVIDIA's libraries runs only its own initialisers.
    unsafe { libloading::Library::new(path) }
}

impl Loaded {
    /// Its release. cuRAND's and cuSPARSE's files have the same names in both, and count as the newer.
    pub fn release(&self) -> Release {
        self.release
    }

    /// Whether it is what setup has fetched, and not a toolkit's.
    fn is_from_setup(&self) -> bool {
        self.folder == self.release.cache_folder()
    }

    /// Loads those of its [extras](Library::extras) that lie beside it. The library asks the system
    /// for them by name, and the system does not search setup's folder.
    pub fn load_extras(&self) {
        let packages = self.library.extras(self.release).iter();
        let names = packages.flat_map(|package| package.file_names(self.release));
        let opened = names.filter_map(|name| open(&self.folder.join(name)).ok());
        self.extras.get_or_init(|| opened.collect());
    }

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

/// Where it was found, and its release if the names of its files tell that.
impl fmt::Display for Loaded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [newer, older] = Release::NEWEST_FIRST.map(|release| self.library.file_names(release));
        if newer != older || self.is_from_setup() {
            write!(f, "of {}, ", self.release)?;
        }
        match self.folder.as_os_str().is_empty() {
            true => write!(f, "on the system's library path"),
            false => write!(f, "in {}", self.folder.display()),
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

    fn load_in(library: Library, folder: &Path) -> Result<Loaded, LoadError> {
        let folders = Release::NEWEST_FIRST.map(|release| (folder.to_owned(), release));
        library.load_from_first(&folders, Release::NEWEST)
    }

    fn answer_in(library: Library, folder: &Path) -> Result<i32, LoadError> {
        let loaded = load_in(library, folder)?;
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
    fn a_release_is_named_only_where_the_files_show_it() {
        let folder = tempfile::tempdir().unwrap();
        make(&folder.path().join("libcufft.so.11"), 1);
        make(&folder.path().join("libcurand.so.10"), 1);
        let described = |library| load_in(library, folder.path()).unwrap().to_string();
        assert!(described(Library::Cufft).starts_with("of CUDA 12, in /"));
        assert!(described(Library::Curand).starts_with("in /"));
    }

    #[test]
    fn extras_are_loaded_on_request_and_may_be_missing() {
        let folder = tempfile::tempdir().unwrap();
        make(&folder.path().join("libcufft.so.12"), 1);
        make(&folder.path().join("libnvrtc.so.13"), 2);
        let loaded = load_in(Library::Cufft, folder.path()).unwrap();
        assert!(loaded.extras.get().is_none());
        loaded.load_extras();
        assert_eq!(loaded.extras.get().map(Vec::len), Some(1));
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
