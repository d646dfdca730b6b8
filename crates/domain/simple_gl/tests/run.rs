//! Runs the sample on the CPU device, off screen.

use harness::binary;
use tempfile::TempDir;

harness::standard_tests!("--mesh 33 --frames 1");

#[test]
fn any_mesh_works() {
    for mesh in [1, 31, 65] {
        binary!().passes(&format!("--mesh {mesh} --frames 2"));
    }
}

#[test]
fn is_checked_with_no_graphics_driver() {
    let run = binary!().passes("--no-graphics --mesh 9");
    assert_eq!(run.fact("graphics", "drawn"), "nothing");
}

#[test]
fn compares_with_a_whole_sheet_or_its_first_quarter() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("sheet.bin");
    let flags = |flag| format!("--no-graphics --mesh 8 -{flag}={}", path.display());
    binary!().passes(&flags("regression"));
    binary!().passes(&flags("file"));

    let sheet = std::fs::read(&path).unwrap();
    std::fs::write(&path, &sheet[..256]).unwrap();
    binary!().passes(&flags("file"));
    std::fs::write(&path, &sheet[256..512]).unwrap();
    binary!().refuses(&flags("file"), "--file");
    std::fs::write(&path, &sheet[..255]).unwrap();
    binary!().refuses(&flags("file"), "has 255 bytes");
}

#[test]
#[cfg(target_os = "linux")]
fn a_picture_or_a_window_that_cannot_be_had_is_an_error() {
    let folder = TempDir::new().unwrap();
    let run = |flags| {
        let mut command = binary!().command(flags);
        command.current_dir(&folder).env("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json");
        let output = command.env_remove("DISPLAY").output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    for (flags, status, text) in [
        ("--mesh 4", 0, "no EGL driver works"),
        ("--output sheet.png", 1, "fix: install"),
        ("--window", 1, "no window opens"),
    ] {
        let (code, output) = run(flags);
        assert!(code == Some(status) && output.contains(text), "{flags}: {output}");
    }
}
