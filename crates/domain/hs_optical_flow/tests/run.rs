//! Runs the sample on the CPU device.

use std::fs;

use harness::binary;
use tempfile::TempDir;

harness::standard_tests!("--width 35 --height 19 --iterations 9 --warps 1");

const SIZE: [usize; 2] = [40, 32];

/// A PGM file of waves, moved by this many pixels to the right and down.
fn waves([right, down]: [f32; 2]) -> String {
    let level = |index: usize| {
        let (x, y) = ((index % SIZE[0]) as f32 - right, (index / SIZE[0]) as f32 - down);
        format!("{:.0} ", 128.0 + 60.0 * (0.4 * x).sin() + 60.0 * (0.35 * y + 0.1 * x).cos())
    };
    format!("P2 40 32 255 {}", (0..SIZE[0] * SIZE[1]).map(level).collect::<String>())
}

#[test]
fn is_right_for_any_shape() {
    for (width, height, iterations) in [(1, 1, 1), (1, 20, 8), (33, 2, 17), (17, 49, 16)] {
        binary!().passes(&format!("--width {width} --height {height} --iterations {iterations}"));
    }
}

#[test]
fn writes_the_flow_between_a_users_frames() {
    let folder = TempDir::new().unwrap();
    let [first, second, flo, drawing] =
        ["a.pgm", "b.pgm", "out.flo", "out.ppm"].map(|name| folder.path().join(name));
    fs::write(&first, waves([0.0, 0.0])).unwrap();
    fs::write(&second, waves([2.0, -0.5])).unwrap();
    let [a, b, c, d] = [&first, &second, &flo, &drawing].map(|path| path.display());
    binary!().passes(&format!("--first {a} --second {b} --flo {c} --output {d} --alpha 0.02"));

    let bytes = fs::read(&flo).unwrap();
    let (words, _) = bytes.as_chunks::<4>();
    assert_eq!(f32::from_le_bytes(words[0]), 202_021.25);
    assert_eq!([words[1], words[2]].map(u32::from_le_bytes), [40, 32]);
    assert_eq!(words.len(), 3 + 2 * 40 * 32);
    let middle = 16 * 40 + 20;
    let [u, v] = [0, 1].map(|axis| f32::from_le_bytes(words[3 + 2 * middle + axis]));
    assert!((u - 2.0).abs() < 0.1 && (v + 0.5).abs() < 0.1, "{u}, {v}");

    // To the right and a little up is red with a little blue.
    let pixels = fs::read(&drawing).unwrap();
    let colour = &pixels[pixels.len() - 3 * (40 * 32 - middle)..][..3];
    assert!(colour[0] == 255 && colour[1] < colour[2] && colour[2] < 255, "{colour:?}");

    fs::write(&second, "P2 1 1 255 0\n").unwrap();
    binary!().refuses(&format!("--first {a} --second {b}"), "two frames of one size");
}

#[test]
fn refuses_bad_settings() {
    binary!().refuses("--alpha 0", "from 0.0001 to 10000");
    binary!().refuses("--first a.png", "--second");
    binary!().refuses("--flo flow.png", "ends in .flo");
    binary!().refuses("--width 2^15 --height 2^15", "MiB is free");
}
