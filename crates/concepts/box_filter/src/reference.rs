//! The blur on the host, in `f64`, where a window's sum is the difference of two prefix sums.

use filter_trial::{Allowed, check_colours};
use harness::Report;
use picture::ColourPicture;
use rayon::prelude::*;

use crate::Settings;
use crate::launches::grey_levels;

/// Colours must be exact. Grey may drift by a rounding for each step of a running sum.
pub(crate) fn check(
    report: &mut Report,
    name: &str,
    picture: &ColourPicture,
    settings: Settings,
    result: &ColourPicture,
) {
    let size @ [width, _] = picture.size();
    if settings.grey {
        let grey = blur(grey_levels(picture).into_iter().map(f64::from).collect(), size, settings);
        let steps = 2 * settings.passes * (3 * settings.radius + 32);
        let error = f64::from(steps) * 255.0 * f64::from(f32::EPSILON);
        check_colours(report, name, result, |[x, y]| {
            [Allowed { levels: [grey[y * width + x]; 3], error }]
        });
    } else {
        let channel = |k: usize| picture.pixels().iter().map(|pixel| pixel[k].into()).collect();
        let channels = [0, 1, 2].map(|k| blur(channel(k), size, settings));
        check_colours(report, name, result, |[x, y]| {
            [Allowed { levels: channels.each_ref().map(|it| it[y * width + x]), error: 0.0 }]
        });
    }
}

fn blur(mut levels: Vec<f64>, [width, height]: [usize; 2], settings: Settings) -> Vec<f64> {
    for _ in 0..settings.passes {
        levels = blur_columns(&blur_rows(&levels, width, settings), [width, height], settings);
    }
    levels
}

fn blur_rows(levels: &[f64], width: usize, settings: Settings) -> Vec<f64> {
    levels.par_chunks(width).flat_map_iter(|row| window_means(row, settings)).collect()
}

fn blur_columns(levels: &[f64], [width, height]: [usize; 2], settings: Settings) -> Vec<f64> {
    let columns = filter_trial::transposed(levels, width);
    filter_trial::transposed(&blur_rows(&columns, height, settings), height)
}

fn window_means(line: &[f64], settings: Settings) -> Vec<f64> {
    let radius = settings.radius as usize;
    let mut prefix_sums = vec![0.0];
    for padded in 0..line.len() + 2 * radius {
        let level = line[padded.saturating_sub(radius).min(line.len() - 1)];
        prefix_sums.push(prefix_sums[padded] + level);
    }
    let window = 2 * radius + 1;
    let means =
        prefix_sums.windows(window + 1).map(|sums| (sums[window] - sums[0]) / window as f64);
    means.map(|mean| if settings.grey { mean } else { mean.round() }).collect()
}
