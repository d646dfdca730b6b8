//! Makes a gallery in a repository of two samples, which are shell scripts.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use image::{Rgb, RgbImage};

/// Its first argument is a picture and its last the output. It fails after writing, given `--fail`.
const SAMPLE: &str =
    "#!/bin/sh\nfor last; do :; done\ncp \"$1\" \"$last\" && [ \"$2\" != --fail ]\n";

fn repository() -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    };
    for (name, colour) in [("red", [200, 0, 0]), ("blue", [0, 0, 200])] {
        let entry = format!("<entry><name>{name}</name></entry>");
        write(&format!("metadata/domain/{name}/NsightEclipse.xml"), &entry);
        write(&format!("bin/{name}"), SAMPLE);
        let picture = RgbImage::from_pixel(600, 100, Rgb(colour));
        picture.save(root.path().join(format!("{name} one.png"))).unwrap();
    }
    write("docs/gallery/strip.txt", "red\nblue\n");
    root
}

/// Whether it succeeded, and what it said.
fn make(root: &Path, commands: &str, flags: &[&str]) -> (bool, String) {
    fs::write(root.join("docs/gallery/commands.txt"), commands).unwrap();
    let mut maker = Command::new(env!("CARGO_BIN_EXE_gallery_maker"));
    let output = maker.current_dir(root).args(["--binaries", "bin"]).args(flags).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn only_runs_that_pass_are_shown_and_mistakes_are_named() {
    let root = repository();
    let root = root.path();
    let page = || fs::read_to_string(root.join("docs/gallery.md")).unwrap();
    let picture =
        |name: &str| image::open(root.join("docs/gallery").join(name)).unwrap().into_rgb8();

    let (passed, said) =
        make(root, "# Two.\r\nred 'red one.png'\r\n\r\nblue 'blue one.png' --fail", &[]);
    assert!(!passed && said.contains("FAILED  blue"), "{said}");
    assert!(page().contains("(gallery/red.jpg)") && !page().contains("blue"));
    assert_eq!(picture("red.jpg").dimensions(), (480, 80));

    let (passed, said) = make(root, "red --fail\nblue 'blue one.png'", &["-p", "blue"]);
    assert!(passed && said.contains("2 of 2"), "{said}");
    assert!(page().contains("(../crates/domain/blue)"));
    let strip = picture("strip.jpg");
    assert!(strip[(100, 100)][0] > 190 && strip[(400, 100)][2] > 190);

    for (commands, cause) in [
        ("red\nblue\ngreen", "`green`, which is no sample"),
        ("red\nred", ":2 is a second line"),
        ("red 'open", ":1 has an unclosed quote"),
        ("red", "strip.txt names `blue`"),
    ] {
        let (passed, said) = make(root, commands, &[]);
        assert!(!passed && said.contains(cause), "{said}");
    }
}
