//! What a healthy card reaches, worked out from its own attributes.
//!
//! Each floor is far enough below the peak that no healthy card should meet it. To find a card that is
//! only a little slow, compare it with others of its kind.

use cust::device::DeviceAttribute;
use simt_host::Result;

use super::card::Card;
use crate::protocol::Figure;

/// With less of its memory free than this, something else is using the GPU.
pub(super) const TESTED_PERCENT: f64 = 75.0;

/// In percent of the peak. ECC in GDDR memory takes a part of the bus.
const MEMORY_PERCENT: f64 = 60.0;

/// A link that has lost half its lanes, or a generation, cannot reach this.
const HOST_PERCENT: f64 = 50.0;

/// A copy that crosses between sockets is far slower than either GPU's own link.
const PEER_PERCENT: f64 = 20.0;

/// Under this load a card stays well below its highest clock, to keep within its power limit.
const PRODUCT_PERCENT: f64 = 30.0;

pub(super) fn of_memory(card: &Card, rate: f64) -> Result<Figure> {
    let kilohertz = card.device().get_attribute(DeviceAttribute::MemoryClockRate)?;
    let bits = card.device().get_attribute(DeviceAttribute::GlobalMemoryBusWidth)?;
    Ok(against(rate, MEMORY_PERCENT, memory_peak(kilohertz, bits), "the memory's"))
}

pub(super) fn of_host_copy(card: &Card, rate: f64) -> Figure {
    against(rate, HOST_PERCENT, link_peak(card), "the PCIe link's")
}

pub(super) fn of_peer_copy(cards: [&Card; 2], is_direct: bool, rate: f64) -> Figure {
    if !is_direct {
        return Figure::new(rate).with_detail("through the host, since they are not peers");
    }
    let [from, to] = cards.map(link_peak);
    against(rate, PEER_PERCENT, from.zip(to).map(|(a, b)| a.min(b)), "the slower PCIe link's")
}

/// `per_clock` is the operations that one multiprocessor can do in a cycle, if that is known.
pub(super) fn of_products(card: &Card, per_clock: Option<u32>, rate: f64) -> Result<Figure> {
    let kilohertz = card.device().get_attribute(DeviceAttribute::ClockRate)?;
    let multiprocessors = card.device().get_attribute(DeviceAttribute::MultiprocessorCount)?;
    let peak = per_clock.and_then(|per_clock| product_peak(per_clock, multiprocessors, kilohertz));
    Ok(against(rate, PRODUCT_PERCENT, peak, "the tensor cores'"))
}

fn against(rate: f64, percent: f64, peak: Option<f64>, whose: &str) -> Figure {
    match peak {
        Some(peak) => Figure::new(rate)
            .at_least(peak * percent / 100.0)
            .with_detail(format!("{whose} peak is {peak:.0}")),
        None => Figure::new(rate).with_detail(format!("{whose} peak is not known")),
    }
}

fn link_peak(card: &Card) -> Option<f64> {
    pcie_peak(card.nvml.most_pcie_generation().ok()?, card.nvml.most_pcie_width().ok()?)
}

/// In GB/s. The memory moves data on both edges of its clock.
fn memory_peak(kilohertz: i32, bits: i32) -> Option<f64> {
    Some(2.0 * f64::from(kilohertz) * f64::from(bits) / 8e6).filter(|&peak| peak > 0.0)
}

/// In GB/s one way, less what the line code takes.
fn pcie_peak(generation: u32, lanes: u32) -> Option<f64> {
    let each = [0.25, 0.5, 0.985, 1.969, 3.938, 7.563].get(generation.checked_sub(1)? as usize)?;
    Some(each * f64::from(lanes)).filter(|&peak| peak > 0.0)
}

/// In TFLOP/s.
fn product_peak(per_clock: u32, multiprocessors: i32, kilohertz: i32) -> Option<f64> {
    let peak = f64::from(per_clock) * f64::from(multiprocessors) * f64::from(kilohertz) / 1e9;
    Some(peak).filter(|&peak| peak > 0.0)
}

#[test]
fn an_a100s_attributes_give_its_published_peaks() {
    let rounded = |peak: Option<f64>| peak.map(f64::round);
    assert_eq!(rounded(memory_peak(1_215_000, 5120)), Some(1555.0));
    assert_eq!(rounded(product_peak(2048, 108, 1_410_000)), Some(312.0));
    assert_eq!(rounded(pcie_peak(4, 16)), Some(32.0));
}

#[test]
fn an_attribute_that_is_not_known_gives_no_limit() {
    let peaks = [memory_peak(0, 5120), product_peak(512, 4, 0), pcie_peak(0, 16), pcie_peak(9, 16)];
    for peak in peaks {
        assert!(against(1.0, 50.0, peak, "its").limits.are_none());
    }
    assert_eq!(against(1.0, 60.0, Some(1000.0), "its").limits.min, Some(600.0));
}
