//! The DCT of 8 values, factorised: 22 multiplications where the matrix takes 64.
//!
//! Every wave is even or odd about the middle. So the even waves need only the sums of mirrored values,
//! and the odd waves only their differences. Such a sum and difference is a *butterfly*. Among the even
//! waves the same holds again.

use crate::{Number, SIDE};

#[derive(Clone, Copy)]
pub(crate) enum Direction {
    /// From pixels to coefficients.
    Forward,
    /// And back.
    Inverse,
}

impl Direction {
    #[inline(always)]
    pub(crate) fn transform<T: Number>(self, values: [T; SIDE]) -> [T; SIDE] {
        let values = crate::eight(|k| values[k].widen());
        let sums = match self {
            Self::Forward => forward::<T>(values),
            Self::Inverse => inverse::<T>(values),
        };
        crate::eight(|k| T::narrow(sums[k]))
    }
}

#[inline(always)]
fn forward<T: Number>(x: [T::Wide; SIDE]) -> [T::Wide; SIDE] {
    let sums = [x[0] + x[7], x[1] + x[6], x[2] + x[5], x[3] + x[4]];
    let differences = [x[0] - x[7], x[1] - x[6], x[2] - x[5], x[3] - x[4]];
    let [y0, y4] = waves_0_and_4::<T>(sums[0] + sums[3], sums[1] + sums[2]);
    let [y2, y6] = waves_2_and_6::<T>(sums[0] - sums[3], sums[1] - sums[2]);
    let [y1, y3, y5, y7] = odd_waves::<T>(differences);
    [y0, y1, y2, y3, y4, y5, y6, y7]
}

/// The same steps backwards. Each of the three small matrices is its own transpose.
#[inline(always)]
fn inverse<T: Number>(y: [T::Wide; SIDE]) -> [T::Wide; SIDE] {
    let [outer, inner] = waves_0_and_4::<T>(y[0], y[4]);
    let [outer_change, inner_change] = waves_2_and_6::<T>(y[2], y[6]);
    let even =
        [outer + outer_change, inner + inner_change, inner - inner_change, outer - outer_change];
    let odd = odd_waves::<T>([y[1], y[3], y[5], y[7]]);
    crate::eight(|k| if k < 4 { even[k] + odd[k] } else { even[7 - k] - odd[7 - k] })
}

#[inline(always)]
fn waves_0_and_4<T: Number>(a: T::Wide, b: T::Wide) -> [T::Wide; 2] {
    [T::COSINES[4] * (a + b), T::COSINES[4] * (a - b)]
}

#[inline(always)]
fn waves_2_and_6<T: Number>(a: T::Wide, b: T::Wide) -> [T::Wide; 2] {
    let [_, _, c2, _, _, _, c6, _] = T::COSINES;
    [T::mul_add(c2, a, c6 * b), T::mul_add(c6, a, -c2 * b)]
}

#[inline(always)]
fn odd_waves<T: Number>([a, b, c, d]: [T::Wide; 4]) -> [T::Wide; 4] {
    let [_, c1, _, c3, _, c5, _, c7] = T::COSINES;
    let dot = |row: [T::Wide; 4]| {
        T::mul_add(row[0], a, T::mul_add(row[1], b, T::mul_add(row[2], c, row[3] * d)))
    };
    [
        dot([c1, c3, c5, c7]),
        dot([c3, -c7, -c1, -c5]),
        dot([c5, -c1, c7, c3]),
        dot([c7, -c5, c3, -c1]),
    ]
}
