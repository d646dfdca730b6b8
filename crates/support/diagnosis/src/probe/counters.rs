//! What NVML has counted for a GPU. It needs no context, so it works on one that CUDA cannot use.

use runner::machine::Gpu;

use super::deliver;
use super::nvml::Nvml;
use crate::metric::Metric;
use crate::protocol::{Figure, Lack};

/// No GPU has more NVLinks than this.
const MOST_LINKS: u32 = 36;

const SINCE_LOADING: &str = "since the driver was loaded";

pub(super) fn read(gpu: &Gpu) {
    let nvml = Nvml::find(&gpu.uuid);
    let deliver = |metric, outcome| deliver(gpu.number, metric, outcome);

    let uncorrected = nvml.uncorrected_errors().map(Figure::faults);
    deliver(Metric::EccUncorrected, uncorrected.map(|figure| figure.with_detail(SINCE_LOADING)));
    let corrected = nvml.corrected_errors().map(|count| Figure::new(count as f64));
    deliver(Metric::EccCorrected, corrected.map(|figure| figure.with_detail(SINCE_LOADING)));
    deliver(Metric::RowsRemapped, rows_remapped(&nvml));
    deliver(Metric::RemapFailed, remap_failed(&nvml));
    deliver(Metric::RepairPending, repair_pending(&nvml));
    deliver(Metric::PcieReplays, nvml.pcie_replays().map(|count| Figure::new(count.into())));
    deliver(Metric::Nvlinks, nvlinks(&nvml));
    deliver(Metric::PowerLimit, power_limit(&nvml));
}

fn rows_remapped(nvml: &Nvml) -> Result<Figure, Lack> {
    let rows = nvml.remapped_rows()?;
    let all = f64::from(rows.for_corrected) + f64::from(rows.for_uncorrected);
    Ok(Figure::new(all).with_detail(format!("{} for uncorrected errors", rows.for_uncorrected)))
}

fn remap_failed(nvml: &Nvml) -> Result<Figure, Lack> {
    Ok(flag(nvml.remapped_rows()?.has_failed, "a bad row could not be remapped; replace the card"))
}

fn repair_pending(nvml: &Nvml) -> Result<Figure, Lack> {
    let is_pending = match nvml.remapped_rows() {
        Err(Lack::NotOffered(_)) => nvml.retirement_pending()? != 0,
        rows => rows?.is_pending,
    };
    Ok(flag(is_pending, "a bad row or page waits to be taken out of use; reset the GPU"))
}

fn flag(is_raised: bool, meaning: &str) -> Figure {
    Figure::faults(is_raised.into()).with_detail(if is_raised { meaning } else { "" })
}

fn nvlinks(nvml: &Nvml) -> Result<Figure, Lack> {
    let mut links = 0;
    let mut up = 0;
    for link in 0..MOST_LINKS {
        match nvml.nvlink_state(link) {
            Ok(state) => {
                links += 1;
                up += state;
            }
            Err(Lack::NotOffered(_)) if links > 0 || link + 1 < MOST_LINKS => {}
            Err(lack) => return Err(lack),
        }
    }
    Ok(Figure::new(up.into()).with_detail(format!("up, of {links}")))
}

/// A site may lower it on purpose, so only a file gives it a limit.
fn power_limit(nvml: &Nvml) -> Result<Figure, Lack> {
    let limit = Figure::new(f64::from(nvml.most_milliwatts()?) / 1e3);
    Ok(match nvml.default_most_milliwatts() {
        Ok(default) => limit.with_detail(format!("the card's default is {}", default / 1000)),
        Err(_) => limit,
    })
}
