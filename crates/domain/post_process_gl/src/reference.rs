//! The blur on the host, straight from its definition, and the frame that shows it.

use harness::Report;
use kernels::{BOOST, HIGHLIGHT, Pixel};
use picture::ColourPicture;

pub(crate) fn blur(scene: &ColourPicture, radius: u32) -> ColourPicture {
    let [width, height] = scene.size();
    let radius = radius as isize;
    let square = (-radius..=radius).flat_map(|dy| (-radius..=radius).map(move |dx| (dx, dy)));
    let disc: Vec<_> = square.filter(|(dx, dy)| dx * dx + dy * dy <= radius * radius).collect();

    ColourPicture::from_fn(scene.size(), |x, y| {
        let mut sums = [0; 3];
        for &(dx, dy) in &disc {
            let column = x.saturating_add_signed(dx).min(width - 1);
            let row = y.saturating_add_signed(dy).min(height - 1);
            let levels = scene.pixel(column, row).map(u32::from);
            let is_highlight = levels[0] + levels[1] + levels[2] > HIGHLIGHT;
            for channel in 0..3 {
                sums[channel] += levels[channel] * if is_highlight { BOOST } else { 1 };
            }
        }
        let [red, green, blue] = sums.map(|sum| (sum / disc.len() as u32).min(255) as u8);
        [red, green, blue, u8::MAX]
    })
}

/// A frame has the scene in its first `sharp_columns`, and the blur in the rest.
pub(crate) fn check_frame(
    report: &mut Report,
    frame: &[Pixel],
    [scene, blurred]: [&ColourPicture; 2],
    sharp_columns: usize,
) {
    let [width, _] = scene.size();
    report.check_each("the last frame", frame, |i| {
        let source = if i % width < sharp_columns { scene } else { blurred };
        source.pixels()[i]
    });
}
