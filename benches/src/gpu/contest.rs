//! Times two implementations against each other.

use std::time::Duration;

use anyhow::Result;
use cust::stream::Stream;
use harness::{Gpu, Timer};
use serde::Serialize;

const WARM_UPS: usize = 10;
const RUNS: usize = 101;

/// One line of the results. Programs rely on these names.
#[derive(Serialize)]
pub(crate) struct Row {
    case: &'static str,
    size: usize,
    ours_ms: f64,
    /// The distance between the first and third quartile.
    ours_spread_ms: f64,
    baseline: &'static str,
    baseline_ms: f64,
    baseline_spread_ms: f64,
    /// The baseline's time over ours.
    speedup: f64,
    device: String,
}

/// What is compared, and where.
pub(crate) struct Contest<'a> {
    pub(crate) case: &'static str,
    pub(crate) baseline: &'static str,
    pub(crate) gpu: &'a Gpu,
    pub(crate) stream: &'a Stream,
}

impl Contest<'_> {
    /// Runs the two in turn, so that clocks and caches treat both alike.
    pub(crate) fn time(
        &self,
        size: usize,
        mut ours: impl FnMut() -> Result<()>,
        mut theirs: impl FnMut() -> Result<()>,
    ) -> Result<Row> {
        (0..WARM_UPS).try_for_each(|_| ours().and_then(|()| theirs()))?;
        let (mut our_timer, mut their_timer) = (Timer::new(self.stream), Timer::new(self.stream));
        for _ in 0..RUNS {
            our_timer.time(&mut ours)?;
            their_timer.time(&mut theirs)?;
        }
        let ((ours_ms, ours_spread_ms), (baseline_ms, baseline_spread_ms)) =
            (summary(&our_timer)?, summary(&their_timer)?);
        let (case, baseline, speedup, device) =
            (self.case, self.baseline, baseline_ms / ours_ms, self.gpu.device().name()?);
        Ok(Row {
            case,
            size,
            ours_ms,
            ours_spread_ms,
            baseline,
            baseline_ms,
            baseline_spread_ms,
            speedup,
            device,
        })
    }
}

/// The median and the spread, in milliseconds.
fn summary(timer: &Timer<'_>) -> Result<(f64, f64)> {
    let (times, milliseconds) = (timer.sorted()?, |time: Duration| time.as_nanos() as f64 / 1e6);
    Ok((milliseconds(times[RUNS / 2]), milliseconds(times[3 * RUNS / 4] - times[RUNS / 4])))
}

impl Row {
    pub(crate) fn table(rows: &[Self]) -> String {
        let device = rows.first().map_or("", |row| &row.device);
        let mut text = format!(
            "On {device}: median of {RUNS} runs, and the distance between their quartiles\n\n"
        );
        text += &format!(
            "{:<14}{:>12}{:>22}{:>22}{:>9}  baseline",
            "case", "size", "ours, ms", "baseline, ms", "speedup"
        );
        for row in rows {
            let ours = format!("{:.4} ({:.4})", row.ours_ms, row.ours_spread_ms);
            let theirs = format!("{:.4} ({:.4})", row.baseline_ms, row.baseline_spread_ms);
            text += &format!(
                "\n{:<14}{:>12}{ours:>22}{theirs:>22}{:>9.3}  {}",
                row.case, row.size, row.speedup, row.baseline
            );
        }
        text
    }
}
