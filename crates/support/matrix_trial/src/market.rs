//! Reads Matrix Market files, the format of the public collections of sparse matrices.
//!
//! The first line says how the matrix is stored. After any comments comes its size, and then an entry
//! on each line.

use std::collections::HashSet;
use std::fmt::Display;

use anyhow::{Context, Result, anyhow, bail, ensure};
use cuda_libraries::Csr;
use harness::quoted;

const EXAMPLE: &str = "`%%MatrixMarket matrix coordinate real general`";

/// A row and a column, from 0, and a value.
type Entry = (usize, usize, f64);

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// A row, a column and a value on each line.
    Coordinate,
    /// A row and a column only. Each value is 1.
    Pattern,
    /// Every value, column by column.
    Array,
}

/// What stands across the diagonal from an entry, and is left out of the file.
#[derive(Clone, Copy, PartialEq)]
enum Mirror {
    Nothing,
    Same,
    Negated,
}

/// The matrix in a file, which must be real and square, and have an entry in every row.
pub(crate) fn parse(bytes: &[u8]) -> Result<Csr<f64>> {
    ensure!(
        !bytes.starts_with(b"\x1f\x8b"),
        "it is compressed\n  fix: unpack it with `tar xf` or `gunzip`, and give the .mtx file"
    );
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let (layout, mirror) = parse_header(lines.next().map_or("", |(_, line)| line))?;

    let mut lines = lines.filter(|(_, line)| !line.starts_with('%'));
    let (number, line) = lines.next().context("it ends before the line with the matrix's size")?;
    let (n, promised) = parse_size(line, layout, mirror).map_err(at_line(number))?;

    let mut places = array_places(n, mirror);
    let mut entries = Vec::new();
    for (number, line) in lines {
        let surplus =
            || anyhow!("there are more entries than the {promised} that the size promises");
        ensure!(entries.len() < promised, at_line(number)(surplus()));
        entries.push(parse_entry(line, layout, n, &mut places).map_err(at_line(number))?);
    }
    ensure!(
        entries.len() == promised,
        "it has {} of the {promised} entries that its size promises\n  fix: give the whole file",
        entries.len()
    );
    if layout == Layout::Array {
        entries.retain(|&(.., value)| value != 0.0);
    }
    add_mirror_images(&mut entries, mirror)?;

    // This also keeps a huge size in a small file from taking any memory.
    ensure!(
        entries.len() >= n,
        "the matrix is singular: it has {n} rows and only {} entries",
        entries.len()
    );
    let matrix = Csr::from_entries(n, entries)?;
    ensure!(
        matrix.values().iter().all(|value: &f64| value.is_finite()),
        "entries in the same place add up to more than a number can hold"
    );
    Ok(matrix)
}

fn at_line<E: Display>(number: usize) -> impl Fn(E) -> anyhow::Error {
    move |error| anyhow!("line {number}: {error}")
}

fn parse_header(line: &str) -> Result<(Layout, Mirror)> {
    let lower_case = line.to_ascii_lowercase();
    let words: Vec<&str> = lower_case.trim_start_matches('%').split_whitespace().collect();
    let ["matrixmarket", "matrix", format, field, symmetry] = words[..] else {
        bail!(
            "it starts with {}\n  fix: give a Matrix Market file, whose first line is like {EXAMPLE}",
            quoted(line)
        );
    };
    let layout = match (format, field) {
        (_, "complex") => bail!("the matrix is complex\n  fix: give a real one"),
        ("coordinate", "pattern") => Layout::Pattern,
        ("coordinate", "real" | "double" | "integer" | "unsigned-integer") => Layout::Coordinate,
        ("array", "real" | "double" | "integer" | "unsigned-integer") => Layout::Array,
        _ => bail!(
            "{} is no known kind of matrix\n  fix: give `coordinate` or `array`, and `real`, `integer` or `pattern`",
            quoted(&format!("{format} {field}"))
        ),
    };
    let mirror = match symmetry {
        "general" => Mirror::Nothing,
        "symmetric" | "hermitian" => Mirror::Same,
        "skew-symmetric" => Mirror::Negated,
        _ => bail!(
            "{} is no known symmetry\n  fix: give `general`, `symmetric` or `skew-symmetric`",
            quoted(symmetry)
        ),
    };
    Ok((layout, mirror))
}

/// The words of a line, up to a comment.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split('%').next().unwrap_or_default().split_whitespace()
}

/// The side of the matrix, and how many entries the file should have.
fn parse_size(line: &str, layout: Layout, mirror: Mirror) -> Result<(usize, usize)> {
    let numbers: Option<Vec<usize>> = words(line).map(|word| word.parse().ok()).collect();
    let (rows, columns, listed) = match (layout, numbers.as_deref()) {
        (Layout::Array, Some(&[rows, columns])) => (rows, columns, None),
        (Layout::Array, _) => bail!("{} is not the numbers of rows and columns", quoted(line)),
        (_, Some(&[rows, columns, entries])) => (rows, columns, Some(entries)),
        _ => bail!("{} is not the numbers of rows, columns and entries", quoted(line)),
    };
    ensure!(rows == columns, "the matrix is {rows} x {columns}\n  fix: give a square one");
    let most = i32::MAX as usize;
    ensure!((1..=most).contains(&rows), "the matrix has {rows} rows\n  fix: give 1 to {most}");
    let in_array = match mirror {
        Mirror::Nothing => rows * rows,
        Mirror::Same => rows * (rows + 1) / 2,
        Mirror::Negated => rows * (rows - 1) / 2,
    };
    Ok((rows, listed.unwrap_or(in_array)))
}

/// The row and the column of each value of an array.
fn array_places(n: usize, mirror: Mirror) -> impl Iterator<Item = (usize, usize)> {
    (0..n).flat_map(move |column| {
        let first_row = match mirror {
            Mirror::Nothing => 0,
            Mirror::Same => column,
            Mirror::Negated => column + 1,
        };
        (first_row..n).map(move |row| (row, column))
    })
}

fn parse_entry(
    line: &str,
    layout: Layout,
    n: usize,
    places: &mut impl Iterator<Item = (usize, usize)>,
) -> Result<Entry> {
    let index = |word: &str| {
        let index = word.parse::<usize>().ok().filter(|index| (1..=n).contains(index));
        let wrong = || format!("{} is not a row or a column from 1 to {n}", quoted(word));
        index.map(|index| index - 1).with_context(wrong)
    };
    match (layout, &words(line).collect::<Vec<_>>()[..]) {
        (Layout::Coordinate, [row, column, value]) => {
            Ok((index(row)?, index(column)?, parse_value(value)?))
        }
        (Layout::Coordinate, _) => bail!("{} is not a row, a column and a value", quoted(line)),
        (Layout::Pattern, [row, column]) => Ok((index(row)?, index(column)?, 1.0)),
        (Layout::Pattern, _) => bail!("{} is not a row and a column", quoted(line)),
        (Layout::Array, [value]) => {
            let (row, column) = places.next().context("the array is full")?;
            Ok((row, column, parse_value(value)?))
        }
        (Layout::Array, _) => bail!("{} is not one value", quoted(line)),
    }
}

fn parse_value(word: &str) -> Result<f64> {
    // Fortran writes the exponent of a double with a D.
    let value = word.replace(['d', 'D'], "e").parse().ok().filter(|value: &f64| value.is_finite());
    value.with_context(|| format!("{} is not a finite number, such as -1.5e3", quoted(word)))
}

/// Adds the entries that the file leaves out. It may hold either triangle, but no pair from both.
fn add_mirror_images(entries: &mut Vec<Entry>, mirror: Mirror) -> Result<()> {
    if mirror == Mirror::Nothing {
        return Ok(());
    }
    let places = entries.iter().map(|&(row, column, _)| (row, column));
    let above: HashSet<_> = places.filter(|(row, column)| row < column).collect();
    let mut images = Vec::new();
    for &(row, column, value) in &*entries {
        let [i, j] = [row + 1, column + 1];
        ensure!(
            !above.contains(&(column, row)),
            "it has both ({i}, {j}) and ({j}, {i}), though its first line says that one implies the other\n  \
             fix: end the first line with `general`, or keep one triangle"
        );
        ensure!(
            mirror == Mirror::Same || row != column || value == 0.0,
            "({i}, {j}) is {value}, and a skew-symmetric matrix has only zeros on its diagonal"
        );
        if row != column {
            images.push((column, row, if mirror == Mirror::Same { value } else { -value }));
        }
    }
    entries.extend(images);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(kind: &str, body: &str) -> String {
        format!("%%MatrixMarket matrix {kind}\n{}\n", body.replace('|', "\n"))
    }

    fn dense(bytes: impl AsRef<[u8]>) -> [[f64; 2]; 2] {
        let matrix = parse(bytes.as_ref()).unwrap();
        [0, 1].map(|row| [0, 1].map(|column| matrix.get(row, column)))
    }

    #[test]
    fn each_kind_of_file_gives_its_matrix() {
        for (kind, body, expected) in [
            (
                "coordinate real general",
                "2 2 3|2 1 -.5|1 1 1e1|1 2 +3.",
                [[10.0, 3.0], [-0.5, 0.0]],
            ),
            ("coordinate integer general", "2 2 3|1 1 2|2 2 5|1 1 4", [[6.0, 0.0], [0.0, 5.0]]),
            ("coordinate real symmetric", "2 2 2|1 1 2|2 1 1.5D+01", [[2.0, 15.0], [15.0, 0.0]]),
            ("coordinate real symmetric", "2 2 2|1 1 2|1 2 3", [[2.0, 3.0], [3.0, 0.0]]),
            ("coordinate real skew-symmetric", "2 2 1|2 1 3", [[0.0, -3.0], [3.0, 0.0]]),
            ("coordinate pattern symmetric", "2 2 2|2 1|2 2", [[0.0, 1.0], [1.0, 1.0]]),
            ("array real general", "2 2|1|2|3|0", [[1.0, 3.0], [2.0, 0.0]]),
            ("array integer symmetric", "2 2|1|2|3", [[1.0, 2.0], [2.0, 3.0]]),
            ("array real skew-symmetric", "2 2|7", [[0.0, -7.0], [7.0, 0.0]]),
        ] {
            assert_eq!(dense(file(kind, body)), expected, "{kind}: {body}");
        }
    }

    #[test]
    fn how_it_was_saved_changes_nothing() {
        let clean = file("coordinate real general", "% by Jos\u{e9}|2 2 2|1 2 3|2 1 4");
        let utf16 = "\u{feff}".encode_utf16().chain(clean.encode_utf16());
        for saved in [
            clean.to_uppercase().into_bytes(),
            clean.replace('\n', " \r\n\r\n").into_bytes(),
            clean.replace('\n', "\r").into_bytes(),
            clean.replace(' ', " \t").trim_end().into(),
            clean.replace("3\n", "3 % upper\n%\n").into_bytes(),
            format!("\u{feff}\n{clean}").into_bytes(),
            clean.chars().map(|latin1| latin1 as u8).collect(),
            utf16.flat_map(u16::to_le_bytes).collect(),
        ] {
            assert_eq!(dense(&saved), [[0.0, 3.0], [4.0, 0.0]], "{saved:?}");
        }
    }

    #[test]
    fn each_fault_is_named() {
        const REAL: &str = "coordinate real general";
        for (kind, body, expected) in [
            ("coordinate complex general", "1 1 1|1 1 1 0", "is complex"),
            ("array pattern general", "1 1", "`array pattern` is no known kind"),
            ("coordinate real", "1 1 1|1 1 1", "whose first line is like"),
            (REAL, "% only this", "ends before"),
            (REAL, "2 3 1|1 1 1", "line 2: the matrix is 2 x 3"),
            (REAL, "0 0 0", "has 0 rows"),
            (REAL, "2 2|1 1 1", "line 2: `2 2` is not the numbers"),
            (REAL, "2 2 2|0 1 1|2 2 1", "line 3: `0` is not a row or a column from 1 to 2"),
            (REAL, "2 2 2|1 1 1,5|2 2 1", "line 3: `1,5` is not a finite number"),
            (REAL, "2 2 2|1 1 1|2 2 NaN", "line 4: `NaN` is not a finite number"),
            (REAL, "1 1 2|1 1 1e308|1 1 1e308", "add up to more"),
            (REAL, "2 2 2|1 1 1|2 2", "line 4: `2 2` is not a row, a column and a value"),
            (REAL, "2 2 99999999999|1 1 1", "1 of the 99999999999 entries"),
            (REAL, "1 1 1|1 1 1|1 1 1", "line 4: there are more entries"),
            (REAL, "2000000000 2000000000 1|1 1 1", "singular"),
            ("coordinate real symmetric", "2 2 2|1 2 1|2 1 1", "both (2, 1) and (1, 2)"),
            ("coordinate real skew-symmetric", "2 2 2|1 1 1|2 1 1", "only zeros on its diagonal"),
        ] {
            let error = parse(file(kind, body).as_bytes()).unwrap_err().to_string();
            assert!(error.contains(expected), "{body}: {error}");
        }
        assert!(parse(b"\x1f\x8b\x08").unwrap_err().to_string().contains("compressed"));
        assert!(parse(b"").is_err());
    }
}
