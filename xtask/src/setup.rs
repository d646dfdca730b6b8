//! `cargo xtask setup`.
//!
//! Packages are fetched by the user's own rustup, pip or conda, and so through the user's own mirrors
//! and proxies. Each goes into a scratch folder first, and only the wanted file moves into the cache.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::io::{ErrorKind, Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use ptx_builder::{PINNED_RUSTC, Rustc, Tool};
use runner::say;
use wait_timeout::ChildExt;
use walkdir::WalkDir;

use crate::workspace;

pub(crate) fn run() -> Result<bool> {
    let rustc = Rustc::detect()?;
    let cache = Tool::cache();
    let _lock = workspace::lock(&cache, "setup")?;
    let scratch = cache.join("scratch");

    let mut complete = true;
    for tool in Tool::ALL {
        if tool.find(&rustc).is_none() && exists_for_this_host(tool) {
            say!("{tool:<15} fetching {}", tool.pinned_version());
            if let Err(error) = fetch(tool, &rustc, &scratch) {
                eprintln!("error: {error}");
                complete = false;
            }
        }
        match tool.find(&rustc) {
            Some(path) => say!("{tool:<15} {}", path.display()),
            None if !exists_for_this_host(tool) => {
                say!("{tool:<15} skipped: NVIDIA makes none for {ARCH} {OS}")
            }
            None => say!("{tool:<15} missing"),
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
fn fetch(tool: Tool, rustc: &Rustc, scratch: &Path) -> Result<()> {
    let mut attempts = String::new();
    for (mut client, limit) in clients(tool, rustc, scratch) {
        // An interrupted run, or the last client, may have left half a package.
        let _ = fs::remove_dir_all(scratch);
        let fetched = execute(&mut client, limit).and_then(|()| keep(scratch, rustc));
        match fetched.and_then(|()| tool.find(rustc).context("it did not provide it")) {
            Ok(_) => return Ok(()),
            Err(error) => attempts += &format!("\n  {}: {error:#}", client.get_program().display()),
        }
    }
    let fix = match tool {
        Tool::RustSrc => format!(
            "use Rust {PINNED_RUSTC} from rustup, or install your distribution's rust-src package"
        ),
        _ => "install Python with pip, or the CUDA toolkit (12 or later) with CUDA_PATH set"
            .to_owned(),
    };
    bail!(
        "{tool} could not be fetched{attempts}\n  fix: check the network and run this again, or {fix}"
    )
}

/// The commands that can fetch `tool`, best first, each with its time limit.
fn clients(tool: Tool, rustc: &Rustc, scratch: &Path) -> Vec<(Command, Duration)> {
    let (version, minutes) = (tool.pinned_version(), |count: u64| Duration::from_secs(60 * count));
    let (wheel, conda_package) = match tool {
        Tool::RustSrc => (None, "rust-src"),
        Tool::Ptxas | Tool::Nvlink => (Some("nvidia-cuda-nvcc"), "cuda-nvcc-tools"),
        Tool::DeviceRuntime if OS == "windows" => {
            (Some("nvidia-cuda-runtime"), "cuda-cudart-static_win-64")
        }
        Tool::DeviceRuntime if ARCH == "aarch64" => {
            (Some("nvidia-cuda-runtime"), "cuda-cudart-static_linux-aarch64")
        }
        Tool::DeviceRuntime => (Some("nvidia-cuda-runtime"), "cuda-cudart-static_linux-64"),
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
            clients.push((pip, minutes(15)));
        }
    } else {
        let mut rustup = Command::new("rustup");
        rustup.args(["component", "add", "rust-src"]);
        clients.push((rustup, minutes(2)));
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
        clients.push((conda, minutes(15)));
    }
    clients
}

fn execute(command: &mut Command, limit: Duration) -> Result<()> {
    let mut log = tempfile::tempfile()?;
    let child =
        command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?).spawn();
    let mut child = child.map_err(|error| {
        if error.kind() == ErrorKind::NotFound { anyhow!("not installed") } else { error.into() }
    })?;
    let Some(status) = child.wait_timeout(limit)? else {
        child.kill()?;
        child.wait()?;
        bail!("no answer in {} s", limit.as_secs());
    };
    let mut output = Vec::new();
    log.rewind().and_then(|()| log.read_to_end(&mut output))?;
    ensure!(
        status.success(),
        "{}",
        String::from_utf8_lossy(&output).trim().lines().last().unwrap_or("it failed")
    );
    Ok(())
}

/// Moves every missing tool that a package holds into the cache. A rename is all or nothing.
fn keep(scratch: &Path, rustc: &Rustc) -> Result<()> {
    for tool in Tool::ALL.into_iter().filter(|tool| tool.find(rustc).is_none()) {
        let unpacked = WalkDir::new(scratch)
            .into_iter()
            .filter_entry(|entry| entry.path() != scratch.join("conda"));
        let mut named = unpacked
            .flatten()
            .filter(|entry| entry.file_name() == &*tool.file_name() && !entry.path_is_symlink());
        if let Some(found) = named.find(|entry| tool.is_at(entry.path())) {
            let (folder, place) = (tool.cache_folder(), tool.cache_folder().join(tool.file_name()));
            // Whatever is there was not usable.
            let _ = fs::remove_dir_all(&place);
            fs::create_dir_all(&folder)
                .and_then(|()| fs::rename(found.path(), &place))
                .with_context(|| format!("writing {}", place.display()))?;
        }
    }
    Ok(())
}
