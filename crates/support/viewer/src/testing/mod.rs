//! Runs a sample that draws from its tests. Each function panics if the run is not as it expects.

mod window;

use std::process::Command;

use picture::ColourPicture;
use tempfile::TempDir;
pub use window::use_window;

const VALIDATION_LAYER: &str = "VK_LAYER_KHRONOS_validation";

/// Has Vulkan's validation layer watch a run, and its synchronization too. It complains on standard output.
pub fn validate(command: &mut Command) -> &mut Command {
    command
        .env("VK_INSTANCE_LAYERS", VALIDATION_LAYER)
        .env("VK_LAYER_ENABLES", "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT")
}

/// The last frame of a Vulkan sample, which passes with no complaint of the validation layer.
#[track_caller]
pub fn validated_picture(mut command: Command) -> ColourPicture {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("frame.png");
    validate(&mut command).env("VK_LOADER_DEBUG", "layer").arg("--output").arg(&path);
    let output = command.output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !report.contains("Validation"), "{report}{log}");
    let is_inserted = |line: &str| line.contains("Insert") && line.contains(VALIDATION_LAYER);
    assert!(log.lines().any(is_inserted), "Vulkan's validation layer is not installed");
    ColourPicture::open("", &path).unwrap()
}
