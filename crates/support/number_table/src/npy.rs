//! Writes NumPy's `.npy` format: a Python dictionary that describes an array, and then its bytes.

use std::path::Path;

use anyhow::Result;

/// The format's tag, and its version, 1.0.
const START: &[u8] = b"\x93NUMPY\x01\x00";

/// Spaces pad the header, so that the numbers start at a multiple of this.
const ALIGNMENT: usize = 64;

/// Writes an array of `float32` to the file that `flag` names. `shape` has the longest stride first, as
/// in NumPy, and the `rows` together fill it.
pub fn write_npy<'a>(
    flag: &str,
    path: &Path,
    shape: &[usize],
    rows: impl IntoIterator<Item = &'a [f32]>,
) -> Result<()> {
    let mut bytes = header(shape);
    let size = bytes.len() + shape.iter().product::<usize>() * size_of::<f32>();
    bytes.extend(rows.into_iter().flatten().flat_map(|number| number.to_le_bytes()));
    assert_eq!(bytes.len(), size, "the rows fill the shape");
    harness::write_file(flag, path, bytes)
}

fn header(shape: &[usize]) -> Vec<u8> {
    let tuple = match shape {
        [only] => format!("{only},"),
        _ => Vec::from_iter(shape.iter().map(usize::to_string)).join(", "),
    };
    let text = format!("{{'descr': '<f4', 'fortran_order': False, 'shape': ({tuple}), }}");
    let before = START.len() + size_of::<u16>();
    let len = (before + text.len() + 1).next_multiple_of(ALIGNMENT) - before;
    let padded = format!("{text:0$}\n", len - 1);
    [START, &(len as u16).to_le_bytes(), padded.as_bytes()].concat()
}
