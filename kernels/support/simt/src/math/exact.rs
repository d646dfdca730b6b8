//! The operations that IEEE 754 defines to the last bit, and that are one instruction on a GPU.

/// It also seals [`Float`](super::Float).
#[allow(unreachable_pub)]
pub trait Exact: Copy {
    fn fused(a: Self, b: Self, c: Self) -> Self;
    fn root(x: Self) -> Self;
    fn round_down(x: Self) -> Self;
    fn round_up(x: Self) -> Self;
    fn round_to_even(x: Self) -> Self;
    fn round_toward_zero(x: Self) -> Self;
}

macro_rules! operations {
    ($($name:ident($first:ident $(, $rest:ident)*) = $intrinsic:ident, $method:ident;)*) => {$(
        #[inline(always)]
        fn $name($first: Self $(, $rest: Self)*) -> Self {
            cfg_select! {
                target_os = "cuda" => { core::intrinsics::$intrinsic($first $(, $rest)*) }
                _ => { $first.$method($($rest),*) }
            }
        }
    )*};
}

macro_rules! exact {
    ($type:ty, $class:ident, $fma:ident, $sqrt:ident, $floor:ident, $ceil:ident, $even:ident) => {
        impl Exact for $type {
            operations! {
                fused(a, b, c) = $fma, mul_add;
                root(x) = $sqrt, sqrt;
                round_down(x) = $floor, floor;
                round_up(x) = $ceil, ceil;
                round_to_even(x) = $even, round_ties_even;
            }

            /// It is assembly because `ptx_builder` knows a `%` by the compiler's own `cvt.rzi`.
            #[inline(always)]
            fn round_toward_zero(x: Self) -> Self {
                cfg_select! {
                    target_os = "cuda" => {
                        let whole;
                        // SAFETY: it rounds one register into another.
                        unsafe {
                            core::arch::asm!(concat!("cvt.rzi.", stringify!($type), ".", stringify!($type), " {}, {};"),
                                out($class) whole, in($class) x, options(pure, nomem, nostack))
                        };
                        whole
                    }
                    _ => { x.trunc() }
                }
            }
        }
    };
}

exact!(f32, reg32, fmaf32, sqrtf32, floorf32, ceilf32, round_ties_even_f32);
exact!(f64, reg64, fmaf64, sqrtf64, floorf64, ceilf64, round_ties_even_f64);
