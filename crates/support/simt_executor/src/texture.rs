//! Textures and surfaces: how a GPU's texture unit addresses and filters.

use std::ptr::with_exposed_provenance_mut as pointer;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed};

use crate::current::with_context;
pub use crate::texture_table::{Edge, Format, Layout, Sampler, Texture, Textures};
use crate::{Access, FaultKind, thread};

/// A position between two texels has this many bits, and so has a texel's weight.
const FRACTION_BITS: u32 = 8;
const ONE: i64 = 1 << FRACTION_BITS;

/// A normalized coordinate is rounded down to this many bits after the point.
const NORMALIZED_BITS: u32 = 21;

/// What the running kernel thread reads at `place`: x, y, and a z, a layer or nothing.
#[track_caller]
pub fn sample(handle: u64, place: [f32; 3]) -> [f32; 4] {
    filter(&find(handle)[0], place)
}

/// What the running kernel thread reads at a level of detail of a mipmapped texture.
#[track_caller]
pub fn sample_level(handle: u64, [x, y]: [f32; 2], level: f32) -> [f32; 4] {
    let levels = find(handle);
    let is_linear = levels[0].sampler.is_some_and(|sampler| sampler.linear);
    let last = (levels.len() as i64 - 1) * ONE;
    let level = if is_linear { level } else { (level + 0.5).floor() };
    let fixed = ((level * ONE as f32) as i64).clamp(0, last);
    let finer = (fixed / ONE) as usize;
    let share = (fixed % ONE) as f32 / ONE as f32;

    let fine = filter(&levels[finer], [x, y, 0.0]);
    if share == 0.0 {
        return fine;
    }
    let coarse = filter(&levels[finer + 1], [x, y, 0.0]);
    std::array::from_fn(|channel| (1.0 - share) * fine[channel] + share * coarse[channel])
}

#[track_caller]
fn filter(texture: &Texture, place: [f32; 3]) -> [f32; 4] {
    let mut sampler = texture.sampler.expect("`simt` samples only textures");
    let (place, slice) = match texture.layout {
        Layout::Volume => (place, None),
        Layout::Flat | Layout::Layers => {
            (place, Some((place[2] as usize).min(texture.size[2] - 1)))
        }
        Layout::Cube => {
            sampler.normalized = true;
            let (face, [s, t]) = face_of(place);
            ([s, t, 0.0], Some(face))
        }
    };
    let taps = |axis: usize| sampler.taps(place[axis], texture.size[axis], sampler.edges[axis]);
    let (columns, rows) = (taps(0), taps(1));
    let slices = slice.map_or_else(|| taps(2), |slice| [(Some(slice), ONE), (None, 0)]);

    let mut sum = [0.0; 4];
    for (z, depth) in slices {
        for (index, weight) in weights(columns[1].1, rows[1].1, depth).into_iter().enumerate() {
            if let (Some(x), Some(y), Some(z), 1..) =
                (columns[index % 2].0, rows[index / 2].0, z, weight)
            {
                let texel = texture.texel([x, y, z]);
                (0..4).for_each(|channel| {
                    sum[channel] += texel[channel] * weight as f64 / ONE as f64
                });
            }
        }
    }
    sum.map(|channel| match texture.format {
        // Bytes are widened to 16 bits, and their blend is rounded to as many.
        Format::Bytes(_) => (channel * 257.0).round() as f32 / 65535.0,
        Format::Floats(_) => channel as f32,
    })
}

/// The address of a surface's texel, which the caller has checked to be inside it.
#[track_caller]
pub fn surface_texel(handle: u64, [x, y]: [usize; 2]) -> usize {
    surface_texel_3d(handle, [x, y, 0])
}

/// The same for a volume or for layers.
#[track_caller]
pub fn surface_texel_3d(handle: u64, place: [usize; 3]) -> usize {
    find(handle)[0].address(place)
}

#[track_caller]
fn find(handle: u64) -> Arc<[Texture]> {
    match with_context(|context| context.grid.textures.get(handle)) {
        Some(levels) if !levels[0].allocation.is_freed() => levels,
        _ => thread::stop(
            FaultKind::Address,
            format_args!("a texture or surface that is destroyed, or of another device"),
            Some("keep it and its memory alive until the kernel ends"),
        ),
    }
}

/// The shares of a slice's weight `depth` that its four texels get, in reading order.
fn weights(right: i64, lower: i64, depth: i64) -> [i64; 4] {
    let scale = |a: i64, b: i64| (a * b + ONE / 2) >> FRACTION_BITS;
    let right = scale(right, depth);
    let left = depth - right;
    // Two corners are rounded, and the other two get what is left of their columns.
    let (upper_left, lower_right) = (scale(left, ONE - lower), scale(right, lower));
    [upper_left, right - lower_right, left - upper_left, lower_right]
}

/// The face that `direction` points at, and the place on it from 0 to 1.
fn face_of([x, y, z]: [f32; 3]) -> (usize, [f32; 2]) {
    let (face, major, [s, t]) = if z.abs() >= x.abs() && z.abs() >= y.abs() {
        (4, z, [x * z.signum(), -y])
    } else if y.abs() >= x.abs() {
        (2, y, [x, z * y.signum()])
    } else {
        (0, x, [-z * x.signum(), -y])
    };
    let on_face = |along: f32| if major == 0.0 { 0.5 } else { along / major.abs() / 2.0 + 0.5 };
    (face + usize::from(major.is_sign_negative()), [s, t].map(on_face))
}

impl Sampler {
    /// The two texels around `coordinate` on one axis, each with its weight. One in the border is `None`.
    fn taps(self, coordinate: f32, size: usize, edge: Edge) -> [(Option<usize>, i64); 2] {
        let mut position = if coordinate.is_nan() { 0.0 } else { f64::from(coordinate) };
        if self.normalized {
            let steps = f64::from(1 << NORMALIZED_BITS);
            let repeats = matches!(edge, Edge::Wrap | Edge::Mirror);
            // Every float this large is an even number, and so at the start of a copy.
            let far = repeats && position.abs() >= f64::from(1 << f32::MANTISSA_DIGITS);
            position = if far { 0.0 } else { (position * steps).floor() / steps * size as f64 };
        }
        let (first, fraction) = if self.linear {
            // A texel's value is that of its centre.
            let fixed = ((position - 0.5) * ONE as f64 + 0.5).floor() as i64;
            (fixed >> FRACTION_BITS, fixed & (ONE - 1))
        } else {
            (position.floor() as i64, 0)
        };
        let size = size as i64;
        let inside = |index: i64| match edge {
            Edge::Wrap => Some(index.rem_euclid(size)),
            Edge::Clamp => Some(index.clamp(0, size - 1)),
            Edge::Mirror => {
                Some(index.rem_euclid(2 * size)).map(|index| index.min(2 * size - 1 - index))
            }
            Edge::Border => (0..size).contains(&index).then_some(index),
        };
        [(first, ONE - fraction), (first.saturating_add(1), fraction)]
            .map(|(index, weight)| (inside(index).map(|index| index as usize), weight))
    }
}

impl Texture {
    fn address(&self, [x, y, z]: [usize; 3]) -> usize {
        self.start + (z * self.size[1] + y) * self.pitch + x * self.format.bytes()
    }

    /// It is a plain read, so that the checker sees a surface write to it in the same launch.
    #[track_caller]
    fn texel(&self, place: [usize; 3]) -> [f64; 4] {
        let address = self.address(place);
        thread::observe(Access::Read, false, address, self.format.bytes());
        std::array::from_fn(|channel| match self.format {
            Format::Bytes(channels) if channel < channels => {
                // SAFETY: the texel is inside a live allocation, which kernels reach through atomics only.
                unsafe { AtomicU8::from_ptr(pointer(address + channel)) }.load(Relaxed).into()
            }
            Format::Floats(channels) if channel < channels => {
                // SAFETY: likewise, and rows and texels are whole words apart.
                f32::from_bits(
                    unsafe { AtomicU32::from_ptr(pointer(address + 4 * channel)) }.load(Relaxed),
                )
                .into()
            }
            _ => 0.0,
        })
    }
}
