//! Loops that are always unrolled.

/// Repeats a loop's body once for each index, like `#pragma unroll`.
///
/// Registers cannot be indexed, so an array stays in them only if every index is a constant. Rust
/// leaves large loops rolled, and their arrays go to slow local memory.
///
/// The bound is a literal, a constant's name or a `{ block }`, and at most 64. The body is a closure,
/// so it cannot `break` or `continue`.
///
/// ```
/// let mut squares = [0; 8];
/// simt::unroll!(for i in 0..8 {
///     squares[i] = i * i;
/// });
/// assert_eq!(squares, [0, 1, 4, 9, 16, 25, 36, 49]);
/// ```
#[macro_export]
macro_rules! unroll {
    (for $index:pat in 0..$count:tt $body:block) => {
        $crate::__private::repeat::<$count>(
            #[inline(always)]
            |$index: usize| $body,
        )
    };
}

/// Calls `body` with each index below `COUNT`: on a GPU, in straight-line code.
#[inline(always)]
pub fn repeat<const COUNT: usize>(mut body: impl FnMut(usize)) {
    const { assert!(COUNT <= 64, "`unroll!` repeats at most 64 times: nest two of them") };
    cfg_select! {
        target_os = "cuda" => {
            macro_rules! steps {
                ($($index:literal)*) => {$(if const { $index < COUNT } { body($index) })*};
            }
            steps!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
            steps!(32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63);
        }
        // The CPU device gains little from the copies, and they take long to compile.
        _ => {
            for index in 0..COUNT {
                body(index);
            }
        }
    }
}
