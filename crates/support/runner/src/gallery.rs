//! The gallery's command line and its list of runs. They are here so that help and mistakes need no build.

use std::path::Path;

use anyhow::{Context, Result, ensure};

/// The list of runs, in a checkout.
pub const COMMANDS: &str = "docs/gallery/commands.txt";

/// Draw each sample's picture anew, and write docs/gallery.md
#[derive(clap::Args)]
#[group(id = "gallery")]
pub struct Args {
    /// Draw only this sample, and keep the other pictures
    #[arg(short, long = "package", value_name = "SAMPLE")]
    pub packages: Vec<String>,

    /// A GPU's number, or cpu
    #[arg(long, default_value = "0")]
    pub device: String,
}

impl Args {
    /// The samples to draw.
    pub fn packages(&self, root: &Path) -> Result<Vec<String>> {
        let listed: Vec<_> = Line::all(root)?.into_iter().map(|line| line.package).collect();
        for package in &self.packages {
            ensure!(listed.contains(package), "{COMMANDS} has no line for `{package}`");
        }
        Ok(if self.packages.is_empty() { listed } else { self.packages.clone() })
    }
}

/// A sample, and the arguments for its picture.
pub struct Line {
    pub package: String,
    pub arguments: Vec<String>,
}

impl Line {
    /// Reads [`COMMANDS`]. Its lines are split as a shell would, with no shell.
    pub fn all(root: &Path) -> Result<Vec<Self>> {
        let path = root.join(COMMANDS);
        let text = std::fs::read_to_string(&path);
        let text = text.with_context(|| format!("cannot read {}", path.display()))?;
        let mut lines: Vec<Self> = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            let words = shlex::split(line);
            let words =
                words.with_context(|| format!("{COMMANDS}:{number} has an unclosed quote"))?;
            let Some((package, arguments)) = words.split_first() else { continue };
            let is_new = lines.iter().all(|earlier| earlier.package != *package);
            ensure!(is_new, "{COMMANDS}:{number} is a second line for `{package}`; keep one");
            lines.push(Self { package: package.clone(), arguments: arguments.to_vec() });
        }
        Ok(lines)
    }
}
