//! `cargo xtask setup`.
//!
//! Packages are fetched by the user's own rustup, pip or conda, and so through the user's own mirrors
//! and proxies. Each goes into a scratch folder first, and only the wanted file moves into the cache.

use std::env::consts::{ARCH, OS};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fmt, fs};

use anyhow::{Context, Result, bail, ensure};
use ptx_builder::{PINNED_RUSTC, Rustc, Tool};
use runner::process::run_with_timeout;
use runner::say;
use walkdir::WalkDir;

use crate::workspace;

/// Something that setup provides.
#[derive(Clone, Copy, PartialEq)]
enum Item {
    Tool(Tool),
    /// `cuda.h` and its companion. Only a test needs them, so setup succeeds without.
    DriverHeaders,
}

impl Item {
    /// The tool that is released together with it.
    fn tool(self) -> Tool {
        match self {
            Self::Tool(tool) => tool,
            Self::DriverHeaders => Tool::DeviceRuntime,
        }
    }

    fn find(self, rustc: &Rustc) -> Option<PathBuf> {
        match self {
            Self::Tool(tool) => tool.find(rustc),
            Self::DriverHeaders => Tool::find_driver_headers().map(|folder| folder.join("cuda.h")),
        }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tool(tool) => tool.fmt(f),
            Self::DriverHeaders => f.pad("cuda.h"),
        }
    }
}

pub(crate) fn run() -> Result<bool> {
    let rustc = Rustc::detect()?;
    let cache = Tool::cache();
    let _lock = workspace::lock(&cache, "setup")?;
    let scratch = cache.join("scratch");

    let mut complete = true;
    for item in Tool::ALL.map(Item::Tool).into_iter().chain([Item::DriverHeaders]) {
        let exists = exists_for_this_host(item.tool());
        if item.find(&rustc).is_none() && exists {
            say!("{item:<15} fetching {}", item.tool().pinned_version());
            match fetch(item, &rustc, &scratch) {
                Ok(()) => {}
                Err(error) if item == Item::DriverHeaders => eprintln!("warning: {error}"),
                Err(error) => {
                    eprintln!("error: {error}");
                    complete = false;
                }
            }
        }
        match item.find(&rustc) {
            Some(path) => say!("{item:<15} {}", path.display()),
            None if !exists => say!("{item:<15} skipped: NVIDIA makes none for {ARCH} {OS}"),
            None => say!("{item:<15} missing"),
        }
    }
    // If this fails, the next run clears it.
    let _ = fs::remove_dir_all(scratch);
    Ok(complete)
}

pub(crate) fn exists_for_this_host(tool: Tool) -> bool {
    tool == Tool::RustSrc
        || matches!((OS, ARCH), ("linux", "x86_64" | "aarch64") | ("windows", "x86_64"))
}

/// Tries each client in turn, and on failure says what each one did.
fn fetch(item: Item, rustc: &Rustc, scratch: &Path) -> Result<()> {
    let mut attempts = String::new();
    for (client, limit) in clients(item, rustc, scratch) {
        // An interrupted run, or the last client, may have left half a package.
        let _ = fs::remove_dir_all(scratch);
        let program = client.get_program().to_owned();
        let fetched = execute(client, limit).and_then(|()| keep(scratch, rustc));
        match fetched.and_then(|()| item.find(rustc).context("it did not provide it")) {
            Ok(_) => return Ok(()),
            Err(error) => attempts += &format!("\n  {}: {error:#}", program.display()),
        }
    }
    let fix = match item {
        Item::DriverHeaders => {
            "install Python with pip, or the toolkit of CUDA 13 with CUDA_PATH set".to_owned()
        }
        Item::Tool(Tool::RustSrc) => format!(
            "use Rust {PINNED_RUSTC} from rustup, or install your distribution's rust-src package"
        ),
        _ => "install Python with pip, or the CUDA toolkit (12 or later) with CUDA_PATH set"
            .to_owned(),
    };
    bail!(
        "{item} could not be fetched{attempts}\n  fix: check the network and run this again, or {fix}"
    )
}

/// The commands that can fetch `item`, best first, each with its time limit.
fn clients(item: Item, rustc: &Rustc, scratch: &Path) -> Vec<(Command, Duration)> {
    let version = item.tool().pinned_version();
    let platform = match (OS, ARCH) {
        ("windows", _) => "win-64",
        (_, "aarch64") => "linux-aarch64",
        _ => "linux-64",
    };
    let (wheel, conda_package) = match item {
        Item::Tool(Tool::RustSrc) => (None, "rust-src".to_owned()),
        Item::Tool(Tool::Ptxas | Tool::Nvlink) => {
            (Some("nvidia-cuda-nvcc"), "cuda-nvcc-tools".to_owned())
        }
        Item::Tool(Tool::DeviceRuntime) => {
            (Some("nvidia-cuda-runtime"), format!("cuda-cudart-static_{platform}"))
        }
        Item::DriverHeaders => (Some("nvidia-cuda-runtime"), format!("cuda-cudart-dev_{platform}")),
    };
    let mut clients = Vec::new();
    if let Some(wheel) = wheel {
        for python in ["python3", "python"] {
            let mut pip = Command::new(python);
            pip.args([
                "-m",
                "pip",
                "install",
                "--no-deps",
                "--no-cache-dir",
                "--no-compile",
                "--no-user",
                "--only-binary=:all:",
            ]);
            pip.arg("--target")
                .arg(scratch)
                .arg(format!("{wheel}=={version}"))
                .env("PIP_REQUIRE_VIRTUALENV", "false");
            clients.push((pip, Duration::from_mins(15)));
        }
    } else {
        let mut rustup = Command::new("rustup");
        rustup.args(["component", "add", "rust-src"]);
        clients.push((rustup, Duration::from_mins(2)));
    }
    for program in ["micromamba", "mamba", "conda"]
        .into_iter()
        .filter(|_| wheel.is_some() || rustc.is_pinned())
    {
        let mut conda = Command::new(program);
        conda.args([
            "create",
            "--yes",
            "--no-deps",
            "--override-channels",
            "--channel=conda-forge",
            "--prefix",
        ]);
        conda.arg(scratch.join("env")).arg(format!("{conda_package}={version}"));
        // It gets a home in the scratch folder, for its caches and its list of environments, but still
        // reads the user's settings.
        let settings =
            std::env::home_dir().map(|home| home.join(".condarc")).filter(|path| path.is_file());
        conda.envs(
            std::env::var_os("CONDARC").or(settings.map(Into::into)).map(|path| ("CONDARC", path)),
        );
        let places =
            ["HOME", "USERPROFILE", "CONDA_PKGS_DIRS", "MAMBA_ROOT_PREFIX", "XDG_CACHE_HOME"];
        conda.envs(places.map(|name| (name, scratch.join("conda"))));
        clients.push((conda, Duration::from_mins(15)));
    }
    clients
}

fn execute(command: Command, limit: Duration) -> Result<()> {
    let ended = match run_with_timeout(command, limit) {
        Err(error) if error.kind() == ErrorKind::NotFound => bail!("not installed"),
        ended => ended?,
    };
    let Some(status) = ended.status else {
        bail!("no answer in {} s", limit.as_secs());
    };
    ensure!(status.success(), "{}", ended.output.trim().lines().last().unwrap_or("it failed"));
    Ok(())
}

/// Moves everything missing that a package holds into the cache.
fn keep(scratch: &Path, rustc: &Rustc) -> Result<()> {
    for tool in Tool::ALL.into_iter().filter(|tool| tool.find(rustc).is_none()) {
        let name = tool.file_name();
        if let Some(found) = unpacked(scratch, &name).find(|path| tool.is_at(path)) {
            move_into(&tool.cache_folder(), &found)?;
        }
    }
    if Tool::find_driver_headers().is_none() {
        let mut folders = unpacked(scratch, "include");
        if let Some(found) = folders.find(|folder| Tool::has_driver_headers(folder)) {
            for name in Tool::DRIVER_HEADERS {
                move_into(&Tool::driver_headers_cache_folder(), &found.join(name))?;
            }
        }
    }
    Ok(())
}

/// The files and folders called `name` that a client has unpacked, without links and conda's caches.
fn unpacked(scratch: &Path, name: &str) -> impl Iterator<Item = PathBuf> {
    let caches = scratch.join("conda");
    let all = WalkDir::new(scratch).into_iter().filter_entry(move |entry| entry.path() != caches);
    let named = all.flatten().filter(move |entry| entry.file_name() == name);
    named.filter(|entry| !entry.path_is_symlink()).map(walkdir::DirEntry::into_path)
}

/// A rename is all or nothing.
fn move_into(folder: &Path, found: &Path) -> Result<()> {
    let place = folder.join(found.file_name().unwrap_or_default());
    // Whatever is there was not usable.
    let _ = fs::remove_dir_all(&place);
    fs::create_dir_all(folder)
        .and_then(|()| fs::rename(found, &place))
        .with_context(|| format!("writing {}", place.display()))
}
