//! `cargo xtask setup`.
//!
//! Packages are fetched by the user's own rustup, pip or conda, and so through the user's own mirrors
//! and proxies. Each goes into a scratch folder first, and only the wanted file moves into the cache.

mod clients;
mod libraries;

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Context, Result, bail};
use ptx_builder::{PINNED_RUSTC, Rustc, Tool};
use runner::say;

use self::clients::{Client, unpacked};
use crate::workspace;

/// Fetch what GPU builds need: rust-src, ptxas, nvlink and libcudadevrt.a
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    libraries: libraries::Wanted,
}

/// Something that setup provides.
#[derive(Clone, Copy, PartialEq)]
enum Item {
    Tool(Tool),
    /// `cuda.h` and its companions. Only a test needs them, so setup succeeds without.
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

pub(crate) fn run(args: &Args) -> Result<bool> {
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
    complete &= args.libraries.provide(&scratch);
    // If this fails, the next run clears it.
    let _ = fs::remove_dir_all(scratch);
    Ok(complete)
}

pub(crate) fn exists_for_this_host(tool: Tool) -> bool {
    tool == Tool::RustSrc
        || matches!((OS, ARCH), ("linux", "x86_64" | "aarch64") | ("windows", "x86_64"))
}

fn fetch(item: Item, rustc: &Rustc, scratch: &Path) -> Result<()> {
    let take = || {
        keep(scratch, rustc)?;
        item.find(rustc).map(drop).context("it did not provide it")
    };
    let Err(attempts) = clients::try_each(clients_for(item, rustc, scratch), scratch, take) else {
        return Ok(());
    };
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

/// The clients that can fetch `item`, best first.
fn clients_for(item: Item, rustc: &Rustc, scratch: &Path) -> Vec<Client> {
    let version = item.tool().pinned_version();
    let platform = clients::conda_platform();
    let (wheel, conda_package) = match item {
        Item::Tool(Tool::RustSrc) => {
            let mut found = vec![clients::rustup("rust-src")];
            if rustc.is_pinned() {
                found.extend(clients::conda(&[("rust-src".into(), version)], scratch));
            }
            return found;
        }
        Item::Tool(Tool::Ptxas | Tool::Nvlink) => ("nvidia-cuda-nvcc", "cuda-nvcc-tools".into()),
        Item::Tool(Tool::DeviceRuntime) => {
            ("nvidia-cuda-runtime", format!("cuda-cudart-static_{platform}"))
        }
        Item::DriverHeaders => ("nvidia-cuda-runtime", format!("cuda-cudart-dev_{platform}")),
    };
    let pip = clients::pip(&[(wheel.into(), version)], scratch);
    pip.into_iter().chain(clients::conda(&[(conda_package, version)], scratch)).collect()
}

/// Moves everything missing that a package holds into the cache.
fn keep(scratch: &Path, rustc: &Rustc) -> Result<()> {
    for tool in Tool::ALL.into_iter().filter(|tool| tool.find(rustc).is_none()) {
        let name = tool.file_name();
        if let Some(found) =
            unpacked(scratch, &name).find(|path| !path.is_symlink() && tool.is_at(path))
        {
            move_into(&tool.cache_folder(), &found)?;
        }
    }
    if Tool::find_driver_headers().is_none() {
        let mut folders = unpacked(scratch, "include");
        if let Some(found) =
            folders.find(|path| !path.is_symlink() && Tool::has_driver_headers(path))
        {
            for name in Tool::DRIVER_HEADERS {
                move_into(&Tool::driver_headers_cache_folder(), &found.join(name))?;
            }
        }
    }
    Ok(())
}

fn move_into(folder: &Path, found: &Path) -> Result<()> {
    move_to(&folder.join(found.file_name().unwrap_or_default()), found)
}

/// A rename is all or nothing.
fn move_to(place: &Path, found: &Path) -> Result<()> {
    // Whatever is there was not usable.
    let _ = fs::remove_dir_all(place);
    fs::create_dir_all(place.parent().unwrap_or(place))
        .and_then(|()| fs::rename(found, place))
        .with_context(|| format!("writing {}", place.display()))
}
