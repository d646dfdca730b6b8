//! The filter on the host, in `f64`, from its impulse response and with none of the kernel's coefficients.

use filter_trial::{Allowed, transposed};
use harness::Report;
use picture::ColourPicture;
use rayon::prelude::*;

use crate::response::Response;
use crate::settings::{Edge, Settings};

pub(crate) fn check(
    report: &mut Report,
    name: &str,
    picture: &ColourPicture,
    settings: Settings,
    result: &ColourPicture,
) {
    let [width, height] = picture.size();
    let [across, down] = settings.responses();
    // It filters across and then down, the opposite order to the kernels, and leaves the result transposed.
    let channels = [0, 1, 2].map(|channel| {
        let levels: Vec<f64> = picture.pixels().iter().map(|pixel| pixel[channel].into()).collect();
        let rows = filter_lines(&levels, width, across, settings.edge);
        filter_lines(&transposed(&rows, width), height, down, settings.edge)
    });

    let (contrast, zero) = settings.contrast_and_zero();
    // A recurrence adds up each rounding this many times over.
    let feedback = (1.0 - across.decay).powi(-2);
    let error = 0.01 + 4.0 * f64::from(contrast * f32::EPSILON) * 255.0 * feedback;
    filter_trial::check_colours(report, name, result, |[x, y]| {
        let shown = |level: f64| f64::from(zero) + f64::from(contrast) * level;
        [Allowed { levels: channels.each_ref().map(|it| shown(it[x * height + y])), error }]
    });
}

fn filter_lines(levels: &[f64], length: usize, response: Response, edge: Edge) -> Vec<f64> {
    let filter = |line: &[f64]| {
        let reversed: Vec<f64> = line.iter().rev().copied().collect();
        let from_before = from_earlier(line, response, edge);
        let from_after = from_earlier(&reversed, response, edge);
        let sum = |at: usize| {
            response.start * line[at]
                + from_before[at]
                + response.mirror * from_after[length - 1 - at]
        };
        (0..length).map(sum).collect::<Vec<_>>()
    };
    levels.par_chunks(length).flat_map_iter(filter).collect()
}

/// What each pixel gets from all those before it.
fn from_earlier(line: &[f64], response: Response, edge: Edge) -> Vec<f64> {
    let Response { start, slope, decay, .. } = response;
    let beyond = if edge == Edge::Clamp { line[0] } else { 0.0 };
    // The sums of the pixels at each distance n, times decay^n and times n decay^n.
    let mut plain = beyond * decay / (1.0 - decay);
    let mut ramped = plain / (1.0 - decay);
    let step = |level: &f64| {
        let share = start * plain + slope * ramped;
        ramped = decay * (ramped + plain + level);
        plain = decay * (plain + level);
        share
    };
    line.iter().map(step).collect()
}
