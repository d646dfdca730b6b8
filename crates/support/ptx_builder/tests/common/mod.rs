//! Compiles and assembles this workspace's kernels.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use ptx_builder::{Assembler, Compiler, Ptx, PtxBuilder, Resources, Rustc};
use tempfile::TempDir;

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3).unwrap()
}

/// A crate outside the workspace, whose third line is `source`.
#[allow(dead_code, reason = "some tests build only the workspace's crates")]
pub(crate) fn kernel_crate(source: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let simt = root().join("kernels/support/simt");
    let manifest = format!(
        "[package]\nname = 'mine'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n[dependencies]\nsimt.path = {simt:?}\n"
    );
    fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
    fs::copy(root().join("Cargo.lock"), folder.path().join("Cargo.lock")).unwrap();
    fs::write(folder.path().join("lib.rs"), format!("#![no_std]\nuse simt::prelude::*;\n{source}"))
        .unwrap();
    folder
}

pub(crate) fn compile(builder: PtxBuilder, sm: &str) -> Ptx {
    static COMPILER: LazyLock<Compiler> = LazyLock::new(|| {
        Compiler::prepare(root().join("target/gpu/work")).unwrap_or_else(|error| panic!("{error}"))
    });
    builder.arch(sm.parse().unwrap()).build(&COMPILER).unwrap_or_else(|error| panic!("{error}"))
}

pub(crate) fn assemble(ptx: &Ptx, sm: &str) -> BTreeMap<String, Resources> {
    static ASSEMBLER: LazyLock<Assembler> =
        LazyLock::new(|| Assembler::find(&Rustc::detect().unwrap()).unwrap());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kernels.ptx");
    let launches = ptx.text().contains("__cudaCDP2");
    fs::write(&path, ptx.text()).unwrap();
    ASSEMBLER
        .assemble(&path, sm.parse().unwrap(), launches, &path.with_extension("cubin"))
        .unwrap_or_else(|error| panic!("{error}"))
}
