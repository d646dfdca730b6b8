//! Results that programs read and that are not single figures.

use crate::report::{Fact, Findings, Report};

impl Report {
    /// Records what is known about `subject`, as pairs of a name and a value, and shows it as a table.
    pub fn facts(
        &mut self,
        subject: &str,
        facts: impl IntoIterator<Item = (impl Into<String>, String)>,
    ) {
        let rows: Vec<_> = facts.into_iter().map(|(name, value)| [name.into(), value]).collect();
        self.table(
            [subject, ""],
            rows.iter().map(|[name, value]| [format!("  {name}"), value.clone()]),
        );
        self.findings.lock().facts.extend(rows.into_iter().map(|[name, value]| Fact {
            subject: subject.into(),
            name,
            value,
        }));
    }

    /// Shows a table that is also what `--csv` prints, in a sample [`with_csv`](crate::Sample::with_csv).
    pub fn records<const N: usize>(
        &mut self,
        header: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let rows: Vec<_> = rows.into_iter().collect();
        let all = [header.map(str::to_owned)].into_iter().chain(rows.iter().cloned());
        self.findings.lock().records = all.map(Vec::from).collect();
        self.table(header, rows);
    }
}

impl Findings {
    /// The records, without the padding that lines them up, and each with the device that it is about.
    pub(crate) fn csv(&self, device: &str) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for (number, cells) in self.records.iter().enumerate() {
            let last = if number == 0 { "device" } else { device };
            let cells = cells.iter().map(|cell| cell.trim()).chain([last]);
            writer.write_record(cells).expect("all records are of one length");
        }
        let bytes = writer.into_inner().expect("a `Vec` takes any write");
        String::from_utf8_lossy(&bytes).trim_end().to_owned()
    }
}
