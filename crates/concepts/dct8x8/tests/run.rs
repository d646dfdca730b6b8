//! Runs the sample on the CPU device.

use harness::binary;
use rand::RngExt;
use tempfile::TempDir;

harness::standard_tests!("--width 43 --height 21");

#[test]
fn is_right_for_any_shape() {
    for (width, height) in [(1, 1), (1, 70), (270, 1), (32, 32), (33, 41)] {
        binary!().passes(&format!("--width {width} --height {height}"));
    }
}

/// A flat block has one coefficient, 8 times its level less 128. At quality 10 the step for that is 80,
/// so 141 gives 104, which is rounded to 80, which gives 138.
#[test]
fn a_flat_picture_moves_to_the_nearest_step() {
    assert_eq!(round_trip([9, 3], &[141; 27], 10), [138; 27]);
}

#[test]
fn the_harshest_picture_overflows_nothing_and_survives_quality_100() {
    let mut rng = harness::rng(1);
    let mut pixels: Vec<u8> = (0..16 * 24).map(|_| if rng.random() { 255 } else { 0 }).collect();
    pixels[..16 * 8].fill(0);
    round_trip([16, 24], &pixels, 1);
    let best = round_trip([16, 24], &pixels, 100);
    assert!(best.iter().zip(&pixels).all(|(a, b)| a.abs_diff(*b) <= 1));
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("--quality 0", "from 1 to 100");
    binary!().refuses("--input missing.bmp", "give --input a file that exists");
    binary!().refuses("--width 2^15 --height 2^15", "MiB is free");
}

fn round_trip([width, height]: [usize; 2], pixels: &[u8], quality: u32) -> Vec<u8> {
    let folder = TempDir::new().unwrap();
    let header = format!("P5 {width} {height} 255\n");
    std::fs::write(folder.path().join("in.pgm"), [header.as_bytes(), pixels].concat()).unwrap();
    let flags = format!("--input in.pgm --output out.pgm --quality {quality}");
    let output = binary!().command(&flags).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    let written = std::fs::read(folder.path().join("out.pgm")).unwrap();
    written[written.len() - pixels.len()..].to_vec()
}
