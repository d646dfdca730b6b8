//! Draws an ocean from the CPU device, in each of the styles that a key gives.

mod common;
#[path = "../src/scenery.rs"]
mod scenery;
#[path = "../src/spectrum.rs"]
mod spectrum;

use scenery::{Scenery, Surface};
use viewer::{Flags, Input, Setup, Viewer};

#[test]
#[ignore = "it needs an EGL driver"]
fn waves_lie_under_the_sky_in_each_style() -> harness::Result<()> {
    const SIDE: usize = 16;
    let gpu = simt_host::Gpu::for_test()?;
    let (heights, slopes) = common::simulate(&gpu, &spectrum::Spectrum::phillips(SIDE, 9.0), 0.0)?;
    let setup = Setup { title: "", keys: "", size: [64, 40], frames: 4 };
    let mut viewer = Viewer::open(&gpu, Flags::default().offscreen_if(true).with_gles(), setup)?;
    let interop = viewer.interop();
    let mut scenery = Scenery::new(&viewer, SIDE)?;
    let mut draw = |surface: &Surface, key| -> harness::Result<_> {
        scenery.steer(Input::Key(key));
        scenery.draw(&viewer.next_frame()?.unwrap(), surface)?;
        Ok(viewer.picture()?.unwrap().pixels().to_vec())
    };

    // A new surface holds no numbers yet, so only the sky is drawn.
    let empty = draw(&Surface::new(&interop, SIDE)?, ' ')?;
    let surface = Surface { heights: interop.buffer(&heights)?, slopes: interop.buffer(&slopes)? };
    let mut covered = Vec::new();
    for key in [' ', 'w', 'p'] {
        let pixels = draw(&surface, key)?;
        assert_eq!(pixels[..64 * 8], empty[..64 * 8]);
        covered.push((64 * 24..64 * 40).filter(|&i| pixels[i] != empty[i]).count());
    }
    assert!(
        covered[0] == 64 * 16 && covered[1..].iter().all(|n| (1..900).contains(n)),
        "{covered:?}"
    );
    Ok(())
}
