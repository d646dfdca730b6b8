//! Which of NVIDIA's samples are ported, and what the rest need.

use anyhow::{Result, bail};
use nsight_metadata::package_name;

use super::{Ported, Table, cell};

/// Each word of the data file's second column, and its heading.
const NEEDS: [(&str, &str); 5] = [
    ("gpu", "One GPU"),
    ("gpus", "Several GPUs"),
    ("library", "An NVIDIA library"),
    ("graphics", "A graphics API"),
    ("platform", "Another platform"),
];

/// `extras` are the ports of samples that have no entry upstream.
pub(super) fn page(upstream: &Table, ported: &[Ported], extras: &[&Ported]) -> Result<String> {
    let mut total = 0;
    let mut rest = Vec::new();
    for (place, cells) in upstream.rows() {
        total += 1;
        let column = |at: usize| cells.get(at).copied().unwrap_or_default();
        let name = column(0);
        let need = column(1);
        let details = column(2);
        if ported.iter().any(|sample| sample.package == package_name(name)) {
            continue;
        }
        if !need.is_empty() && NEEDS.iter().all(|(word, _)| *word != need) {
            let words = NEEDS.map(|(word, _)| word).join(", ");
            bail!("{place}: `{need}` is not a kind of need\n  fix: give one of {words}");
        }
        rest.push((need, format!("| `{name}` | {} |\n", cell(details))));
    }

    let mut page = format!(
        "# Coverage

Generated from the entries by `cargo xtask docs`.

**{} of the {total} entries** in release 12.5 of NVIDIA's samples are [ported](samples.md). The other {}
are below, each with the reason. What they need is model-labelled, from NVIDIA's entries and sources.
To port one on a machine that has it, start
[from its entry](writing-a-sample.md#from-an-nvidia-entry).
",
        total - rest.len(),
        rest.len(),
    );
    for (word, heading) in NEEDS.into_iter().chain([("", "Not labelled")]) {
        let rows: Vec<_> =
            rest.iter().filter(|(need, _)| *need == word).map(|(_, row)| &**row).collect();
        if !rows.is_empty() {
            page += &format!(
                "\n## {heading} ({})\n\n| entry | why not |\n|---|---|\n{}",
                rows.len(),
                rows.concat()
            );
        }
    }
    Ok(page + &extras_section(extras))
}

fn extras_section(extras: &[&Ported]) -> String {
    if extras.is_empty() {
        return String::new();
    }
    let mut section = format!(
        "
## Ported, with no entry upstream ({})

NVIDIA gives these samples no entry, so theirs were written here. They are not in the count above.

| entry | sample |
|---|---|
",
        extras.len()
    );
    for Ported { chapter, package, entry } in extras {
        section +=
            &format!("| `{}` | [`{package}`](../crates/{chapter}/{package}) |\n", entry.name);
    }
    section
}

#[test]
fn only_ported_upstream_entries_count() {
    let catalog = super::ported::catalog(&[
        ("oneSum", ""),
        ("notUpstream", ""),
        ("noXml", ""),
        ("begun", "<keywords><keyword>unported</keyword></keywords>"),
    ]);
    let text = "# A comment\noneSum\nbegun\tlibrary\tcuFFT\ndeleted\n".into();
    let ported = Ported::all(&catalog).unwrap();
    let without_entry = Table { path: "y".into(), text: "noXml\nnotBegun\n".into() };
    let extras = super::ported::named_in(&without_entry, &ported);
    let page = page(&Table { path: "x".into(), text }, &ported, &extras).unwrap();
    for phrase in [
        "**1 of the 3 entries**",
        "| `begun` | cuFFT |",
        "## Not labelled (1)",
        "with no entry upstream (1)",
        "| `noXml` | [`no_xml`](../crates/c/no_xml) |",
    ] {
        assert!(page.contains(phrase), "{page}");
    }
}
