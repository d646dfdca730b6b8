//! Refuses a sample that uses one of NVIDIA's libraries which its entry does not declare.
//!
//! The features that a build turns on are the whole workspace's, so the sample's own manifest decides.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use nsight_metadata::Entry;
use serde::Deserialize;

use crate::Error;
use crate::error::at;

/// The crate that has a feature for each library.
const WRAPPERS: &str = "cuda_libraries";

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    features: Vec<String>,
}

pub(crate) fn hold_against_entry(manifest: &Path, entry: &Entry, path: &Path) -> Result<(), Error> {
    let mut needed =
        features(manifest, &entry.package())?.into_iter().map(|name| name.to_uppercase());
    match needed.find(|flag| !entry.dependencies.contains(flag)) {
        None => Ok(()),
        Some(flag) => Err(Error::Sample(format!(
            "{} asks for the library {flag}, which its entry does not declare; add \
             `<dependency>{flag}</dependency>` to `<required_dependencies>` in {}",
            manifest.display(),
            path.display()
        ))),
    }
}

/// The features of the wrappers that `package` asks for.
fn features(manifest: &Path, package: &str) -> Result<Vec<String>, Error> {
    if !fs::read_to_string(manifest).is_ok_and(|text| text.contains(WRAPPERS)) {
        return Ok(Vec::new());
    }
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["metadata", "--no-deps", "--format-version=1", "--manifest-path"]).arg(manifest);
    let output = cargo.output().map_err(at("cargo"))?;
    let metadata: Metadata = serde_json::from_slice(&output.stdout).map_err(|_| Error::Failed {
        what: format!("reading {}", manifest.display()),
        output: String::from_utf8_lossy(&output.stderr).into(),
    })?;
    let own = metadata.packages.into_iter().filter(|found| found.name == package);
    let wrappers = own.flat_map(|own| own.dependencies).filter(|found| found.name == WRAPPERS);
    Ok(wrappers.flat_map(|wrappers| wrappers.features).collect())
}

#[test]
fn only_declared_libraries_are_allowed() {
    let folder = tempfile::tempdir().unwrap();
    let manifest = folder.path().join("Cargo.toml");
    let text = r#"
        package = { name = "sums", edition = "2024" }
        lib = { path = "lib.rs" }
        dependencies.cuda_libraries = { version = "1", features = ["cublas", "npp"] }
        workspace = {}"#;
    fs::write(&manifest, text).unwrap();

    let mut entry = Entry::default();
    entry.name = "sums".into();
    entry.dependencies.push("CUBLAS".into());
    let refusal = hold_against_entry(&manifest, &entry, Path::new("x.xml")).unwrap_err();
    assert!(refusal.to_string().contains("add `<dependency>NPP</dependency>`"), "{refusal}");
    entry.dependencies.push("NPP".into());
    hold_against_entry(&manifest, &entry, Path::new("x.xml")).unwrap();
}
