//! Turns a list of cases into a kernel that runs them, and a table for the host.

/// One function, as the host runs it.
#[cfg(not(target_os = "cuda"))]
pub struct Case {
    /// Its name in the source.
    pub name: &'static str,
    /// The digest of its result for an input.
    pub run: fn(u32) -> u64,
}

/// The cases of one kernel.
#[cfg(not(target_os = "cuda"))]
pub struct Group {
    /// It has a row of blocks for each case, and a column of threads for each input.
    pub kernel: fn() -> simt::Kernel<(simt::ViewMut2d<u64>,)>,
    /// In the order of the rows.
    pub cases: &'static [Case],
}

/// Defines the kernel `$kernel` and the constant `GROUP`.
///
/// The kernel calls each case directly. A table of pointers would make every kernel of the crate
/// depend on every case.
macro_rules! group {
    ($kernel:ident; $(fn $case:ident($x:ident) $body:block)*) => {
        $(
            #[inline(never)]
            fn $case($x: u32) -> u64 {
                crate::digest::of($body)
            }
        )*

        #[simt::kernel]
        fn $kernel(digests: simt::ViewMut2d<u64>) {
            let [x, row] = simt::thread::index_2d();
            let mut rows = 0..;
            $(if rows.next() == Some(row) && digests.contains([x, row]) {
                digests.set([x, row], $case(x));
            })*
        }

        #[cfg(not(target_os = "cuda"))]
        pub(crate) const GROUP: crate::Group = crate::Group {
            kernel: $kernel,
            cases: &[$(crate::Case { name: stringify!($case), run: $case }),*],
        };
    };
}
