//! `cargo xtask plan`.

use std::env::consts::{ARCH, OS};

use anyhow::Result;
use nsight_metadata::{Entry, Flag, Selection, Sm, Step};
use runner::{console, say};
use serde::Serialize;

use crate::inputs::Inputs;
use crate::problems;
use crate::sms::Sms;

/// Say what would be built for which SMs, and why
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    sms: Sms,

    #[command(flatten)]
    inputs: Inputs,

    /// Print a JSON array, with a row for each entry and SM
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    path: String,
    name: &'a str,
    sm: Sm,
    supported: bool,
    reason: String,
    flags: Vec<Flag>,
    /// Whether this computer is among the entry's `supported_envs`.
    host_supported: bool,
}

pub(crate) fn run(args: &Args) -> Result<bool> {
    let selection = args.sms.selection()?;
    let documents = args.inputs.open();
    let mut rows = Vec::new();
    for (document, entry) in
        documents.iter().filter_map(|document| Some((document, document.entry()?)))
    {
        rows.extend(for_this_machine(entry, &selection).into_iter().map(
            |Step { sm, supported, reason, .. }| Row {
                path: document.path().display().to_string(),
                name: &entry.name,
                sm,
                supported,
                reason,
                flags: entry.flags(),
                host_supported: entry.supports_host(ARCH, OS),
            },
        ));
    }
    if args.json {
        console::json(&rows)?
    } else {
        say!("{}", text(&rows))
    };
    Ok(problems::report(&documents))
}

/// The entry's own plan, unless it depends on something that this machine lacks.
pub(crate) fn for_this_machine(entry: &Entry, selection: &Selection) -> Vec<Step> {
    let mut steps = entry.plan(selection);
    if entry.needs(Flag::Mpi) && runner::toolkit::mpirun().is_none() {
        for step in steps.iter_mut().filter(|step| step.supported) {
            step.supported = false;
            step.reason =
                "it needs MPI, and there is no `mpirun`; install Open MPI or MPICH".into();
        }
    }
    steps
}

fn text(rows: &[Row<'_>]) -> String {
    let mut lines = vec![["entry", "plan", "SMs", "why"].map(String::from).to_vec()];
    for entry in rows.chunk_by(|a, b| a.path == b.path) {
        let mut name = entry[0].name.to_owned();
        for alike in entry.chunk_by(|a, b| a.reason == b.reason) {
            let sms = alike.iter().map(|row| row.sm.short()).collect::<Vec<_>>().join(",");
            let plan = if alike[0].supported { "build" } else { "skip" };
            lines.push(vec![std::mem::take(&mut name), plan.into(), sms, alike[0].reason.clone()]);
        }
        let flags = entry[0].flags.iter().map(|flag| format!("{flag} {}", flag.effect()));
        let host = (!entry[0].host_supported)
            .then(|| format!("this host ({ARCH} {OS}) is not among its supported_envs"));
        lines.extend(
            flags.chain(host).map(|note| vec![String::new(), String::new(), String::new(), note]),
        );
    }
    let entries: Vec<_> = rows.chunk_by(|a, b| a.path == b.path).collect();
    let at_home = entries.iter().filter(|entry| entry[0].host_supported).count();
    format!(
        "{}\n\nThis host ({ARCH} {OS}) is among the supported_envs of {at_home} of {} entries.",
        console::table(lines),
        entries.len()
    )
}
