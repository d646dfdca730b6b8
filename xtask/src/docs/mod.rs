//! `cargo xtask docs`: the pages that are generated from the entries and the benchmark's results.

mod benchmarks;
mod coverage;
mod cuda_to_rust;
mod ported;
mod samples;
mod table;

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use runner::{Catalog, say};

use crate::workspace;
use ported::Ported;
use table::Table;

pub(crate) fn run() -> Result<bool> {
    for (path, text) in pages()? {
        workspace::write(&path, &text)?;
        say!("wrote {}", workspace::relative(&path).display());
    }
    Ok(true)
}

/// The pages that do not say what their sources do. A mistake in a data file is an error.
pub(crate) fn stale() -> Result<Vec<PathBuf>> {
    // By lines, since git may check the pages out with CRLF.
    let is_current = |path: &PathBuf, text: &str| {
        fs::read_to_string(path).is_ok_and(|old| old.lines().eq(text.lines()))
    };
    Ok(pages()?
        .into_iter()
        .filter(|(path, text)| !is_current(path, text))
        .map(|(path, _)| path)
        .collect())
}

fn pages() -> Result<Vec<(PathBuf, String)>> {
    let root = workspace::root();
    let catalog = Catalog::load_quietly(&root)?;
    let docs = root.join("docs");
    let ported = Ported::all(&catalog)?;
    let without_entry = Table::open(&root, "upstream_without_entry.tsv")?;
    let extras = without_entry.map_or(Vec::new(), |table| ported::named_in(&table, &ported));
    let mut pages = vec![(docs.join("samples.md"), samples::page(&ported, &extras))];
    if let Some(table) = Table::open(&root, "cuda_to_rust.tsv")? {
        pages.push((docs.join("cuda-to-rust.md"), cuda_to_rust::page(&root, &table, &ported)?));
    }
    if let Some(table) = Table::open(&root, "upstream.tsv")? {
        pages.push((docs.join("coverage.md"), coverage::page(&table, &ported, &extras)?));
    }
    pages.extend(benchmarks::pages(&docs)?);
    Ok(pages)
}

/// `text` on one line, with nothing left that Markdown would act on.
fn cell(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    line.chars()
        .flat_map(|c| "\\`*_[]<>|&~".contains(c).then_some('\\').into_iter().chain([c]))
        .collect()
}

#[test]
fn an_entrys_text_stays_text() {
    assert_eq!(cell("a|b\n <i>[x](y)"), r"a\|b \<i\>\[x\](y)");
}
