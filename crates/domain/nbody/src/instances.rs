//! Lets generic host code name a generic kernel's instances.

use gravity::{Rules, Step};
use gravity_trial::Precision;
use simt::{Kernel, Vec4, View, ViewMut};

type Named<Parameters> = fn() -> Kernel<Parameters>;
type Bodies<T> = View<Vec4<T>>;

/// A type that the kernels are compiled for.
pub(crate) trait Instances: Precision {
    const STEP_PLAIN: Named<(Step<Self>,)>;
    const STEP_TUNED: Named<(Step<Self>,)>;
    const SUM_PAIRS: Named<(Bodies<Self>, Rules, ViewMut<Self>)>;
    const MOVE_BY_SUMS: Named<(Step<Self>, View<Self>)>;
    const TO_VERTICES: Named<(Bodies<Self>, ViewMut<[f32; 4]>)>;
}

macro_rules! instances {
    ($($real:ty),*) => {$(
        impl Instances for $real {
            const STEP_PLAIN: Named<(Step<Self>,)> = kernels::step_plain::<Self>;
            const STEP_TUNED: Named<(Step<Self>,)> = kernels::step_tuned::<Self>;
            const SUM_PAIRS: Named<(Bodies<Self>, Rules, ViewMut<Self>)> = kernels::sum_pairs::<Self>;
            const MOVE_BY_SUMS: Named<(Step<Self>, View<Self>)> = kernels::move_by_sums::<Self>;
            const TO_VERTICES: Named<(Bodies<Self>, ViewMut<[f32; 4]>)> = kernels::to_vertices::<Self>;
        }
    )*};
}

instances!(f32, f64);
