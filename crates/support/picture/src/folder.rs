//! A folder that a sample writes several files into.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Names the files in a folder, so that none replaces an input or another file of the same run.
#[derive(Debug)]
pub struct OutputFolder {
    path: PathBuf,
    /// The inputs and the names given out, with their links resolved.
    taken: HashSet<PathBuf>,
}

impl OutputFolder {
    /// The folder that `flag` names, which is made if it is missing.
    pub fn create(flag: &str, path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        fs::create_dir_all(path).with_context(|| {
            format!("cannot write into {}; give {flag} a folder that you can write", path.display())
        })?;
        let taken = inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
        Ok(Self { path: path.to_owned(), taken })
    }

    /// The path for a new file. If `stem` is taken, it gets a number.
    pub fn claim(&mut self, stem: &str, extension: &str) -> PathBuf {
        let folder = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        let mut name = format!("{stem}.{extension}");
        for number in 2.. {
            let path = folder.join(&name);
            if self.taken.insert(path.canonicalize().unwrap_or(path)) {
                break;
            }
            name = format!("{stem}_{number}.{extension}");
        }
        self.path.join(name)
    }
}

#[test]
fn an_input_and_an_earlier_output_keep_their_names() {
    let temporary = tempfile::tempdir().unwrap();
    let input = temporary.path().join("a.jpg");
    fs::write(&input, "").unwrap();
    let inputs = [input];
    let mut folder = OutputFolder::create("-o", &temporary.path().join("."), &inputs).unwrap();
    for (stem, name) in [("a", "a_2.jpg"), ("a", "a_3.jpg"), ("b", "b.jpg"), ("b", "b_2.jpg")] {
        assert!(folder.claim(stem, "jpg").ends_with(name));
    }
    let error = OutputFolder::create("-o", &inputs[0], &[]).unwrap_err();
    assert!(error.to_string().contains("give -o a folder"));
}
