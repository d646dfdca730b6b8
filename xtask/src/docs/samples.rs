//! The table of samples.

use anyhow::Result;
use runner::Catalog;

use super::cell;

pub(super) fn page(catalog: &Catalog) -> Result<String> {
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
