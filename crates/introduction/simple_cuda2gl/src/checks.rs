//! The patterns as the host works them out, and the comparison with a file.

use harness::Report;
use kernels::{Pixel, SOURCES, SPAN, WAVELENGTHS};
use picture::ColourPicture;

use crate::{Pattern, Subject};

/// Each pixel, row by row.
pub(crate) fn expected(subject: Subject) -> Vec<Pixel> {
    let picture = ColourPicture::from_fn(subject.size, |x, y| match subject.pattern {
        Pattern::Waves => {
            let [red, green, blue] = WAVELENGTHS.map(|length| brightness(subject, [x, y], length));
            [red, green, blue, u8::MAX]
        }
        Pattern::Plaid => [(y / 32 % 2 * 100) as u8, 0, (x / 32 % 2 * 100) as u8, u8::MAX],
    });
    picture.pixels().to_vec()
}

/// `f64` holds all of these whole numbers exactly.
fn brightness(subject: Subject, pixel: [usize; 2], wavelength: u32) -> u8 {
    let longer_side = subject.size[0].max(subject.size[1]) as f64;
    let [x, y] = [0, 1].map(|axis| {
        let from_centre = pixel[axis] as f64 - subject.size[axis] as f64 / 2.0;
        (from_centre * f64::from(SPAN) / longer_side).trunc()
    });
    let wave = |source: [i32; 2]| {
        let square = (x - f64::from(source[0])).powi(2) + (y - f64::from(source[1])).powi(2);
        let steps = (square.sqrt().floor() * 512.0 / f64::from(wavelength)).floor();
        ((steps - f64::from(subject.time)).rem_euclid(512.0) - 256.0).abs()
    };
    let sum: f64 = SOURCES.into_iter().map(wave).sum();
    (sum * sum / 1900.0) as u8
}

/// Programs differ in which way is up, so the stored picture may be upside down.
pub(crate) fn same_picture(report: &mut Report, pixels: &[Pixel], stored: &ColourPicture) {
    /// What a JPEG or a screenshot may add to a level.
    const SLACK: u8 = 10;
    let [width, _] = stored.size();
    let differs =
        |(own, other): &(&Pixel, &Pixel)| (0..3).any(|i| own[i].abs_diff(other[i]) > SLACK);
    let upright = pixels.iter().zip(stored.pixels()).filter(differs).count();
    let flipped = pixels.chunks(width).rev().flatten().zip(stored.pixels()).filter(differs).count();
    let share = upright.min(flipped) as f64 / pixels.len() as f64;
    report.check_close("pixels unlike --file's", share, 0.0, 0.05);
}
