//! Writes a map of disparities.

use std::path::Path;

use anyhow::Result;
use kernels::Search;
use picture::Picture;

pub(crate) const EXTENSIONS: &[&str] = &["pfm", "png", "pgm", "jpg", "jpeg", "bmp"];

/// Writes the file that `flag` names. In a picture, `search` runs from black to white.
pub(crate) fn write(
    flag: &str,
    path: &Path,
    size: [usize; 2],
    search: Search,
    disparities: &[i32],
) -> Result<()> {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pfm")) {
        return harness::write_file(flag, path, portable_float_map(size, disparities));
    }
    let range = (search.max - search.min).max(1) as f32;
    let levels =
        disparities.iter().map(|&disparity| (disparity as f32 - search.min as f32) / range);
    Picture::new(size, levels.collect())?.save(flag, path)
}

/// The format of the Middlebury stereo benchmark. The -1 says little-endian, and the rows go up.
fn portable_float_map([width, height]: [usize; 2], disparities: &[i32]) -> Vec<u8> {
    let mut bytes = format!("Pf\n{width} {height}\n-1.0\n").into_bytes();
    let upwards = disparities.chunks(width).rev().flatten();
    bytes.extend(upwards.flat_map(|&disparity| (disparity as f32).to_le_bytes()));
    bytes
}
