//! A reading that has been held against its limits.

use runner::console::{printable, quantity};
use serde::Serialize;

use crate::limits::{Limits, Overrides};
use crate::protocol::{Lack, Reading, Subject};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Passed,
    Failed,
    /// It has a value, and no limit to hold that against.
    Measured,
    /// It has no value.
    Skipped,
}

/// Its JSON field names are relied on by programs.
#[derive(Serialize)]
pub(crate) struct Check {
    #[serde(flatten)]
    pub(crate) subject: Subject,
    pub(crate) status: Status,
    pub(crate) value: Option<f64>,
    unit: &'static str,
    #[serde(flatten)]
    limits: Limits,
    pub(crate) detail: String,
    /// The value, the limits and the detail in one line.
    pub(crate) summary: String,
}

impl Check {
    pub(crate) fn judge(Reading { subject, outcome }: Reading, overrides: &Overrides) -> Self {
        let given = overrides.of(subject.metric);
        let own = outcome.as_ref().map(|figure| figure.limits).unwrap_or_default();
        let limits = given.over(own);
        let value = outcome.as_ref().ok().map(|figure| figure.value);
        let (status, detail) = match outcome {
            Ok(figure) if limits.are_none() => (Status::Measured, figure.detail),
            Ok(figure) if limits.admit(figure.value) => (Status::Passed, figure.detail),
            Ok(figure) => (Status::Failed, figure.detail),
            // Whoever sets a limit expects the machine to be held to it.
            Err(Lack::NotOffered(reason)) if !limits.are_none() => {
                (Status::Failed, format!("the file of limits asks for it, and {reason}"))
            }
            Err(Lack::NotOffered(reason) | Lack::NotTried(reason)) => (Status::Skipped, reason),
            Err(Lack::Failed(reason)) => (Status::Failed, reason),
        };
        let detail = match (value, given.are_none()) {
            (Some(_), false) => join("; ", ["limit from the file", &detail]),
            _ => detail,
        };
        let unit = subject.metric.unit();
        let detail = printable(&detail);
        let mut check =
            Self { subject, status, value, unit, limits, detail, summary: String::new() };
        let figures = join(", ", [&check.value_in_words(), &check.limits_in_words()]);
        check.summary = join("; ", [&figures, &check.detail]);
        check
    }

    /// Its name, with the peer that it is about.
    pub(crate) fn title(&self) -> String {
        let name = self.subject.metric.name();
        self.subject.peer.map_or(name.into(), |peer| format!("{name} to GPU {peer}"))
    }

    /// The same, with the GPU.
    pub(crate) fn full_title(&self) -> String {
        self.subject.gpu.map_or(self.title(), |gpu| format!("GPU {gpu} {}", self.title()))
    }

    pub(crate) fn value_in_words(&self) -> String {
        self.value.map(|value| quantity(value, self.unit)).unwrap_or_default()
    }

    pub(crate) fn limits_in_words(&self) -> String {
        let words = |limit| quantity(limit, "count");
        match (self.limits.min, self.limits.max) {
            (None, None) => String::new(),
            (Some(min), None) => format!("at least {}", words(min)),
            (None, Some(max)) => format!("at most {}", words(max)),
            (Some(min), Some(max)) if min == max => format!("exactly {}", words(min)),
            (Some(min), Some(max)) => format!("from {} to {}", words(min), words(max)),
        }
    }
}

/// The `parts` that are not empty.
fn join(separator: &str, parts: [&str; 2]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(separator)
}
