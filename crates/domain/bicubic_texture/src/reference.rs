//! The five filters on the host, in `f64`, each as a texel's weight by its distance.

use filter_trial::{Allowed, Original};
use harness::Report;
use picture::ColourPicture;

use crate::sight::{Mode, Sight};

/// The texture unit keeps a place between two texels, and each texel's weight, in steps of this size.
const STEP: f64 = 1.0 / 256.0;

/// What `f32` arithmetic may do to a level.
const LEVEL_ERROR: f64 = 0.01;

/// Both bicubic kernels are held against the same B-spline, and so against each other.
pub(crate) fn check(
    report: &mut Report,
    name: &str,
    picture: &ColourPicture,
    sight: Sight,
    result: &ColourPicture,
) {
    let strips = sight.strips();
    let lens = sight.lens(0..sight.size[0]);
    filter_trial::check_colours(report, name, result, |pixel| {
        let place = [0, 1].map(|axis| (pixel[axis] as f32).mul_add(lens.step, lens.corner[axis]));
        let modes = strips.iter().filter(|(_, columns)| columns.contains(&pixel[0]));
        modes
            .flat_map(|&(mode, _)| allowed(picture, mode, place.map(f64::from)))
            .collect::<Vec<_>>()
    });
}

fn allowed(picture: &ColourPicture, mode: Mode, [x, y]: [f64; 2]) -> Vec<Allowed> {
    let texel = |place: [f64; 2]| {
        Original(picture).levels_near([0, 0], place.map(|at| at.floor() as isize))
    };
    let weight = match mode {
        // On the line between two texels, either will do.
        Mode::Nearest => {
            let corners = [[-STEP, -STEP], [STEP, -STEP], [-STEP, STEP], [STEP, STEP]];
            let levels = corners.map(|[right, down]| texel([x + right, y + down]));
            return levels.map(|levels| Allowed { levels, error: 0.0 }).to_vec();
        }
        Mode::Bilinear => tent,
        Mode::Bicubic | Mode::FastBicubic => b_spline,
        Mode::CatmullRom => catmull_rom,
    };

    let centres = |at: f64| [-0.5, 0.5, 1.5, 2.5].map(|shift| (at - 0.5).floor() + shift);
    let mut levels = [0.0; 3];
    let mut darkest = [255.0f64; 3];
    let mut brightest = [0.0f64; 3];
    for row in centres(y) {
        for column in centres(x) {
            let weight = weight((column - x).abs()) * weight((row - y).abs());
            for (channel, level) in texel([column, row]).into_iter().enumerate() {
                levels[channel] += weight * level;
                darkest[channel] = darkest[channel].min(level);
                brightest[channel] = brightest[channel].max(level);
            }
        }
    }

    // A rounded place or weight only moves some weight from one of these texels to another.
    let range = (0..3).map(|channel| brightest[channel] - darkest[channel]).fold(0.0, f64::max);
    let rounded_place = f64::from(f32::EPSILON) * (x.abs() + y.abs());
    let in_hardware = matches!(mode, Mode::Bilinear | Mode::FastBicubic);
    let moved = if in_hardware { 2.0 * STEP + rounded_place } else { 0.0 };
    vec![Allowed { levels, error: LEVEL_ERROR + moved * range }]
}

fn tent(distance: f64) -> f64 {
    (1.0 - distance).max(0.0)
}

fn b_spline(distance: f64) -> f64 {
    ((2.0 - distance).max(0.0).powi(3) - 4.0 * tent(distance).powi(3)) / 6.0
}

fn catmull_rom(distance: f64) -> f64 {
    if distance < 1.0 {
        (3.0 * distance.powi(3) - 5.0 * distance.powi(2) + 2.0) / 2.0
    } else {
        (-distance.powi(3) + 5.0 * distance.powi(2) - 8.0 * distance + 4.0) / 2.0
    }
}
