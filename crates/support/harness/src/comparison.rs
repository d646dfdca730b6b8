//! Shows one figure for each of several ways to do something, in each of several cases.

use crate::{Report, Unit};

impl Report {
    /// Records figures and shows them as a table, with a column for each of `cases`. JSON names each
    /// figure `row, case`.
    pub fn comparison(
        &mut self,
        title: &str,
        unit: Unit,
        cases: &[impl AsRef<str>],
        rows: &[(impl AsRef<str>, Vec<f64>)],
    ) {
        let cell = |text: &str| format!("  {text:>10}");
        let header: String = cases.iter().map(|case| cell(case.as_ref())).collect();
        let mut lines = Vec::new();
        for (name, figures) in rows {
            let name = name.as_ref();
            let mut cells = String::new();
            for (case, &figure) in cases.iter().zip(figures) {
                self.tabulated(|report| {
                    report.measure(format!("{name}, {}", case.as_ref()), figure, unit);
                });
                cells += &cell(&format!("{figure:.3}"));
            }
            lines.push([name.to_owned(), cells]);
        }
        self.table([title, &header], lines);
    }
}
