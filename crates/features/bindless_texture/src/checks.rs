//! Each mipmap against the one before it, and frames against a sampler on the host.

use harness::{Report, Result};
use picture::{ColourPicture, Rgba};
use simt_host::texture::MipmappedArray;

use crate::Layout;

/// A picture's levels, from the finest on.
pub(crate) type Chain = Vec<ColourPicture>;

/// A channel's value, and how far the device's may be from it.
type Estimate = (f64, f64);

/// The step between two of the hardware's weights.
const WEIGHT_STEP: f64 = 1.0 / 256.0;

/// What rounding to a byte adds.
const ROUNDING: f64 = 0.51;

/// Downloads and checks all levels of one picture.
pub(crate) fn mipmaps(
    report: &mut Report,
    name: &str,
    original: &ColourPicture,
    array: &MipmappedArray<Rgba>,
) -> Result<Chain> {
    let mut chain = vec![original.clone()];
    for number in 1..array.level_count() {
        let level = array.level(number)?;
        chain.push(ColourPicture::new(level.size(), level.to_vec()?)?);
    }
    // A picture of one pixel has none.
    if chain.len() > 1 {
        let all = Vec::from_iter(
            chain[1..].iter().flat_map(|level| level.pixels().as_flattened()).copied(),
        );
        let mut expected = chain.iter().flat_map(halved);
        let name = format!("the {} mipmaps of {name}", chain.len() - 1);
        report.check_each_close(name, &all, |_| expected.next().unwrap_or((f64::NAN, 0.0)));
    }
    Ok(chain)
}

/// The channels of the next level.
fn halved(finer: &ColourPicture) -> impl Iterator<Item = Estimate> {
    let [width, height] = finer.size().map(|side| (side / 2).max(1));
    (0..4 * width * height).map(move |i| {
        let (x, y) = ((i / 4 % width) as f64, (i / 4 / width) as f64);
        let mut sum = (0.0, ROUNDING);
        for [right, down] in [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]] {
            let (value, doubt) =
                bilinear(finer, [(x + right) / width as f64, (y + down) / height as f64], i % 4);
            sum = (sum.0 + value / 4.0, sum.1 + doubt / 4.0);
        }
        sum
    })
}

pub(crate) fn frame(
    report: &mut Report,
    name: &str,
    chains: &[Chain],
    layout: &Layout,
    pixels: &[Rgba],
    size: [usize; 2],
) {
    report.check_each_close(name, pixels.as_flattened(), |i| {
        let pixel = [i / 4 % size[0], i / 4 / size[0]];
        let [x, y] =
            [0, 1].map(|axis| (pixel[axis] as f64 + 0.5) * layout.cells as f64 / size[axis] as f64);
        let cell = y as usize * layout.cells + x as usize;
        let lod = f64::from(layout.lod) + cell as f64 * f64::from(layout.spread);
        let (value, doubt) =
            trilinear(&chains[layout.choices[cell]], [x.fract(), y.fract()], lod, i % 4);
        (value, doubt + ROUNDING)
    });
}

/// The blend of the two levels around a level of detail.
fn trilinear(chain: &Chain, place: [f64; 2], lod: f64, channel: usize) -> Estimate {
    let read = |level: usize| bilinear(&chain[level.min(chain.len() - 1)], place, channel);
    let (fine, fine_doubt) = read(lod as usize);
    let (coarse, coarse_doubt) = read(lod as usize + 1);
    let doubt = fine_doubt.max(coarse_doubt) + 2.0 * WEIGHT_STEP * (coarse - fine).abs();
    (fine + lod.fract() * (coarse - fine), doubt)
}

/// The blend of the four texels around a place, whose coordinates run from 0 to 1.
fn bilinear(picture: &ColourPicture, place: [f64; 2], channel: usize) -> Estimate {
    let size = picture.size();
    let [x, y] = [0, 1].map(|axis| (place[axis] * size[axis] as f64 - 0.5).max(0.0));
    let texel =
        |right, down| f64::from(picture.pixel(x as usize + right, y as usize + down)[channel]);
    let [a, b, c, d] = [texel(0, 0), texel(1, 0), texel(0, 1), texel(1, 1)];
    let upper = a + x.fract() * (b - a);
    let lower = c + x.fract() * (d - c);

    let contrast = a.max(b).max(c).max(d) - a.min(b).min(c).min(d);
    // A normalized coordinate has 21 bits, which in a large picture is less than a weight has. That
    // can also move the place on to a texel that is not among these four.
    let drift = (size[0] + size[1]) as f64 / f64::from(1 << 20);
    (upper + y.fract() * (lower - upper), 3.0 * WEIGHT_STEP * contrast + 255.0 * drift)
}
