//! The GPUs that a transform is spread over.

use cust::stream::{Stream, StreamFlags};
use harness::{Gpu, Report, Result};

/// `--gpus`. A sample takes it with `#[command(flatten)]`.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Spreading {
    /// GPUs to spread the data over: 2, 4 or 8. Where there are fewer, one plays several parts
    #[arg(long, default_value_t = 2, value_parser = two_four_or_eight)]
    gpus: usize,
}

impl Spreading {
    /// A GPU for each part, from those of `all` that have the first one's SM, as cuFFT demands. It makes
    /// the first current.
    pub fn choose<'a>(&self, all: &'a [Gpu], report: &mut Report) -> Result<Vec<&'a Gpu>> {
        let alike = all.iter().filter(|gpu| gpu.sm() == all[0].sm());
        let chosen: Vec<&Gpu> = alike.cycle().take(self.gpus).collect();
        let numbers: Vec<i32> = chosen.iter().map(|gpu| gpu.device().as_raw()).collect();
        report.show(format!("the parts are on the devices {numbers:?}"));
        chosen[0].make_current()?;
        Ok(chosen)
    }
}

/// A stream belongs to the GPU that was current when it was made.
pub fn stream_on_each(gpus: &[&Gpu]) -> Result<Vec<Stream>> {
    let stream_on = |gpu: &&Gpu| {
        gpu.make_current()?;
        Ok(Stream::new(StreamFlags::DEFAULT, None)?)
    };
    gpus.iter().map(stream_on).collect()
}

fn two_four_or_eight(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|gpus| [2, 4, 8].contains(gpus)).ok_or("give 2, 4 or 8")
}
