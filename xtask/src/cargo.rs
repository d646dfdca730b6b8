//! Runs cargo, and reads what it says.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use nsight_metadata::Selection;
use ptx_builder::{LINE_INFO_VARIABLE, SELECTION_VARIABLE};
use serde::Deserialize;
use toml_edit::DocumentMut;

use crate::workspace;

/// The workspace, as `cargo metadata` describes it.
#[derive(Deserialize)]
pub(crate) struct Metadata {
    pub(crate) target_directory: PathBuf,
    pub(crate) packages: Vec<Package>,
}

#[derive(Deserialize)]
pub(crate) struct Package {
    id: String,
    pub(crate) name: String,
    pub(crate) manifest_path: PathBuf,
    dependencies: Vec<Dependency>,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
pub(crate) struct Dependency {
    name: String,
    rename: Option<String>,
    kind: Option<String>,
    pub(crate) path: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

impl Package {
    pub(crate) fn dependencies(&self, with_tests: bool) -> impl Iterator<Item = &Dependency> {
        let all = self.dependencies.iter();
        all.filter(move |dependency| with_tests || dependency.kind.as_deref() != Some("dev"))
    }

    pub(crate) fn binaries(&self) -> impl Iterator<Item = &str> {
        self.targets.iter().filter(|target| target.kind == ["bin"]).map(|target| &*target.name)
    }
}

impl Dependency {
    /// What a manifest calls it.
    pub(crate) fn key(&self) -> &str {
        self.rename.as_ref().unwrap_or(&self.name)
    }
}

/// An optimised build with cubins.
pub(crate) struct Release {
    pub(crate) selection: Selection,
    pub(crate) line_info: bool,
}

/// What a build made. A package that failed is absent.
#[derive(Default)]
pub(crate) struct Artifacts {
    /// By the binary's name.
    pub(crate) executables: HashMap<String, PathBuf>,
    /// The folders of build scripts, by the package's name.
    pub(crate) out_dirs: HashMap<String, PathBuf>,
    /// The manifests of the registry's crates that it took.
    pub(crate) third_party: BTreeSet<PathBuf>,
}

#[derive(Deserialize)]
struct Message {
    package_id: String,
    manifest_path: Option<PathBuf>,
    executable: Option<PathBuf>,
    out_dir: Option<PathBuf>,
}

fn command(root: &Path, subcommand: &str) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo
        .arg(subcommand)
        .arg("--manifest-path")
        .arg(root.join("Cargo.toml"))
        .stderr(Stdio::inherit());
    // These describe the xtask. Dependencies' build scripts watch some, and would run again.
    for (name, _) in std::env::vars_os().filter(|(name, _)| {
        name.to_str().is_some_and(|name| {
            name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")
        })
    }) {
        cargo.env_remove(name);
    }
    cargo
}

pub(crate) fn read_toml(path: &Path) -> Result<DocumentMut> {
    let read = || anyhow::Ok(fs::read_to_string(path)?.parse::<DocumentMut>()?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// The names of all packages in the lock file of the workspace at `root`.
pub(crate) fn locked_packages(root: &Path) -> Result<BTreeSet<String>> {
    let lock = read_toml(&root.join("Cargo.lock"))?;
    let packages = lock.get("package").and_then(|packages| packages.as_array_of_tables());
    let names = packages.into_iter().flatten().filter_map(|package| package.get("name")?.as_str());
    Ok(names.map(String::from).collect())
}

/// Drops what the workspace at `root` does not use from its lock file. No version changes.
pub(crate) fn trim_lock(root: &Path) -> Result<()> {
    let mut update = command(root, "update");
    let status = update.args(["--workspace", "--offline", "--quiet"]).status();
    ensure!(status.context("running cargo")?.success(), "cargo cannot write the lock file");
    Ok(())
}

impl Metadata {
    pub(crate) fn load() -> Result<Self> {
        let output = command(&workspace::root(), "metadata")
            .args(["--no-deps", "--format-version=1"])
            .output()
            .context("running cargo")?;
        ensure!(output.status.success(), "cargo cannot read the workspace");
        Ok(serde_json::from_slice(&output.stdout)?)
    }

    /// Whether the package called `name` depends on the crate in `folder`.
    pub(crate) fn depends_on(&self, name: &str, folder: &Path) -> bool {
        let mut dependencies = self
            .packages
            .iter()
            .filter(|package| package.name == name)
            .flat_map(|package| &package.dependencies);
        dependencies.any(|dependency| dependency.path.as_deref() == Some(folder))
    }

    /// Builds as many of `packages` as it can, with cargo's own progress and errors on the terminal.
    ///
    /// With no `release`, it is a plain `cargo build`.
    pub(crate) fn build(&self, packages: &[&str], release: Option<&Release>) -> Result<Artifacts> {
        let known: Vec<_> =
            self.packages.iter().filter(|package| packages.contains(&&*package.name)).collect();
        let mut artifacts = Artifacts::default();
        if known.is_empty() {
            return Ok(artifacts);
        }
        let mut cargo = command(&workspace::root(), "build");
        cargo
            .args(["--keep-going", "--message-format=json-render-diagnostics"])
            .env_remove(SELECTION_VARIABLE);
        if let Some(Release { selection, line_info }) = release {
            cargo.arg("--profile=dist").env(SELECTION_VARIABLE, selection.to_string());
            cargo.envs(line_info.then_some((LINE_INFO_VARIABLE, "1")));
        }
        let output = cargo
            .args(known.iter().flat_map(|package| ["--package", &package.id]))
            .output()
            .context("running cargo")?;

        let messages = String::from_utf8_lossy(&output.stdout);
        for Message { package_id, manifest_path, executable, out_dir } in
            messages.lines().filter_map(|line| serde_json::from_str(line).ok())
        {
            let name = |path: &PathBuf| {
                path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
            };
            artifacts.executables.extend(executable.map(|path| (name(&path), path)));
            artifacts
                .third_party
                .extend(manifest_path.filter(|_| !package_id.starts_with("path+")));
            let package = known.iter().find(|package| package.id == package_id);
            artifacts.out_dirs.extend(package.map(|package| package.name.clone()).zip(out_dir));
        }
        Ok(artifacts)
    }
}
