//! `cargo xtask metadata import`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use nsight_metadata::{Document, Import};
use runner::console::printable;
use runner::say;

use crate::problems;

/// Print the entry inside text that was copied from a web page
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The text
    file: PathBuf,
}

pub(crate) fn run(args: &Args) -> Result<bool> {
    let page = Document::open(&args.file);
    let Some(import) = Import::find(page.text()).filter(|_| page.is_text()) else {
        if page.is_text() {
            bail!(
                "{} has no `<entry>` ... `</entry>` in it; copy the whole entry again",
                args.file.display()
            );
        }
        return Ok(problems::report(&[page]));
    };
    for line in &import.surrounding {
        eprintln!("dropped: {}", printable(line));
    }
    for (count, what) in
        [(import.gutter_lines, "lines of `|` gutter"), (import.numbered_lines, "line numbers")]
    {
        if count > 0 {
            eprintln!("dropped: {count} {what}");
        }
    }
    if import.surrounding.is_empty() && import.gutter_lines + import.numbered_lines == 0 {
        eprintln!("dropped nothing");
    }
    // Even with errors, so that there is something to correct.
    say!("{}", import.xml.trim_end());
    Ok(problems::report(&[Document::parse("the printed entry", import.xml.as_bytes())]))
}
