//! `cargo xtask init`.

mod source;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use runner::say;

use self::source::Source;
use crate::cargo;
use crate::destination::Destination;
use crate::name::Name;
use crate::template::fill;
use crate::workspace::{self, publish, write};

/// Each file that comes from a template.
const FILES: [(&str, &str); 9] = [
    (".gitignore", "/target/\n"),
    ("Cargo.toml", include_str!("../../templates/init/host.toml.in")),
    ("README.md", include_str!("../../templates/init/README.md.in")),
    ("build.rs", include_str!("../../templates/init/build.rs.in")),
    ("kernels/Cargo.toml", include_str!("../../templates/init/kernels.toml.in")),
    ("kernels/src/lib.rs", include_str!("../../templates/init/kernels.rs.in")),
    ("src/lib.rs", include_str!("../../templates/init/lib.rs.in")),
    ("src/main.rs", include_str!("../../templates/init/main.rs.in")),
    ("tests/saxpy.rs", include_str!("../../templates/init/test.rs.in")),
];

/// The crates that the project names, and so cannot be named after.
const DEPENDENCIES: [&str; 8] = [
    "cuda_libraries",
    "cuda_toolkit",
    "cust",
    "graphics_interop",
    "ptx_builder",
    "simt",
    "simt_executor",
    "simt_host",
];

/// Start a GPU program of your own, outside this repository
#[derive(clap::Args)]
pub(crate) struct Args {
    /// A folder outside this repository, which is new or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// What to call the package [default: the folder's name]
    #[arg(long)]
    name: Option<String>,

    /// Where the project fetches this repository from [default: its origin, or this checkout]
    #[arg(long, value_name = "URL")]
    git: Option<String>,
}

pub(crate) fn run(args: &Args) -> Result<bool> {
    let root = workspace::root();
    let source = Source::of_checkout(args.git.as_deref())?;
    let destination = Destination::claim(&args.folder, &root)?;
    let to = destination.path();
    let package = match &args.name {
        Some(name) => package(name)?,
        None => package(&to.file_name().unwrap_or_default().to_string_lossy())
            .context("the folder's name cannot be the package's, so give one with --name")?,
    };

    let values = [("package", &*package), ("source", &source.to_toml())];
    for (path, template) in FILES {
        write(&to.join(path), &fill(template, &values))?;
    }
    publish(&root.join("rust-toolchain.toml"), &to.join("rust-toolchain.toml"))?;
    write(&to.join("Cargo.lock"), &tested_versions(&root)?)?;
    destination.keep();

    for note in source.notes {
        eprintln!("note: {note}");
    }
    say!("made {package} in {}\n\nrun it there with `cargo run`", args.folder.display());
    Ok(true)
}

fn package(typed: &str) -> Result<String> {
    let package = Name::parse(typed)?.package;
    ensure!(
        !DEPENDENCIES.contains(&&*package),
        "`{package}` is a crate that the program uses; choose another name, like `my_{package}`"
    );
    Ok(package)
}

/// This repository's lock file, without its own crates. So the project starts on the versions that
/// were tested, and its first build drops those that it does not use.
fn tested_versions(root: &Path) -> Result<String> {
    let mut lock = cargo::read_toml(&root.join("Cargo.lock"))?;
    if let Some(packages) = lock["package"].as_array_of_tables_mut() {
        packages.retain(|package| package.contains_key("source"));
    }
    Ok(lock.to_string())
}
