//! The results, as people look at them.

use kernels::Observer;
use picture::ColourPicture;

use crate::{Rays, Sight, Terrain};

const SEEN: [f32; 3] = [255.0, 215.0, 70.0];
const HIDDEN: [f32; 3] = [70.0, 100.0, 170.0];
const NOT_CROSSED: [f32; 3] = [190.0; 3];
const OBSERVER: [u8; 4] = [220, 30, 30, 255];

/// CSV with a row for each step. The angles are in degrees.
pub(crate) fn profile(terrain: &Terrain, rays: &Rays, sight: &Sight) -> String {
    let mut text = String::from("x,y,height,angle,horizon,visible\n");
    for (step, [x, y]) in rays.cells().enumerate() {
        let height = terrain.height([x, y]);
        let angle = sight.angles[step].to_degrees();
        let horizon = sight.horizons[step].to_degrees();
        text += &format!("{x},{y},{height},{angle},{horizon},{}\n", sight.is_visible[step]);
    }
    text
}

/// The terrain, lit from the top left. What was seen is yellow, and what a ray found hidden is blue.
pub(crate) fn map(
    terrain: &Terrain,
    observer: Observer,
    rays: &Rays,
    sight: &Sight,
) -> ColourPicture {
    let mut is_crossed = vec![false; sight.map.len()];
    rays.cells().for_each(|cell| is_crossed[terrain.index(cell)] = true);
    let dot_radius = (terrain.size[0].min(terrain.size[1]) / 150) as f32;

    ColourPicture::from_fn(terrain.size, |x, y| {
        let cell = [x as u32, y as u32];
        let [across, down] = [0, 1].map(|axis| cell[axis].abs_diff(observer.cell[axis]) as f32);
        if across.hypot(down) <= dot_radius {
            return OBSERVER;
        }
        let colour = match (sight.map[terrain.index(cell)], is_crossed[terrain.index(cell)]) {
            (1, _) => SEEN,
            (_, true) => HIDDEN,
            _ => NOT_CROSSED,
        };
        let rise = terrain.height(cell) - terrain.height(cell.map(|at| at.saturating_sub(1)));
        let light = 0.7 + 0.3 * (1.5 * rise / observer.cell_size).tanh();
        let [r, g, b] = colour.map(|channel| (channel * light) as u8);
        [r, g, b, u8::MAX]
    })
}
