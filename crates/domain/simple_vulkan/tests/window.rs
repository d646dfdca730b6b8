//! Uses the sample's window, on an X server of its own.

use viewer::testing::{use_window, validate};

#[test]
#[ignore = "it needs Xvfb, xdotool and a Vulkan driver"]
fn the_swapchain_follows_a_key_a_resize_and_the_wheel() {
    let mut command = harness::binary!().command("--window --mesh 48 --width 120 --height 100");
    validate(&mut command);
    let report = use_window("simple_vulkan", command);
    assert!(!report.contains("Validation"), "{report}");
}
