//! The layouts of NVIDIA's `bandwidthTest`, which scripts parse.

use bandwidth_test::Direction::{self, *};

use crate::Rates;
use crate::args::Memory;

/// A table for each direction.
pub(crate) fn tables(rates: &Rates, memory: Memory, devices: u32) -> String {
    let rates: Vec<_> = rates.iter().collect();
    let table = |rows: &[(&(Direction, usize), &f64)]| {
        let (&(direction, _), _) = rows[0];
        let title = match direction {
            HostToDevice => "Host to Device",
            DeviceToHost => "Device to Host",
            DeviceToDevice => "Device to Device",
        };
        let kind = match memory {
            Memory::Pinned => "PINNED",
            Memory::Pageable => "PAGEABLE",
        };
        let mut lines = vec![
            format!(" {title} Bandwidth, {devices} Device(s)"),
            format!(" {kind} Memory Transfers"),
            "   Transfer Size (Bytes)\tBandwidth(GB/s)".into(),
        ];
        lines.extend(rows.iter().map(|((_, size), rate)| format!("   {size}\t\t\t{rate:.1}")));
        lines.join("\n")
    };
    let directions = rates.chunk_by(|((first, _), _), ((second, _), _)| first == second);
    directions.map(table).collect::<Vec<_>>().join("\n\n")
}

/// What `--csv` gives: a line for each direction and size.
pub(crate) fn rows(rates: &Rates, memory: Memory, devices: u32) -> String {
    let row = |(&(direction, size), rate): (&(Direction, usize), &f64)| {
        let kind = match (direction, memory) {
            (HostToDevice, Memory::Pinned) => "H2D-Pinned",
            (HostToDevice, Memory::Pageable) => "H2D-Paged",
            (DeviceToHost, Memory::Pinned) => "D2H-Pinned",
            (DeviceToHost, Memory::Pageable) => "D2H-Paged",
            (DeviceToDevice, _) => "D2D",
        };
        let seconds = size as f64 / (rate * 1e9);
        format!(
            "bandwidthTest-{kind}, Bandwidth = {rate:.1} GB/s, Time = {seconds:.5} s, \
             Size = {size} bytes, NumDevsUsed = {devices}"
        )
    };
    rates.iter().map(row).collect::<Vec<_>>().join("\n")
}
