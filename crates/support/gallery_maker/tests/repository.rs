//! Holds the gallery that is checked in to its rules.

use std::fs;
use std::path::Path;

use runner::Catalog;
use runner::gallery::{COMMANDS, Line};

const MOST_BYTES: u64 = 3 << 20;

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../.."))
}

fn listed() -> Vec<String> {
    Line::all(root()).unwrap().into_iter().map(|line| line.package).collect()
}

/// A sample draws if its entry needs a graphics API. Those about EGL only hand frames over.
#[test]
fn each_sample_that_draws_has_a_line_and_each_line_a_sample() {
    let listed = listed();
    let catalog = Catalog::load_quietly(root()).unwrap();
    for sample in &catalog.samples {
        let entry = sample.valid_entry().unwrap();
        let needs = |api: &str| entry.dependencies.iter().any(|needed| needed == api);
        let draws =
            ["GL", "GLES", "VULKAN"].into_iter().any(needs) && !entry.name.starts_with("EGL");
        assert!(!draws || listed.contains(&sample.package), "add {} to {COMMANDS}", sample.package);
    }
    catalog.only(&listed).unwrap();
}

#[test]
fn it_takes_no_more_than_three_mebibytes_and_has_no_stray_picture() {
    let listed = listed();
    let mut bytes = 0;
    for file in fs::read_dir(root().join("docs/gallery")).unwrap() {
        let path = file.unwrap().path();
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let belongs = listed.contains(&name) || ["commands", "strip"].contains(&&*name);
        assert!(belongs, "{} is of no sample in {COMMANDS}", path.display());
        bytes += path.metadata().unwrap().len();
    }
    assert!(bytes <= MOST_BYTES, "the gallery has {bytes} bytes");
}
