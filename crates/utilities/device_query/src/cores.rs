//! The one fact that no driver call gives.

/// The single-precision cores in a multiprocessor of this SM. A later card need not follow the
/// trend, so one that is not listed gets no guess.
pub(crate) fn per_multiprocessor(sm: u32) -> Option<i32> {
    match sm {
        30 | 32 | 35 | 37 => Some(192),
        60 | 70 | 72 | 75 | 80 => Some(64),
        50 | 52 | 53 | 61 | 62 | 86 | 87 | 89 | 90 => Some(128),
        100 | 101 | 103 | 110 | 120 | 121 => Some(128),
        _ => None,
    }
}
