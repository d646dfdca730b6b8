//! `cargo xtask doctor`.

use anyhow::Result;
use ptx_builder::{PINNED_RUSTC, Rustc, Tool};
use runner::doctor::{self, Finding};

use crate::setup;

pub(crate) fn run(args: &doctor::Args) -> Result<bool> {
    let rustc = Rustc::detect()?;
    let mut findings = vec![if rustc.is_pinned() {
        Finding::fine("rustc", rustc.version())
    } else {
        let state = format!(
            "{}, which makes GPU code only if it passes the barrier probe",
            rustc.version()
        );
        Finding::gap(
            "rustc",
            state,
            format!("`rustup toolchain install {PINNED_RUSTC} --component rust-src`"),
            false,
        )
    }];
    findings.extend(Tool::ALL.map(|tool| {
        let without = match tool {
            Tool::RustSrc => "no GPU code can be built",
            Tool::Ptxas => "`build-all` makes PTX only",
            Tool::Nvlink => "samples with dynamic parallelism get PTX only",
            Tool::DeviceRuntime => "samples with dynamic parallelism get no GPU code",
        };
        match tool.find(&rustc) {
            Some(path) => Finding::fine(tool, path.display()),
            None if !setup::exists_for_this_host(tool) => {
                Finding::fine(tool, "not made for this system, and not needed for the CPU device")
            }
            None => Finding::gap(
                tool,
                format!("not installed, so {without}"),
                "`cargo xtask setup`",
                false,
            ),
        }
    }));
    findings.extend(doctor::examine_gpus(false));
    if args.json { doctor::report_as_json(&findings) } else { Ok(doctor::report(&findings)) }
}
