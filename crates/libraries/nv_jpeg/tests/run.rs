//! Runs the sample on the CPU device, which gets as far as loading the library. `jpeg_trial` tests the
//! check.

use std::fs;

harness::library_tests!("nvJPEG");

#[test]
fn takes_nvidias_flags() {
    harness::binary!().is_waived("-b 4 -t 16 -w 1 -batched -pipelined -fmt BGRI", "only on a GPU");
}

#[test]
fn refuses_bad_flags() {
    harness::binary!().refuses("-fmt cmyk", "give one of rgb, bgr");
    harness::binary!().refuses("-fmt yuv -o decoded", "cannot hold planes of chroma");
    harness::binary!().refuses("-i no_such_folder", "a folder that exists");
}

#[test]
fn a_bad_file_gets_a_note_and_stops_the_run_only_if_it_is_alone() {
    let folder = tempfile::tempdir().unwrap();
    let run = || {
        let output = harness::binary!().command("-i").arg(folder.path()).output().unwrap();
        let notes = String::from_utf8_lossy(&output.stderr);
        assert!(notes.contains("bad.jpg is skipped: it is not a JPEG file"), "{notes}");
        output.status.code()
    };
    fs::write(folder.path().join("bad.jpg"), "<html>").unwrap();
    assert_eq!(run(), Some(1));
    fs::write(folder.path().join("good.jpg"), &jpeg_trial::generated(32)[0].bytes).unwrap();
    assert_eq!(run(), Some(2));
}
