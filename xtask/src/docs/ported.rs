//! The samples that the pages count.

use anyhow::Result;
use nsight_metadata::{Entry, Mark, package_name};
use runner::Catalog;

use super::Table;

const READING_ORDER: [&str; 6] =
    ["introduction", "utilities", "concepts", "features", "libraries", "performance"];

/// A sample whose entry is not marked as unported.
pub(super) struct Ported<'a> {
    pub(super) chapter: &'a str,
    pub(super) package: &'a str,
    pub(super) entry: &'a Entry,
}

impl<'a> Ported<'a> {
    /// Chapter by chapter, in reading order.
    pub(super) fn all(catalog: &'a Catalog) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for sample in &catalog.samples {
            let entry = sample.valid_entry()?;
            if !entry.is_marked(Mark::Unported) {
                all.push(Self { chapter: &sample.chapter, package: &sample.package, entry });
            }
        }
        all.sort_by_key(Self::chapter_number);
        Ok(all)
    }

    pub(super) fn chapter_number(&self) -> usize {
        READING_ORDER.iter().position(|name| *name == self.chapter).unwrap_or(usize::MAX)
    }

    /// The runtime and driver calls that its entry names.
    pub(super) fn apis(&self) -> impl Iterator<Item = &'a str> {
        self.entry.runtime_apis.iter().chain(&self.entry.driver_apis).map(String::as_str)
    }
}

/// Those of the `ported` samples whose entry has its name in the first column of `table`.
pub(super) fn named_in<'a>(table: &Table, ported: &'a [Ported<'a>]) -> Vec<&'a Ported<'a>> {
    let packages: Vec<String> = table.rows().map(|(_, cells)| package_name(cells[0])).collect();
    ported.iter().filter(|sample| packages.iter().any(|name| name == sample.package)).collect()
}

/// A catalog of entries in the chapter `c`, each given as its name and the rest of its XML.
#[cfg(test)]
pub(super) fn catalog(entries: &[(&str, &str)]) -> Catalog {
    let sample = |(name, rest): &(&str, &str)| {
        let xml = format!("<entry><name>{name}</name>{rest}</entry>");
        let entry = nsight_metadata::Document::parse("x.xml", xml.as_bytes()).into_entry().unwrap();
        runner::Sample { chapter: "c".into(), package: entry.package(), entry: Ok(entry) }
    };
    Catalog { samples: entries.iter().map(sample).collect() }
}
