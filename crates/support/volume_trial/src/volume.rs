//! A box of voxels.

use rayon::prelude::*;

/// A level from 0 to 255 for each voxel. x runs fastest, and z slowest.
#[derive(Clone, Debug, PartialEq)]
pub struct Volume {
    pub(crate) size: [usize; 3],
    /// A voxel's own width, height and depth, in any unit.
    pub(crate) spacing: [f32; 3],
    pub(crate) voxels: Vec<u8>,
}

impl Volume {
    /// A volume of cubic voxels, with `level([x, y, z])` in each.
    pub fn from_fn(size: [usize; 3], level: impl Fn([usize; 3]) -> u8 + Sync) -> Self {
        let [width, height, depth] = size;
        let mut voxels = vec![0; width * height * depth];
        voxels.par_chunks_mut(width).enumerate().for_each(|(row, voxels)| {
            for (x, voxel) in voxels.iter_mut().enumerate() {
                *voxel = level([x, row % height, row / height]);
            }
        });
        Self { size, spacing: [1.0; 3], voxels }
    }

    /// A volume of the same shape with other levels.
    ///
    /// # Panics
    ///
    /// If there is not one for each voxel.
    #[must_use]
    pub fn with_voxels(&self, voxels: Vec<u8>) -> Self {
        assert_eq!(voxels.len(), self.voxels.len());
        Self { voxels, ..*self }
    }

    /// Its width, height and depth in voxels.
    pub fn size(&self) -> [usize; 3] {
        self.size
    }

    /// All levels.
    pub fn voxels(&self) -> &[u8] {
        &self.voxels
    }

    /// One level. Beyond an edge, it is that of the nearest voxel.
    pub fn voxel(&self, [x, y, z]: [isize; 3]) -> u8 {
        let [width, height, depth] = self.size;
        let clamp = |at: isize, side: usize| (at.max(0) as usize).min(side - 1);
        self.voxels[(clamp(z, depth) * height + clamp(y, height)) * width + clamp(x, width)]
    }

    /// Half of each side of its box, scaled so that the longest reaches from -1 to 1.
    pub fn extent(&self) -> [f32; 3] {
        let sides = [0, 1, 2].map(|axis| self.size[axis] as f32 * self.spacing[axis]);
        let longest = sides.into_iter().fold(0.0, f32::max);
        sides.map(|side| side / longest)
    }

    /// The same volume inside a layer of zeros.
    #[must_use]
    pub fn padded(&self) -> Self {
        let level = |place: [usize; 3]| {
            let is_inside = (0..3).all(|axis| (1..=self.size[axis]).contains(&place[axis]));
            if is_inside { self.voxel(place.map(|at| at as isize - 1)) } else { 0 }
        };
        Self { spacing: self.spacing, ..Self::from_fn(self.size.map(|side| side + 2), level) }
    }
}
