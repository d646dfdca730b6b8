//! Builds a crate again after changes that cargo and the builder's own store see differently.

#[allow(dead_code, reason = "these tests assemble nothing")]
mod common;

use std::fs::File;
use std::time::SystemTime;

use common::{compile, kernel_crate};
use ptx_builder::PtxBuilder;

#[test]
fn a_crate_with_no_kernel_builds_again_when_only_the_lock_file_has_changed() {
    let source = "#[unsafe(no_mangle)] pub extern \"C\" fn triple(x: u32) -> u32 { 3 * x }";
    let folder = kernel_crate(source);
    let lock_file = folder.path().join("Cargo.lock");
    for sm in ["50", "50", "80", "50", "50"] {
        let ptx = compile(PtxBuilder::new(folder.path()), sm);
        assert!(ptx.text().contains("triple("), "{}", ptx.text());
        assert!(ptx.text().contains(&format!(".target sm_{sm}")), "{}", ptx.text());
        File::options()
            .append(true)
            .open(&lock_file)
            .unwrap()
            .set_modified(SystemTime::now())
            .unwrap();
    }
}
