//! The oldest glibc and NVIDIA driver that built samples run on, read from the files themselves.

use std::fs;
use std::path::Path;

use anyhow::Result;
use ptx_builder::{Assembler, Built, Rustc};

/// Each PTX version that `ptx_builder` writes, with the first driver branch that reads it.
const DRIVER_FOR_PTX: [(&str, u32); 10] = [
    ("6.3", 410),
    ("7.0", 450),
    ("7.1", 455),
    ("7.4", 470),
    ("7.8", 520),
    ("8.0", 525),
    ("8.6", 565),
    ("8.7", 570),
    ("8.8", 575),
    ("9.0", 580),
];

pub(crate) fn describe<'a>(
    executables: impl Iterator<Item = &'a Path>,
    samples: impl Iterator<Item = &'a Built>,
) -> Result<String> {
    let mut glibc = None;
    for executable in executables {
        glibc = glibc.max(newest_glibc(&String::from_utf8_lossy(&fs::read(executable)?)));
    }
    let mut driver = 0;
    let mut has_machine_code = false;
    for built in samples {
        has_machine_code |= built.device_runtime.is_some()
            || built.images.iter().any(|image| image.cubin.is_some());
        for image in &built.images {
            let ptx = fs::read_to_string(&image.ptx)?;
            let needed = DRIVER_FOR_PTX
                .iter()
                .find(|(version, _)| ptx.contains(&format!(".version {version}\n")));
            driver = driver.max(needed.map_or(0, |(_, driver)| *driver));
        }
    }

    let mut lines = Vec::from_iter(glibc.map(|minor| format!("Oldest glibc: 2.{minor}")));
    lines.push(format!("Oldest NVIDIA driver: {driver}"));
    if has_machine_code {
        let release = Assembler::find(&Rustc::detect()?).and_then(|assembler| assembler.release());
        lines.push(format!(
            "A driver from before CUDA {} may refuse the machine code. It then compiles the PTX, but cannot\nrun the samples with dynamic parallelism.",
            release.unwrap_or_else(|_| "13.0".into())
        ));
    }
    Ok(lines.join("\n"))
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
fn glibc_versions_compare_as_numbers() {
    assert_eq!(newest_glibc("x\0GLIBC_2.2.5\0GLIBC_2.34\0GLIBC_2.9\0GLIBC_PRIVATE\0"), Some(34));
}
