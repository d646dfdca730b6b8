//! Looks at what the sample draws off screen.

use harness::binary;
use viewer::testing::validated_picture;

#[test]
#[ignore = "it needs a Vulkan driver and the validation layer"]
fn the_pond_is_wider_at_its_near_edge_and_its_waves_move() {
    let draw = |frames| {
        let flags = format!("--mesh 48 --width 160 --height 100 --frames {frames}");
        validated_picture(binary!().command(&flags))
    };
    let picture = draw(1);
    let background = picture.pixel(0, 0);
    let width_at = |y| (0..160).filter(|&x| picture.pixel(x, y) != background).count();
    assert_eq!(width_at(5), 0);
    assert!(width_at(30) > 50 && width_at(80) > width_at(30) + 20);
    assert!(picture.psnr(&draw(10)) < 30.0);
}
