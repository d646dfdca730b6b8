//! Reads the samples' own PTX, and what `ptxas` makes of it.
//!
//! These need what `cargo xtask setup` fetches, and NVIDIA makes no tools for macOS.
#![cfg(not(target_os = "macos"))]

mod common;

use std::process::Command;

use common::{assemble, compile, root};
use nsight_metadata::{Document, Layout};
use ptx_builder::{PtxBuilder, Rustc, Tool};

/// A launch bound marks a kernel as tuned.
///
/// It takes the oldest and the newest image of a plain build, so once the samples have been built
/// it compiles nothing.
#[test]
fn every_sample_assembles_and_no_tuned_kernel_uses_local_memory() {
    let mut offenders = Vec::new();
    for sample in
        Layout::new(root()).samples().unwrap().iter().filter(|sample| sample.kernels.exists())
    {
        let entry = Document::open(&sample.entry).into_entry().unwrap();
        let mut next = entry.supported_sms().next();
        while let Some(sm) = next {
            let ptx = compile(PtxBuilder::new(&sample.kernels), &sm.short());
            let gpu = if sm.number() < 90 { "90".into() } else { sm.short() };
            for (kernel, resources) in assemble(&ptx, &gpu) {
                let is_tuned = ptx.entry(&kernel).is_some_and(|entry| entry.contains(".maxntid"));
                let local_bytes = resources.stack_bytes + resources.spill_bytes;
                if is_tuned && local_bytes > 0 {
                    let package = &sample.package;
                    offenders.push(format!("`{kernel}` of {package} for {sm}: {resources:?}"));
                }
            }
            next = ptx.unmet_needs().max().filter(|need| *need > sm);
        }
    }
    assert!(offenders.is_empty(), "{offenders:#?}");
}

#[test]
fn no_call_makes_one_wgmma_wait_for_another() {
    let ptx =
        compile(PtxBuilder::new(root().join("kernels/features/bf16_tensor_core_gemm")), "90a");
    let kernel = ptx.entry("warpgroups").unwrap();
    assert!(kernel.contains("wgmma.mma_async") && kernel.contains("\n\ttrap;\n"));
    assert!(!kernel.contains("call.uni"));
    assert!(ptx.entry("plain").unwrap().contains("assert_fail"), "the others report their line");

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("gemm.ptx"), ptx.text()).unwrap();
    let mut ptxas = Command::new(Tool::Ptxas.find(&Rustc::detect().unwrap()).unwrap());
    ptxas.args(["--verbose", "--gpu-name=sm_90a", "--entry=warpgroups", "gemm.ptx"]);
    let output = ptxas.current_dir(&folder).output().unwrap();
    let log = [output.stdout, output.stderr].concat();
    let log = String::from_utf8_lossy(&log);
    // C7510 is its note that it has serialised them.
    assert!(output.status.success() && !log.contains("C7510"), "{log}");
}

#[test]
fn line_info_names_the_kernels_own_lines_and_costs_no_registers() {
    let folder = root().join("kernels/introduction/vector_add");
    let [plain, ptx] =
        [false, true].map(|on| compile(PtxBuilder::new(&folder).line_info(on), "90"));
    assert!(!plain.text().contains(".loc"));
    assert!(ptx.text().contains(".target sm_90\n") && !ptx.text().contains(".section"));
    assert_eq!(assemble(&ptx, "90"), assemble(&plain, "90"));

    let source = std::fs::read_to_string(folder.join("src/lib.rs")).unwrap();
    let line = 1 + source.lines().position(|line| line.contains("sums.set(")).unwrap();
    for access in ["ld.global", "st.global"] {
        let (before, _) = ptx.entry("add").unwrap().split_once(access).unwrap();
        let (_, place) = before.rsplit_once(".loc\t").unwrap();
        assert!(place.starts_with(&format!("1 {line} ")), "{place}");
    }
    let first_file = ptx.text().lines().find(|line| line.starts_with("\t.file\t1 ")).unwrap();
    assert!(first_file.contains("vector_add") && first_file.ends_with("lib.rs\""), "{first_file}");
}
