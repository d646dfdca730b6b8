//! `cargo xtask export`.

mod manifests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use nsight_metadata::{Entry, Flag, Layout, SamplePaths};
use ptx_builder::Tool;
use runner::say;
use walkdir::WalkDir;

use crate::cargo::{self, Metadata, Package};
use crate::destination::Destination;
use crate::template::fill;
use crate::workspace::{self, publish, write};

/// What is copied from the workspace's root.
const ROOT_FILES: [&str; 4] = ["Cargo.lock", "LICENSE", "rust-toolchain.toml", "rustfmt.toml"];

/// Write one sample as a project of its own, which builds outside this repository
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Its package or entry name
    sample: String,

    /// A folder outside this repository, which is new or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub(crate) fn run(args: &Args) -> Result<bool> {
    let layout = Layout::new(workspace::root());
    let (sample, entry) = workspace::sample(&args.sample)?;
    let destination = Destination::claim(&args.folder, layout.root())?;
    export(layout.root(), &sample, &entry, destination.path())?;
    destination.keep();
    let folder = args.folder.display();
    say!("exported {} to {folder}\n\nrun it there with `cargo run`", sample.package);
    Ok(true)
}

fn export(root: &Path, sample: &SamplePaths, entry: &Entry, to: &Path) -> Result<()> {
    let mut manifest = manifests::Root::read(root)?;
    let cargo = Metadata::load()?;
    let wanted = manifest.patches().map(|path| root.join(path)).chain([sample.host.clone()]);
    let packages = closure(&cargo, sample, wanted.collect())?;

    let mut members = Vec::new();
    let mut dependencies = BTreeSet::new();
    for (folder, package) in &packages {
        let inside = folder.strip_prefix(root)?;
        let is_own = is_part_of(sample, folder);
        copy_crate(folder, &to.join(inside), is_own)?;
        if !is_own {
            manifests::drop_tests(&to.join(inside))?;
        }
        members.push(with_slashes(inside));
        dependencies.extend(package.dependencies(is_own).map(|dependency| dependency.key()));
    }
    for path in ROOT_FILES.map(|name| root.join(name)).iter().chain([&sample.entry]) {
        publish(path, &to.join(path.strip_prefix(root)?))?;
    }
    write(&to.join(".gitignore"), "/target/\n")?;
    write(&to.join("README.md"), &readme(root, sample, entry)?)?;

    manifest.narrow(&members, &with_slashes(sample.host.strip_prefix(root)?), &dependencies);
    manifest.write(to)?;
    cargo::trim_lock(to)?;
    manifest.keep_overrides_of(&cargo::locked_packages(to)?);
    manifest.write(to)
}

fn is_part_of(sample: &SamplePaths, folder: &Path) -> bool {
    folder.starts_with(&sample.host) || folder.starts_with(&sample.kernels)
}

/// The packages in the `wanted` folders and all that they need. Only the sample's own tests count.
fn closure<'a>(
    cargo: &'a Metadata,
    sample: &SamplePaths,
    mut wanted: Vec<PathBuf>,
) -> Result<BTreeMap<PathBuf, &'a Package>> {
    let mut found = BTreeMap::new();
    while let Some(folder) = wanted.pop() {
        let manifest = folder.join("Cargo.toml");
        let package = cargo.packages.iter().find(|package| package.manifest_path == manifest);
        let package = package.with_context(|| {
            format!("{} is not a crate of this workspace; move it in", folder.display())
        })?;
        let dependencies = package.dependencies(is_part_of(sample, &folder));
        if found.insert(folder, package).is_none() {
            wanted.extend(dependencies.filter_map(|dependency| dependency.path.clone()));
        }
    }
    Ok(found)
}

/// The support crates' tests stay behind, since they read the rest of the repository.
fn copy_crate(from: &Path, to: &Path, with_tests: bool) -> Result<()> {
    let is_wanted = |file: &walkdir::DirEntry| {
        let name = file.file_name();
        file.depth() != 1 || name != "target" && (with_tests || name != "tests")
    };
    for file in WalkDir::new(from).follow_links(true).into_iter().filter_entry(is_wanted) {
        let file = file?;
        if file.file_type().is_file() {
            publish(file.path(), &to.join(file.path().strip_prefix(from)?))?;
        }
    }
    Ok(())
}

fn readme(root: &Path, sample: &SamplePaths, entry: &Entry) -> Result<String> {
    let mut parts = String::new();
    for (path, what) in [
        (&sample.host, "The program, its tests, and a README on what it shows"),
        (&sample.kernels, "The code that runs on the GPU"),
        (&sample.entry, "Its `--help` text, the GPUs that it runs on, and what it needs"),
    ] {
        if path.exists() {
            parts +=
                &format!("| [`{0}`]({0}) | {what} |\n", with_slashes(path.strip_prefix(root)?));
        }
    }
    let device_runtime = fill(
        include_str!("../../templates/export_device_runtime.md.in"),
        &[("version", Tool::DeviceRuntime.pinned_version())],
    );
    let device_runtime = if entry.needs(Flag::Cdp) { &device_runtime } else { "" };
    Ok(fill(
        include_str!("../../templates/export.md.in"),
        &[
            ("package", &sample.package),
            ("commit", &workspace::commit()),
            ("parts", &parts),
            ("device_runtime", device_runtime),
        ],
    ))
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}
