//! What one report says, whichever command and version wrote it.

use std::collections::{BTreeMap, HashMap};

/// One machine's report.
#[derive(Default)]
pub(super) struct Node {
    /// The host's name, or else the file's.
    pub(super) host: String,
    pub(super) file: String,
    /// Reports of one kind should have the same facts. It is `None` for one that has no results.
    pub(super) kind: Option<String>,
    pub(super) failures: Vec<Failure>,
    /// What should be the same on every machine, such as the driver, by name.
    pub(super) facts: BTreeMap<String, String>,
    pub(super) figures: Vec<Figure>,
}

pub(super) struct Failure {
    pub(super) gpu: Option<usize>,
    pub(super) name: String,
    pub(super) detail: String,
}

pub(super) struct Figure {
    pub(super) gpu: Option<usize>,
    /// It is held only against those of the same card and the same name.
    pub(super) card: String,
    pub(super) name: String,
    pub(super) value: f64,
    pub(super) unit: String,
}

/// Adds the file to each host's name that is also in another file's report of the same kind.
pub(super) fn tell_apart(nodes: &mut [Node]) {
    let mut counts = HashMap::<_, usize>::new();
    for node in nodes.iter() {
        *counts.entry((node.host.clone(), node.kind.clone())).or_default() += 1;
    }
    for node in nodes {
        if counts[&(node.host.clone(), node.kind.clone())] > 1 && node.host != node.file {
            node.host = format!("{} ({})", node.host, node.file);
        }
    }
}
