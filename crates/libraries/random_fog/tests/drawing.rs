//! Draws one point, and the axes.

#[path = "../src/stage.rs"]
mod stage;

use viewer::{Flags, Input, Setup, Viewer};

#[test]
#[ignore = "it needs an EGL driver"]
fn the_origin_is_in_the_middle_and_the_y_axis_points_up() -> harness::Result<()> {
    let gpu = simt_host::Gpu::for_test()?;
    let setup = Setup { title: "", keys: "", size: [33, 33], frames: 2 };
    let mut viewer = Viewer::open(&gpu, Flags::default().offscreen_if(true).with_gles(), setup)?;
    let origin = viewer.interop().buffer(&[[0.0, 0.0, 0.0, 1.0]])?;
    let mut stage = stage::Stage::new(&viewer)?;

    stage.draw(&viewer.next_frame()?.unwrap(), &origin, 1.0)?;
    let picture = viewer.picture()?.unwrap();
    assert!(picture.pixel(16, 16)[0] > 100 && picture.pixel(16, 8)[1] < 10);

    stage.steer(Input::Key('a'));
    stage.draw(&viewer.next_frame()?.unwrap(), &origin, 1.0)?;
    assert_eq!(viewer.picture()?.unwrap().pixel(16, 8), [0, 255, 0, 255]);
    Ok(())
}
