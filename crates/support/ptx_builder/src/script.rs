//! What a build script calls, and its talk with cargo.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use nsight_metadata::{Document, Layout, Selection};

use crate::error::{at, write};
use crate::images::Job;
use crate::tools::{CACHE_VARIABLE, TOOLKIT_VARIABLE};
use crate::{Built, Error, Rustc, embed};

/// The variable by which the xtask tells build scripts its [`Selection`] of SMs.
pub const SELECTION_VARIABLE: &str = "CUDA_SAMPLES_SM";

/// The variable that, set to 1, gives the GPU code line information.
pub const LINE_INFO_VARIABLE: &str = "CUDA_SAMPLES_LINEINFO";

/// Builds the GPU code of the sample whose build script calls it.
///
/// The crate is `crates/<chapter>/<package>`, and its kernels are in `kernels/<chapter>/<package>`.
pub fn build_sample() {
    report(|folder| {
        let name =
            |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let chapter = folder.parent().unwrap_or(folder);
        build(
            &Layout::new(chapter.ancestors().nth(2).unwrap_or(folder)),
            &name(chapter),
            &name(folder),
        )
    });
}

/// Builds other samples' GPU code, each given by chapter and package, for a crate such as a benchmark.
/// `root` leads from that crate to the workspace.
pub fn build_samples(root: impl AsRef<Path>, samples: &[(&str, &str)]) {
    report(|folder| {
        let layout = Layout::new(folder.join(root));
        samples.iter().try_for_each(|(chapter, package)| build(&layout, chapter, package))
    });
}

fn report(work: impl FnOnce(&Path) -> Result<(), Error>) {
    for variable in [SELECTION_VARIABLE, LINE_INFO_VARIABLE, CACHE_VARIABLE, TOOLKIT_VARIABLE] {
        println!("cargo::rerun-if-env-changed={variable}");
    }
    if let Err(error) = cargo_path("CARGO_MANIFEST_DIR").and_then(|folder| work(&folder)) {
        error.to_string().lines().for_each(|line| println!("cargo::error={line}"));
    }
}

fn build(layout: &Layout, chapter: &str, package: &str) -> Result<(), Error> {
    let sample = layout.sample(chapter, package).map_err(at(layout.root()))?.ok_or_else(|| {
        Error::Sample(format!(
            "`{package}` has no entry; add metadata/{chapter}/<name>/NsightEclipse.xml, where the name in snake case is `{package}`"
        ))
    })?;
    let entry = Document::open(&sample.entry)
        .into_entry()
        .map_err(|error| Error::Sample(error.to_string()))?;
    let selection =
        env::var(SELECTION_VARIABLE).ok().map(|text| text.parse::<Selection>()).transpose();
    let selection =
        selection.map_err(|error| Error::Sample(format!("{SELECTION_VARIABLE}: {error}")))?;

    // The output folder is `<target>/<profile>/build/<package>/out`. All samples share one `core`.
    let out = cargo_path("OUT_DIR")?;
    let work = out.ancestors().nth(4).unwrap_or(&out).join("gpu/work");
    let mut inputs = BTreeSet::from([sample.entry.clone()]);
    let (rustc, selection) = (&Rustc::detect()?, selection.as_ref());
    let built = Job {
        sample: &sample,
        entry: &entry,
        selection,
        line_info: wants_line_info()?,
        rustc,
        work: &work,
        out: &out,
        inputs: &mut inputs,
    }
    .run()?;

    for input in inputs {
        println!("cargo::rerun-if-changed={}", input.display());
    }
    for flag in entry.flags() {
        println!("{flag} {}", flag.effect());
    }
    if let Some(reason) = &built.unavailable {
        println!("cargo::warning=no GPU code, so only the CPU device can run this: {reason}");
    }
    let manifest = Built::path(&out, package);
    write(&manifest, serde_json::to_vec(&built).map_err(|error| at(&manifest)(error.into()))?)?;
    write(&out.join(format!("{package}.rs")), embed::expression(package, &entry, &built))
}

fn wants_line_info() -> Result<bool, Error> {
    let value = env::var_os(LINE_INFO_VARIABLE).unwrap_or_default();
    match value.to_string_lossy().trim().to_ascii_lowercase().as_str() {
        "1" | "true" | "yes" | "on" => Ok(true),
        "" | "0" | "false" | "no" | "off" => Ok(false),
        other => Err(Error::Sample(format!("{LINE_INFO_VARIABLE} is `{other}`; set it to 1 or 0"))),
    }
}

fn cargo_path(variable: &str) -> Result<PathBuf, Error> {
    let unset = || Error::Sample(format!("{variable} is not set; call this from a build script"));
    env::var_os(variable).map(PathBuf::from).ok_or_else(unset)
}
