//! What the filters' references are made with, and how a result is held against one.

use harness::Report;
use picture::{ColourPicture, Rgba};
use rayon::prelude::*;

/// A colour that a pixel may have.
#[derive(Clone, Copy, Debug)]
pub struct Allowed {
    /// Red, green and blue, unrounded. Beyond 0 and 255 they count as those.
    pub levels: [f64; 3],
    /// How far the device's arithmetic may take a level, before it is rounded to a byte.
    pub error: f64,
}

impl Allowed {
    /// One grey level, and no other.
    pub fn grey(level: u8) -> Self {
        Self { levels: [level.into(); 3], error: 0.0 }
    }

    fn allows(&self, [red, green, blue, alpha]: Rgba) -> bool {
        let is_near = |(byte, level): (u8, f64)| {
            (f64::from(byte) - level.clamp(0.0, 255.0)).abs() <= 0.5 + self.error
        };
        alpha == u8::MAX && [red, green, blue].into_iter().zip(self.levels).all(is_near)
    }
}

/// Checks that each pixel has one of the colours that are `allowed` for its column and row.
///
/// There are several only where a rounding decides between them.
pub fn check_colours<A: IntoIterator<Item = Allowed>>(
    report: &mut Report,
    name: &str,
    result: &ColourPicture,
    allowed: impl Fn([usize; 2]) -> A + Sync,
) {
    let width = result.size()[0];
    let place = |index: usize| [index % width, index / width];
    let pixels = result.pixels();
    let is_right = |index| allowed(place(index)).into_iter().any(|it| it.allows(pixels[index]));
    let verdicts: Vec<bool> = (0..pixels.len()).into_par_iter().map(is_right).collect();

    // Only the first wrong pixel is shown, and a reference can be slow.
    let first_wrong = verdicts.iter().position(|&is_right| !is_right);
    let problem = first_wrong.map_or_else(String::new, |index| {
        let [x, y] = place(index);
        let describe = |it: Allowed| format!("{:.2?} ± {:.2}", it.levels, 0.5 + it.error);
        let colours: Vec<_> = allowed([x, y]).into_iter().map(describe).collect();
        format!("at ({x}, {y}) is {:?}, not {}", pixels[index], colours.join(" or "))
    });
    let verdict = |is_right: bool| if is_right { Ok(()) } else { Err(problem.clone()) };
    report.check_all(name, verdicts.into_iter().map(verdict));
}

/// The picture that a filter is given, whose edge pixels repeat without end.
#[derive(Clone, Copy, Debug)]
pub struct Original<'a>(pub &'a ColourPicture);

impl Original<'_> {
    /// The pixel that is `right` and `down` of a place.
    pub fn near(self, [x, y]: [usize; 2], [right, down]: [isize; 2]) -> Rgba {
        self.0.pixel(x.saturating_add_signed(right), y.saturating_add_signed(down))
    }

    /// Its red, green and blue.
    pub fn levels_near(self, place: [usize; 2], offset: [isize; 2]) -> [f64; 3] {
        let [red, green, blue, _] = self.near(place, offset);
        [red.into(), green.into(), blue.into()]
    }

    /// The brightness of the picture as one byte for each pixel.
    pub fn grey_bytes(self) -> Vec<u8> {
        self.0.grey().texels().iter().map(|level| (255.0 * level).round() as u8).collect()
    }

    /// The same as a picture.
    pub fn in_grey(self) -> ColourPicture {
        let bytes = self.grey_bytes();
        let width = self.0.size()[0];
        ColourPicture::from_fn(self.0.size(), |x, y| crate::Shown::rgba(bytes[y * width + x]))
    }

    /// The red of a pixel and the eight around it, each times its weight, added up.
    pub fn weigh(self, place: [usize; 2], weights: [[i32; 3]; 3]) -> i32 {
        let red = |k: usize| self.near(place, [k as isize % 3 - 1, k as isize / 3 - 1])[0];
        (0..9).map(|k| weights[k / 3][k % 3] * i32::from(red(k))).sum()
    }

    /// The Sobel operator of the red, by its two matrices.
    pub fn sobel(self, place: [usize; 2]) -> i32 {
        let across = self.weigh(place, [[-1, 0, 1], [-2, 0, 2], [-1, 0, 1]]);
        let down = self.weigh(place, [[-1, -2, -1], [0, 0, 0], [1, 2, 1]]);
        across.abs() + down.abs()
    }
}

/// The columns of a picture of this `width`, one after another.
pub fn transposed(levels: &[f64], width: usize) -> Vec<f64> {
    let column = |x: usize| levels[x..].iter().step_by(width).copied();
    (0..width).into_par_iter().flat_map_iter(column).collect()
}

#[test]
fn one_level_too_many_in_any_channel_of_any_pixel_fails() {
    let right: Vec<Rgba> = (0..6).map(|index| [index, 2 * index, 100, 255]).collect();
    let check = |report: &mut Report, pixels: &[Rgba]| {
        let result = ColourPicture::new([3, 2], pixels.to_vec()).unwrap();
        check_colours(report, "ramp", &result, |[x, y]| {
            let index = (3 * y + x) as f64;
            [Allowed { levels: [index, 2.0 * index, 100.3], error: 0.1 }]
        });
    };
    for channel in 0..4 {
        let damage = |mut pixel: Rgba| {
            pixel[channel] = pixel[channel].wrapping_add(1);
            pixel
        };
        harness::testing::checks_notice(&right, damage, check);
    }
}
