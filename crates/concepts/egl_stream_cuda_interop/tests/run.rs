//! Runs the sample on the CPU device, where it reads its flags and files and is then waived.

use harness::binary;

harness::library_tests!("an EGLStream");

#[test]
fn an_odd_side_is_refused() {
    binary!().refuses("--width 721", "give even sides");
}

#[test]
fn a_file_must_hold_whole_frames() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let flags = format!("--width 4 --height 2 --argb {}", file.path().display());
    std::fs::write(&file, [0; 33]).unwrap();
    binary!().refuses(&flags, "--argb has 33 bytes, and a frame of 4 × 2 has 32");
    std::fs::write(&file, [0; 64]).unwrap();
    binary!().is_waived(&flags, "runs only on a GPU");
}

#[test]
fn a_file_that_is_too_long_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(3 << 30).unwrap();
    binary!().refuses(&format!("--yuv {}", file.path().display()), "longer than 512 MiB");
}
