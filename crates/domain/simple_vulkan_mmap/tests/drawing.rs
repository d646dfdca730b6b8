//! Looks at what the sample draws off screen.

use viewer::testing::validated_picture;

#[test]
#[ignore = "it needs a Vulkan driver and the validation layer"]
fn warm_points_fill_a_circle_and_blue_ones_its_corners() {
    let flags = "--points 4000 --frames 2 --width 160 --height 100";
    let picture = validated_picture(harness::binary!().command(flags));
    let mut warm = 0;
    let mut cold = 0;
    for (i, &[red, _, blue, _]) in picture.pixels().iter().enumerate() {
        let radius = ((i % 160) as f32 - 79.5).hypot((i / 160) as f32 - 49.5) / 47.0;
        let is_warm = red > 100;
        let is_cold = blue > 120 && red < 50;
        assert!((!is_warm || radius < 1.04) && (!is_cold || radius > 0.96), "pixel {i}");
        warm += usize::from(is_warm);
        cold += usize::from(is_cold);
    }
    assert!(warm > 1500 && cold > 300, "{warm} and {cold}");
}
