//! The flags, and the copies that they ask for.

use anyhow::{bail, ensure};
use bandwidth_test::Direction;
use harness::{Gpu, Result, count};

const MAX_BYTES: usize = 1 << 32;
const MAX_SIZES: usize = 1000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Which sizes to copy
    #[arg(long, value_enum, default_value = "quick", ignore_case = true)]
    mode: Mode,

    /// The first size of a range
    #[arg(long, value_name = "BYTES", value_parser = count(1..=MAX_BYTES))]
    start: Option<usize>,

    /// The size that a range does not go past
    #[arg(long, value_name = "BYTES", value_parser = count(1..=MAX_BYTES))]
    end: Option<usize>,

    /// The step from one size of a range to the next
    #[arg(long, value_name = "BYTES", value_parser = count(1..=MAX_BYTES))]
    increment: Option<usize>,

    /// The kind of host memory
    #[arg(long, value_enum, default_value = "pinned", ignore_case = true)]
    pub(crate) memory: Memory,

    /// Make the pinned memory write-combined
    #[arg(long)]
    pub(crate) wc: bool,

    /// Copy from the host to the device [default: all three directions]
    #[arg(long)]
    htod: bool,

    /// Copy from the device to the host
    #[arg(long)]
    dtoh: bool,

    /// Copy within the device
    #[arg(long)]
    dtod: bool,

    /// Time with the host's clock, and not with events
    #[arg(long)]
    pub(crate) cputiming: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Mode {
    /// 32,000,000 bytes, or 1,000,000 on the CPU device
    Quick,
    /// From --start to --end, in steps of --increment
    Range,
    /// Each power of two from 1 KiB to 64 MiB, or to 64 KiB on the CPU device
    Shmoo,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Memory {
    /// Page-locked, which a copy engine reaches by itself
    Pinned,
    /// Ordinary, which the driver copies through a page-locked buffer of its own
    Pageable,
}

impl Args {
    /// The sizes in bytes, from the smallest up.
    pub(crate) fn sizes(&self, gpu: &Gpu) -> Result<Vec<usize>> {
        Ok(match (self.mode, [self.start, self.end, self.increment]) {
            (Mode::Quick, [None, None, None]) => vec![gpu.default_size(32_000_000, 1_000_000)],
            (Mode::Shmoo, [None, None, None]) => {
                (10..=gpu.default_size(26, 16)).map(|power| 1 << power).collect()
            }
            (Mode::Range, [Some(start), Some(end), Some(increment)]) => {
                ensure!(
                    start <= end,
                    "the range ends before it starts\n  fix: give --end at least {start}"
                );
                let sizes = (end - start) / increment + 1;
                let least = (end - start) / MAX_SIZES + 1;
                ensure!(
                    sizes <= MAX_SIZES,
                    "the range has {sizes} sizes, and {MAX_SIZES} is the most\n  fix: give --increment at least {least}"
                );
                (start..=end).step_by(increment).collect()
            }
            (Mode::Range, _) => {
                bail!("the range is incomplete\n  fix: give --start, --end and --increment")
            }
            _ => bail!("--start, --end and --increment are for a range\n  fix: add --mode=range"),
        })
    }

    pub(crate) fn directions(&self) -> impl Iterator<Item = Direction> {
        let all = !(self.htod || self.dtoh || self.dtod);
        [
            (self.htod, Direction::HostToDevice),
            (self.dtoh, Direction::DeviceToHost),
            (self.dtod, Direction::DeviceToDevice),
        ]
        .into_iter()
        .filter_map(move |(chosen, direction)| (chosen || all).then_some(direction))
    }
}
