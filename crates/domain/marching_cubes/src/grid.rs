//! The field, on the host and on the device.

use anyhow::ensure;
use cust::prelude::*;
use harness::Result;
use kernels::cases::Patch;
use kernels::{Field, Point};
use simt_host::Arg;
use volume_trial::Volume;

/// With five triangles for each of these, a count still fits in 32 bits.
const MOST_POINTS: usize = 1 << 29;

/// A level for each point of a grid.
pub(crate) enum Levels {
    Sampled(Volume),
    Tangle([usize; 3]),
}

impl Levels {
    /// A volume that reaches its own faces gets a layer of zeros, which closes the surface there.
    pub(crate) fn closed(volume: Volume) -> Self {
        let [width, height, depth] = volume.size();
        let is_clear = |(row, levels): (usize, &[u8])| {
            let (y, z) = (row % height, row / height);
            if [0, height - 1].contains(&y) || [0, depth - 1].contains(&z) {
                levels.iter().all(|&level| level == 0)
            } else {
                levels[0] == 0 && levels[width - 1] == 0
            }
        };
        let has_clear_faces = volume.voxels().chunks(width).enumerate().all(is_clear);
        Self::Sampled(if has_clear_faces { volume } else { volume.padded() })
    }

    pub(crate) fn size(&self) -> [usize; 3] {
        match self {
            Self::Sampled(volume) => volume.size(),
            Self::Tangle(size) => *size,
        }
    }

    /// A cell's sides, in a scene that reaches from -1 to 1.
    pub(crate) fn cell(&self) -> [f32; 3] {
        let extent = match self {
            Self::Sampled(volume) => volume.extent(),
            Self::Tangle(_) => [0.8; 3],
        };
        [0, 1, 2].map(|axis| 2.0 * extent[axis] / self.size()[axis] as f32)
    }

    pub(crate) fn at(&self, point: Point) -> f32 {
        match self {
            Self::Sampled(volume) => volume.voxel(point.map(|at| at as isize)).into(),
            Self::Tangle(size) => kernels::tangle(point, size.map(|side| side as u32)),
        }
    }
}

/// The levels, with what the kernels read.
pub(crate) struct Grid {
    pub(crate) levels: Levels,
    voxels: DeviceBuffer<u8>,
    pub(crate) table: DeviceBuffer<Patch>,
}

impl Grid {
    pub(crate) fn upload(levels: Levels) -> Result<Self> {
        let size @ [width, height, depth] = levels.size();
        ensure!(
            !size.contains(&1) && width * height * depth <= MOST_POINTS,
            "a grid cannot have {width} × {height} × {depth} points\n  fix: give it 2 or more along each side, and at most 2^29 in all"
        );
        let voxels = match &levels {
            Levels::Sampled(volume) => DeviceBuffer::from_slice(volume.voxels())?,
            Levels::Tangle(_) => DeviceBuffer::zeroed(1)?,
        };
        Ok(Self { levels, voxels, table: DeviceBuffer::from_slice(&Patch::table())? })
    }

    pub(crate) fn len(&self) -> usize {
        self.levels.size().iter().product()
    }

    pub(crate) fn sides(&self) -> [u32; 3] {
        self.levels.size().map(|side| side as u32)
    }

    /// The kernels' argument.
    pub(crate) fn field(&self, isovalue: f32) -> impl Arg<Field> {
        Field::args(&self.voxels, self.sides(), matches!(self.levels, Levels::Tangle(_)), isovalue)
    }
}
