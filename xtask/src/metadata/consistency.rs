//! The rules that hold between this workspace's entries, crates and docs.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;
use nsight_metadata::{Document, ENTRY_FILE, Layout, SamplePaths};

use runner::Catalog;

use crate::cargo::Metadata;
use crate::docs;
use crate::problems::Problem;
use crate::workspace::{self, relative};

/// Adds the problems of the workspace's own entries to their documents, and, if those are
/// `all` of them, returns the rest.
pub(super) fn check(documents: &mut [Document], all: bool) -> Result<Vec<Problem>> {
    let layout = Layout::new(workspace::root());
    let is_ours = |metadata: &PathBuf| {
        documents.iter().any(|document| {
            document.path().canonicalize().is_ok_and(|path| path.starts_with(metadata))
        })
    };
    let Some(metadata) = layout.root().join("metadata").canonicalize().ok().filter(is_ours) else {
        return Ok(Vec::new());
    };
    let samples = layout.samples()?;
    let cargo = Metadata::load()?;
    let mut problems = Vec::new();

    let by_path: HashMap<PathBuf, &SamplePaths> = samples
        .iter()
        .filter_map(|sample| Some((sample.entry.canonicalize().ok()?, sample)))
        .collect();

    let mut first_with_name = HashMap::new();
    for document in documents {
        let path = document.path().canonicalize().unwrap_or_default();
        match by_path.get(&path) {
            Some(sample) => check_entry(document, sample, &cargo, &mut first_with_name),
            None if path.starts_with(&metadata) => {
                document.reject(
                    "name",
                    "no build will find this entry".into(),
                    format!("move it to metadata/<chapter>/<name>/{ENTRY_FILE}"),
                );
            }
            None => {}
        }
    }

    if !all {
        return Ok(problems);
    }
    for part in ["crates", "kernels"] {
        // The libraries, and the crates that test this repository, have no entries.
        let is_chapter = |chapter: &str| !["support", "testing"].contains(&chapter);
        for (chapter, name, folder) in
            layout.folders(part)?.into_iter().filter(|(chapter, ..)| is_chapter(chapter))
        {
            if !samples.iter().any(|sample| sample.chapter == chapter && sample.package == name) {
                let fix = format!(
                    "add metadata/{chapter}/<name>/{ENTRY_FILE}, where the name in snake case is `{name}`, or delete the crate"
                );
                problems.push(Problem::at(
                    &folder,
                    format!("this crate is orphaned: `{name}` has no entry"),
                    fix,
                ));
            } else if part == "kernels" && !cargo.depends_on(&name, &folder) {
                let fix = format!("make `{name}` depend on it, or delete it");
                problems.push(Problem::at(
                    &folder,
                    "this kernel crate is orphaned: its sample does not use it".into(),
                    fix,
                ));
            }
        }
    }

    // With a bad entry there is no telling what the pages should say.
    let all_are_valid =
        Catalog::load(layout.root())?.samples.iter().all(|sample| sample.entry.is_ok());
    let stale = if all_are_valid { docs::stale() } else { Ok(Vec::new()) };
    let stale = stale.unwrap_or_else(|error| {
        let text = format!("{error:#}");
        let (message, fix) =
            text.rsplit_once("\n  fix: ").unwrap_or((&text, "run `cargo xtask docs`"));
        problems.push(Problem::at(&layout.root().join("docs"), message.into(), fix.into()));
        Vec::new()
    });
    for path in stale {
        problems.push(Problem::at(
            &path,
            "this generated page is out of date".into(),
            "run `cargo xtask docs`".into(),
        ));
    }
    Ok(problems)
}

fn check_entry(
    document: &mut Document,
    sample: &SamplePaths,
    cargo: &Metadata,
    first_with_name: &mut HashMap<String, PathBuf>,
) {
    let Some(entry) = document.as_written().filter(|entry| !entry.name.is_empty()).cloned() else {
        return;
    };
    let package = entry.package();
    let name = &entry.name;

    if let Some(first) = first_with_name.get(&package) {
        document.reject(
            "name",
            format!("the name `{name}` is also that of {}", first.display()),
            "rename one of them".into(),
        );
    } else if package != sample.package {
        document.reject(
            "name",
            format!("the entry is called `{name}`, and its folder is not"),
            "give both the same name".into(),
        );
    }
    first_with_name.entry(package).or_insert_with(|| document.path().to_owned());

    let manifest = sample.host.join("Cargo.toml");
    if !cargo
        .packages
        .iter()
        .any(|package| package.manifest_path == manifest && package.name == sample.package)
    {
        let fix = format!(
            "add the package `{}` in {}, or delete the entry",
            sample.package,
            relative(&sample.host).display()
        );
        document.reject("name", "this entry has no sample crate".into(), fix);
    }

    let fix = format!(
        "name the file to read first, from the workspace's root, like `crates/{}/{}/src/main.rs`",
        sample.chapter, sample.package
    );
    match &entry.primary_file {
        Some(file) if workspace::root().join(file.replace('\\', "/")).is_file() => {}
        Some(file) => document.reject(
            "primary_file",
            format!("the `primary_file` `{file}` does not exist"),
            fix,
        ),
        None => document.reject("name", "the entry has no `<primary_file>`".into(), fix),
    }
}
