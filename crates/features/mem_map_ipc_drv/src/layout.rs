//! What all the processes work out alike from their flags: the devices, and the pieces' sizes.

use std::ops::Range;

use harness::{Gpu, Result};
use kernels::Trail;
use simt_host::virtual_memory::Properties;

use crate::{Args, MAX_WORKERS};

pub(crate) struct Layout {
    devices: Vec<Gpu>,
    /// There is one for each worker.
    pub(crate) pieces: usize,
    pub(crate) piece_bytes: usize,
    /// How many trails of a piece are used.
    pub(crate) trails: usize,
}

impl Layout {
    pub(crate) fn new(args: &Args, gpu: &Gpu) -> Result<Self> {
        let devices = crew::sharing_devices(gpu, |gpu| Properties::on(gpu)?.shareable().map(drop))?;
        let pieces = args.workers.unwrap_or(devices.len().clamp(2, MAX_WORKERS));
        let trails = args.n.unwrap_or(gpu.default_size(1 << 19, 1 << 12));

        // Physical memory comes only in multiples of a device's granularity, which is a power of two.
        let mut piece_bytes = trails * size_of::<Trail>();
        for device in &devices {
            piece_bytes =
                piece_bytes.next_multiple_of(Properties::on(device)?.shareable()?.granularity()?);
        }
        Ok(Self { devices, pieces, piece_bytes, trails })
    }

    /// The device that a piece lies on, and that its worker runs on.
    pub(crate) fn device(&self, piece: usize) -> &Gpu {
        &self.devices[piece % self.devices.len()]
    }

    /// Where a piece's trails are, once all the pieces are mapped side by side.
    pub(crate) fn place(&self, piece: usize) -> Range<usize> {
        let start = piece * self.piece_bytes / size_of::<Trail>();
        start..start + self.trails
    }
}
