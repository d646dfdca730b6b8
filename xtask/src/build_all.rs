//! `cargo xtask build-all`.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use nsight_metadata::{Entry, Selection, Step};
use ptx_builder::Built;
use runner::{Catalog, Sample, console, say};

use crate::cargo::{Artifacts, Metadata, Release};
use crate::plan;
use crate::sms::Sms;
use crate::workspace::{self, publish, relative};

/// Build the samples, with machine code for the given SMs and PTX for later GPUs
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    sms: Sms,

    /// Only this sample; may be given several times
    #[arg(short, long = "package", value_name = "SAMPLE", value_delimiter = ',')]
    pub(crate) packages: Vec<String>,

    /// Let ncu and compute-sanitizer show Rust lines; the code is optimised all the same
    #[arg(long)]
    lineinfo: bool,
}

impl Args {
    pub(crate) fn release(&self) -> Result<Release> {
        Ok(Release { selection: self.sms.selection()?, line_info: self.lineinfo })
    }
}

pub(crate) fn run(args: &Args) -> Result<bool> {
    let catalog = Catalog::load(&workspace::root())?.only(&args.packages)?;
    Ok(Build::run(&catalog, &args.release()?, &[], plan::for_this_machine)?.succeeded)
}

/// A finished build. While it lives, no other can replace its files.
pub(crate) struct Build {
    pub(crate) succeeded: bool,
    /// The packages that were built, with their GPU code.
    pub(crate) samples: Vec<(String, Built)>,
    pub(crate) artifacts: Artifacts,
    pub(crate) target: PathBuf,
    _lock: fs::File,
}

impl Build {
    /// Builds `catalog` and the `extra` packages, copies the results out, and prints a summary.
    pub(crate) fn run(
        catalog: &Catalog,
        release: &Release,
        extra: &[&str],
        planner: fn(&Entry, &Selection) -> Vec<Step>,
    ) -> Result<Self> {
        let cargo = Metadata::load()?;
        let selection = &release.selection;
        let gpu = cargo.target_directory.join("gpu");
        // Cargo's own lock ends before the copying does.
        let lock = workspace::lock(&gpu, "build-all")?;
        let binaries = gpu.join(label(selection)).join("bin");

        let plan = |sample: &Sample| {
            sample.entry.as_ref().map(|entry| planner(entry, selection)).unwrap_or_default()
        };
        let wanted =
            catalog.samples.iter().filter(|sample| plan(sample).iter().any(|step| step.supported));
        let packages: Vec<_> =
            wanted.map(|sample| &*sample.package).chain(extra.iter().copied()).collect();
        let artifacts = cargo.build(&packages, Some(release))?;

        let mut rows = Vec::new();
        let mut samples = Vec::new();
        let mut failed = Vec::new();
        for sample in &catalog.samples {
            let package = &sample.package;
            let steps = plan(sample);
            let names = [&**package].into_iter().chain(sample.stand_in_name());
            let copies: Vec<_> =
                names.map(|name| binaries.join(format!("{name}{EXE_SUFFIX}"))).collect();
            let (outcome, lines, images) = match collect(sample, &steps, &artifacts, &gpu, &copies)
            {
                Ok(Some(built)) => {
                    ("built", describe(sample.valid_entry()?, &steps, &built), Some(built))
                }
                Ok(None) => ("skipped", refusals(&steps), None),
                Err(error) => {
                    failed.push(&**package);
                    ("FAILED", format!("{error:#}").lines().map(String::from).collect(), None)
                }
            };
            remove_stale(package, &steps, images.as_ref(), &gpu, &copies);
            samples.extend(images.map(|built| (package.clone(), built)));
            let mut first = [outcome.to_owned(), package.clone()];
            rows.extend(
                lines
                    .into_iter()
                    .map(|line| [std::mem::take(&mut first).to_vec(), vec![line]].concat()),
            );
        }

        say!("{}\n", console::table(rows));
        if !samples.is_empty() {
            let one = if let Selection::List(sms) = selection
                && let [sm] = sms[..]
            {
                sm.to_string()
            } else {
                "sm_*".into()
            };
            say!(
                "binaries: {}\nPTX and cubins: {}",
                relative(&binaries).display(),
                relative(&gpu).join(one).display()
            );
        }
        let names =
            if failed.is_empty() { String::new() } else { format!(" ({})", failed.join(", ")) };
        say!(
            "{} built, {} skipped, {} failed{names}",
            samples.len(),
            catalog.samples.len() - samples.len() - failed.len(),
            failed.len()
        );
        Ok(Self {
            succeeded: failed.is_empty(),
            samples,
            artifacts,
            target: cargo.target_directory,
            _lock: lock,
        })
    }
}

/// A name for what a selection builds, such as `sm_80` or `sm_75+90`.
pub(crate) fn label(selection: &Selection) -> String {
    match selection {
        Selection::Entry => "default".into(),
        _ if "all".parse().as_ref() == Ok(selection) => "all".into(),
        Selection::List(_) => format!("sm_{selection}").replace(',', "+"),
    }
}

fn image_path(gpu: &Path, sm: &str, package: &str, extension: &str) -> PathBuf {
    gpu.join(format!("sm_{sm}/{package}.{extension}"))
}

/// Copies one sample's files to where users look for them. Gives `None` if the plan skips it.
fn collect(
    sample: &Sample,
    steps: &[Step],
    artifacts: &Artifacts,
    gpu: &Path,
    binaries: &[PathBuf],
) -> Result<Option<Built>> {
    sample.valid_entry()?;
    if !steps.iter().any(|step| step.supported) {
        return Ok(None);
    }
    let package = &sample.package;
    let made = artifacts.executables.get(package).zip(artifacts.out_dirs.get(package));
    let (executable, out_dir) = made.context(
        "it did not build; see cargo's errors above, or `cargo xtask metadata validate`",
    )?;
    let built = Built::read(out_dir, package)?;
    if let Some(reason) = &built.unavailable {
        bail!("{reason}");
    }
    for image in &built.images {
        publish(&image.ptx, &image_path(gpu, &image.sm, package, "ptx"))?;
        image
            .cubin
            .iter()
            .try_for_each(|cubin| publish(cubin, &image_path(gpu, &image.sm, package, "cubin")))?;
    }
    binaries.iter().try_for_each(|binary| publish(executable, binary))?;
    Ok(Some(built))
}

/// Removes what an earlier build made for these SMs and this one did not.
fn remove_stale(
    package: &str,
    steps: &[Step],
    built: Option<&Built>,
    gpu: &Path,
    binaries: &[PathBuf],
) {
    let images = built.map_or(&[][..], |built| &built.images);
    let sms = steps.iter().map(|step| step.sm.short());
    let mut stale = if built.is_none() { binaries.to_vec() } else { Vec::new() };
    for sm in sms {
        let image = images.iter().find(|image| image.sm == sm);
        stale.extend(image.is_none().then(|| image_path(gpu, &sm, package, "ptx")));
        stale.extend(
            image
                .is_none_or(|image| image.cubin.is_none())
                .then(|| image_path(gpu, &sm, package, "cubin")),
        );
    }
    // Most of them never existed.
    stale.into_iter().for_each(|path| _ = fs::remove_file(path));
}

fn describe(entry: &Entry, steps: &[Step], built: &Built) -> Vec<String> {
    let sms = |with_cubin| {
        built
            .images
            .iter()
            .filter(move |image| image.cubin.is_some() == with_cubin)
            .map(|image| &*image.sm)
    };
    let forms = [("cubin and PTX for", list(sms(true))), ("PTX for", list(sms(false)))];
    let forms: Vec<_> = forms
        .iter()
        .filter(|(_, sms)| !sms.is_empty())
        .map(|(form, sms)| format!("{form} {sms}"))
        .collect();
    let mut lines =
        vec![if forms.is_empty() { "it has no kernels".into() } else { forms.join("; ") }];
    for alike in built.notes.chunk_by(|a, b| a.reason == b.reason) {
        lines.push(format!(
            "no cubin for {}: {}",
            list(alike.iter().map(|note| &*note.sm)),
            alike[0].reason
        ));
    }
    lines.extend(refusals(steps));
    lines.extend(entry.flags().iter().map(|flag| format!("{flag} {}", flag.effect())));
    lines
}

fn refusals(steps: &[Step]) -> Vec<String> {
    let groups = steps.chunk_by(|a, b| a.reason == b.reason).filter(|alike| !alike[0].supported);
    groups
        .map(|alike| {
            format!(
                "not for {}: {}",
                list(alike.iter().map(|step| step.sm.short())),
                alike[0].reason
            )
        })
        .collect()
}

fn list(sms: impl Iterator<Item = impl std::fmt::Display>) -> String {
    sms.map(|sm| format!("sm_{sm}")).collect::<Vec<_>>().join(", ")
}
