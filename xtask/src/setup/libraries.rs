//! Fetches NVIDIA's libraries and their headers, on request.

use std::env::consts::{ARCH, OS};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use cuda_toolkit::{Library, Package, Release};
use ptx_builder::Tool;
use runner::say;

use super::clients::{self, unpacked};
use super::{exists_for_this_host, move_to};

/// Which of them to fetch.
#[derive(clap::Args)]
pub(super) struct Wanted {
    /// Also fetch NVIDIA's libraries, such as `cublas,cufft` [default: all seven, which take 1.6 GB]
    #[arg(long, value_name = "NAMES", num_args = 0.., value_delimiter = ',', value_parser = library)]
    libraries: Option<Vec<Library>>,

    /// Fetch the libraries of this release [default: the newest that the GPUs here can run]
    #[arg(long, value_name = "12|13", requires = "libraries", value_parser = release)]
    cuda: Option<Release>,

    /// Also fetch the libraries' headers, which only the tests of `cuda_libraries` need
    #[arg(long)]
    library_headers: bool,
}

fn library(name: &str) -> Result<Library, String> {
    let known = || Library::ALL.map(|library| library.package().name()).join(", ");
    Library::named(name.trim()).ok_or_else(|| format!("give any of {}", known()))
}

fn release(number: &str) -> Result<Release, &'static str> {
    match number.trim() {
        "12" => Ok(Release::Cuda12),
        "13" => Ok(Release::Cuda13),
        _ => Err("give 12 or 13"),
    }
}

impl Wanted {
    /// Fetches what is missing, and says whether all is there. One failure does not stop the rest.
    pub(super) fn provide(&self, scratch: &Path) -> bool {
        let mut outcomes = Vec::new();
        if let Some(named) = &self.libraries {
            let release = self.cuda.unwrap_or_else(runner::libraries::usable_release);
            for &library in if named.is_empty() { &Library::ALL[..] } else { named } {
                outcomes.push(self.provide_library(library, release, scratch));
            }
        }
        if self.library_headers {
            outcomes.push(provide_headers(scratch));
        }
        for error in outcomes.iter().filter_map(|outcome| outcome.as_ref().err()) {
            eprintln!("error: {error:#}");
        }
        outcomes.iter().all(Result::is_ok)
    }

    fn provide_library(&self, library: Library, release: Release, scratch: &Path) -> Result<()> {
        ensure!(exists_for_this_host(Tool::Ptxas), "NVIDIA makes no {library} for {ARCH} {OS}");
        // An earlier release will do, unless `--cuda` asks for this one.
        if self.cuda.is_some() || library.load(release).is_err() {
            provide_packages(&library.packages(), release, scratch)?;
        }
        let loaded =
            library.load(release).map_err(|error| anyhow!("{error}\n  fix: {}", error.fix()))?;
        if has_files_of(library.package(), release) {
            provide_packages(library.extras(release), release, scratch)?;
        }
        say!("{library:<15} {loaded}");
        Ok(())
    }
}

fn has_files_of(package: Package, release: Release) -> bool {
    package.file_names(release).iter().all(|file| release.cache_folder().join(file).is_file())
}

fn provide_packages(packages: &[Package], release: Release, scratch: &Path) -> Result<()> {
    let mut missing = packages.iter().filter(|&&package| !has_files_of(package, release));
    missing.try_for_each(|&package| fetch_package(package, release, scratch))
}

fn fetch_package(package: Package, release: Release, scratch: &Path) -> Result<()> {
    let folder = release.cache_folder();
    let files = package.file_names(release);
    let name = package.name();
    let version = package.pinned_version(release);
    say!("{name:<15} fetching {version}");

    let pip = clients::pip(&[(package.wheel_name(release), version)], scratch);
    let conda = clients::conda(&[(package.conda_name(), version)], scratch);
    let take = || {
        for file in &files {
            let found =
                unpacked(scratch, file).next().with_context(|| format!("it has no {file}"))?;
            // In conda's packages it is a link to a file with the whole version in its name.
            move_to(&folder.join(file), &found.canonicalize()?)?;
        }
        Ok(())
    };
    clients::try_each(pip.into_iter().chain(conda), scratch, take)
        .map_err(|attempts| not_fetched(name, &attempts))
}

fn provide_headers(scratch: &Path) -> Result<()> {
    const NAME: &str = "library headers";
    if !exists_for_this_host(Tool::Ptxas) {
        say!("{NAME:<15} skipped: NVIDIA makes none for {ARCH} {OS}");
        return Ok(());
    }
    if cuda_toolkit::find_headers().is_none() {
        say!("{NAME:<15} fetching");
        fetch_headers(scratch).map_err(|attempts| not_fetched(NAME, &attempts))?;
    }
    let folder = cuda_toolkit::find_headers().context("the library headers are still missing")?;
    say!("{NAME:<15} {}", folder.display());
    Ok(())
}

/// conda-forge has the headers by themselves. pip has them only with the libraries, so it
/// comes last.
fn fetch_headers(scratch: &Path) -> Result<(), String> {
    let platform = clients::conda_platform();
    let runtime = Tool::DeviceRuntime.pinned_version();
    let compiler = Tool::Ptxas.pinned_version();
    let mut wheels =
        vec![("nvidia-cuda-runtime".into(), runtime), ("nvidia-cuda-crt".into(), compiler)];
    let mut packages = vec![
        (format!("cuda-cudart-dev_{platform}"), runtime),
        (format!("cuda-crt-dev_{platform}"), compiler),
    ];
    for package in Library::ALL.map(Library::package) {
        let version = package.pinned_version(Release::Cuda13);
        wheels.push((package.wheel_name(Release::Cuda13), version));
        packages.push((package.conda_name() + "-dev", version));
    }

    let take = || {
        let found = unpacked(scratch, "include").find(|folder| cuda_toolkit::has_headers(folder));
        let found = found.context("it did not provide them")?;
        move_to(&cuda_toolkit::headers_cache_folder(), &found.canonicalize()?)
    };
    let all = clients::conda(&packages, scratch).into_iter().chain(clients::pip(&wheels, scratch));
    clients::try_each(all, scratch, take)
}

fn not_fetched(what: &str, attempts: &str) -> anyhow::Error {
    anyhow!(
        "{what} could not be fetched{attempts}\n  fix: check the network and run this again, or \
         install Python with pip, or the CUDA toolkit (12 or later) with CUDA_PATH set"
    )
}
