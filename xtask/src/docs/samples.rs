//! The table of samples.

use nsight_metadata::{Entry, Mark};

use super::{Ported, cell};

const HEAD: &str = "# The samples

Generated from the entries by `cargo xtask docs`. Run one with `cargo run -p NAME`. The last column
says whether it runs on [the CPU device](cpu-device.md), with no GPU.
";

/// `extras` are the ports of samples that have no entry upstream.
pub(super) fn page(ported: &[Ported], extras: &[&Ported]) -> String {
    let mut page = String::from(HEAD);
    if !extras.is_empty() {
        page += "\nA † marks the port of a sample that NVIDIA gives no entry. [Coverage](coverage.md) counts those apart.\n";
    }
    for chapter in ported.chunk_by(|a, b| a.chapter == b.chapter) {
        page += &format!(
            "\n## {}\n\n| sample | what it shows | concepts | lowest SM | dependencies | CPU device |\n|---|---|---|---|---|---|\n",
            cell(chapter[0].chapter)
        );
        for Ported { chapter, package, entry } in chapter {
            let concepts: Vec<_> = entry.concepts.iter().map(|concept| &*concept.name).collect();
            let is_extra = extras.iter().any(|extra| extra.package == *package);
            let dagger = if is_extra { " †" } else { "" };
            page += &format!(
                "| [`{package}`](../crates/{chapter}/{package}){dagger} | {} | {} | {} | {} | {} |\n",
                cell(entry.description.as_deref().unwrap_or_default()),
                cell(&concepts.join(", ")),
                entry.supported_sms().next().map_or(String::new(), |sm| sm.short()),
                cell(&entry.dependencies.join(", ")),
                on_cpu_device(entry),
            );
        }
    }
    page
}

fn on_cpu_device(entry: &Entry) -> &'static str {
    match (entry.is_marked(Mark::GpuOnly), entry.is_marked(Mark::SeveralGpus)) {
        (false, false) => "yes",
        (false, true) => "yes, with `--cpu-devices 2`. It has not run on several GPUs",
        (true, false) => "no",
        (true, true) => "no. It has not run on several GPUs",
    }
}

#[test]
fn keywords_decide_who_is_listed_and_how() {
    let catalog = super::ported::catalog(&[
        ("mine", "<keywords><keyword>Unported</keyword></keywords>"),
        ("raw", "<keywords><keyword>GPU only</keyword></keywords>"),
        ("pair", "<keywords><keyword>several GPUs</keyword></keywords>"),
    ]);
    let ported = Ported::all(&catalog).unwrap();
    let page = page(&ported, &[&ported[1]]);
    let row = |name: &str| page.lines().find(|line| line.contains(&format!("`{name}`")));
    assert_eq!(row("mine"), None);
    assert!(row("raw").unwrap().ends_with("| no |"));
    assert!(row("pair").unwrap().contains("has not run on several GPUs"));
    assert!(row("pair").unwrap().contains('†') && !row("raw").unwrap().contains('†'));
}
