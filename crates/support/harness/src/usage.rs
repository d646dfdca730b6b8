//! The record of which device, image and kernels a run has used.

use std::collections::{BTreeMap, BTreeSet};

/// What a run has loaded, for its report.
#[derive(Default)]
pub(crate) struct Usage {
    pub(crate) device: Option<String>,
    pub(crate) image: Option<String>,
    /// No image for a later SM is loaded.
    pub(crate) max_sm: Option<u32>,
    /// Whether the sample made a kernel panic on purpose.
    pub(crate) caught_panic: bool,
    /// The flags that decide how much memory the run takes.
    pub(crate) size_flags: BTreeSet<String>,
    /// Each kernel that was launched, and each that was skipped, with the reason.
    pub(crate) kernels: BTreeMap<&'static str, Option<String>>,
}

impl Usage {
    /// A line to add to the reason for a failure that a lack of memory explains.
    pub(crate) fn advice_on_memory(&self) -> Option<String> {
        let flags: Vec<&str> = self.size_flags.iter().map(String::as_str).collect();
        (!flags.is_empty()).then(|| format!("\n  fix: give a smaller {}", flags.join(" or ")))
    }
}
