//! The filter and the tables against the host, and then frames against its ray marcher.

use std::array::from_fn;

use harness::{Report, Result};
use kernels::preintegration::ENTRIES;
use ray_marching::Scene;
use rayon::prelude::*;
use simt_host::texture::Filter;
use volume_trial::reference::{Estimate, Marcher, Shading};
use volume_trial::{Palette, Transfer, Volume};

use crate::Settings;
use crate::device::Device;
use crate::weights::Weights;

const SIDE: usize = ENTRIES as usize;

/// What rounding to `f32` can add to an integral, and so to a difference of two.
const SUM_ERROR: f64 = 2e-4;

/// Runs the passes again, and checks each against the one before. It gives the last one's volume.
pub(crate) fn passes(
    report: &mut Report,
    device: &Device,
    volume: &Volume,
    settings: &Settings,
) -> Result<Volume> {
    let mut source = volume.clone();
    for pass in 0..settings.passes {
        device.filter(pass)?;
        let voxels = device.after(pass + 1).to_vec()?;
        let expected = convolve(&source, &settings.weights);
        // A sum that is nearly halfway between two levels may be rounded to either.
        report.check_each_close(format!("pass {}", pass + 1), &voxels, |i| {
            (expected[i].into(), 0.501)
        });
        source = source.with_voxels(voxels);
    }
    Ok(source)
}

fn convolve(volume: &Volume, weights: &Weights) -> Vec<f32> {
    let [width, height, _] = volume.size();
    let sum = |index: usize| {
        let [x, y, z] =
            [index % width, index / width % height, index / width / height].map(|at| at as isize);
        let mut sum = 0.0;
        for (tap, weight) in (0..).zip(weights) {
            sum += weight
                * f32::from(volume.voxel([x + tap % 3 - 1, y + tap / 3 % 3 - 1, z + tap / 9 - 1]));
        }
        sum.clamp(0.0, 255.0)
    };
    (0..volume.voxels().len()).into_par_iter().map(sum).collect()
}

pub(crate) fn tables(report: &mut Report, device: &Device) -> Result<()> {
    let tables = Palette::ALL.map(Preintegrated::new);
    let integrals = device.integrals.to_vec()?;
    report.check_each_close("the integrals", integrals.as_flattened(), |i| {
        (tables[i / 4 / SIDE].integrals[i / 4 % SIDE][i % 4], SUM_ERROR)
    });
    let means = device.means.to_vec()?;
    report.check_each_close("the pre-integrated table", means.as_flattened(), |i| {
        let [front, back, layer] = [i / 4 % SIDE, i / 4 / SIDE % SIDE, i / 4 / SIDE / SIDE];
        (tables[layer].mean(front, back, i % 4), SUM_ERROR)
    });
    Ok(())
}

/// Checks a frame, whose halves show these two volumes.
pub(crate) fn frame(
    report: &mut Report,
    settings: &Settings,
    volumes: [&Volume; 2],
    scene: Scene,
    pixels: &[[u8; 4]],
    width: usize,
) {
    let table = Preintegrated::new(settings.controls.palette);
    let (name, shading): (_, &dyn Shading) = if settings.is_preintegrated {
        ("a pre-integrated frame", &table)
    } else {
        ("a plain frame", &table.transfer)
    };
    let marchers = volumes.map(|volume| Marcher { volume, filter: Filter::Linear, shading, scene });
    let verdict = |(index, &pixel): (usize, &[u8; 4])| {
        let place @ [column, _] = [index % width, index / width];
        marchers[usize::from(column >= width / 2)].judge(place, pixel)
    };
    report.check_all(name, pixels.par_iter().enumerate().map(verdict).collect::<Vec<_>>());
}

/// One palette's tables.
struct Preintegrated {
    transfer: Transfer,
    values: [[f64; 4]; SIDE],
    integrals: [[f64; 4]; SIDE],
}

impl Preintegrated {
    fn new(palette: Palette) -> Self {
        let transfer = palette.transfer();
        let values: [_; SIDE] = from_fn(|entry| transfer.at((entry as f64 + 0.5) / SIDE as f64));
        let integral = |entry: usize, channel: usize| {
            let all: f64 = values[..=entry].iter().map(|value| value[channel]).sum();
            all - (values[0][channel] + values[entry][channel]) / 2.0
        };
        Self {
            transfer,
            values,
            integrals: from_fn(|entry| from_fn(|channel| integral(entry, channel))),
        }
    }

    fn mean(&self, front: usize, back: usize, channel: usize) -> f64 {
        if front == back {
            return self.values[front][channel];
        }
        (self.integrals[back][channel] - self.integrals[front][channel])
            / (back as f64 - front as f64)
    }
}

impl Shading for Preintegrated {
    fn colour(&self, front: Estimate<f64>, back: Estimate<f64>) -> Estimate<[f64; 4]> {
        // The table's weights have 8 bits, and it blends entries that are up to one entry away.
        let doubt = front.doubt.max(back.doubt) + 2.0 / 256.0 / SIDE as f64;
        let reach = doubt + 1.0 / SIDE as f64;
        let slope = self
            .transfer
            .slope(front.value.min(back.value) - reach, front.value.max(back.value) + reach);

        let taps = |place: f64| {
            let position = (place * SIDE as f64 - 0.5).clamp(0.0, (SIDE - 1) as f64);
            let first = (position as usize).min(SIDE - 2);
            let share = position - first as f64;
            [(first, 1.0 - share), (first + 1, share)]
        };
        let mut value = [0.0; 4];
        for (column, across) in taps(front.value) {
            for (row, down) in taps(back.value) {
                for (channel, sum) in value.iter_mut().enumerate() {
                    *sum += across * down * self.mean(column, row, channel);
                }
            }
        }
        Estimate { value, doubt: slope * doubt }
    }
}
