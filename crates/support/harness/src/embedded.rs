//! What a sample's build script puts into its binary.

use simt_host::GpuCode;

/// The facts of a sample's entry, and its GPU code.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Embedded {
    pub name: &'static str,
    pub entry_name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    pub from: u32,
    pub exclude: &'static [u32],
    pub cooperative: bool,
    pub code: &'static GpuCode,
}
