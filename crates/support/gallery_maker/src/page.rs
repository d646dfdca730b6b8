//! The gallery's page.

use crate::exhibit::Exhibit;

const COLUMNS: usize = 3;

const HEAD: &str = "# Gallery

Each picture is a sample's own output, scaled down, from a run that passed its checks. Run one with
`cargo run -p NAME`, and it opens [a window](graphics.md). `cargo xtask gallery` makes this page from
[these arguments](gallery/commands.txt).
";

pub(crate) fn text(exhibits: &[&Exhibit]) -> String {
    let mut page = format!("{HEAD}\n{}|\n{}|\n", "| ".repeat(COLUMNS), "|:-:".repeat(COLUMNS));
    for row in exhibits.chunks(COLUMNS) {
        for exhibit @ Exhibit { chapter, package, .. } in row {
            let picture = format!("![](gallery/{})", exhibit.file());
            page += &format!("| [{picture}<br>`{package}`](../crates/{chapter}/{package}) ");
        }
        page += "|\n";
    }
    page
}
