//! From the precision that a user chooses to a type, and from that to the kernels' instances.

use kernels::{DoubleSingle, Number, Plane};
use simt::{Kernel, View2d, ViewMut2d};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(crate) enum Precision {
    /// f32
    Single,
    /// A pair of f32
    DoubleSingle,
    /// f64
    Double,
}

/// Calls a generic function with the type that a precision stands for.
macro_rules! in_precision {
    ($precision:expr, $($function:ident)::+($($argument:expr),*)) => {
        match $precision {
            Precision::Single => $($function)::+::<f32>($($argument),*),
            Precision::DoubleSingle => $($function)::+::<kernels::DoubleSingle>($($argument),*),
            Precision::Double => $($function)::+::<f64>($($argument),*),
        }
    };
}
pub(crate) use in_precision;

type CountAll<T> = fn() -> Kernel<(Plane<T>, ViewMut2d<u32>)>;
type CountEdges<T> = fn() -> Kernel<(Plane<T>, View2d<u32>, ViewMut2d<u32>)>;

/// A type that the kernels are compiled for.
pub(crate) trait Compiled: Number {
    const COUNT_ALL: CountAll<Self>;
    const COUNT_EDGES: CountEdges<Self>;
}

macro_rules! compiled {
    ($($type:ty)*) => {$(
        impl Compiled for $type {
            const COUNT_ALL: CountAll<Self> = kernels::count_all::<Self>;
            const COUNT_EDGES: CountEdges<Self> = kernels::count_edges::<Self>;
        }
    )*};
}
compiled!(f32 DoubleSingle f64);
