//! `cargo xtask metadata validate`.

use anyhow::Result;
use nsight_metadata::Severity;
use runner::{console, say};
use serde::Serialize;

use super::consistency;
use crate::inputs::Inputs;
use crate::problems::Problem;

/// Report every problem in the entries
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
}

#[derive(Serialize)]
struct Findings {
    files: usize,
    errors: usize,
    warnings: usize,
    problems: Vec<Problem>,
}

pub(crate) fn run(args: &Args) -> Result<bool> {
    let mut documents = args.inputs.open();
    let of_workspace = consistency::check(&mut documents, args.inputs.cover_workspace())?;
    let problems: Vec<_> = documents.iter().flat_map(Problem::all_in).chain(of_workspace).collect();
    let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
    let files = documents.len();
    let warnings = problems.len() - errors;

    if args.json {
        console::json(&Findings { files, errors, warnings, problems })?;
    } else {
        problems.iter().for_each(|problem| say!("{}", problem.render()));
        let some = |count: usize, noun: &str| {
            format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
        };
        say!(
            "{} checked: {}, {}",
            some(files, "file"),
            some(errors, "error"),
            some(warnings, "warning")
        );
    }
    Ok(errors == 0 && !(args.deny_warnings && warnings > 0))
}
