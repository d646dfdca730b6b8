//! Vectors, complex numbers, random numbers, and mathematics by its method names.

use simt::Complex;
use simt::math::{Float, fast};
use simt::prelude::*;
use simt::random::{Philox, philox};
use simt::vector::{Vec2, Vec3};

/// Operations on each vector with `other`, and conversions between the three sizes.
#[kernel]
pub fn vectors(
    input: View<Vec3<f32>>,
    other: Vec3<f32>,
    scale: Vec2<f32>,
    out: ViewMut<[Vec4<f32>; 3]>,
) {
    let t = thread::index_1d();
    let own = input.get(t);
    let mut mixed = (2.0 * own - other * own / 4.0).extend(own.dot(other));
    mixed.w += (own.truncate() * scale).y;
    let stepped = (-own).mul_add(scale.x, other);
    out.set(t, [mixed, own.cross(other).extend(own.length()), stepped.extend(own.normalize().z)]);
}

/// The sum, product and quotient with `other`, the exponential and the logarithm.
#[kernel]
pub fn complex(input: View<Complex<f64>>, other: Complex<f64>, out: ViewMut<[Complex<f64>; 5]>) {
    let t = thread::index_1d();
    let own = input.get(t);
    // The square of so large a divisor would overflow.
    out.set(
        t,
        [own - other.conj(), own * other, own * 1e200 / (other * 1e200), own.exp(), own.ln()],
    );
}

/// The function itself, of a counter and a key.
#[kernel]
pub fn philox_words(input: View<[u32; 6]>, out: ViewMut<[u32; 4]>) {
    let [a, b, c, d, key_0, key_1] = input.get(thread::index_1d());
    out.set(thread::index_1d(), philox([a, b, c, d], [key_0, key_1]));
}

/// The first draws of a stream: two of each distribution, in each precision.
pub fn first_draws(seed: u64, stream: u64) -> [[f64; 2]; 4] {
    let mut random = Philox::new(seed, stream);
    [
        [random.uniform_f32().into(), random.uniform_f32().into()],
        [random.uniform_f64(), random.uniform_f64()],
        [random.normal_f32().into(), random.normal_f32().into()],
        [random.normal_f64(), random.normal_f64()],
    ]
}

/// Each thread's [`first_draws`].
#[kernel]
pub fn draws(seed: u64, out: ViewMut<[[f64; 2]; 4]>) {
    for stream in thread::grid_stride(out.len()) {
        out.set(stream, first_draws(seed, stream as u64));
    }
}

/// Functions as methods, and the hardware's approximations.
#[kernel]
pub fn functions(input: View<f32>, out: ViewMut<[[f32; 4]; 2]>) {
    let x = input.get(thread::index_1d());
    let methods = [x.exp(), x.exp2(), x.rsqrt(), x.erf()];
    let approximations = [fast::exp(x), fast::powf(x, 1.5), fast::div(x, 3.0), 2.0 + fast::sin(x)];
    out.set(thread::index_1d(), [methods, approximations]);
}
