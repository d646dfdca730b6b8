//! Shows the steps of an optimisation against what the memory can do.

use std::time::Duration;

use anyhow::Result;
use cust::memory::DeviceBuffer;
use cust::stream::{Stream, StreamFlags};
use simt_host::Timer;

use crate::Report;

/// The length of the bar of something as fast as a copy.
const FULL_BAR: f64 = 40.0;

/// Far more than any cache, and little enough to fit beside a sample's own buffers.
const MOST_COPIED: usize = 256 << 20;

impl Report {
    /// Records the time and bandwidth of each step, and draws its share of the copy bandwidth.
    ///
    /// `bytes` is the least that any step must read and write. A device-to-device copy that moves as
    /// many is timed here, on the current device: no kernel that is limited by memory does much better.
    pub fn steps(&mut self, bytes: usize, steps: &[(impl AsRef<str>, Duration)]) -> Result<()> {
        let copied = (bytes / 2).min(MOST_COPIED).min(cust::memory::mem_get_info()?.0 / 4).max(1);
        let copy = ("device-to-device copy", 2 * copied, time_copy(copied)?);
        let rate = |bytes: usize, time: Duration| bytes as f64 / time.as_nanos().max(1) as f64;

        let mut rows = Vec::new();
        for (name, bytes, time) in
            steps.iter().map(|(name, time)| (name.as_ref(), bytes, *time)).chain([copy])
        {
            let share = rate(bytes, time) / rate(copy.1, copy.2);
            let bar = "#".repeat((share.min(1.5) * FULL_BAR).ceil() as usize);
            let milliseconds = time.as_secs_f64() * 1e3;
            let speed = rate(bytes, time);
            rows.push([
                name.into(),
                format!("{milliseconds:8.3}"),
                format!("{speed:7.1}"),
                format!("{:4.0}% {bar}", share * 100.0),
            ]);
            self.tabulated(|report| {
                report.time(name, time);
                report.bandwidth(format!("{name} bandwidth"), bytes, time);
            });
        }
        self.table(["step", "      ms", "   GB/s", "share of the copy's bandwidth"], rows);
        Ok(())
    }

    /// Records figures that a table shows already, so that only JSON lists them.
    pub fn tabulated(&mut self, record: impl FnOnce(&mut Self)) {
        let before = self.findings.lock().measurements.len();
        record(self);
        for measurement in &mut self.findings.lock().measurements[before..] {
            measurement.tabulated = true;
        }
    }
}

fn time_copy(bytes: usize) -> Result<Duration> {
    let from = DeviceBuffer::<u8>::zeroed(bytes)?;
    let mut to = DeviceBuffer::<u8>::zeroed(bytes)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let to = scope.lend(&mut to);
        (0..11).try_for_each(|_| timer.time(|| scope.copy(to, &from, &stream)))
    })?;
    Ok(timer.median()?)
}
