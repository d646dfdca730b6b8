//! What a sample found: its checks, its measurements, and what it wants shown.

use std::fmt::{Debug, Display};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use serde::Serialize;

/// What a sample hands to the harness, which prints it as text or as JSON.
///
/// A run passes if it made at least one check, and all of them held.
#[derive(Debug, Default)]
pub struct Report {
    /// Shared, so that a run that is interrupted can still print them.
    pub(crate) findings: Arc<Mutex<Findings>>,
}

#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub(crate) checks: Vec<Check>,
    pub(crate) measurements: Vec<Measurement>,
    pub(crate) facts: Vec<Fact>,
    /// What `--csv` prints: a header, and rows.
    pub(crate) records: Vec<Vec<String>>,
    /// Paragraphs for a reader. JSON leaves them out.
    pub(crate) exhibits: Vec<String>,
    /// What takes their place under the entry's name, without `--csv` and with it.
    pub(crate) for_scripts: Vec<String>,
    pub(crate) csv_for_scripts: Vec<String>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Check {
    pub(crate) name: String,
    pub(crate) passed: bool,
    pub(crate) detail: String,
}

#[derive(Debug, Serialize)]
pub(crate) struct Measurement {
    pub(crate) name: String,
    pub(crate) value: f64,
    pub(crate) unit: &'static str,
    /// Whether an exhibit shows it already.
    #[serde(skip)]
    pub(crate) tabulated: bool,
}

/// Something that is so about a device, and was not measured.
#[derive(Debug, Serialize)]
pub(crate) struct Fact {
    pub(crate) subject: String,
    pub(crate) name: String,
    pub(crate) value: String,
}

/// What a measurement is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// A number of things.
    Count,
    /// Bytes of memory.
    Bytes,
    /// Ticks of a multiprocessor's clock.
    Cycles,
    /// One figure over another.
    Ratio,
    /// Milliseconds.
    Milliseconds,
    /// 10^9 bytes a second.
    GigabytesPerSecond,
    /// 10^9 floating-point operations a second.
    Gigaflops,
}

impl Report {
    /// Checks every element of `actual` against `expected` of its index.
    pub fn check_each<T: PartialEq + Debug>(
        &mut self,
        name: impl Into<String>,
        actual: &[T],
        mut expected: impl FnMut(usize) -> T,
    ) {
        self.check_all(
            name,
            actual.iter().enumerate().map(|(index, actual)| {
                let expected = expected(index);
                if *actual == expected {
                    Ok(())
                } else {
                    Err(format!("is {actual:?}, not {expected:?}"))
                }
            }),
        );
    }

    /// Checks a sequence of verdicts, one for each element. An `Err` says what is wrong with its
    /// element. A sequence with none fails, since it shows nothing.
    pub fn check_all(
        &mut self,
        name: impl Into<String>,
        verdicts: impl IntoIterator<Item = Result<(), String>>,
    ) {
        let mut total = 0usize;
        let mut wrong = 0usize;
        let mut first = None;
        for verdict in verdicts {
            if let Err(problem) = verdict {
                wrong += 1;
                first.get_or_insert((total, problem));
            }
            total += 1;
        }
        let detail = match first {
            Some((index, problem)) => {
                format!("{wrong} of {total} wrong; element {index} {problem}")
            }
            None if total == 0 => "there was nothing to check".to_owned(),
            None => format!("all {total} right"),
        };
        self.findings.lock().checks.push(Check {
            name: name.into(),
            passed: total > 0 && wrong == 0,
            detail,
        });
    }

    /// Checks one value.
    pub fn check_eq<T: PartialEq + Debug>(
        &mut self,
        name: impl Into<String>,
        actual: T,
        expected: T,
    ) {
        let passed = actual == expected;
        let detail =
            if passed { format!("{actual:?}") } else { format!("{actual:?}, not {expected:?}") };
        self.findings.lock().checks.push(Check { name: name.into(), passed, detail });
    }

    /// Checks that `actual` is within `tolerance` of `expected`. A NaN never is.
    pub fn check_close(
        &mut self,
        name: impl Into<String>,
        actual: f64,
        expected: f64,
        tolerance: f64,
    ) {
        let error = (actual - expected).abs();
        let detail = format!("{actual:.9e} is off by {error:.1e}, and {tolerance:.1e} is allowed");
        self.findings.lock().checks.push(Check {
            name: name.into(),
            passed: error <= tolerance,
            detail,
        });
    }

    /// Checks every element of `actual` against `expected` of its index, which gives a value and how
    /// far from it the element may be. A NaN is never that close.
    pub fn check_each_close<T: Copy + Into<f64>>(
        &mut self,
        name: impl Into<String>,
        actual: &[T],
        mut expected: impl FnMut(usize) -> (f64, f64),
    ) {
        let verdicts = actual.iter().enumerate().map(|(index, &actual)| {
            let actual = actual.into();
            let (expected, tolerance) = expected(index);
            if (actual - expected).abs() <= tolerance {
                Ok(())
            } else {
                Err(format!("is {actual:e}, not within {tolerance:.1e} of {expected:e}"))
            }
        });
        self.check_all(name, verdicts);
    }

    /// Records a check that failed before there was anything to compare.
    pub(crate) fn fail(&mut self, name: String, detail: String) {
        self.findings.lock().checks.push(Check { name, passed: false, detail });
    }

    /// Records a figure.
    pub fn measure(&mut self, name: impl Into<String>, value: f64, unit: Unit) {
        let unit = match unit {
            Unit::Count => "count",
            Unit::Bytes => "bytes",
            Unit::Cycles => "cycles",
            Unit::Ratio => "ratio",
            Unit::Milliseconds => "ms",
            Unit::GigabytesPerSecond => "GB/s",
            Unit::Gigaflops => "GFLOP/s",
        };
        self.findings.lock().measurements.push(Measurement {
            name: name.into(),
            value,
            unit,
            tabulated: false,
        });
    }

    /// Records a time.
    pub fn time(&mut self, name: impl Into<String>, time: Duration) {
        self.measure(name, time.as_nanos() as f64 / 1e6, Unit::Milliseconds);
    }

    /// Records the rate at which `bytes` moved.
    pub fn bandwidth(&mut self, name: impl Into<String>, bytes: usize, time: Duration) {
        self.measure(name, bytes as f64 / time.as_nanos().max(1) as f64, Unit::GigabytesPerSecond);
    }

    /// Shows a line of text or a drawing, such as a [`Timeline`](crate::Timeline).
    pub fn show(&mut self, exhibit: impl Display) {
        let text = exhibit.to_string();
        self.findings.lock().exhibits.push(text);
    }

    /// Shows a table.
    pub fn table<const N: usize>(
        &mut self,
        header: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        self.show(columns([header.map(str::to_owned)].into_iter().chain(rows)));
    }
}

/// Lines of cells, padded so that the columns line up.
pub(crate) fn columns<const N: usize>(rows: impl Iterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = rows.collect();
    let widths: [usize; N] =
        std::array::from_fn(|n| rows.iter().map(|row| row[n].chars().count()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells: String =
            row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
        cells.trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_nan_an_empty_output_and_a_wrong_last_element_all_fail() {
        let mut report = Report::default();
        report.check_close("nan", f64::NAN, 1.0, f64::INFINITY);
        report.check_each_close("nans", &[f32::NAN], |_| (1.0, f64::INFINITY));
        report.check_each("empty", &[0u32; 0], |_| 0);
        report.check_each("last", &[0, 1, 9], |index| index);
        let checks = &report.findings.lock().checks;
        assert!(checks.iter().all(|check| !check.passed));
        assert_eq!(checks[3].detail, "1 of 3 wrong; element 2 is 9, not 2");
    }
}
