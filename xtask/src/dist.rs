//! `cargo xtask dist`.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use liblzma::stream::{Check, Filters, LzmaOptions, Stream};
use liblzma::write::XzEncoder;
use nsight_metadata::Layout;
use runner::{CONFORMANCE, Catalog, say};

use crate::build_all::{self, Build};
use crate::{requirements, workspace};

/// The one folder in the archive.
const FOLDER: &str = "cuda-samples-rs";

/// Pack the samples and their runner into one archive, which needs only a driver
#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Args {
    #[command(flatten)]
    build: build_all::Args,
}

pub(crate) fn run(args: &Args) -> Result<bool> {
    let layout = Layout::new(workspace::root());
    let release = args.build.release()?;
    let catalog = Catalog::with_conformance(layout.root())?.only(&args.build.packages)?;
    // The benchmark holds many samples' kernels, so only a whole archive has it.
    let is_whole = args.build.packages.is_empty();
    let extra: &[_] = if is_whole { &["runner", "benches"] } else { &["runner"] };
    let build = Build::run(&catalog, &release, extra)?;
    ensure!(build.succeeded, "no archive was written, since it would lack the samples that failed");
    ensure!(!build.samples.is_empty(), "no archive was written, since no sample runs on that --sm");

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
    for name in packages.iter().chain(is_whole.then_some(&"gpu_bench")) {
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
    )?;

    // The runner reads the same entries, in the same places, as the xtask.
    let entries = layout.samples()?.into_iter().chain(layout.sample("testing", CONFORMANCE)?);
    let entries =
        entries.filter(|sample| packages.contains(&&*sample.package)).map(|sample| sample.entry);
    for path in entries.chain([layout.root().join("LICENSE")]) {
        files.push((path.strip_prefix(layout.root())?.into(), path));
    }
    let commit = workspace::commit();
    let (bench, part) = match is_whole {
        true => ("./samples bench     time the kernels against CUDA C++ (needs nvcc)\n", ""),
        false => ("", "-partial"),
    };
    let readme = format!(
        "cuda-samples-rs for {ARCH} {OS}, commit {commit}\n\n{needs}\n\n\
         ./samples test      check every GPU of this machine (--device cpu: run without one)\n\
         ./samples list      find a sample; each is a program in bin/, under NVIDIA's name too\n\
         ./samples doctor    examine the driver and the GPUs\n{bench}"
    );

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
