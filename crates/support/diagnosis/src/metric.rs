//! All that a diagnosis measures. Programs and files of limits rely on these names.

use serde::{Deserialize, Serialize};

macro_rules! metrics {
    ($($variant:ident = $name:literal in $unit:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
        pub(crate) enum Metric {
            $(#[serde(rename = $name)] $variant,)*
        }

        impl Metric {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub(crate) fn unit(self) -> &'static str {
                match self {
                    $(Self::$variant => $unit,)*
                }
            }
        }
    };
}

metrics! {
    Gpus = "gpus" in "count";
    Answers = "answers" in "count";

    MemoryTested = "memory_tested" in "%";
    MemoryErrors = "memory_errors" in "count";
    MemoryBandwidth = "memory_bandwidth" in "GB/s";
    UploadBandwidth = "upload_bandwidth" in "GB/s";
    DownloadBandwidth = "download_bandwidth" in "GB/s";
    CopyErrors = "copy_errors" in "count";

    PeerBandwidth = "peer_bandwidth" in "GB/s";
    PeerErrors = "peer_errors" in "count";

    ProductErrors = "product_errors" in "count";
    ProductRate = "product_rate" in "TFLOP/s";
    PcieGeneration = "pcie_generation" in "count";
    PcieWidth = "pcie_width" in "count";
    Temperature = "temperature" in "°C";
    Power = "power" in "W";
    SmClock = "sm_clock" in "MHz";
    Throttled = "throttled" in "%";

    EccUncorrected = "ecc_uncorrected" in "count";
    EccCorrected = "ecc_corrected" in "count";
    RowsRemapped = "rows_remapped" in "count";
    RemapFailed = "remap_failed" in "count";
    RepairPending = "repair_pending" in "count";
    PcieReplays = "pcie_replays" in "count";
    Nvlinks = "nvlinks" in "count";
    PowerLimit = "power_limit" in "W";
}
