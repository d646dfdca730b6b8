//! What a diagnosis tells a probe to do, and what the probe answers.

use std::time::Duration;

use runner::diagnose::Fault;
use runner::machine::Gpu;
use serde::{Deserialize, Serialize};

use crate::limits::Limits;
use crate::metric::Metric::{self, *};

#[derive(Deserialize, Serialize)]
pub(crate) struct Order {
    pub(crate) step: Step,
    pub(crate) gpus: Vec<Gpu>,
    /// How many CPU devices stand in for GPUs, if any do.
    pub(crate) cpu_devices: Option<usize>,
    pub(crate) max_sm: Option<u32>,
    /// A fault to fake, and the GPU that has it.
    pub(crate) inject: Option<(Fault, usize)>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
pub(crate) enum Step {
    /// Finds the driver and the GPUs. Its one answer is a [`Survey`], and the others' are [`Reading`]s.
    Survey,
    /// The memory and the copies of one GPU, which has the host's bus to itself meanwhile.
    Alone,
    /// Copies between each two GPUs.
    Peers,
    /// Products on all GPUs at once for this long, and their sensors meanwhile.
    Burn(Duration),
    /// What NVML has counted. It comes last, to include what the other steps have provoked.
    Counters,
}

/// The driver, unless it is the CPU device, and the GPUs. Or else why there are none.
pub(crate) type Survey = Result<(Option<String>, Vec<Gpu>), String>;

impl Step {
    /// The readings that it owes for `gpus`. One that does not come has failed.
    pub(crate) fn subjects(self, gpus: &[Gpu]) -> Vec<Subject> {
        let mut subjects = Vec::new();
        for gpu in gpus.iter().map(|gpu| gpu.number) {
            let others = gpus.iter().map(|gpu| Some(gpu.number)).filter(|&peer| peer != Some(gpu));
            let peers = if self == Self::Peers { others.collect() } else { vec![None] };
            for peer in peers {
                let subject = |&metric| Subject { gpu: Some(gpu), metric, peer };
                subjects.extend(self.metrics().iter().map(subject));
            }
        }
        subjects
    }

    fn metrics(self) -> &'static [Metric] {
        match self {
            Self::Survey => &[],
            Self::Alone => &[
                MemoryTested,
                MemoryErrors,
                MemoryBandwidth,
                UploadBandwidth,
                DownloadBandwidth,
                CopyErrors,
            ],
            Self::Peers => &[PeerBandwidth, PeerErrors],
            Self::Burn(_) => &[
                ProductErrors,
                ProductRate,
                PcieGeneration,
                PcieWidth,
                Temperature,
                Power,
                SmClock,
                Throttled,
            ],
            Self::Counters => &[
                EccUncorrected,
                EccCorrected,
                RowsRemapped,
                RemapFailed,
                RepairPending,
                PcieReplays,
                Nvlinks,
                PowerLimit,
            ],
        }
    }
}

/// What a reading is of. Reports list them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub(crate) struct Subject {
    /// `None` for the whole machine.
    pub(crate) gpu: Option<usize>,
    #[serde(rename = "name")]
    pub(crate) metric: Metric,
    /// The GPU that a copy goes to.
    pub(crate) peer: Option<usize>,
}

impl Subject {
    pub(crate) fn of(gpu: usize, metric: Metric) -> Self {
        Self { gpu: Some(gpu), metric, peer: None }
    }
}

#[derive(Deserialize, Serialize)]
pub(crate) struct Reading {
    pub(crate) subject: Subject,
    pub(crate) outcome: Result<Figure, Lack>,
}

/// A number, and the limits that follow from the card's own attributes.
#[derive(Deserialize, Serialize)]
pub(crate) struct Figure {
    pub(crate) value: f64,
    pub(crate) limits: Limits,
    /// Where the limits come from, or what else a reader should know.
    pub(crate) detail: String,
}

impl Figure {
    pub(crate) fn new(value: f64) -> Self {
        Self { value, limits: Limits::default(), detail: String::new() }
    }

    /// A count of things of which a healthy GPU has none.
    pub(crate) fn faults(count: u64) -> Self {
        Self::new(count as f64).at_most(0.0)
    }

    pub(crate) fn at_least(mut self, min: f64) -> Self {
        self.limits.min = Some(min);
        self
    }

    pub(crate) fn at_most(mut self, max: f64) -> Self {
        self.limits.max = Some(max);
        self
    }

    pub(crate) fn with_detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }
}

/// Why there is no figure.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) enum Lack {
    /// This card, driver or container does not tell. That says nothing about its health.
    NotOffered(String),
    /// It was not asked for, since something else had gone wrong.
    NotTried(String),
    /// Asking for it failed.
    Failed(String),
}

impl From<simt_host::Error> for Lack {
    fn from(error: simt_host::Error) -> Self {
        // Most of an error's fixes are for a programmer. Those of a driver's code are for an operator.
        let code = error.driver_error().map(|error| error.code());
        match code.and_then(|code| code.fix_for_machine()) {
            Some(fix) => Self::Failed(format!("{}; {fix}", error.problem())),
            None => Self::Failed(error.problem()),
        }
    }
}

impl From<cust::error::CudaError> for Lack {
    fn from(error: cust::error::CudaError) -> Self {
        simt_host::Error::from(error).into()
    }
}
