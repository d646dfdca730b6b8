//! Reads the JSON of `diagnose`, of `test` and of a single sample, in every version.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::node::{Failure, Figure, Node};
use crate::machine::REPORT_VERSION;
use crate::test::Measurement;
use crate::text_file;

const MOST_MEBIBYTES: u64 = 256;

const FIX: &str = "give what `diagnose --json` or `test --json` printed on standard output";

/// The reports in a file, which may hold several in a row.
///
/// A machine that dies leaves an empty or a broken file. That is a failure of its own, and hides no other.
pub(super) fn read(path: &Path) -> Vec<Node> {
    let file = path.display().to_string();
    let mut nodes = Vec::new();
    if let Err(error) = read_into(&mut nodes, path, &file) {
        let failure =
            Failure { gpu: None, name: "unreadable".into(), detail: format!("{error:#}") };
        nodes.push(Node { host: file.clone(), file, failures: vec![failure], ..Node::default() });
    }
    nodes
}

fn read_into(nodes: &mut Vec<Node>, path: &Path, file: &str) -> Result<()> {
    ensure!(!path.is_dir(), "it is a folder; name the files in it, as with `FOLDER/*.json`");
    let text = text_file::read(path, MOST_MEBIBYTES)?;
    ensure!(!text.trim().is_empty(), "it is empty");
    for report in serde_json::Deserializer::from_str(&text).into_iter::<Value>() {
        let report = match report {
            Ok(report) => report,
            Err(error) if error.is_eof() => bail!("it is cut short, at line {}", error.line()),
            Err(error) => bail!("it is not JSON ({error}); {FIX}"),
        };
        // `jq --slurp` makes an array of them.
        for report in report.as_array().map_or(std::slice::from_ref(&report), Vec::as_slice) {
            let host = report["host"].as_str().unwrap_or(file);
            nodes.push(Node { host: host.into(), file: file.into(), ..interpret(report)? });
        }
    }
    ensure!(!nodes.is_empty(), "it holds no report; {FIX}");
    Ok(())
}

fn interpret(report: &Value) -> Result<Node> {
    let version = report["version"].as_u64().unwrap_or(1);
    ensure!(
        version <= REPORT_VERSION.into(),
        "it is of version {version}, and this program reads up to {REPORT_VERSION}; use a newer one"
    );
    let node = if report.get("sample").is_some() {
        SampleReport::deserialize(report).map(SampleReport::into_node)
    } else if report.get("runs").is_some() || report.get("checks").is_some() {
        MachineReport::deserialize(report).map(MachineReport::into_node)
    } else {
        bail!("it has no `checks` and no `runs`; {FIX}")
    };
    node.context("it is not a whole report")
}

/// What `diagnose` and `test` print. The first has checks, and the second has runs.
#[derive(Deserialize)]
struct MachineReport {
    commit: Option<String>,
    driver: Option<String>,
    #[serde(default)]
    gpus: Vec<Gpu>,
    #[serde(default)]
    checks: Vec<Check>,
    #[serde(default)]
    runs: Vec<Run>,
    failure: Option<String>,
}

#[derive(Deserialize)]
struct Gpu {
    number: usize,
    name: String,
}

/// Any other word is refused, since it might mean a failure.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    #[serde(alias = "measured")]
    Passed,
    #[serde(alias = "waived")]
    Skipped,
    Failed,
    TimedOut,
    Crashed,
}

impl Status {
    fn failure(self) -> Option<&'static str> {
        match self {
            Self::Passed | Self::Skipped => None,
            Self::Failed => Some("failed"),
            Self::TimedOut => Some("timed out"),
            Self::Crashed => Some("crashed"),
        }
    }
}

#[derive(Deserialize)]
struct Check {
    gpu: Option<usize>,
    peer: Option<usize>,
    name: String,
    status: Status,
    value: Option<f64>,
    unit: String,
    summary: String,
}

#[derive(Deserialize)]
struct Run {
    sample: String,
    arguments: String,
    device: String,
    status: Status,
    seconds: f64,
    #[serde(default)]
    measurements: Vec<Measurement>,
}

#[derive(Deserialize)]
struct SampleReport {
    sample: String,
    device: Option<String>,
    status: Status,
    reason: Option<String>,
    measurements: Vec<Measurement>,
}

impl MachineReport {
    fn into_node(self) -> Node {
        let mut node = Node::default();
        self.checks.iter().for_each(|check| self.add_check(check, &mut node));
        self.runs.iter().for_each(|run| self.add_run(run, &mut node));
        if let Some(failure) = self.failure.clone().filter(|_| node.failures.is_empty()) {
            node.failures.push(Failure { gpu: None, name: "failed".into(), detail: failure });
        }
        if self.gpus.is_empty() && self.runs.is_empty() {
            return node;
        }
        node.kind = Some(if self.runs.is_empty() { "diagnose" } else { "test" }.into());
        node.facts.insert("cards".into(), self.cards());
        node.facts.insert("commit".into(), self.commit.unwrap_or("unknown".into()));
        node.facts.insert("driver".into(), self.driver.unwrap_or("none".into()));
        node
    }

    fn add_check(&self, check: &Check, node: &mut Node) {
        let Check { gpu, unit, .. } = check;
        // Pairs are wired differently, so each is held only against the same pair elsewhere.
        let name = match gpu.zip(check.peer) {
            Some((from, to)) => format!("{} from GPU {from} to GPU {to}", check.name),
            None => check.name.clone(),
        };
        if let Some(failure) = check.status.failure() {
            let detail = format!("{failure}: {}", check.summary);
            node.failures.push(Failure { gpu: *gpu, name: name.clone(), detail });
        }
        // The one figure of a whole machine is the count, which `cards` has.
        let Some(number) = gpu else { return };
        let state = if check.status == Status::Skipped { "skipped" } else { "read" };
        node.facts.insert(format!("{name} on GPU {number}"), state.into());
        if let Some(value) = check.value {
            let card = self.card(*gpu);
            node.figures.push(Figure { gpu: *gpu, card, name, value, unit: unit.clone() });
        }
    }

    fn add_run(&self, run: &Run, node: &mut Node) {
        let gpu = run.device.parse().ok();
        let title = format!("{} {}", run.sample, run.arguments).trim_end().to_owned();
        let state = if run.status == Status::Skipped { "waived" } else { "run" };
        node.facts.insert(format!("{title} on device {}", run.device), state.into());
        if let Some(failure) = run.status.failure() {
            node.failures.push(Failure { gpu, name: title, detail: failure.into() });
        } else if run.status == Status::Passed {
            let card = self.card(gpu);
            node.figures.extend(speeds(&run.measurements, &title, gpu, &card));
            let value = run.seconds;
            node.figures.push(Figure { gpu, card, name: title, value, unit: "s".into() });
        }
    }

    /// The name of a GPU, or of all of them.
    fn card(&self, number: Option<usize>) -> String {
        let gpu = self.gpus.iter().find(|gpu| Some(gpu.number) == number);
        gpu.map_or_else(|| self.cards(), |gpu| gpu.name.clone())
    }

    /// Such as `8 × NVIDIA H200`. A GPU that does not answer has no name, and is not counted.
    fn cards(&self) -> String {
        let mut counts = BTreeMap::<&str, usize>::new();
        for gpu in self.gpus.iter().filter(|gpu| !gpu.name.is_empty()) {
            *counts.entry(&gpu.name).or_default() += 1;
        }
        let kinds: Vec<_> =
            counts.iter().map(|(name, count)| format!("{count} × {name}")).collect();
        if kinds.is_empty() { "no GPU".into() } else { kinds.join(", ") }
    }
}

impl SampleReport {
    fn into_node(self) -> Node {
        // The description goes on with the GPU's number, in brackets.
        let device = self.device.as_deref().unwrap_or("none");
        let card = device.split_once(" (").map_or(device, |(name, _)| name);
        let mut node = Node { kind: Some(self.sample.clone()), ..Node::default() };
        node.facts.insert("card".into(), card.into());
        node.figures.extend(speeds(&self.measurements, &self.sample, None, card));
        if self.status != Status::Passed {
            let ending = self.status.failure().unwrap_or("waived");
            let detail = format!("{ending}: {}", self.reason.unwrap_or_default());
            node.failures.push(Failure { gpu: None, name: self.sample, detail });
        }
        node
    }
}

/// A sample's rates and times. Its other figures, such as counts, differ from run to run by design.
fn speeds(
    measurements: &[Measurement],
    title: &str,
    gpu: Option<usize>,
    card: &str,
) -> Vec<Figure> {
    let figure = |Measurement { name, value, unit }: &Measurement| {
        let value = value.filter(|_| unit == "ms" || unit.ends_with("/s"))?;
        let name = format!("{title}: {name}");
        Some(Figure { gpu, card: card.into(), name, value, unit: unit.clone() })
    };
    measurements.iter().filter_map(figure).collect()
}
