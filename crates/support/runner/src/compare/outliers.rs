//! The three ways to stand out: to fail, to differ from most in a fact, and to be far off in a figure.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::node::{Figure, Node};
use crate::console::quantity;

/// With fewer figures than this, there is no telling which is the odd one.
pub(super) const FEWEST: usize = 3;

/// An outlier is further from the median than this many median absolute deviations (MADs). For a
/// normal distribution that is 3.5 standard deviations.
const MADS: f64 = 5.2;

/// One way in which one machine stands out.
#[derive(Default, Serialize)]
pub(super) struct Finding {
    pub(super) host: String,
    pub(super) file: String,
    pub(super) gpu: Option<usize>,
    pub(super) name: String,
    /// For a figure.
    pub(super) value: Option<f64>,
    pub(super) median: Option<f64>,
    pub(super) unit: Option<String>,
    pub(super) detail: String,
}

impl Finding {
    fn about(node: &Node, gpu: Option<usize>, name: &str, detail: String) -> Self {
        let host = node.host.clone();
        Self { host, file: node.file.clone(), gpu, name: name.into(), detail, ..Self::default() }
    }
}

pub(super) fn failures(nodes: &[Node]) -> Vec<Finding> {
    let mut findings = Vec::new();
    for node in nodes {
        for failure in &node.failures {
            findings.push(Finding::about(node, failure.gpu, &failure.name, failure.detail.clone()));
        }
    }
    findings
}

/// Each fact that differs from what over half of the reports of its kind say.
pub(super) fn minorities(nodes: &[Node]) -> Vec<Finding> {
    let kinds: BTreeSet<_> = nodes.iter().filter_map(|node| node.kind.as_ref()).collect();
    let mut findings = Vec::new();
    for kind in kinds {
        let alike: Vec<_> = nodes.iter().filter(|node| node.kind.as_ref() == Some(kind)).collect();
        let mut votes = BTreeMap::<_, usize>::new();
        for fact in alike.iter().flat_map(|node| &node.facts) {
            *votes.entry(fact).or_default() += 1;
        }
        votes.retain(|_, count| 2 * *count > alike.len());
        for node in &alike {
            findings.extend(differences(node, &votes, alike.len()));
        }
    }
    findings
}

fn differences(
    node: &Node,
    usual: &BTreeMap<(&String, &String), usize>,
    reports: usize,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut missing = Vec::new();
    for (&(name, value), count) in usual {
        match node.facts.get(name) {
            Some(own) if own == value => {}
            Some(own) => {
                let detail = format!("{own}; {count} of {reports} reports say {value}");
                findings.push(Finding::about(node, None, name, detail));
            }
            None => missing.push(name),
        }
    }
    // One GPU that is gone takes hundreds of results with it, so they get a single line.
    if let Some(first) = missing.first() {
        let detail = format!("{} of the results that most have, such as {first}", missing.len());
        findings.push(Finding::about(node, None, "missing", detail));
    }
    findings
}

#[derive(Default)]
pub(super) struct Figures {
    pub(super) findings: Vec<Finding>,
    pub(super) compared: usize,
    pub(super) uncompared: usize,
}

/// Each figure that is worse than the median by more than the share `tolerance`, and by more than
/// the others' scatter explains.
pub(super) fn figures(nodes: &[Node], tolerance: f64) -> Figures {
    let mut groups = BTreeMap::<_, Vec<(&Node, &Figure)>>::new();
    for node in nodes {
        for figure in &node.figures {
            let key = (&figure.name, &figure.card, &figure.unit);
            groups.entry(key).or_default().push((node, figure));
        }
    }
    let mut result = Figures::default();
    for group in groups.into_values() {
        if group.len() < FEWEST {
            result.uncompared += group.len();
            continue;
        }
        result.compared += group.len();
        let values = || group.iter().map(|(_, figure)| figure.value);
        let middle = median(values());
        let scatter = median(values().map(|value| (value - middle).abs()));
        let allowed = (tolerance * middle.abs()).max(MADS * scatter);
        let odd = group.iter().filter(|(_, figure)| is_off(figure, middle, allowed));
        result
            .findings
            .extend(odd.map(|(node, figure)| describe(node, figure, middle, group.len())));
    }
    result
}

fn is_off(figure: &Figure, median: f64, allowed: f64) -> bool {
    let excess = figure.value - median;
    match figure.unit.as_str() {
        // A whole process's time, which a cold cache can double.
        "s" => excess > allowed.max(median).max(1.0),
        // Shorter delays come and go on any machine.
        "ms" => excess > allowed.max(1.0),
        "°C" => excess > allowed,
        unit if unit == "MHz" || unit.ends_with("/s") => -excess > allowed,
        _ => excess.abs() > allowed,
    }
}

fn describe(node: &Node, figure: &Figure, median: f64, count: usize) -> Finding {
    let Figure { gpu, name, value, unit, .. } = figure;
    let side = if *value < median { "below" } else { "above" };
    let share = (100.0 * (value / median - 1.0)).abs();
    let distance = if share.is_finite() { format!("{share:.0}% {side}") } else { side.into() };
    let detail = format!(
        "{}, {distance} the median of {count}, which is {}",
        quantity(*value, unit),
        quantity(median, unit)
    );
    Finding {
        value: Some(*value),
        median: Some(median),
        unit: Some(unit.clone()),
        ..Finding::about(node, *gpu, name, detail)
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut sorted: Vec<_> = values.collect();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}
