//! `cargo xtask test`: builds the samples as `cargo run` would, and hands them to the runner.

use anyhow::Result;
use runner::Catalog;
use runner::test::{Args, Devices, Session};

use crate::cargo::Metadata;
use crate::workspace;

pub(crate) fn run(args: &Args) -> Result<bool> {
    let catalog = Catalog::with_conformance(&workspace::root())?.only(&args.packages)?;
    let session = Session::new(args, Devices::Any, workspace::commit())?;
    let packages: Vec<_> = catalog.samples.iter().map(|sample| &*sample.package).collect();
    let artifacts = Metadata::load()?.build(&packages, None)?;
    session.run(&catalog, |package| artifacts.executables.get(package).cloned())
}
