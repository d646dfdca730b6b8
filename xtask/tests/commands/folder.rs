//! A workspace made for one test.

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A folder that the xtask takes for its workspace.
pub(crate) struct Folder(pub(crate) TempDir);

impl Folder {
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::Builder::new().prefix("a folder").tempdir().unwrap());
        files.iter().for_each(|(path, text)| folder.write(path, text));
        folder
    }

    pub(crate) fn write(&self, path: &str, text: &str) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(&path, text)).unwrap();
    }

    /// The exit status, standard output and standard error.
    pub(crate) fn xtask(&self, flags: &str) -> (i32, String, String) {
        self.xtask_with(&[], flags)
    }

    /// The same, with more `variables` in its environment.
    pub(crate) fn xtask_with(
        &self,
        variables: &[(&str, &str)],
        flags: &str,
    ) -> (i32, String, String) {
        let root = self.0.path().canonicalize().unwrap();
        let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
        xtask
            .args(flags.split(' '))
            .env("CARGO_MANIFEST_DIR", root.join("xtask"))
            .env("CUDA_VISIBLE_DEVICES", "")
            .envs(variables.iter().copied());
        let output = xtask.current_dir(root).output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    #[track_caller]
    pub(crate) fn expect(&self, flags: &str, exit: i32, phrases: &[&str]) {
        let (actual, out, err) = self.xtask(flags);
        assert!(
            actual == exit
                && phrases.iter().all(|phrase| out.contains(phrase) || err.contains(phrase)),
            "{flags}: {actual}\n{out}{err}"
        );
    }

    pub(crate) fn json(&self, flags: &str) -> Value {
        serde_json::from_str(&self.xtask(&format!("{flags} --json")).1).unwrap()
    }

    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.path().join(path)).unwrap()
    }

    /// The paths of all its files, sorted.
    pub(crate) fn files(&self) -> Vec<String> {
        let all = walkdir::WalkDir::new(&self.0).sort_by_file_name().into_iter().flatten();
        let files = all.filter(|file| file.file_type().is_file());
        files
            .map(|file| {
                file.path().strip_prefix(&self.0).unwrap().to_string_lossy().replace('\\', "/")
            })
            .collect()
    }
}
