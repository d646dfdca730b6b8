//! On a GPU the direction is a suffix of the instruction.

use super::{Directed, Rounding};

/// The instruction `$name`, with the suffix of `$rounding` before `$rest`.
macro_rules! instruction {
    ($rounding:expr, $name:literal $rest:expr, $to:ident <- $from:ident $($operand:ident)*) => {
        match $rounding {
            Rounding::Up => instruction!(@text concat!($name, ".rp.", $rest), $to $from $($operand)*),
            Rounding::Down => instruction!(@text concat!($name, ".rm.", $rest), $to $from $($operand)*),
            Rounding::TowardZero => instruction!(@text concat!($name, ".rz.", $rest), $to $from $($operand)*),
        }
    };
    (@text $text:expr, $to:ident $from:ident $($operand:ident)*) => {{
        let result;
        // SAFETY: it does arithmetic on registers.
        unsafe { core::arch::asm!($text, out($to) result, $(in($from) $operand,)* options(pure, nomem, nostack)) };
        result
    }};
}

macro_rules! operations {
    ($type:ident, $class:ident) => {
        impl Directed for $type {
            operations! { $type, $class:
                directed_add(a, b) = "add" " {}, {}, {};"
                directed_mul(a, b) = "mul" " {}, {}, {};"
                directed_div(a, b) = "div" " {}, {}, {};"
                directed_fma(a, b, c) = "fma" " {}, {}, {}, {};"
                directed_sqrt(x) = "sqrt" " {}, {};"
            }
        }
    };
    ($type:ident, $class:ident: $($method:ident($($operand:ident),*) = $name:literal $places:literal)*) => {$(
        #[inline(always)]
        fn $method(rounding: Rounding, $($operand: Self),*) -> Self {
            instruction!(rounding, $name concat!(stringify!($type), $places), $class <- $class $($operand)*)
        }
    )*};
}

operations!(f32, reg32);
operations!(f64, reg64);

#[inline(always)]
pub(super) fn to_f32(rounding: Rounding, x: f64) -> f32 {
    instruction!(rounding, "cvt" "f32.f64 {}, {};", reg32 <- reg64 x)
}
