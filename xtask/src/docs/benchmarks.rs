//! The table and the chart of benchmark results, from what `bench --json` printed.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use super::cell;

/// The table stands between two of these in the page, whose other text is written by hand.
const MARKER: &str = "<!-- generated from benchmarks.json by `cargo xtask docs` -->";

#[derive(Deserialize)]
struct Row {
    case: String,
    size: u64,
    ours_ms: f64,
    ours_spread_ms: f64,
    baseline: String,
    baseline_ms: f64,
    baseline_spread_ms: f64,
    speedup: f64,
    device: String,
}

/// The page and the chart, if there are results.
pub(super) fn pages(docs: &Path) -> Result<Vec<(PathBuf, String)>> {
    let results = docs.join("benchmarks.json");
    let page = docs.join("benchmarks.md");
    if !results.exists() {
        return Ok(Vec::new());
    }
    let rows: Vec<Row> = serde_json::from_slice(&fs::read(&results)?)
        .with_context(|| format!("reading {}", results.display()))?;
    let text = fs::read_to_string(&page).with_context(|| format!("reading {}", page.display()))?;
    let parts = text
        .split_once(MARKER)
        .and_then(|(before, rest)| Some((before, rest.split_once(MARKER)?.1)));
    let (before, after) = parts.with_context(|| {
        format!("{} needs the line {MARKER} before and after its table", page.display())
    })?;
    let text = format!("{before}{MARKER}\n\n{}\n{MARKER}{after}", table(&rows));
    Ok(vec![(page, text), (docs.join("benchmarks.svg"), chart(&rows))])
}

fn size(row: &Row) -> String {
    if row.size.is_power_of_two() && row.size >= 1 << 20 {
        format!("2^{}", row.size.ilog2())
    } else {
        row.size.to_string()
    }
}

fn table(rows: &[Row]) -> String {
    let mut table = String::from(
        "| case | size | ours, ms | baseline | baseline, ms | speedup |\n|---|--:|--:|---|--:|--:|\n",
    );
    for row in rows {
        let ours = format!("{:.4} ({:.4})", row.ours_ms, row.ours_spread_ms);
        let theirs = format!("{:.4} ({:.4})", row.baseline_ms, row.baseline_spread_ms);
        table += &format!(
            "| {} | {} | {ours} | {} | {theirs} | {:.2} |\n",
            cell(&row.case),
            size(row),
            cell(&row.baseline),
            row.speedup
        );
    }
    table
}

/// A bar for each row, and a line where ours and the baseline are equally fast.
fn chart(rows: &[Row]) -> String {
    const LEFT: f64 = 360.0;
    let scale = 380.0 / rows.iter().map(|row| row.speedup).fold(1.0, f64::max);
    let bottom = 44 + 26 * rows.len();
    let device = rows.first().map_or("", |row| &row.device);
    let text = |words: &str| words.replace('&', "&amp;").replace('<', "&lt;");
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 800 {}' font-family='sans-serif' font-size='13'>\n\
         <rect width='100%' height='100%' fill='white'/>\n\
         <text x='12' y='24' font-size='15' font-weight='bold'>Speed of the Rust kernel over its baseline, on {}</text>\n",
        bottom + 26,
        text(device),
    );
    for (row, y) in rows.iter().zip((44..).step_by(26)) {
        let width = row.speedup * scale;
        let colour = if row.speedup >= 1.0 { "#2a7ab0" } else { "#9db4c4" };
        svg += &format!(
            "<text x='12' y='{line}'>{} {}</text><text x='{}' y='{line}' text-anchor='end' fill='#666'>{}</text>\
             <rect x='{LEFT}' y='{y}' width='{width:.1}' height='18' fill='{colour}'/><text x='{:.1}' y='{line}'>{:.2}</text>\n",
            text(&row.case),
            size(row),
            LEFT - 10.0,
            text(&row.baseline),
            LEFT + width.max(scale) + 6.0,
            row.speedup,
            line = y + 14,
        );
    }
    let even = LEFT + scale;
    svg + &format!(
        "<path d='M{even:.1} 38V{bottom}' stroke='black' stroke-dasharray='3 3'/>\n\
         <text x='{even:.1}' y='{}' text-anchor='middle'>as fast as the baseline</text>\n</svg>\n",
        bottom + 16
    )
}
