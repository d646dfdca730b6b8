//! `cargo xtask docs`: the pages that are generated from the entries.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use runner::{Catalog, say};

use crate::workspace;

pub(crate) fn run() -> Result<bool> {
    for (path, text) in pages()? {
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        say!("wrote {}", workspace::relative(&path).display());
    }
    Ok(true)
}

/// The pages that do not say what the entries do.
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
    Ok(vec![(root.join("docs/samples.md"), samples(&Catalog::load(&root)?)?)])
}

fn samples(catalog: &Catalog) -> Result<String> {
    let mut page = String::from(
        "# The samples\n\nGenerated from the entries by `cargo xtask docs`. Run one with `cargo run -p NAME`.\n",
    );
    let mut chapters: Vec<_> = catalog.samples.chunk_by(|a, b| a.chapter == b.chapter).collect();
    let reading_order =
        ["introduction", "utilities", "concepts", "features", "libraries", "performance"];
    chapters.sort_by_key(|chapter| {
        reading_order.iter().position(|name| *name == chapter[0].chapter).unwrap_or(usize::MAX)
    });
    for chapter in chapters {
        page += &format!(
            "\n## {}\n\n| sample | what it shows | concepts | lowest SM | dependencies |\n|---|---|---|---|---|\n",
            cell(&chapter[0].chapter)
        );
        for sample in chapter {
            let entry = sample.valid_entry()?;
            let concepts: Vec<_> = entry.concepts.iter().map(|concept| &*concept.name).collect();
            page += &format!(
                "| [`{package}`](../crates/{}/{package}) | {} | {} | {} | {} |\n",
                sample.chapter,
                cell(entry.description.as_deref().unwrap_or_default()),
                cell(&concepts.join(", ")),
                entry.supported_sms().next().map_or(String::new(), |sm| sm.short()),
                cell(&entry.dependencies.join(", ")),
                package = sample.package,
            );
        }
    }
    Ok(page)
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
