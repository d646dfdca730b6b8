//! `list`: finds samples.

use anyhow::{Result, bail};
use serde::Serialize;

use crate::{Catalog, console, say};

/// Find samples by name, concept, dependency or CUDA API
#[derive(clap::Args, Debug)]
pub struct Args {
    /// Part of any of those, in any letter case, with or without `-` and `_` [default: every sample]
    word: Option<String>,

    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    package: &'a str,
    name: &'a str,
    chapter: &'a str,
    title: Option<&'a str>,
    concepts: Vec<&'a String>,
    keywords: &'a [String],
    dependencies: &'a [String],
    apis: Vec<&'a String>,
}

/// Prints the samples that match. Finding none is a failure, as with grep.
pub fn run(args: &Args, catalog: &Catalog) -> Result<bool> {
    let word = args.word.as_deref().unwrap_or_default().trim();
    let mut rows = Vec::new();
    for sample in &catalog.samples {
        let entry = sample.valid_entry()?;
        let row = Row {
            package: &sample.package,
            name: &entry.name,
            chapter: &sample.chapter,
            title: entry.title.as_deref(),
            concepts: entry.concepts.iter().map(|concept| &concept.name).collect(),
            keywords: &entry.keywords,
            dependencies: &entry.dependencies,
            apis: entry.runtime_apis.iter().chain(&entry.driver_apis).collect(),
        };
        let lists = row
            .concepts
            .iter()
            .chain(&row.apis)
            .copied()
            .chain(row.keywords)
            .chain(row.dependencies);
        let mut terms =
            lists.map(String::as_str).chain([row.package, row.name, row.chapter]).chain(row.title);
        if terms.any(|term| bare(term).contains(&bare(word))) {
            rows.push(row);
        }
    }
    if args.json {
        console::json(&rows)?;
    } else if !rows.is_empty() {
        let cells = |row: &Row<'_>| {
            let title = row.title.unwrap_or_default();
            let dependencies = row.dependencies.join(" ");
            [row.package, row.chapter, title, &dependencies].map(String::from).to_vec()
        };
        say!("{}", console::table(rows.iter().map(cells).collect()));
    }
    if rows.is_empty() {
        bail!("no sample matches `{word}`; give a shorter word, or none to see them all");
    }
    Ok(true)
}

/// `simple-vote`, `simple_vote` and `simpleVote` are the same word.
fn bare(text: &str) -> String {
    text.to_lowercase().replace(['-', '_', ' '], "")
}
