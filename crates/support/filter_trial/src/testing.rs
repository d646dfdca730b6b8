//! Runs a filter's binary on a test's own pictures. Each function panics if the run does not pass.

use harness::testing::Binary;
use picture::ColourPicture;
use tempfile::TempDir;

/// A grey picture with `level(x, y)` in column `x` of row `y`.
pub fn grey(size: [usize; 2], level: impl Fn(usize, usize) -> u8 + Sync) -> ColourPicture {
    ColourPicture::from_fn(size, |x, y| crate::Shown::rgba(level(x, y)))
}

/// The red levels of one row.
pub fn row(picture: &ColourPicture, y: usize) -> Vec<u8> {
    (0..picture.size()[0]).map(|x| picture.pixel(x, y)[0]).collect()
}

/// What `--save` writes for this `--input`, with no graphics.
#[track_caller]
pub fn saved(binary: Binary, input: &ColourPicture, flags: &str) -> ColourPicture {
    written(binary, input, &format!("{flags} --no-graphics --save"))
}

/// What `--output` writes for this `--input`. It needs a graphics driver.
#[track_caller]
pub fn drawn(binary: Binary, input: &ColourPicture, flags: &str) -> ColourPicture {
    written(binary, input, &format!("{flags} --output"))
}

/// Expects that `--file` takes the result of the same flags, and refuses that of the `other` ones.
#[track_caller]
pub fn compares_with_a_file(binary: Binary, name: &str, flags: &str, other: &str) {
    let folder = TempDir::new().expect("a folder can be made");
    let path = folder.path().join(name);
    let path = path.display();
    binary.passes(&format!("--no-graphics {flags} --save {path}"));
    binary.passes(&format!("--no-graphics {flags} -file={path}"));
    binary.refuses(&format!("--no-graphics {other} -file={path}"), "levels unlike");
    binary.refuses(&format!("--no-graphics --width 5 -file={path}"), "give --input the picture");
}

/// `flags` end with the one that takes the result's path.
#[track_caller]
fn written(binary: Binary, input: &ColourPicture, flags: &str) -> ColourPicture {
    let folder = TempDir::new().expect("a folder can be made");
    let from = folder.path().join("input.png");
    let to = folder.path().join("result.png");
    input.save("the input", &from).expect("the input is written");
    binary.passes(&format!("--input {} {flags} {}", from.display(), to.display()));
    ColourPicture::open("the result", &to).expect("the result was written")
}
