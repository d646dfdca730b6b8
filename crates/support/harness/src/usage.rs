//! The record of which image and kernels a run has used.

use std::collections::BTreeMap;

/// What a run has loaded, for its report.
#[derive(Default)]
pub(crate) struct Usage {
    pub(crate) image: Option<String>,
    /// No image for a later SM is loaded.
    pub(crate) max_sm: Option<u32>,
    /// Whether the sample made a kernel panic on purpose.
    pub(crate) caught_panic: bool,
    /// Each kernel that was launched, and each that was skipped, with the reason.
    pub(crate) kernels: BTreeMap<&'static str, Option<String>>,
}
