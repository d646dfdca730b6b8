//! `cargo xtask dist`.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use liblzma::stream::{Check, Filters, LzmaOptions, Stream};
use liblzma::write::XzEncoder;
use nsight_metadata::{Entry, Layout};
use runner::{CONFORMANCE, Catalog, diagnose, say};

use crate::build_all::{self, Build};
use crate::{requirements, workspace};

/// The one folder in the archive.
const FOLDER: &str = "cuda-samples-rs";

/// Pack the samples and their runner into one archive, which needs only a driver
#[derive(clap::Args)]
#[command(after_help = "With `-p diagnosis`, a partial archive has `samples diagnose`.")]
#[group(skip)]
pub(crate) struct Args {
    #[command(flatten)]
    build: build_all::Args,
}

pub(crate) fn run(args: &Args) -> Result<bool> {
    let layout = Layout::new(workspace::root());
    let release = args.build.release()?;
    let is_diagnosis = |name: &String| name.trim().eq_ignore_ascii_case(diagnose::PACKAGE);
    let (diagnosis, named): (Vec<_>, Vec<_>) =
        args.build.packages.iter().cloned().partition(is_diagnosis);
    // The benchmark holds many samples' kernels, so only a whole archive has it.
    let is_whole = args.build.packages.is_empty();
    let has_diagnosis = is_whole || !diagnosis.is_empty();
    let has_samples = is_whole || !named.is_empty();
    let catalog = match has_samples {
        true => Catalog::with_conformance(layout.root())?.only(&named)?,
        false => Catalog { samples: Vec::new() },
    };
    let mut extra = vec!["runner"];
    extra.extend(has_diagnosis.then_some(diagnose::PACKAGE));
    extra.extend(is_whole.then_some("benches"));
    // The archive is for other machines, so what this one lacks does not matter.
    let build = Build::run(&catalog, &release, &extra, Entry::plan)?;
    ensure!(build.succeeded, "no archive was written, since it would lack the samples that failed");
    ensure!(
        !(has_samples && build.samples.is_empty()),
        "no archive was written, since no sample runs on that --sm"
    );

    let executable = |name: &str| {
        build
            .artifacts
            .executables
            .get(name)
            .cloned()
            .with_context(|| format!("`{name}` did not build"))
    };
    let packages: Vec<_> = build.samples.iter().map(|(package, _)| &**package).collect();
    let mut files = vec![(PathBuf::from(format!("samples{EXE_SUFFIX}")), executable("samples")?)];
    let tools = [has_diagnosis.then_some(diagnose::BINARY), is_whole.then_some("gpu_bench")];
    for name in packages.iter().chain(tools.iter().flatten()) {
        files.push((format!("bin/{name}{EXE_SUFFIX}").into(), executable(name)?));
    }
    let mut links = Vec::new();
    for sample in catalog.samples.iter().filter(|sample| packages.contains(&&*sample.package)) {
        let in_bin = |name: &str| Path::new(FOLDER).join(format!("bin/{name}{EXE_SUFFIX}"));
        links.extend(sample.stand_in_name().map(|name| (in_bin(name), in_bin(&sample.package))));
    }
    let needs = requirements::describe(
        files.iter().map(|(_, path)| &**path),
        build.samples.iter().map(|(_, built)| built),
        has_diagnosis.then(|| executable(diagnose::BINARY)).transpose()?.as_deref(),
    )?;

    // The runner reads the same entries, in the same places, as the xtask.
    let entries = layout.samples()?.into_iter().chain(layout.sample("testing", CONFORMANCE)?);
    let entries =
        entries.filter(|sample| packages.contains(&&*sample.package)).map(|sample| sample.entry);
    for path in entries.chain([layout.root().join("LICENSE")]) {
        files.push((path.strip_prefix(layout.root())?.into(), path));
    }
    for manifest in &build.artifacts.third_party {
        files.extend(licences(&manifest.with_file_name(""))?);
    }
    let commit = workspace::commit();
    let commands = [
        (has_diagnosis, "diagnose  say whether this machine's GPUs are healthy"),
        (has_samples, "test      run the samples on every GPU (--device cpu: run without one)"),
        (true, "compare   name the outliers among many machines' reports"),
        (
            has_samples,
            "list      find a sample; each is a program in bin/, under NVIDIA's name too",
        ),
        (true, "doctor    examine the driver and the GPUs"),
        (is_whole, "bench     time the kernels against CUDA C++ (needs nvcc)"),
    ];
    let mut readme = format!("cuda-samples-rs for {ARCH} {OS}, commit {commit}\n\n{needs}\n\n");
    for (_, line) in commands.iter().filter(|(is_there, _)| *is_there) {
        readme += &format!("./samples {line}\n");
    }

    let part = if is_whole { "" } else { "-partial" };
    let label = build_all::label(&release.selection);
    let archive = build.target.join(format!("dist/{FOLDER}{part}-{label}-{ARCH}-{OS}.tar.xz"));
    let texts = [("README.txt", &*readme), ("COMMIT", &*commit)];
    fs::create_dir_all(build.target.join("dist"))?;
    whole_file::write_with(&archive, |draft| pack(draft, &files, &links, &texts))
        .with_context(|| format!("writing {}", archive.display()))?;
    let mebibytes = fs::metadata(&archive)?.len() as f64 / f64::from(1 << 20);
    say!("\n{needs}\n\narchive: {} ({mebibytes:.1} MiB)", workspace::relative(&archive).display());
    Ok(true)
}

/// The licence files of the crate in `folder`, each with its name in the archive. Most licences ask that
/// they go with a binary. A crate that is published with none names its licence in its manifest.
fn licences(folder: &Path) -> Result<Vec<(PathBuf, PathBuf)>> {
    let in_archive = Path::new("licenses").join(folder.file_name().unwrap_or_default());
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        let is_licence = ["LICEN", "COPYING", "NOTICE"].iter().any(|start| name.starts_with(start));
        if is_licence && entry.path().is_file() {
            files.push((in_archive.join(entry.file_name()), entry.path()));
        }
    }
    if files.is_empty() {
        files.push((in_archive.join("Cargo.toml"), folder.join("Cargo.toml")));
    }
    Ok(files)
}

/// Each pair is a name in the archive, with a file's path, a hard link's target or a text's content.
fn pack(
    archive: &Path,
    files: &[(PathBuf, PathBuf)],
    links: &[(PathBuf, PathBuf)],
    texts: &[(&str, &str)],
) -> Result<()> {
    // The binaries are mostly the same code. With a window that spans several, it is stored once.
    let mut options = LzmaOptions::new_preset(2)?;
    let stream = Stream::new_stream_encoder(
        Filters::new().lzma2(options.dict_size(16 << 20)),
        Check::Crc64,
    )?;
    let mut tar = tar::Builder::new(XzEncoder::new_stream(File::create(archive)?, stream));
    tar.mode(tar::HeaderMode::Deterministic);
    for (name, path) in files {
        tar.append_path_with_name(path, Path::new(FOLDER).join(name))?;
    }
    for (name, target) in links {
        let mut header = tar::Header::new_gnu();
        header.set_metadata_in_mode(&fs::metadata(archive)?, tar::HeaderMode::Deterministic);
        header.set_entry_type(tar::EntryType::Link);
        header.set_mode(0o755);
        header.set_size(0);
        tar.append_link(&mut header, name, target)?;
    }
    for (name, text) in texts {
        let mut header = tar::Header::new_gnu();
        header.set_metadata_in_mode(&fs::metadata(archive)?, tar::HeaderMode::Deterministic);
        header.set_size(text.len() as u64);
        tar.append_data(&mut header, Path::new(FOLDER).join(name), text.as_bytes())?;
    }
    tar.into_inner()?.finish()?;
    Ok(())
}

#[test]
fn a_crate_with_no_licence_file_gives_its_manifest() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let shipped = || licences(folder.path()).unwrap().into_iter().map(|(_, path)| path);
    assert!(shipped().eq([folder.path().join("Cargo.toml")]));
    fs::write(folder.path().join("License-MIT"), "")?;
    assert!(shipped().eq([folder.path().join("License-MIT")]));
    Ok(())
}
