//! What `--profile` prints.

use cpu_device::{Counts, LineCounts};
use serde::Serialize;

use crate::report::columns;

/// The text has this many of the worst lines. JSON has all.
const SHOWN: usize = 20;

/// The JSON form of a line. Programs rely on these names.
#[derive(Serialize)]
pub(crate) struct Line {
    kernel: &'static str,
    source: String,
    memory: &'static str,
    operation: &'static str,
    requests: u64,
    sectors: u64,
    excess_sectors: u64,
    bytes_used: u64,
    bank_conflicts: u64,
    idle_lanes: u64,
    atomic_collisions: u64,
    fix: Option<&'static str>,
}

impl From<&LineCounts> for Line {
    fn from(&LineCounts { kernel, source, memory, operation, counts, .. }: &LineCounts) -> Self {
        Self {
            kernel,
            source: source.to_string(),
            memory,
            operation,
            requests: counts.requests,
            sectors: counts.sectors,
            excess_sectors: counts.excess_sectors,
            bytes_used: counts.bytes_used,
            bank_conflicts: counts.bank_conflicts,
            idle_lanes: counts.idle_lanes,
            atomic_collisions: counts.atomic_collisions,
            fix: counts.fix(),
        }
    }
}

pub(crate) fn text(lines: &[LineCounts]) -> String {
    if lines.is_empty() {
        return "No kernel used global or shared memory, so there is no profile.".into();
    }
    let shown = &lines[..lines.len().min(SHOWN)];
    let header = [
        "kernel",
        "line",
        "access",
        "requests",
        "sectors",
        "used",
        "conflicts",
        "collisions",
        "idle",
    ];
    let table = columns([header.map(str::to_owned)].into_iter().chain(shown.iter().map(row)));
    let mut rows = table.lines().map(str::to_owned);

    let mut text = vec![
        "The profile, worst first. Sectors, bank conflicts and atomic collisions are for each request.".to_owned(),
    ];
    text.extend(rows.next());
    for (row, line) in rows.zip(shown) {
        text.push(row);
        text.extend(line.counts.fix().map(|fix| format!("  fix: {fix}")));
    }
    if lines.len() > SHOWN {
        text.push(format!("and {} more, which --json lists", lines.len() - SHOWN));
    }
    text.join("\n")
}

fn row(LineCounts { kernel, source, memory, operation, counts, .. }: &LineCounts) -> [String; 9] {
    let Counts { requests, sectors, bank_conflicts, atomic_collisions, .. } = *counts;
    let each = |count: u64, applies: bool| match applies {
        true => format!("{:.1}", count as f64 / requests as f64),
        false => "-".into(),
    };
    let percent = |share: f64| format!("{:.0}%", 100.0 * share);
    let file = source.file().rsplit(['/', '\\']).next().unwrap_or_default();
    [
        (*kernel).into(),
        format!("{file}:{}:{}", source.line(), source.column()),
        format!("{memory} {operation}"),
        requests.to_string(),
        each(sectors, *memory == "global"),
        counts.share_used().map_or("-".into(), percent),
        each(bank_conflicts, *memory == "shared"),
        each(atomic_collisions, *operation == "atomic"),
        percent(counts.share_idle()),
    ]
}
