//! The same operations on both float types, at zeros, subnormals, infinities and NaNs.

macro_rules! floats {
    ($($module:ident: $type:ident from $input:ident),*) => {
        $(mod $module {
            use crate::digest::bits;
            use crate::inputs::$input;

            type T = $type;

            fn a(x: u32) -> T {
                $input(x, 1)
            }

            fn b(x: u32) -> T {
                $input(x, 2)
            }

            fn c(x: u32) -> T {
                $input(x, 3)
            }

            group! {
                $module;

                fn add_and_subtract(x) { [a(x) + b(x), a(x) - b(x), 0.0 - a(x), a(x) + 0.0].map(bits) }
                fn multiply(x) { [a(x) * b(x), a(x) * 2.0, a(x) * 0.0, -a(x) * b(x)].map(bits) }
                fn product_is_not_fused(x) { [a(x) * b(x) + c(x), c(x) - a(x) * b(x), (a(x) + 1.0) * b(x)].map(bits) }
                fn divide(x) { [a(x) / b(x), a(x) / 3.0, a(x) / 4.0, a(x).recip(), -1.0 / a(x)].map(bits) }
                fn remainder(x) {
                    let (a, b) = (a(x), b(x));
                    [a % b, -a % b, a % -b, -a % -b, a.abs() % b, (a * b) % a].map(bits)
                }
                fn remainder_by_constants(x) {
                    let a = a(x);
                    [a % 1.0, a % -1.0, a % 2.0, -a % -2.0, a % 0.5, -a % 0.5, a % -0.5, a % 0.25, a % 360.0, a % 0.0].map(bits)
                }
                fn remainder_of_constants(x) {
                    let b = b(x);
                    [1.0 % b, -1.0 % b, 1.0 % -b, 1e30 % b, 0.0 % b, T::INFINITY % b].map(bits)
                }
                fn remainder_of_expressions(x) {
                    let (a, b) = (a(x), b(x));
                    [(a + a) % 0.5, (a * -3.0) % 7.0, -(a % b), (a - b) % (b - a), a % b % 0.3, a % (b * 2.0), -(a * b) % 0.3].map(bits)
                }
                fn remainder_in_a_loop(x) {
                    let step = b(x);
                    bits((0..x % 5).fold(a(x), |angle, _| (angle + step) % 6.3 + step % 0.7))
                }
                fn compare(x) {
                    let (a, b) = (a(x), b(x));
                    ([a < b, a <= b, a == b, a != b, a >= b], a.partial_cmp(&b), a.total_cmp(&b))
                }
                // Which of two zeros these give is open, so adding 0 makes both positive.
                fn min_and_max(x) { [a(x).min(b(x)) + 0.0, a(x).max(b(x)) + 0.0].map(bits) }
                fn select(x) {
                    let (a, b) = (a(x), b(x));
                    [if a < b { a } else { b }, if a > b { a } else { b }, if a > 0.0 { a } else { 0.0 }].map(bits)
                }
                fn clamp(x) { [a(x).clamp(0.0, 1.0), a(x).clamp(-2.5, 1e9)].map(bits) }
                fn signs(x) { [a(x).abs(), -a(x), a(x).signum(), a(x).copysign(b(x))].map(bits) }
                fn sign_bits_of_any_value(x) { ((-a(x)).is_sign_negative(), a(x).abs().is_sign_negative(), (-a(x).abs()).to_bits()) }
                fn classify(x) { (a(x).classify() as u8, a(x).is_normal(), a(x).is_finite(), a(x).is_subnormal()) }
                fn neighbours(x) { [a(x).next_up(), a(x).next_down(), a(x).midpoint(b(x))].map(bits) }
                fn angles(x) { [a(x).to_degrees(), a(x).to_radians()].map(bits) }
                fn sum_and_product(x) {
                    let terms = || (0..x % 7).map(|salt| $input(x, salt));
                    [terms().sum::<T>(), terms().product()].map(bits)
                }
                fn bytes(x) { bits(T::from_be_bytes(a(x).to_le_bytes())) }
            }
        })*

        #[cfg(not(target_os = "cuda"))]
        pub(crate) const GROUPS: &[crate::Group] = &[$($module::GROUP),*];
    };
}

floats!(floats_f32: f32 from single, floats_f64: f64 from double);
