//! Splits text into rows of cells.

use std::ops::Range;

use csv::{ReaderBuilder, StringRecord};

use crate::MOST_CELLS;
use crate::notation::is_number;

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    Byte(u8),
    /// Any run of spaces and tabs.
    Spaces,
}

/// Why text could not be split.
#[derive(Debug)]
pub(crate) enum Unsplittable {
    TooManyCells,
    UnclosedQuote { line: usize },
}

/// The rows that hold anything, less the empty cells at their ends.
#[derive(Debug, Default)]
pub(crate) struct Cells {
    /// Every cell, end to end, which spares an allocation for each.
    all: StringRecord,
    rows: Vec<Row>,
}

#[derive(Debug)]
pub(crate) struct Row {
    /// Counted from 1.
    pub(crate) line: usize,
    /// Whether the line starts with `# `. It can still name the columns, as NumPy's do.
    pub(crate) is_comment: bool,
    /// How many cells it was written with. Unlike its length, this counts empty ones at its end.
    pub(crate) written: usize,
    cells: Range<usize>,
}

impl Row {
    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }
}

impl Separator {
    /// The one that Excel's `sep=` line names, or else the one that finds most numbers near the start.
    pub(crate) fn of(text: &str) -> Self {
        const SAMPLED_BYTES: usize = 64 << 10;
        if let [b's', b'e', b'p', b'=', named, b'\n', ..] = text.as_bytes()
            && named.is_ascii()
        {
            return Self::Byte(*named);
        }
        let start = &text[..text.floor_char_boundary(SAMPLED_BYTES)];
        // In a tie the last wins, since `1,5;2,5` has two numbers either way.
        let candidates = [Self::Spaces, Self::Byte(b','), Self::Byte(b';'), Self::Byte(b'\t')];
        let best = candidates.into_iter().max_by_key(|candidate| candidate.numbers_in(start));
        best.expect("there are candidates")
    }

    fn numbers_in(self, text: &str) -> usize {
        let mut cells = Cells::default();
        // The text may end inside a quote. The rows before that still count.
        let _ = cells.extend(text, self);
        let numbers_in_row = |row: &Row| {
            let numbers = cells.of(row).filter(|cell| is_number(cell)).count();
            let is_sentence = self == Self::Spaces && 2 * numbers <= row.len();
            if row.is_comment || is_sentence { 0 } else { numbers }
        };
        cells.rows.iter().map(numbers_in_row).sum()
    }
}

impl Cells {
    /// Adds the rows of `text`, whose lines end in `\n`.
    pub(crate) fn extend(&mut self, text: &str, separator: Separator) -> Result<(), Unsplittable> {
        match separator {
            Separator::Byte(byte) => self.extend_from_csv(text, byte),
            Separator::Spaces => (1..)
                .zip(text.lines())
                .try_for_each(|(line, words)| self.push(line, words.split_ascii_whitespace())),
        }
    }

    fn extend_from_csv(&mut self, text: &str, separator: u8) -> Result<(), Unsplittable> {
        let mut reader = ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let mut record = StringRecord::new();
        let mut start = reader.position().clone();
        while reader.read_record(&mut record).expect("UTF-8 in memory splits at an ASCII byte") {
            let end = reader.position().clone();
            let with_empty_lines = &text.as_bytes()[start.byte() as usize..end.byte() as usize];
            let empty_lines = with_empty_lines.iter().take_while(|&&byte| byte == b'\n').count();
            let line = start.line() as usize + empty_lines;
            let source = &with_empty_lines[empty_lines..];

            let quotes = || source.iter().filter(|&&byte| byte == b'"').count();
            if record.as_slice().contains('\n') && quotes() % 2 == 1 {
                return Err(Unsplittable::UnclosedQuote { line });
            }
            if source.trim_ascii() == b"\"\"" {
                // This is how pandas writes a missing value in a single column.
                self.rows.push(Row { line, is_comment: false, written: 1, cells: 0..0 });
            }
            self.push(line, record.iter())?;
            start = end;
        }
        Ok(())
    }

    fn push<'a>(
        &mut self,
        line: usize,
        cells: impl Iterator<Item = &'a str>,
    ) -> Result<(), Unsplittable> {
        let mut cells = cells.map(|cell| cell.trim().trim_matches('"')).peekable();
        let first = cells.peek().copied().unwrap_or_default();
        if first.starts_with("```") || first.starts_with("sep=") {
            return Ok(());
        }
        // Without the space it may be a spreadsheet's error, such as `#N/A`.
        let is_comment = first == "#" || first.starts_with("# ");
        cells.next_if_eq(&"#");

        let start = self.all.len();
        let mut end = start;
        for cell in cells {
            if self.all.len() == MOST_CELLS {
                return Err(Unsplittable::TooManyCells);
            }
            self.all.push_field(cell);
            if !cell.is_empty() {
                end = self.all.len();
            }
        }
        let written = self.all.len() - start;
        self.all.truncate(end);
        if end > start {
            self.rows.push(Row { line, is_comment, written, cells: start..end });
        }
        Ok(())
    }

    pub(crate) fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub(crate) fn of(&self, row: &Row) -> impl Iterator<Item = &str> + use<'_> {
        row.cells.clone().map(|index| &self.all[index])
    }

    /// A cell past the end of its row is empty.
    pub(crate) fn get(&self, row: &Row, column: usize) -> &str {
        if column < row.len() { &self.all[row.cells.start + column] } else { "" }
    }
}
