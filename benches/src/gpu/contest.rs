//! Times two implementations against each other.

use std::time::{Duration, Instant};

use anyhow::Result;
use cust::stream::{Stream, StreamFlags};
use harness::{Gpu, Sample};
use runner::console;
use serde::Serialize;
use simt_host::Timer;

const WARM_UPS: usize = 5;
const RUNS: usize = 51;

/// A side that runs alone is timed in batches of about this long.
const BATCH: Duration = Duration::from_millis(200);
/// It is steady once a batch is within this share of the one before, or after the most batches.
const STEADY: f64 = 0.01;
const FEWEST_BATCHES: usize = 3;
const MOST_BATCHES: usize = 10;

/// One line of the results. Programs rely on these names.
#[derive(Serialize)]
pub(crate) struct Row {
    case: &'static str,
    /// Elements, or the side of a square.
    size: usize,
    ours_ms: f64,
    /// The distance between the first and the third quartile.
    ours_spread_ms: f64,
    baseline: &'static str,
    baseline_ms: f64,
    baseline_spread_ms: f64,
    /// The baseline's time over ours.
    speedup: f64,
    /// Device memory beyond the input and the output, where the case accounts for it.
    ours_extra_bytes: Option<usize>,
    baseline_extra_bytes: Option<usize>,
    device: String,
    note: Option<String>,
}

/// Opens the GPU for the whole run, so that its context outlives each case's.
pub(crate) fn hold_gpu(device: u32) -> Result<Gpu> {
    Sample::without_kernels("bench").open_gpu(device)
}

/// One case's GPU, with its sample's kernels.
pub(crate) struct Contest {
    pub(crate) stream: Stream,
    pub(crate) gpu: Gpu,
    baseline: &'static str,
}

/// A case's size on this card.
#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub(crate) actual: usize,
    wanted: usize,
}

impl Contest {
    pub(crate) fn new(sample: Sample, device: u32, baseline: &'static str) -> Result<Self> {
        let gpu = sample.open_gpu(device)?;
        Ok(Self { stream: Stream::new(StreamFlags::DEFAULT, None)?, gpu, baseline })
    }

    /// Halves `wanted` until the `bytes` that it takes fit in the free memory, with some to spare.
    pub(crate) fn fit(&self, wanted: usize, bytes: impl Fn(usize) -> usize) -> Result<Size> {
        Ok(Size::within(cust::memory::mem_get_info()?.0 / 10 * 9, wanted, bytes))
    }

    /// Runs the two in turn, so that clocks and caches treat both alike.
    pub(crate) fn time(
        &self,
        case: &'static str,
        size: Size,
        mut ours: impl FnMut() -> Result<()>,
        mut theirs: impl FnMut() -> Result<()>,
    ) -> Result<Row> {
        (0..WARM_UPS).try_for_each(|_| ours().and_then(|()| theirs()))?;
        let mut our_timer = Timer::new(&self.stream);
        let mut their_timer = Timer::new(&self.stream);
        for _ in 0..RUNS {
            our_timer.time(&mut ours)?;
            their_timer.time(&mut theirs)?;
        }
        self.row(case, size, our_timer.sorted()?, their_timer.sorted()?)
    }

    /// Runs each side alone until it is steady, for work that reaches the card's power limit. Taking
    /// turns there would let one side's draw lower the other's clock.
    ///
    /// `theirs` takes the number of one of two `libraries`. The order is A B C C B A, which cancels a
    /// drift in temperature, and the faster library is the baseline. Its output is left to be checked.
    pub(crate) fn time_alone(
        &self,
        case: &'static str,
        size: Size,
        mut ours: impl FnMut() -> Result<()>,
        libraries: [&'static str; 2],
        mut theirs: impl FnMut(usize) -> Result<()>,
    ) -> Result<Row> {
        let mut our_times = self.steady_times(&mut ours)?;
        let mut their_times = [Vec::new(), Vec::new()];
        for library in [0, 1, 1, 0] {
            their_times[library].extend(self.steady_times(|| theirs(library))?);
        }
        our_times.extend(self.steady_times(&mut ours)?);

        let [first, second] = their_times.clone().map(|times| summary(times).0);
        let faster = usize::from(second < first);
        theirs(faster)?;
        self.stream.synchronize()?;
        let row = self.row(case, size, our_times, std::mem::take(&mut their_times[faster]))?;
        Ok(Row { baseline: libraries[faster], ..row })
    }

    /// The times of the first batch that is steady.
    fn steady_times(&self, mut work: impl FnMut() -> Result<()>) -> Result<Vec<Duration>> {
        let mut batch = |runs: usize| {
            let mut timer = Timer::new(&self.stream);
            (0..runs).try_for_each(|_| timer.time(&mut work))?;
            timer.sorted()
        };
        let mut times = batch(WARM_UPS)?;
        let runs = (BATCH.div_duration_f64(times[WARM_UPS / 2]) as usize).max(RUNS.div_ceil(2));
        for batches in 1..=MOST_BATCHES {
            let before = times[times.len() / 2];
            times = batch(runs)?;
            let change = times[runs / 2].div_duration_f64(before) - 1.0;
            if batches >= FEWEST_BATCHES && change.abs() < STEADY {
                break;
            }
        }
        Ok(times)
    }

    /// The same as [`time`](Self::time) by the host's clock, for work that waits for the device itself.
    pub(crate) fn time_on_host(
        &self,
        case: &'static str,
        size: Size,
        mut ours: impl FnMut() -> Result<()>,
        mut theirs: impl FnMut() -> Result<()>,
    ) -> Result<Row> {
        (0..WARM_UPS).try_for_each(|_| ours().and_then(|()| theirs()))?;
        let mut our_times = Vec::new();
        let mut their_times = Vec::new();
        for _ in 0..RUNS {
            let start = Instant::now();
            ours()?;
            let between = Instant::now();
            theirs()?;
            their_times.push(between.elapsed());
            our_times.push(between - start);
        }
        self.row(case, size, our_times, their_times)
    }

    fn row(
        &self,
        case: &'static str,
        size: Size,
        ours: Vec<Duration>,
        theirs: Vec<Duration>,
    ) -> Result<Row> {
        let (ours_ms, ours_spread_ms) = summary(ours);
        let (baseline_ms, baseline_spread_ms) = summary(theirs);
        Ok(Row {
            case,
            size: size.actual,
            ours_ms,
            ours_spread_ms,
            baseline: self.baseline,
            baseline_ms,
            baseline_spread_ms,
            speedup: baseline_ms / ours_ms,
            ours_extra_bytes: None,
            baseline_extra_bytes: None,
            device: self.gpu.device().name()?,
            note: size.note(),
        })
    }
}

impl Size {
    /// A number of calls, which takes no memory and so is the same on every card.
    pub(crate) fn calls(count: usize) -> Self {
        Self { actual: count, wanted: count }
    }

    fn within(room: usize, wanted: usize, bytes: impl Fn(usize) -> usize) -> Self {
        let mut halves =
            std::iter::successors(Some(wanted), |&size| (size > 1).then_some(size / 2));
        Self { actual: halves.find(|&size| bytes(size) <= room).unwrap_or(1), wanted }
    }

    fn note(self) -> Option<String> {
        (self.actual != self.wanted)
            .then(|| format!("shrunk from {} to fit this card", self.wanted))
    }
}

/// The median and the spread, in milliseconds.
fn summary(mut times: Vec<Duration>) -> (f64, f64) {
    times.sort();
    let milliseconds = |time: Duration| time.as_nanos() as f64 / 1e6;
    let quartile = |number: usize| times[number * times.len() / 4];
    (milliseconds(quartile(2)), milliseconds(quartile(3) - quartile(1)))
}

impl Row {
    pub(crate) fn with_our_bytes(self, bytes: usize) -> Self {
        Self { ours_extra_bytes: Some(bytes), ..self }
    }

    pub(crate) fn with_baseline_bytes(self, bytes: usize) -> Self {
        Self { baseline_extra_bytes: Some(bytes), ..self }
    }

    /// Of two contests with the same kernel of ours, the one with the faster baseline.
    pub(crate) fn or_if_baseline_is_faster(self, other: Self) -> Self {
        if other.baseline_ms < self.baseline_ms { other } else { self }
    }

    pub(crate) fn table(rows: &[Self]) -> String {
        let Some(Self { device, .. }) = rows.first() else { return "No case ran.".into() };
        let header = ["case", "size", "ours, ms", "baseline, ms", "speedup", "baseline", ""]
            .map(String::from)
            .to_vec();
        let cells = |row: &Self| {
            let ours = format!("{:.4} ({:.4})", row.ours_ms, row.ours_spread_ms);
            let theirs = format!("{:.4} ({:.4})", row.baseline_ms, row.baseline_spread_ms);
            let speedup = format!("{:.3}", row.speedup);
            let note = row.note.clone().unwrap_or_default();
            vec![
                row.case.into(),
                row.size.to_string(),
                ours,
                theirs,
                speedup,
                row.baseline.into(),
                note,
            ]
        };
        let table = console::table([header].into_iter().chain(rows.iter().map(cells)).collect());
        format!(
            "On {device}: the median of {RUNS} runs or more, and the distance between their quartiles\n\n{table}"
        )
    }
}

#[test]
fn a_case_that_does_not_fit_shrinks_and_says_so() {
    let fit = |room| Size::within(room, 1024, |side| side * side);
    assert_eq!((fit(1 << 20).actual, fit(1 << 20).note()), (1024, None));
    assert_eq!(
        (fit(100_000).actual, fit(100_000).note().as_deref()),
        (256, Some("shrunk from 1024 to fit this card"))
    );
}
