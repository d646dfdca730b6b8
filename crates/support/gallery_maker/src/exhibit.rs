//! One sample in the gallery.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use runner::Catalog;
use runner::gallery::Line;
use runner::process::run_with_timeout;

const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) struct Exhibit {
    pub(crate) chapter: String,
    pub(crate) package: String,
    pub(crate) arguments: Vec<String>,
}

impl Exhibit {
    /// Those of the repository at `root`, by name.
    pub(crate) fn all(root: &Path) -> Result<Vec<Self>> {
        let catalog = Catalog::load_quietly(root)?;
        let mut exhibits = Vec::new();
        for Line { package, arguments } in Line::all(root)? {
            let sample = catalog.samples.iter().find(|sample| sample.package == package);
            let sample = sample
                .with_context(|| format!("commands.txt names `{package}`, which is no sample"))?;
            exhibits.push(Self { chapter: sample.chapter.clone(), package, arguments });
        }
        exhibits.sort_by(|one, other| one.package.cmp(&other.package));
        Ok(exhibits)
    }

    /// Its picture's name in the gallery's folder.
    pub(crate) fn file(&self) -> String {
        format!("{}.jpg", self.package)
    }

    /// Has the sample write `picture`, and gives its device's name. Only a run that passes counts.
    pub(crate) fn draw(&self, binaries: &Path, device: &str, picture: &Path) -> Result<String> {
        let program = binaries.join(format!("{}{EXE_SUFFIX}", self.package));
        let mut command = Command::new(&program);
        command.args(&self.arguments).args(["--device", device, "--output"]).arg(picture);
        let ended = run_with_timeout(command, PATIENCE)
            .with_context(|| format!("cannot run {}", program.display()))?;
        let Some(status) = ended.status else { bail!("it was stopped after {PATIENCE:?}") };
        ensure!(status.success(), "it ended with {status}\n{}", ended.output);

        let heading = format!("{} on ", self.package);
        let named = ended.output.lines().find_map(|line| line.strip_prefix(&heading));
        Ok(named.unwrap_or(device).to_owned())
    }
}
