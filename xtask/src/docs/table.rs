//! The data files beside this module: lines of cells divided by tabs, and `# ` comments.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::workspace;

pub(super) struct Table {
    pub(super) path: PathBuf,
    pub(super) text: String,
}

impl Table {
    /// The file `name`, if the workspace has it.
    pub(super) fn open(root: &Path, name: &str) -> Result<Option<Self>> {
        let path = root.join("xtask/src/docs").join(name);
        if !path.exists() {
            return Ok(None);
        }
        let text =
            fs::read_to_string(&path).with_context(|| format!("reading {}", path.display()))?;
        Ok(Some(Self { path: workspace::relative(&path).to_owned(), text }))
    }

    /// Each row's place, as `file:line`, and its cells.
    pub(super) fn rows(&self) -> impl Iterator<Item = (String, Vec<&str>)> {
        let is_row = |line: &str| !matches!(line.split_whitespace().next(), None | Some("#"));
        self.text.lines().zip(1..).filter(move |(line, _)| is_row(line)).map(|(line, number)| {
            (format!("{}:{number}", self.path.display()), line.split('\t').map(str::trim).collect())
        })
    }
}
