//! `compare`: reads many machines' reports, and names those that stand out.

mod formats;
mod node;
mod outliers;

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;
use node::Node;
use outliers::{FEWEST, Finding};
use serde::Serialize;

use crate::{console, say};

/// Name the outliers among many machines' reports
#[derive(clap::Args, Debug)]
pub struct Args {
    /// Files that hold what `diagnose --json`, `test --json` or a sample's `--json` printed
    #[arg(value_name = "REPORT", required = true)]
    reports: Vec<PathBuf>,

    /// How far from the median a figure may be, in percent
    #[arg(long, value_name = "PERCENT", default_value = "10", value_parser = percent)]
    tolerance: f64,

    /// Print the findings as one JSON object
    #[arg(long)]
    json: bool,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().trim_end_matches('%').parse().ok();
    number.filter(|number| (0.0..=1000.0).contains(number)).ok_or("give a number from 0 to 1000")
}

/// Its JSON field names are relied on by programs.
#[derive(Serialize)]
struct Comparison {
    reports: usize,
    /// The figures that had enough others of their kind to be held against, and those that had not.
    compared: usize,
    uncompared: usize,
    outliers: BTreeSet<String>,
    findings: Vec<Finding>,
    failure: Option<String>,
}

/// Prints what stands out, and says whether nothing does.
pub fn run(args: &Args) -> Result<bool> {
    let mut nodes: Vec<Node> = args.reports.iter().flat_map(|path| formats::read(path)).collect();
    node::tell_apart(&mut nodes);

    let mut findings = outliers::failures(&nodes);
    findings.extend(outliers::minorities(&nodes));
    let figures = outliers::figures(&nodes, args.tolerance / 100.0);
    findings.extend(figures.findings);
    findings.sort_by(|a, b| a.host.cmp(&b.host));

    let outliers: BTreeSet<_> = findings.iter().map(|finding| finding.host.clone()).collect();
    let failure = (!outliers.is_empty()).then(|| {
        format!("outliers: {}", outliers.iter().map(String::as_str).collect::<Vec<_>>().join(", "))
    });
    let comparison = Comparison {
        reports: nodes.len(),
        compared: figures.compared,
        uncompared: figures.uncompared,
        outliers,
        findings,
        failure,
    };
    if args.json {
        console::json(&comparison)?;
    } else {
        comparison.print();
    }
    Ok(comparison.failure.is_none())
}

impl Comparison {
    fn print(&self) {
        let Self { reports, compared, uncompared, findings, failure, .. } = self;
        if !findings.is_empty() {
            let cells = |finding: &Finding| {
                let gpu = finding.gpu.map_or(String::new(), |number| format!("GPU {number}"));
                vec![finding.host.clone(), gpu, finding.name.clone(), finding.detail.clone()]
            };
            say!("{}\n", console::table(findings.iter().map(cells).collect()));
        }
        say!("reports: {reports}, figures compared: {compared}");
        if *uncompared > 0 {
            say!(
                "figures not compared, since fewer than {FEWEST} are of the same card: {uncompared}"
            );
        }
        say!("{}", console::printable(failure.as_deref().unwrap_or("no outliers")));
    }
}
