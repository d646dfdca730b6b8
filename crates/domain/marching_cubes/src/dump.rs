//! Stores one array of a run, or compares it with a stored one.

use std::path::Path;

use anyhow::ensure;
use harness::{Report, Result};

use crate::surface::Surface;

/// How far a coordinate or a normal's component may be from the stored one.
const TOLERANCE: f64 = 1e-3;

pub(crate) enum Array<'a> {
    Floats(&'a [f32]),
    Cells(&'a [u32]),
}

impl<'a> Array<'a> {
    /// The one that `--dump` names.
    pub(crate) fn pick(number: usize, surface: &'a Surface, cells: &'a [u32]) -> Self {
        match number {
            0 => Self::Floats(bytemuck::cast_slice(&surface.positions)),
            1 => Self::Floats(bytemuck::cast_slice(&surface.normals)),
            _ => Self::Cells(cells),
        }
    }

    pub(crate) fn write(&self, report: &mut Report, path: &Path) -> Result<()> {
        harness::write_file("--regression", path, self.bytes())?;
        report.show(format!("wrote {}", path.display()));
        Ok(())
    }

    pub(crate) fn check(&self, report: &mut Report, stored: &[u8]) -> Result<()> {
        ensure!(
            stored.len() == self.bytes().len(),
            "--file has {} bytes, and the array has {}\n  fix: give a file that --regression wrote with the same flags",
            stored.len(),
            self.bytes().len()
        );
        let word = |i: usize| stored.as_chunks().0[i];
        match self {
            _ if stored.is_empty() => report.show("--file and the array are both empty"),
            Self::Floats(floats) => report.check_each_close("matches --file", floats, |i| {
                (f32::from_le_bytes(word(i)).into(), TOLERANCE)
            }),
            Self::Cells(cells) => {
                report.check_each("matches --file", cells, |i| u32::from_le_bytes(word(i)))
            }
        }
        Ok(())
    }

    fn bytes(&self) -> &[u8] {
        match self {
            Self::Floats(floats) => bytemuck::cast_slice(floats),
            Self::Cells(cells) => bytemuck::cast_slice(cells),
        }
    }
}
