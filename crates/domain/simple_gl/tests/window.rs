//! Opens a real window on an X server of its own, uses it, and looks at that server's screen.

#[test]
#[ignore = "it needs Xvfb, xdotool and an OpenGL driver"]
fn a_window_follows_a_key_a_resize_and_the_wheel() {
    let command = harness::binary!().command("--window --mesh 48 --width 120 --height 100");
    viewer::testing::use_window("simple_gl", command);
}
