//! Raises a picture's contrast by histogram equalisation, with NPP.
//!
//! Each grey level is replaced by the share of pixels that are at most that bright. Levels that many
//! pixels have then move apart. The GPU does the two steps that touch every pixel, and the host does the
//! one in between, which has only 256 numbers.

use std::process::ExitCode;

use cuda_libraries::npp::{Image, Npp};
use cust::prelude::*;
use harness::{Gpu, Report, Result};
use npp_trial::Grey;
use picture::flags::{ColourInput, Output};
use simt_host::texture::Pitched;

const LEVELS: usize = 256;

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    input: ColourInput,

    #[command(flatten)]
    output: Output,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(Args { input, output }: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let mut dull = Grey::of(&input.picture(gpu, [512, 512], 2)?.grey());
    if input.path().is_none() {
        add_haze(&mut dull);
    }
    let npp = Npp::new(gpu)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let source = Pitched::new(dull.size, &dull.pixels)?;

    // 1. Count the pixels of each level. NPP says how much scratch memory it needs for that.
    let mut bins = simt_host::poisoned::<i32>(LEVELS)?;
    let mut scratch = DeviceBuffer::<u8>::zeroed(npp.histogram_scratch_bytes(dull.size, LEVELS)?)?;
    simt_host::scope(|scope| {
        npp.histogram(scope, Image::of(&source), &mut bins, &mut scratch, &stream)
    })?;
    let counts = bins.as_host_vec()?;

    // 2. Make the table on the host.
    let levels = DeviceBuffer::from_slice(&Vec::from_iter(0..LEVELS as i32))?;
    let values = DeviceBuffer::from_slice(&equalising_table(&counts, dull.pixels.len()))?;

    // 3. Look each pixel up in it.
    let mut target = npp_trial::poisoned(dull.size)?;
    simt_host::scope(|scope| {
        let table = [&levels, &values];
        npp.look_up(scope, Image::of(&source), Image::of_mut(&mut target), table, &stream)
    })?;
    let equalised = Grey::download(&target)?;

    check(report, &dull, &counts, &equalised.pixels);
    report.show(format!("before  {}\nafter   {}", bar_chart(&dull), bar_chart(&equalised)));
    output.write(report, &equalised.picture()?)
}

/// For each level, the cumulative histogram: the share of the `pixels` up to it, as a level.
fn equalising_table(counts: &[i32], pixels: usize) -> Vec<i32> {
    let mut table = Vec::new();
    let mut so_far = 0;
    for &count in counts {
        so_far += i64::from(count);
        table.push((255 * so_far / pixels as i64) as i32);
    }
    table
}

/// Squeezes the levels into the middle, but for a black and a white pixel, which test the outer bins.
fn add_haze(grey: &mut Grey) {
    for level in &mut grey.pixels {
        *level = 96 + *level / 3;
    }
    let last = grey.pixels.len() - 1;
    grey.pixels[0] = 0;
    grey.pixels[last] = 255;
}

/// A histogram of 32 bins, in one line.
fn bar_chart(grey: &Grey) -> String {
    const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let mut counts = [0usize; 32];
    for &level in &grey.pixels {
        counts[usize::from(level) / 8] += 1;
    }
    let most = counts.into_iter().fold(1, usize::max);
    counts.iter().map(|count| BARS[(8 * count).div_ceil(most)]).collect()
}

/// The reference finds a level's rank among the sorted pixels, and so needs no histogram.
fn check(report: &mut Report, dull: &Grey, counts: &[i32], equalised: &[u8]) {
    let mut sorted = dull.pixels.clone();
    sorted.sort_unstable();
    let below = |level: usize| sorted.partition_point(|&other| usize::from(other) < level);
    report.check_each("histogram", counts, |level| (below(level + 1) - below(level)) as i32);

    let share = |level: u8| (255 * below(usize::from(level) + 1) / sorted.len()) as u8;
    Grey::from_fn(dull.size, |x, y| share(dull.at(x, y))).check(report, "pixels", equalised);
}

#[test]
fn the_table_is_right_and_the_checks_notice_one_count_or_level() {
    let dull = Grey { size: [5, 1], pixels: vec![255, 100, 0, 100, 101] };
    let mut counts = vec![0; LEVELS];
    dull.pixels.iter().for_each(|&level| counts[usize::from(level)] += 1);
    let table = equalising_table(&counts, 5);
    let equalised = Vec::from_iter(dull.pixels.iter().map(|&level| table[usize::from(level)]));
    assert_eq!(equalised, [255, 153, 51, 153, 204]);

    harness::testing::checks_notice(
        &[counts, equalised].concat(),
        |x| x - 1,
        |report, all| {
            let (counts, pixels) = all.split_at(LEVELS);
            check(report, &dull, counts, &Vec::from_iter(pixels.iter().map(|&level| level as u8)));
        },
    );
}
