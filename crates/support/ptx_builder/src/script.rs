//! What a build script calls, and its talk with cargo.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use nsight_metadata::{Document, Entry, Layout, Selection, Sm};

use crate::error::{at, write};
use crate::images::{Form, Job};
use crate::tools::{CACHE_VARIABLE, TOOLKIT_VARIABLE};
use crate::{Built, Error, Rustc, embed, libraries};

/// The variable by which the xtask tells build scripts its [`Selection`] of SMs.
pub const SELECTION_VARIABLE: &str = "CUDA_SAMPLES_SM";

/// The variable that, set to 1, gives the GPU code line information.
pub const LINE_INFO_VARIABLE: &str = "CUDA_SAMPLES_LINEINFO";

/// Compiles the kernel crate in `folder`, which is relative to the crate whose build script calls it.
/// `simt_host::embed!` includes the result, by the folder's name.
///
/// It makes PTX, which runs on every GPU from sm_50 on. With `CUDA_SAMPLES_SM=80,90` in the
/// environment it builds for those SMs instead, and adds machine code if `ptxas` is installed.
pub fn build_kernels(folder: impl AsRef<Path>) {
    report(|caller| build_crate(&caller.join(folder), selection()?));
}

/// Like [`build_kernels`], for SMs such as `"80,90a"`, whatever the environment says.
pub fn build_kernels_for(folder: impl AsRef<Path>, sms: &str) {
    report(|caller| {
        let selection = sms.parse().map_err(|error| Error::Sample(format!("`{sms}`: {error}")))?;
        build_crate(&caller.join(folder), Some(selection))
    });
}

/// Like [`build_kernels`], for a crate that the program links with others through `simt_host::Linker`.
///
/// It may call `extern "C"` functions that it does not define, and it exports those that are
/// `#[unsafe(no_mangle)]`. The result is one PTX module, for sm_50.
pub fn build_linkable(folder: impl AsRef<Path>) {
    report(|caller| {
        let folder = kernel_crate(&caller.join(folder))?;
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let built = compile(&name, &folder, None, BTreeSet::from([Sm::BASELINE]), Form::Linkable)?;
        write(&cargo_path("OUT_DIR")?.join(format!("{name}.code.rs")), embed::code(&built))
    });
}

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
    let document = Document::open(&sample.entry);
    for warning in document.warnings() {
        println!("cargo::warning={}", warning.replace('\n', " "));
    }
    let entry = document.into_entry().map_err(|error| Error::Sample(error.to_string()))?;
    let selection = selection()?;
    println!("cargo::rerun-if-changed={}", sample.entry.display());
    let host_manifest = sample.host.join("Cargo.toml");
    println!("cargo::rerun-if-changed={}", host_manifest.display());
    libraries::hold_against_entry(&host_manifest, &entry, &sample.entry)?;
    for flag in entry.flags() {
        println!("{flag} {}", flag.effect());
    }
    let sms = planned_sms(&entry, selection.as_ref());
    let built = compile(
        package,
        &sample.kernels,
        Some((&entry, &sample.entry)),
        sms,
        Form::asked_by(selection.as_ref()),
    )?;

    let out = cargo_path("OUT_DIR")?;
    let manifest = Built::path(&out, package);
    write(&manifest, serde_json::to_vec(&built).map_err(|error| at(&manifest)(error.into()))?)?;
    write(&out.join(format!("{package}.rs")), embed::sample(package, &entry, &built))
}

/// With no selection, as in a plain `cargo build`, that is the oldest SM that the entry supports.
pub(crate) fn planned_sms(entry: &Entry, selection: Option<&Selection>) -> BTreeSet<Sm> {
    match selection {
        Some(selection) => {
            entry.plan(selection).iter().filter(|step| step.supported).map(|step| step.sm).collect()
        }
        None => entry.supported_sms().take(1).collect(),
    }
}

fn kernel_crate(folder: &Path) -> Result<PathBuf, Error> {
    if !folder.join("Cargo.toml").is_file() {
        return Err(Error::Sample(format!(
            "{} has no Cargo.toml; give the kernel crate's folder, from that of the build script",
            folder.display()
        )));
    }
    folder.canonicalize().map_err(at(folder))
}

fn build_crate(folder: &Path, selection: Option<Selection>) -> Result<(), Error> {
    let folder = kernel_crate(folder)?;
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let sms = match &selection {
        Some(Selection::List(sms)) => sms.iter().copied().collect(),
        Some(Selection::Entry) | None => BTreeSet::from([Sm::BASELINE]),
    };
    let built = compile(&name, &folder, None, sms, Form::asked_by(selection.as_ref()))?;
    write(&cargo_path("OUT_DIR")?.join(format!("{name}.code.rs")), embed::code(&built))
}

/// Runs a [`Job`], and tells cargo what it read.
fn compile(
    name: &str,
    kernels: &Path,
    entry: Option<(&Entry, &Path)>,
    sms: BTreeSet<Sm>,
    form: Form,
) -> Result<Built, Error> {
    // The output folder is `<target>/<profile>/build/<package>/out`. All crates share one `core`.
    let out = &cargo_path("OUT_DIR")?;
    let work = &out.ancestors().nth(4).unwrap_or(out).join("gpu/work");
    let line_info = wants_line_info()?;
    let rustc = &Rustc::detect()?;
    let mut inputs = BTreeSet::new();
    let job =
        Job { name, kernels, entry, sms, form, line_info, rustc, work, out, inputs: &mut inputs };
    let built = job.run()?;

    for input in inputs {
        println!("cargo::rerun-if-changed={}", input.display());
    }
    if let Some(reason) = &built.unavailable {
        println!("cargo::warning=no GPU code, so only the CPU device can run this: {reason}");
    }
    Ok(built)
}

fn selection() -> Result<Option<Selection>, Error> {
    let selection = env::var(SELECTION_VARIABLE).ok().map(|text| text.parse()).transpose();
    selection.map_err(|error| Error::Sample(format!("{SELECTION_VARIABLE}: {error}")))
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
