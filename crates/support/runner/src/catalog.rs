//! The samples of a checkout or of an archive.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use nsight_metadata::{Document, Entry, Layout, SamplePaths, package_name};

use crate::console::printable;

/// The package of the conformance suite, which is built and tested like a sample.
pub const CONFORMANCE: &str = "conformance";

/// One sample.
#[derive(Clone, Debug)]
pub struct Sample {
    /// Its chapter.
    pub chapter: String,
    /// The name of its package and its binary.
    pub package: String,
    /// Its entry, or what is wrong with that. One bad entry does not hide the other samples.
    pub entry: Result<Entry, String>,
}

impl Sample {
    /// Its entry.
    pub fn valid_entry(&self) -> Result<&Entry> {
        self.entry.as_ref().map_err(|errors| anyhow!("{errors}"))
    }

    /// Its entry's name, under which it stands in for NVIDIA's binary, unless that is its own.
    pub fn stand_in_name(&self) -> Option<&str> {
        let name = &*self.entry.as_ref().ok()?.name;
        (name != self.package && package_name(name) == self.package).then_some(name)
    }
}

/// All samples, by chapter and name.
#[derive(Debug)]
pub struct Catalog {
    /// The samples.
    pub samples: Vec<Sample>,
}

impl Catalog {
    /// Reads the entries under `root`, and prints their warnings to standard error.
    pub fn load(root: &Path) -> Result<Self> {
        Ok(Self { samples: Layout::new(root).samples()?.into_iter().map(read).collect() })
    }

    /// The same with no warnings, for a command that shows them itself.
    pub fn load_quietly(root: &Path) -> Result<Self> {
        let samples = Layout::new(root).samples()?.into_iter();
        Ok(Self {
            samples: samples.map(|paths| sample(Document::open(&paths.entry), paths)).collect(),
        })
    }

    /// The same, and the conformance suite.
    pub fn with_conformance(root: &Path) -> Result<Self> {
        let mut catalog = Self::load(root)?;
        catalog.samples.extend(Layout::new(root).sample("testing", CONFORMANCE)?.map(read));
        Ok(catalog)
    }

    /// Keeps the samples in `names`, which are package or entry names. With none, all stay.
    pub fn only(mut self, names: &[String]) -> Result<Self> {
        let packages: Vec<_> = names.iter().map(|name| package_name(name.trim())).collect();
        let known = || self.samples.iter().map(|sample| &sample.package);
        if let Some(unknown) =
            packages.iter().find(|package| known().all(|known| known != *package))
        {
            let nearest = known().min_by_key(|known| {
                if known.contains(unknown) { 0 } else { strsim::osa_distance(known, unknown) }
            });
            let hint =
                nearest.map_or(String::new(), |nearest| format!("did you mean `{nearest}`? "));
            bail!("there is no sample `{unknown}`; {hint}The `list` command names them all");
        }
        self.samples.retain(|sample| packages.is_empty() || packages.contains(&sample.package));
        Ok(self)
    }
}

fn read(paths: SamplePaths) -> Sample {
    let document = Document::open(&paths.entry);
    for warning in document.warnings() {
        let _ = writeln!(io::stderr(), "warning: {}", printable(&warning));
    }
    sample(document, paths)
}

fn sample(document: Document, paths: SamplePaths) -> Sample {
    let entry = document.into_entry().map_err(|errors| errors.to_string());
    Sample { chapter: paths.chapter, package: paths.package, entry }
}
