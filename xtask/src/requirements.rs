//! The oldest glibc and NVIDIA driver that built samples run on, read from the files themselves.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use ptx_builder::{Assembler, Built, Rustc};

/// PTX versions, each with the first driver branch that reads it. One in between counts as the next.
const DRIVER_FOR_PTX: [((u32, u32), u32); 11] = [
    ((6, 3), 410),
    ((6, 5), 440),
    ((7, 0), 450),
    ((7, 1), 455),
    ((7, 4), 470),
    ((7, 8), 520),
    ((8, 0), 525),
    ((8, 6), 565),
    ((8, 7), 570),
    ((8, 8), 575),
    ((9, 0), 580),
];

/// `diagnosis` is that program, whose PTX is read from the binary since it is no sample.
pub(crate) fn describe<'a>(
    executables: impl Iterator<Item = &'a Path>,
    samples: impl Iterator<Item = &'a Built>,
    diagnosis: Option<&Path>,
) -> Result<String> {
    let mut glibc = None;
    for executable in executables {
        glibc = glibc.max(newest_glibc(&String::from_utf8_lossy(&fs::read(executable)?)));
    }
    let mut driver = None;
    let mut has_machine_code = false;
    for built in samples {
        has_machine_code |= built.device_runtime.is_some()
            || built.images.iter().any(|image| image.cubin.is_some());
        for image in &built.images {
            let ptx = fs::read_to_string(&image.ptx)?;
            let unknown = || format!("no driver is known to read {}", image.ptx.display());
            driver = driver.max(Some(oldest_driver(&ptx).with_context(unknown)?));
        }
    }
    if let Some(program) = diagnosis {
        let binary = fs::read(program)?;
        let binary = String::from_utf8_lossy(&binary);
        let images = binary.match_indices("\n.version ").map(|(start, _)| &binary[start..]);
        let needed = images.filter_map(oldest_driver).max();
        let unusable = "the diagnosis has no GPU code; see `cargo xtask doctor`";
        driver = driver.max(Some(needed.context(unusable)?));
    }

    let mut lines = Vec::from_iter(glibc.map(|minor| format!("Oldest glibc: 2.{minor}")));
    lines.extend(driver.map(|driver| format!("Oldest NVIDIA driver: {driver}")));
    if has_machine_code {
        let release = Assembler::find(&Rustc::detect()?).and_then(|assembler| assembler.release());
        lines.push(format!(
            "A driver from before CUDA {} may refuse the machine code. It then compiles the PTX, but cannot\nrun the samples with dynamic parallelism.",
            release.unwrap_or_else(|_| "13.0".into())
        ));
    }
    Ok(lines.join("\n"))
}

fn oldest_driver(ptx: &str) -> Option<u32> {
    let (major, minor) =
        ptx.lines().find_map(|line| line.strip_prefix(".version "))?.split_once('.')?;
    let version = (major.parse().ok()?, minor.parse().ok()?);
    DRIVER_FOR_PTX.iter().find(|(known, _)| *known >= version).map(|(_, driver)| *driver)
}

/// The highest `N` of the `GLIBC_2.N` symbol versions that a binary asks for.
fn newest_glibc(binary: &str) -> Option<u32> {
    binary
        .split("\0GLIBC_2.")
        .skip(1)
        .filter_map(|rest| rest.split(['\0', '.']).next()?.parse().ok())
        .max()
}

#[test]
fn each_ptx_version_has_a_driver_or_none() {
    let driver = |version| oldest_driver(&format!("// PTX\n.version {version}\n.target sm_75\n"));
    assert_eq!(["6.5", "7.2", "9.0", "9.1"].map(driver), [Some(440), Some(470), Some(580), None]);
}

#[test]
fn glibc_versions_compare_as_numbers() {
    assert_eq!(newest_glibc("x\0GLIBC_2.2.5\0GLIBC_2.34\0GLIBC_2.9\0GLIBC_PRIVATE\0"), Some(34));
}
