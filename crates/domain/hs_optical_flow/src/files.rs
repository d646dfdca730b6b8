//! The flow in the two forms that the field uses.

use std::f32::consts::TAU;

use kernels::Flow;
use picture::ColourPicture;

/// Middlebury's format: a tag, the width and the height, and then `u` and `v` for each pixel, all little-endian.
pub(crate) fn flo(size: [usize; 2], flow: &[Flow]) -> Vec<u8> {
    let mut bytes = b"PIEH".to_vec();
    bytes.extend(size.iter().flat_map(|&side| (side as u32).to_le_bytes()));
    bytes.extend(flow.iter().flat_map(|&moved| moved.to_array()).flat_map(f32::to_le_bytes));
    bytes
}

/// A colour wheel: white is at rest, red moves right, yellow-green down, cyan left and violet up.
/// It also gives the length that has full colour, which a few outliers do not set.
pub(crate) fn in_colour(size: [usize; 2], flow: &[Flow]) -> (ColourPicture, f32) {
    let mut lengths: Vec<f32> = flow.iter().map(|moved| moved.length()).collect();
    let (_, longest, _) = lengths.select_nth_unstable_by(flow.len() * 99 / 100, f32::total_cmp);
    let longest = longest.max(0.01);

    let drawing = ColourPicture::from_fn(size, |x, y| {
        let Flow { x: u, y: v } = flow[y * size[0] + x];
        let hue = 6.0 * v.atan2(u) / TAU;
        let saturation = (u.hypot(v) / longest).min(1.0);
        let channel = |own_hue: f32| {
            let distance = ((hue - own_hue + 3.0).rem_euclid(6.0) - 3.0).abs();
            (255.0 * (1.0 - saturation * (distance - 1.0).clamp(0.0, 1.0))).round() as u8
        };
        [channel(0.0), channel(2.0), channel(4.0), u8::MAX]
    });
    (drawing, longest)
}
