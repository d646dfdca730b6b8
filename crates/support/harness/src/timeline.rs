//! Draws when work ran, as text.

use std::fmt::{self, Write};
use std::ops::Range;
use std::time::Duration;

const COLUMNS: usize = 64;
const SYMBOLS: [char; 4] = ['#', '=', '+', '~'];

/// Spans of time in named rows, on one scale.
///
/// ```
/// use std::time::Duration;
/// let ms = Duration::from_millis;
///
/// let mut timeline = harness::Timeline::default();
/// timeline.add("stream 0", "kernel", ms(0)..ms(1));
/// timeline.add("stream 0", "copy", ms(2)..ms(16));
/// assert!(timeline.to_string().starts_with("stream 0 |####    ====="));
/// ```
#[derive(Debug, Default)]
pub struct Timeline {
    rows: Vec<String>,
    kinds: Vec<String>,
    /// Each with its row and its kind.
    spans: Vec<(usize, usize, Range<Duration>)>,
}

impl Timeline {
    /// Adds a span. Rows and kinds are drawn in the order in which they first come.
    pub fn add(&mut self, row: &str, kind: &str, span: Range<Duration>) {
        let number = |names: &mut Vec<String>, name: &str| {
            names.iter().position(|known| known == name).unwrap_or_else(|| {
                names.push(name.to_owned());
                names.len() - 1
            })
        };
        self.spans.push((number(&mut self.rows, row), number(&mut self.kinds, kind), span));
    }
}

impl fmt::Display for Timeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = self.spans.iter().map(|(.., span)| span.end).max().unwrap_or_default();
        let column =
            |time: Duration| (time.div_duration_f64(end) * COLUMNS as f64).round() as usize;
        let mut cells = vec![[' '; COLUMNS]; self.rows.len()];
        for (row, kind, span) in &self.spans {
            // Even the shortest span gets a column.
            let first = column(span.start).min(COLUMNS - 1);
            cells[*row][first..column(span.end).max(first + 1)].fill(SYMBOLS[kind % SYMBOLS.len()]);
        }
        let width = self.rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        for (row, cells) in self.rows.iter().zip(cells) {
            writeln!(f, "{row:width$} |{}|", String::from_iter(cells))?;
        }
        let mut legend = String::new();
        for (kind, symbol) in self.kinds.iter().zip(SYMBOLS.iter().cycle()) {
            write!(legend, "  {symbol} {kind}")?;
        }
        write!(f, "{:width$} 0{legend:^55}{:>7.3} ms", "", end.as_secs_f64() * 1e3)
    }
}
