//! What every sample's files get from `harness` and `picture`: nothing is lost, and nothing misread.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::process::Command;

use harness::binary;
use tempfile::TempDir;

const PICTURE: &str = "P2 2 2 255 255 0 0 0\n";

/// Runs `command` in `folder`, expects `status` and `words`, and gives all that it printed.
#[track_caller]
fn expect(mut command: Command, folder: &TempDir, status: i32, words: &str) -> String {
    let output = command.current_dir(folder).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.code() == Some(status) && text.contains(words), "{command:?}: {text}");
    text
}

#[test]
fn a_bad_output_is_refused_before_any_work() {
    let folder = TempDir::new().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("in.pgm"), PICTURE).unwrap();
    fs::hard_link(path("in.pgm"), path("hard.pgm")).unwrap();
    std::os::unix::fs::symlink("in.pgm", path("soft.pgm")).unwrap();
    for (flags, words) in [
        ("--input in.pgm --output ./in.pgm", "--output would replace in.pgm, which --input names"),
        ("--input in.pgm --output hard.pgm", "which --input names"),
        ("--reference soft.pgm --output in.pgm", "which --reference names"),
        ("--input in.pgm --regression soft.pgm", "--regression would replace"),
        ("--output new.pgm --regression new.pgm", "which --regression names"),
        ("--output missing/new.pgm", "a folder that exists"),
        ("--output new.ppm", ".pgm, .png, .jpg"),
    ] {
        let text = expect(binary!().command(flags), &folder, 1, words);
        assert!(!text.contains("simple_texture on"), "it opened a device: {text}");
    }
    assert_eq!(fs::read_to_string(path("in.pgm")).unwrap(), PICTURE);
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[test]
fn a_write_that_fails_names_the_cause_and_keeps_the_old_file() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("out.pgm"), PICTURE).unwrap();
    expect(binary!().command_under_ulimit("-f 1", "--output out.pgm"), &folder, 1, "ulimit -f");
    assert_eq!(fs::read_to_string(folder.path().join("out.pgm")).unwrap(), PICTURE);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);

    expect(binary!().command("--regression /dev/full"), &folder, 1, "make room on its disk");
}

#[test]
fn a_huge_or_endless_input_is_refused_within_a_gibibyte() {
    let folder = TempDir::new().unwrap();
    File::create(folder.path().join("huge.pgm")).unwrap().set_len(6_000_000_000).unwrap();
    for (flags, words) in
        [("--input huge.pgm", "at most 4096 MiB"), ("--input /dev/zero", "more than 256 MiB")]
    {
        expect(binary!().command_under_ulimit("-v 1048576", flags), &folder, 1, words);
    }
}

#[test]
fn alpha_is_pointed_out_unless_it_is_all_opaque() {
    let folder = TempDir::new().unwrap();
    let header = b"P7\nWIDTH 1\nHEIGHT 1\nDEPTH 2\nMAXVAL 255\nTUPLTYPE GRAYSCALE_ALPHA\nENDHDR\n";
    for alpha in [128, 255] {
        fs::write(folder.path().join("in.pam"), [&header[..], &[99, alpha]].concat()).unwrap();
        let text = expect(binary!().command("--input in.pam"), &folder, 0, "PASSED");
        assert_eq!(text.contains("alpha (transparency) of in.pam is ignored"), alpha < 255);
    }
}
