//! Unrolls the inside of a cube into a panorama.
#![no_std]

use simt::prelude::*;
use simt::texture::{Cube, Texture};

/// Fills `panorama` with what is seen from the cube's centre. It has a column for each of `longitudes`
/// and a row for each of `latitudes`, which hold their angle's sine and cosine.
#[kernel]
pub fn look_around(
    cube: Texture<f32, Cube>,
    longitudes: View<[f32; 2]>,
    latitudes: View<[f32; 2]>,
    panorama: ViewMut<f32>,
) {
    let [x, y] = thread::index_2d();
    let (x, y) = (x as usize, y as usize);
    if x >= longitudes.len() || y >= latitudes.len() {
        return;
    }

    let [right, ahead] = longitudes.get(x);
    let [up, outward] = latitudes.get(y);

    // The direction's largest component picks the face. The other two, divided by it, are the
    // coordinates on that face. `sample` does all of that.
    panorama.set(y * longitudes.len() + x, cube.sample(outward * right, up, outward * ahead));
}
