//! `doctor`: says what works, what is missing, and how to mend it.

use std::path::Path;

use anyhow::Result;
use cuda_loader::{Inventory, Unavailable};
use serde::Serialize;

use crate::{console, libraries, machine, say};

/// One thing that was examined.
#[derive(Debug, Serialize)]
pub struct Finding {
    subject: String,
    state: String,
    fix: Option<String>,
    /// Whether it makes the command fail.
    fatal: bool,
}

impl Finding {
    /// All is well.
    pub fn fine(subject: impl ToString, state: impl ToString) -> Self {
        Self { subject: subject.to_string(), state: state.to_string(), fix: None, fatal: false }
    }

    /// Something is lacking. It is `fatal` if what the user most likely wants cannot work without it.
    pub fn gap(
        subject: impl ToString,
        state: impl ToString,
        fix: impl ToString,
        fatal: bool,
    ) -> Self {
        Self { fix: Some(fix.to_string()), fatal, ..Self::fine(subject, state) }
    }
}

/// Examines the driver, the GPUs and NVIDIA's libraries. Having no GPU is fatal only if one is `required`.
pub fn examine_gpus(required: bool) -> Vec<Finding> {
    examine_driver(required).into_iter().chain(libraries::examine()).collect()
}

fn examine_driver(required: bool) -> Vec<Finding> {
    let (state, fix) = match Inventory::take() {
        Ok(inventory) => {
            let gpus = machine::gpus(&inventory).into_iter().map(examine_gpu);
            return [Finding::fine("driver", machine::driver(&inventory))]
                .into_iter()
                .chain(gpus)
                .collect();
        }
        Err(broken @ Unavailable::Broken(_)) => {
            return vec![Finding::gap(
                "driver",
                broken,
                "`nvidia-smi` must work before any sample can use a GPU",
                true,
            )];
        }
        Err(state @ Unavailable::NoGpu) => {
            (state, "check `nvidia-smi` and CUDA_VISIBLE_DEVICES; a container needs `--gpus all`")
        }
        Err(state) if Path::new("/usr/lib/wsl").exists() => {
            (state, "under WSL, install the driver on Windows; it then appears in /usr/lib/wsl/lib")
        }
        Err(state) => (
            state,
            "install NVIDIA's driver (under WSL, on Windows); the CUDA toolkit is not needed",
        ),
    };
    vec![Finding::gap(
        "driver",
        state,
        format!("{fix}. Samples run on the CPU device meanwhile"),
        required,
    )]
}

fn examine_gpu(gpu: machine::Gpu) -> Finding {
    let subject = format!("GPU {}", gpu.number);
    match gpu.fault {
        Some(_) => Finding::gap(subject, gpu, "see `nvidia-smi`, and any Xid in `dmesg`", true),
        None => Finding::fine(subject, gpu),
    }
}

/// The command's flags.
#[derive(clap::Args, Debug)]
pub struct Args {
    /// Print the findings as one JSON object
    #[arg(long)]
    pub json: bool,
}

/// Prints the findings as JSON, and says whether none is fatal.
pub fn report_as_json(findings: &[Finding]) -> Result<bool> {
    let fatal = findings.iter().find(|finding| finding.fatal);
    let failure = fatal.map(|Finding { subject, state, .. }| format!("{subject}: {state}"));
    console::json(&serde_json::json!({ "findings": findings, "failure": failure }))?;
    Ok(fatal.is_none())
}

/// Prints the findings, and says whether none is fatal.
pub fn report(findings: &[Finding]) -> bool {
    let mut rows = Vec::new();
    for Finding { subject, state, fix, fatal } in findings {
        let mark = if *fatal {
            "ERROR"
        } else if fix.is_some() {
            "gap"
        } else {
            "ok"
        };
        rows.push(vec![mark.to_owned(), subject.clone(), state.clone()]);
        rows.extend(
            fix.iter().map(|fix| vec![String::new(), String::new(), format!("fix: {fix}")]),
        );
    }
    say!("{}", console::table(rows));
    findings.iter().all(|finding| !finding.fatal)
}
