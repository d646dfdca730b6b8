//! A volume on the host.

use kernels::{Layout, RADIUS};
use picture::ColourPicture;
use rand::RngExt;
use rayon::prelude::*;

/// The most cells along an axis. A launch has at most 65535 blocks along z.
pub(crate) const LONGEST_SIDE: usize = 1 << 15;

/// Cells with their halo and their padding, as they are in a device's buffer.
pub(crate) struct Volume {
    pub(crate) layout: Layout,
    pub(crate) cells: Vec<f32>,
}

impl Volume {
    /// A hot ball, off the centre, in noise. The noise makes every cell differ from its neighbours,
    /// in the halo too, so that reading a wrong one shows.
    pub(crate) fn hot_ball(size: [usize; 3]) -> Self {
        let Self { layout, mut cells } = Self::zeros(size);
        let share = |at: usize, axis: usize| at as f32 / (size[axis] + 2 * RADIUS) as f32;
        let row_pitch = layout.row_pitch();
        let planes = cells[layout.index([0; 3])..].par_chunks_mut(layout.plane_pitch());
        planes.enumerate().for_each(|(z, plane)| {
            let mut rng = harness::rng(z as u64);
            for (index, cell) in plane.iter_mut().enumerate() {
                let right = share(index % row_pitch, 0) - 0.4;
                let down = share(index / row_pitch, 1) - 0.55;
                let back = share(z, 2) - 0.5;
                let is_hot = right * right + down * down + back * back < 0.25 * 0.25;
                *cell = f32::from(is_hot) + rng.random::<f32>();
            }
        });
        Self { layout, cells }
    }

    /// `inner` has the cells without a halo.
    pub(crate) fn surrounded_by_zeros(size: [usize; 3], inner: &[f32]) -> Self {
        let mut volume = Self::zeros(size);
        for (row, cells) in inner.chunks(size[0]).enumerate() {
            let start = volume.start_of_inner_row(row);
            volume.cells[start..][..size[0]].copy_from_slice(cells);
        }
        volume
    }

    /// The cells along x, y and z, without the halo.
    pub(crate) fn size(&self) -> [usize; 3] {
        [self.layout.width, self.layout.height, self.layout.depth].map(|side| side as usize)
    }

    /// The rows without the halo.
    pub(crate) fn inner_rows(&self) -> impl Iterator<Item = &[f32]> {
        let [width, height, depth] = self.size();
        (0..height * depth).map(move |row| &self.cells[self.start_of_inner_row(row)..][..width])
    }

    /// For each element, whether a step changes it.
    pub(crate) fn inner_mask(&self) -> Vec<bool> {
        let [width, height, depth] = self.size();
        let mut mask = vec![false; self.cells.len()];
        for row in 0..height * depth {
            mask[self.start_of_inner_row(row)..][..width].fill(true);
        }
        mask
    }

    pub(crate) fn largest_magnitude(&self) -> f32 {
        self.cells.par_iter().map(|cell| cell.abs()).reduce(|| 0.0, f32::max)
    }

    /// The middle plane, from black for its lowest value through red and yellow to white.
    pub(crate) fn heat_map(&self) -> ColourPicture {
        let [width, height, depth] = self.size();
        let plane: Vec<_> = self.inner_rows().skip(depth / 2 * height).take(height).collect();
        let lowest = plane.iter().copied().flatten().copied().fold(f32::INFINITY, f32::min);
        let highest = plane.iter().copied().flatten().copied().fold(lowest, f32::max);
        ColourPicture::from_fn([width, height], |x, y| {
            let heat = 3.0 * (plane[y][x] - lowest) / (highest - lowest);
            let [red, green, blue] = [0.0, 1.0, 2.0].map(|onset| (255.0 * (heat - onset)) as u8);
            [red, green, blue, u8::MAX]
        })
    }

    fn zeros(size: [usize; 3]) -> Self {
        let layout = layout(size);
        Self { layout, cells: vec![0.0; layout.buffer_len()] }
    }

    fn start_of_inner_row(&self, row: usize) -> usize {
        let height = self.layout.height as usize;
        self.layout.index([0, row % height, row / height].map(|at| at + RADIUS))
    }
}

pub(crate) fn layout(size: [usize; 3]) -> Layout {
    let [width, height, depth] = size.map(|side| side as u32);
    Layout { width, height, depth }
}
