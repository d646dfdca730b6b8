//! One pass on the host, in `f64`.

use filter_trial::{Allowed, Original};
use harness::Report;
use picture::ColourPicture;

use crate::Settings;

/// What `f32` sums of up to 2601 terms, and the hardware's exponential, may do to a level.
const ERROR: f64 = 0.05;

pub(crate) fn check(
    report: &mut Report,
    name: &str,
    before: &ColourPicture,
    settings: Settings,
    after: &ColourPicture,
) {
    // A Gaussian of a distance is the product of those along each axis, and along each channel.
    let in_space = bell_curve(settings.space_sigma.into());
    let in_colour = bell_curve(255.0 * f64::from(settings.colour_sigma));
    let radius = settings.radius as isize;

    filter_trial::check_colours(report, name, after, |place @ [x, y]| {
        let own = before.pixel(x, y);
        let mut sums = [0.0; 3];
        let mut total_weight = 0.0;
        for down in -radius..radius + 1 {
            for right in -radius..radius + 1 {
                let other = Original(before).near(place, [right, down]);
                let mut weight = in_space[right.unsigned_abs()] * in_space[down.unsigned_abs()];
                for channel in 0..3 {
                    weight *= in_colour[usize::from(own[channel].abs_diff(other[channel]))];
                }
                for channel in 0..3 {
                    sums[channel] += weight * f64::from(other[channel]);
                }
                total_weight += weight;
            }
        }
        [Allowed { levels: sums.map(|sum| sum / total_weight), error: ERROR }]
    });
}

/// Its height at each whole distance.
fn bell_curve(sigma: f64) -> [f64; 256] {
    std::array::from_fn(|distance| (-((distance * distance) as f64) / (2.0 * sigma * sigma)).exp())
}
