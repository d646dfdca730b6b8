//! Compiles and assembles this workspace's kernels.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use ptx_builder::{Assembler, Compiler, Ptx, PtxBuilder, Resources, Rustc};

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3).unwrap()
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
    std::fs::write(&path, ptx.text()).unwrap();
    ASSEMBLER
        .assemble(&path, sm.parse().unwrap(), launches, &path.with_extension("cubin"))
        .unwrap_or_else(|error| panic!("{error}"))
}
