//! `cargo xtask metadata show`.

use anyhow::Result;
use nsight_metadata::Entry;
use runner::{console, say};
use serde::Serialize;
use serde_json::Value;

use crate::inputs::Inputs;
use crate::problems;

/// Print all that the entries say
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Shown<'a> {
    path: String,
    #[serde(flatten)]
    entry: &'a Entry,
}

pub(crate) fn run(args: &Args) -> Result<bool> {
    let documents = args.inputs.open();
    let valid = documents.iter().filter_map(|document| {
        Some(Shown { path: document.path().display().to_string(), entry: document.entry()? })
    });
    let shown: Vec<_> = valid.collect();
    if args.json {
        console::json(&shown)?;
    } else {
        for Shown { path, entry } in shown {
            let Value::Object(fields) = serde_json::to_value(entry)? else { continue };
            let rows = fields
                .iter()
                .map(|(name, value)| vec![format!("  {name}"), words(value)])
                .filter(|row| !row[1].is_empty());
            say!("{}\n{}\n", console::printable(&path), console::table(rows.collect()));
        }
    }
    Ok(problems::report(&documents))
}

fn words(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.split_whitespace().collect::<Vec<_>>().join(" "),
        Value::Array(items) => items.iter().map(words).collect::<Vec<_>>().join(", "),
        Value::Object(fields) => {
            let filled = fields
                .iter()
                .map(|(name, value)| (name, words(value)))
                .filter(|(_, value)| !value.is_empty());
            filled.map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" ")
        }
        other => other.to_string(),
    }
}
