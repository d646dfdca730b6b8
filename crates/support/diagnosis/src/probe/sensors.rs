//! NVML's readings of a GPU under load. An idle one slows its link and its clock to save power.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use super::deliver;
use super::nvml::Nvml;
use crate::metric::Metric;
use crate::protocol::{Figure, Lack};

/// The throttle reasons that mean a fault. The power cap is none: every card meets it under this load.
const FAULTS: [(u64, &str); 4] = [
    (0x08, "hardware slowdown"),
    (0x20, "thermal slowdown by the driver"),
    (0x40, "thermal slowdown by the hardware"),
    (0x80, "power brake"),
];

/// The card holds its mean power to its limit, and overshoots it while it settles.
const POWER_PERCENT: f64 = 110.0;

const PAUSE: Duration = Duration::from_millis(100);

pub(super) struct Sensors<'a> {
    nvml: &'a Nvml,
    generations: Series<u32>,
    widths: Series<u32>,
    celsius: Series<u32>,
    milliwatts: Series<u32>,
    megahertz: Series<u32>,
    reasons: Series<u64>,
}

impl<'a> Sensors<'a> {
    /// Takes one sample or more, until the sender of `end` is dropped.
    pub(super) fn watch(nvml: &'a Nvml, end: Receiver<()>) -> Self {
        let mut sensors = Self::new(nvml);
        sensors.sample();
        while end.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
            sensors.sample();
        }
        sensors
    }

    fn new(nvml: &'a Nvml) -> Self {
        Self {
            nvml,
            generations: Series::new(),
            widths: Series::new(),
            celsius: Series::new(),
            milliwatts: Series::new(),
            megahertz: Series::new(),
            reasons: Series::new(),
        }
    }

    fn sample(&mut self) {
        self.generations.push(self.nvml.pcie_generation());
        self.widths.push(self.nvml.pcie_width());
        self.celsius.push(self.nvml.celsius());
        self.milliwatts.push(self.nvml.milliwatts());
        self.megahertz.push(self.nvml.megahertz());
        self.reasons.push(self.nvml.throttle_reasons());
    }

    pub(super) fn deliver(&self, gpu: usize) {
        deliver(
            gpu,
            Metric::PcieGeneration,
            link(&self.generations, self.nvml.most_pcie_generation()),
        );
        deliver(gpu, Metric::PcieWidth, link(&self.widths, self.nvml.most_pcie_width()));
        deliver(gpu, Metric::Temperature, self.temperature());
        deliver(gpu, Metric::Power, self.power());
        deliver(
            gpu,
            Metric::SmClock,
            self.megahertz.settled().map(|clock| Figure::new(clock.into())),
        );
        deliver(gpu, Metric::Throttled, self.throttled());
    }

    fn temperature(&self) -> Result<Figure, Lack> {
        let highest = self.celsius.samples()?.iter().copied().max().unwrap_or_default();
        let highest = Figure::new(highest.into());
        Ok(match self.nvml.highest_working_celsius().or_else(|_| self.nvml.slowdown_celsius()) {
            Ok(limit) => highest.at_most(limit.into()).with_detail("the highest under load"),
            Err(_) => highest.with_detail("NVML gives no limit for this GPU"),
        })
    }

    fn power(&self) -> Result<Figure, Lack> {
        let power = Figure::new(f64::from(self.milliwatts.settled()?) / 1e3);
        Ok(match self.nvml.most_milliwatts() {
            Ok(limit) => power.at_most(f64::from(limit) * POWER_PERCENT / 1e5),
            Err(_) => power.with_detail("NVML gives no limit for this GPU"),
        })
    }

    fn throttled(&self) -> Result<Figure, Lack> {
        let samples = self.reasons.samples()?;
        let has_fault = |reasons: &&u64| FAULTS.iter().any(|(bit, _)| *reasons & bit != 0);
        let share = samples.iter().filter(has_fault).count() as f64 / samples.len() as f64;
        let seen =
            FAULTS.iter().filter(|(bit, _)| samples.iter().any(|reasons| reasons & bit != 0));
        let seen: Vec<_> = seen.map(|&(_, name)| name).collect();
        let reasons =
            if seen.is_empty() { "heat or a power brake".into() } else { seen.join(", ") };
        let detail = format!("of {} samples, for {reasons}", samples.len());
        Ok(Figure::new(100.0 * share).at_most(0.0).with_detail(detail))
    }
}

fn link(series: &Series<u32>, most: Result<u32, Lack>) -> Result<Figure, Lack> {
    let under_load = Figure::new(series.settled()?.into());
    Ok(match most {
        Ok(most) if most > 0 => under_load.at_least(most.into()),
        _ => under_load.with_detail("NVML gives no maximum for this GPU"),
    })
}

/// One sensor's samples, or the first reason why one was lacking.
struct Series<T>(Result<Vec<T>, Lack>);

impl<T: Copy + Ord> Series<T> {
    fn new() -> Self {
        Self(Ok(Vec::new()))
    }

    fn push(&mut self, sample: Result<T, Lack>) {
        match (&mut self.0, sample) {
            (Ok(samples), Ok(sample)) => samples.push(sample),
            (Ok(_), Err(lack)) => self.0 = Err(lack),
            (Err(_), _) => {}
        }
    }

    fn samples(&self) -> Result<&[T], Lack> {
        self.0.as_deref().map_err(Lack::clone)
    }

    fn settled(&self) -> Result<T, Lack> {
        self.samples().map(settled)
    }
}

/// The median of the later half of one or more `samples`, by when the card has warmed up.
pub(super) fn settled<T: Copy + Ord>(samples: &[T]) -> T {
    let mut later = samples[samples.len() / 2..].to_vec();
    later.sort();
    later[later.len() / 2]
}
