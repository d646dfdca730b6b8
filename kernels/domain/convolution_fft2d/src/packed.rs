//! A real transform from a complex one of half the width.
//!
//! Take each two neighbouring pixels as one complex number. The transform of those is *packed*: it is the
//! even columns' spectrum plus i times the odd columns'. A real image's spectrum is its own mirror image,
//! conjugated, so the two can be told apart by looking at a frequency and its mirror together. One last
//! stage of an FFT then joins them.
//!
//! For rows of 2m pixels, a packed spectrum has m columns. An unpacked one has m + 1, as cuFFT's has.

use simt::prelude::*;
use simt::{Complex, View2d, ViewMut2d};

type Wave = Complex<f32>;

/// Gives the spectrum that a real transform would have given.
#[kernel]
pub fn unpack(packed: View2d<Wave>, spectrum: ViewMut2d<Wave>) {
    let [x, y] = thread::index_2d();
    if spectrum.contains([x, y]) {
        let [m, height] = packed.size().map(|side| side as u32);
        let own = packed.get([if x == m { 0 } else { x }, y]);
        let mirror = packed.get([negated(x, m), negated(y, height)]);
        spectrum.set([x, y], unpacked(own, mirror, twiddle(x, m)));
    }
}

/// The way back. The inverse transform of its output is the image, times the number of pixels.
#[kernel]
pub fn pack(spectrum: View2d<Wave>, packed: ViewMut2d<Wave>) {
    let [x, y] = thread::index_2d();
    if packed.contains([x, y]) {
        let [m, height] = packed.size().map(|side| side as u32);
        let mirror = spectrum.get([m - x, negated(y, height)]);
        packed.set([x, y], repacked(spectrum.get([x, y]), mirror, twiddle(x, m)));
    }
}

/// [`unpack`], [`multiply`](crate::multiply) and [`pack`] *fused*, so that the spectrum goes to memory once
/// and not three times. `filter` is unpacked.
///
/// A frequency and its mirror need only each other, so one thread takes both and can work in place. The
/// grid covers the rows from 0 to half the height.
#[kernel]
pub fn multiply_packed(filter: View2d<Wave>, scale: f32, packed: ViewMut2d<Wave>) {
    let [x, y] = thread::index_2d();
    let [m, height] = packed.size().map(|side| side as u32);
    if x >= m || y > height / 2 {
        return;
    }
    let [mirror_x, mirror_y] = [negated(x, m), negated(y, height)];
    // The first and the middle row are their own mirrors, so half of their threads are enough.
    if y == mirror_y && x > mirror_x {
        return;
    }
    let own = packed.get([x, y]);
    let mirror = packed.get([mirror_x, mirror_y]);
    let own_twiddle = twiddle(x, m);
    let mirror_twiddle = -own_twiddle.conj();

    let own_product = unpacked(own, mirror, own_twiddle) * filter.get([x, y]) * scale;
    let mirror_product =
        unpacked(mirror, own, mirror_twiddle) * filter.get([m - x, mirror_y]) * scale;

    packed.set([x, y], repacked(own_product, mirror_product, own_twiddle));
    packed.set([mirror_x, mirror_y], repacked(mirror_product, own_product, mirror_twiddle));
}

/// Where the frequency `-k` is, on an axis of `len`.
#[inline(always)]
fn negated(k: u32, len: u32) -> u32 {
    if k == 0 { 0 } else { len - k }
}

/// The *twiddle factor*: how far the wave of frequency `x` turns from one pixel to the next.
#[inline(always)]
fn twiddle(x: u32, m: u32) -> Wave {
    let half_turns = x as f32 / m as f32;
    Complex::new(math::cos_pi(half_turns), -math::sin_pi(half_turns))
}

#[inline(always)]
fn unpacked(own: Wave, mirror: Wave, twiddle: Wave) -> Wave {
    let even = own + mirror.conj();
    let odd = -times_i(own - mirror.conj());
    (even + odd * twiddle) * 0.5
}

#[inline(always)]
fn repacked(own: Wave, mirror: Wave, twiddle: Wave) -> Wave {
    let even = own + mirror.conj();
    let odd = (own - mirror.conj()) * twiddle.conj();
    even + times_i(odd)
}

#[inline(always)]
fn times_i(z: Wave) -> Wave {
    Complex::new(-z.im, z.re)
}
