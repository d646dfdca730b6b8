//! Runs the sample on the CPU device, off screen.

use harness::binary;

harness::standard_tests!("--mesh 33 --frames 2 --width 32 --height 32");

#[test]
fn any_mesh_is_checked_with_no_graphics_driver() {
    for mesh in [2, 31, 65] {
        let run = binary!().passes(&format!("--no-graphics --mesh {mesh} --frames 70"));
        assert_eq!(run.fact("graphics", "drawn"), "nothing");
    }
    binary!().refuses("--mesh 1", "--mesh");
}

#[test]
fn opengl_es_is_neither_offered_nor_taken() {
    let help = binary!().command("--help").output().unwrap().stdout;
    let help = String::from_utf8(help).unwrap();
    assert!(help.contains("--fullscreen") && !help.contains("--gles"), "{help}");
    binary!().refuses("--gles", "draws with Vulkan");
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_needs_no_driver_unless_it_is_to_draw() {
    let folder = tempfile::TempDir::new().unwrap();
    let cases = [
        ("--mesh 4", 0, "no Vulkan driver works"),
        ("--output pond.png", 1, "mesa-vulkan-drivers"),
        ("--window", 1, "no window opens"),
    ];
    for (flags, status, text) in cases {
        let mut command = binary!().command(&format!("--json {flags}"));
        command.env("VK_DRIVER_FILES", "none.json").env("VK_ICD_FILENAMES", "none.json");
        let output = command.env_remove("DISPLAY").current_dir(&folder).output().unwrap();
        let report = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.code() == Some(status) && report.contains(text), "{report}");
    }
}
