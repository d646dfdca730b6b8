//! Files as they are really saved give the right numbers, or an error that names the cause.

use anyhow::Result;
use number_table::{MOST_BYTES, Matrix, Table};

fn table(contents: impl AsRef<[u8]>) -> Result<Table> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, contents)?;
    Table::open("--input", file.path())
}

fn signal(contents: impl AsRef<[u8]>) -> Result<Vec<f32>> {
    table(contents)?.signal()
}

fn spots_and_rates(contents: &str) -> Result<[Vec<f32>; 2]> {
    let table = table(contents)?;
    let [spot, rate] = table.columns([&["spot", "stock price"], &["rate"]])?;
    Ok([spot.numbers_where(|spot| spot > 0.0, "give a price above 0")?, rate.numbers()?])
}

#[track_caller]
fn assert_says<T: std::fmt::Debug>(result: Result<T>, words: &str) {
    let message = result.expect_err(words).to_string();
    assert!(message.contains(words) && message.contains("fix: "), "no `{words}` in: {message}");
}

#[test]
fn columns_read_the_same_however_they_were_saved() {
    for contents in [
        "spot,rate\n1234.5,0.05\n42,-0.01\n",
        "\u{feff}Rate , Stock_Price\r\n5e-2, 1234.5\r\n\r\n-0.01, 42,\r\n,,\r\n",
        "spot\trate\r1234.5\t0.05\r42\t−0.01",
        "spot;rate\n1.234,5;0,05\n42;-0,01\n",
        "sep=;\nspot;rate\n1\u{a0}234,50 €;5 %\n42 €;-1 %\n",
        "Prices of 3 May\nrate,0.04\n\nname,spot,rate\n\"a\nb; c\",\"$1,234.50\",5%\nd,$42,-1%\n",
        "# spot rate\n1234.5   0.05\n# a remark\n42 -0.01\n",
        "```csv\n# spot,rate\n1234.5,0.05\n42,-0.01\n```\n",
    ] {
        let read = spots_and_rates(contents).unwrap_or_else(|error| panic!("{contents}: {error}"));
        assert_eq!(read, [[1234.5, 42.0], [0.05, -0.01]], "{contents}");
    }
}

#[test]
fn a_fault_in_a_column_is_named() {
    for (contents, words) in [
        ("spot,rate\n\n\n1,n/a\n", "line 4: `n/a` in column `rate` is not a number"),
        ("spot,rate\r\n1,2\r\n3,\r\n", "line 3: the cell in column `rate` is empty"),
        ("spot,rate\n-1,2\n", "`-1` in column `spot` is out of range\n  fix: give a price above"),
        ("spot,rate\n1e39,2\n", "`1e39` in column `spot` is too large"),
        ("spot,rate\n1,NaN\n", "`NaN` in column `rate` is not a number"),
        ("spot,rate\n1,\x1b[1m2\n", "`\\u{1b}[1m2`"),
        ("spot,rate (%)\n1,2\n", "no column `rate`; line 1 has `spot`, `rate (%)`"),
        ("spot,rate,Spot\n1,2,3\n", "columns 1 and 3 could both be `spot`"),
        ("spot,rate\n1,234.5,2\n", "line 2: there are 3 cells under 2 names"),
        ("spot;rate\n1.234;2\n", "`1.234` in column `spot` could have thousands or decimals"),
        ("spot,rate\n\"1,234\",2\n", "could have thousands or decimals"),
        ("spot;rate\n1,5;2,5\n1.5;2\n", "line 3: `1.5` in column `spot` has another decimal mark"),
        ("name,spot,rate\na,1,2\nTotal,1,2\n", "line 3: this is a row of totals"),
        ("spot,rate,note\n1,2,a\n1,2,\"b\n3,4,c\n", "line 3: a quote is never closed"),
        ("spot,rate\n", "has no rows of numbers"),
        ("", "has no rows of numbers"),
        ("PK\x03\x04\0\0", "save it as CSV"),
    ] {
        assert_says(spots_and_rates(contents), words);
    }
}

#[test]
fn a_signal_is_a_column_or_a_row() {
    for contents in [
        "1.125\n-2\n3\n",
        "1.125,-2,3",
        "# 0.001\n1.125 -2 3 \n",
        "level\n1.125\n \n-2\n3\n",
        "Recorded 3 May 2024\n\nchannel 1\n1.125\n-2\n3\n",
        "sep=;\n1,1250\n-2\n3\n",
    ] {
        assert_eq!(signal(contents).unwrap(), [1.125, -2.0, 3.0], "{contents}");
    }
    let utf16: Vec<u8> = "\u{feff}1\r\n2".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(signal(utf16).unwrap(), [1.0, 2.0]);
}

#[test]
fn no_value_of_a_signal_is_passed_over() {
    for (contents, words) in [
        ("NaN\n1\n2\n", "line 1: `NaN`"),
        ("(5)\n\n1\n2\n", "line 1: `(5)`"),
        ("level\nmissing\n1\n", "line 2: `missing`"),
        ("1\n#N/A\n2\n", "line 2: `#N/A`"),
        ("level\n1\n\"\"\n2\n", "line 3: the cell in column 1 is empty"),
        ("1,,2", "column 2 is empty"),
        ("time,level\n1,\n2,\n", "line 2: the cell in column 2 is empty"),
        ("1,5\n2\n3,5\n", "add a first line `sep=;`"),
    ] {
        assert_says(signal(contents), words);
    }
}

#[test]
fn a_matrix_is_a_rectangle() {
    let expected = Matrix { rows: 2, columns: 3, values: vec![1.0, 2.5, 3.0, 4.0, 5.0, 6.0] };
    for contents in [
        "1,2.5,3\n4,5,6\n",
        "a,b,c,\n1,2.5,3,\n4,5,6,\n",
        "a;b;c\n1;2,5;3\n4;5;6\n",
        "  1  2.5 3\n  4\t5 6\n",
    ] {
        assert_eq!(table(contents).unwrap().matrix::<f64>().unwrap(), expected);
    }
    let matrix = |contents| table(contents)?.matrix::<f64>();
    assert_says(matrix("1,2,3\n4,5\n"), "line 2: it has 2 numbers, and line 1 has 3");
    assert_says(matrix("a,b,c\n1,2,\n4,5,\n"), "line 2: the cell in column 3 is empty");
    assert_says(matrix("x,2\n4,5\n"), "line 1: `x` in column 1");
}

#[test]
fn what_is_written_reads_back_to_the_bit() -> Result<()> {
    let values = [0.1, -1e-30, f32::MAX, 1.125];
    let file = tempfile::NamedTempFile::new()?;
    let path = file.path();

    number_table::write_signal("--output", path, &values)?;
    assert_eq!(Table::open("--input", path)?.signal::<f32>()?, values);
    number_table::write_matrix("--output", path, &values, 2)?;
    assert_eq!(std::fs::read_to_string(path)?, "0.1,-1e-30\n3.4028235e38,1.125\n");
    number_table::write_columns("--output", path, &[("a", &values[..2]), ("b", &values[2..])])?;
    assert_eq!(std::fs::read_to_string(path)?, "a,b\n0.1,3.4028235e38\n-1e-30,1.125\n");
    Ok(())
}

#[test]
fn a_file_past_the_limit_is_refused_unread() -> Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    file.as_file().set_len(MOST_BYTES + 1)?;
    assert_says(Table::open("--input", file.path()), "at most 256 MiB");
    Ok(())
}

#[test]
fn an_npy_file_is_what_numpy_saves() -> Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    for (shape, tuple) in [(&[2][..], "(2,)"), (&[1, 2], "(1, 2)")] {
        number_table::write_npy("--output", file.path(), shape, [&[1.0][..], &[-2.0]])?;
        let header = format!("{{'descr': '<f4', 'fortran_order': False, 'shape': {tuple}, }}");
        let header = format!("{header:117}\n");
        let expected = [b"\x93NUMPY\x01\0\x76\0", header.as_bytes(), b"\0\0\x80\x3f\0\0\0\xc0"];
        assert_eq!(std::fs::read(&file)?, expected.concat());
    }
    Ok(())
}
