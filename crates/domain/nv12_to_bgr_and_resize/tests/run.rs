//! Runs the sample on the CPU device.

use std::fs;

use harness::binary;
use tempfile::TempDir;

harness::standard_tests!("--width 50 --height 34 --dst-width 36 --dst-height 21 --batch 3");

/// The header and the floats of the tensor that 2 × 2 frames of these colours become, as single pixels.
fn tensor(colours: &[[u8; 3]], flags: &str) -> (String, Vec<f32>) {
    let folder = TempDir::new().unwrap();
    let [input, output] = ["in.nv12", "out.npy"].map(|name| folder.path().join(name));
    let frames = colours.iter().flat_map(|&[y, u, v]| [y, y, 0, y, y, 0, u, v, 0]);
    fs::write(&input, frames.collect::<Vec<_>>()).unwrap();
    let sizes = "-width=2 -height=2 -pitch=3 -dst_width=1 -dst_height=1 -dst_pitch=4";
    let files = format!("-input={} --tensor {}", input.display(), output.display());
    binary!().passes(&format!("{sizes} {files} {flags}"));

    let bytes = fs::read(output).unwrap();
    let floats = bytes[128..].as_chunks().0.iter().copied().map(f32::from_le_bytes);
    (String::from_utf8_lossy(&bytes[10..128]).into(), floats.collect())
}

#[test]
fn each_standards_primaries_come_out_as_blue_green_and_red() {
    for (flags, blue, green, red) in [
        ("--order resize-first", [41, 240, 110], [145, 54, 34], [81, 90, 240]),
        ("--standard bt709", [32, 240, 118], [173, 42, 26], [63, 102, 240]),
        ("--full-range --order convert-first", [29, 255, 107], [150, 44, 21], [76, 85, 255]),
    ] {
        let (header, levels) = tensor(&[blue, green, red], flags);
        assert!(header.contains("'shape': (3, 3, 1, 1)") && header.ends_with(" \n"), "{header}");
        let expected = [255.0, 0.0, 0.0, 0.0, 255.0, 0.0, 0.0, 0.0, 255.0];
        assert_eq!(levels.len(), expected.len());
        assert!(
            levels.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1.5),
            "{flags}: {levels:?}"
        );
    }
}

#[test]
fn a_short_file_is_repeated() {
    let (_, levels) = tensor(&[[16, 128, 128], [235, 128, 128]], "--batch 3");
    let rounded: Vec<_> = levels.iter().map(|level| level.round()).collect();
    assert_eq!(rounded, [[0.0; 3], [255.0; 3], [0.0; 3]].concat());
}

#[test]
fn is_right_for_any_shape_filter_and_memory() {
    let folder = TempDir::new().unwrap();
    let drawing = folder.path().join("out.png");
    for (from, to) in
        [([2, 2], [9, 7]), ([66, 10], [1, 1]), ([34, 18], [34, 18]), ([20, 40], [33, 10])]
    {
        let from = format!("--width {} --height {} --pitch 67", from[0], from[1]);
        let to = format!("--dst-width {} --dst-height {} --dst-pitch 35", to[0], to[1]);
        binary!().passes(&format!("{from} {to} --batch 5 --output {}", drawing.display()));
        binary!().passes(&format!("{from} {to} --batch 1 --filter nearest --managed"));
    }
}

#[test]
fn refuses_frames_that_cannot_be() {
    binary!().refuses("--width 101", "an even number");
    binary!().refuses("--pitch 100", "give --pitch 256 or more");
    binary!().refuses("--dst-pitch 5", "give --dst-pitch 96 or more");
    binary!().refuses("--input Cargo.toml", "--width");
    binary!().refuses("--input Cargo.toml --width 640 --height 480", "no whole number of frames");
    binary!().refuses("--width 2^14 --height 2^14 --batch 1000", "MiB is free");
}
