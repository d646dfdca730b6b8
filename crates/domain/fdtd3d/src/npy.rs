//! Reads volumes in NumPy's `.npy` format: a Python dictionary that describes the array, and then its bytes.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::volume::LONGEST_SIDE;

const MAGIC: &[u8] = b"\x93NUMPY";

/// The size along x, y and z of the array in the file that `flag` names, and its cells, x first.
pub(crate) fn read(flag: &str, path: &Path) -> Result<([usize; 3], Vec<f32>)> {
    decode(&harness::read_file(flag, path)?).with_context(|| {
        let shown = path.display();
        format!("cannot use {shown}; give {flag} a 3D array of numbers that numpy.save wrote")
    })
}

fn decode(bytes: &[u8]) -> Result<([usize; 3], Vec<f32>)> {
    let (header, body) = split_header(bytes).context("it does not start as a .npy file does")?;
    let size @ [width, height, depth] = size(&header)?;
    let kind = between(&header, "'descr':'", '\'').context("its elements are not plain numbers")?;
    let mut cells = numbers(kind, body)?;
    let needed = width * height * depth;
    ensure!(cells.len() == needed, "it has {} numbers, and its shape needs {needed}", cells.len());

    let place = |index: usize| [index % width, index / width % height, index / width / height];
    if header.contains("'fortran_order':True") {
        let cell = |[x, y, z]: [usize; 3]| cells[(x * height + y) * depth + z];
        cells = (0..needed).map(place).map(cell).collect();
    }
    if let Some(index) = cells.iter().position(|cell| !cell.is_finite()) {
        let [x, y, z] = place(index);
        bail!("as a float32, its element [{z}, {y}, {x}] is {}", cells[index]);
    }
    Ok((size, cells))
}

/// The dictionary without its spaces, and the bytes after it.
fn split_header(bytes: &[u8]) -> Option<(String, &[u8])> {
    let (length, rest) = match *bytes.strip_prefix(MAGIC)? {
        [1, _, a, b, ref rest @ ..] => (u32::from_le_bytes([a, b, 0, 0]), rest),
        [2 | 3, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]), rest),
        _ => return None,
    };
    let (header, body) = rest.split_at_checked(length as usize)?;
    Some((str::from_utf8(header).ok()?.replace(' ', "").replace('"', "'"), body))
}

fn between<'a>(header: &'a str, start: &str, end: char) -> Option<&'a str> {
    Some(header.split_once(start)?.1.split_once(end)?.0)
}

fn size(header: &str) -> Result<[usize; 3]> {
    let shape = between(header, "'shape':(", ')').context("it has no shape")?;
    let sides: Result<Vec<usize>, _> = shape.split_terminator(',').map(str::parse).collect();
    let sides = sides.context("its shape is not made of whole numbers")?;
    let [z, y, x] = sides[..] else { bail!("it is a {}D array", sides.len()) };
    ensure!(
        sides.iter().all(|side| (1..=LONGEST_SIDE).contains(side)),
        "its shape is {sides:?}, and each side must be from 1 to {LONGEST_SIDE}"
    );
    Ok([x, y, z])
}

/// `kind` is a byte order, a letter and a size, such as `<f8`.
fn numbers(kind: &str, body: &[u8]) -> Result<Vec<f32>> {
    macro_rules! all_as {
        ($number:ty) => {{
            let from_bytes = match kind.starts_with('>') {
                true => <$number>::from_be_bytes,
                false => <$number>::from_le_bytes,
            };
            body.as_chunks().0.iter().map(|&bytes| from_bytes(bytes) as f32).collect()
        }};
    }
    Ok(match kind.trim_start_matches(['<', '>', '|']) {
        "f4" => all_as!(f32),
        "f8" => all_as!(f64),
        "u1" | "b1" => all_as!(u8),
        "u2" => all_as!(u16),
        "u4" => all_as!(u32),
        "u8" => all_as!(u64),
        "i1" => all_as!(i8),
        "i2" => all_as!(i16),
        "i4" => all_as!(i32),
        "i8" => all_as!(i64),
        _ => bail!("its type is {kind:?}; convert it with .astype('float32')"),
    })
}
