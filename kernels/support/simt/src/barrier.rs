//! A barrier whose arriving and waiting are separate steps.

#[cfg(target_os = "cuda")]
use core::arch::asm;

use crate::failure::fail;
use crate::{Index, Shared, thread};

/// An arrive-wait barrier in shared memory, CUDA's `cuda::barrier`.
///
/// A thread says that it has done its part, does other work, and only then waits for the rest. Some
/// threads may only arrive and others only wait. When the expected number have arrived, a *phase*
/// ends and the count starts again. What a thread wrote before arriving, a waiter can read after.
///
/// From sm_80 on it is the hardware's `mbarrier`, and before that an atomic counter. The kernel needs
/// `min_sm = 70`, since on older GPUs a waiting lane holds up the rest of its warp.
///
/// ```
/// use simt::Barrier;
/// use simt::prelude::*;
///
/// #[kernel(min_sm = 70)]
/// fn rotate(values: ViewMut<u32>) {
///     let tile = shared_array![u32; 64];
///     let t = thread::thread_idx_x();
///     let written = Barrier::new(shared_array![u64; 1], 0);
///     if t == 0 {
///         written.init(64);
///     }
///     thread::sync_threads();
///
///     tile.set(t, values.get(t));
///     let arrival = written.arrive();
///     let square = t * t;
///     written.wait(arrival);
///     values.set(t, tile.get((t + 1) % 64) + square);
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Barrier {
    /// One word. As a counter, it has the expected number above all the arrivals there have been.
    cell: Shared<u64>,
}

/// The phase in which a thread arrived at a [`Barrier`].
#[derive(Debug)]
pub struct Arrival(u64);

const ARRIVAL_BITS: u32 = 44;

/// Runs one instruction on the barrier's word and returns, if the image is for a GPU that has it.
macro_rules! in_hardware {
    ($self:ident, $instruction:expr $(=> $result:expr)? $(, $($operands:tt)*)?) => {
        #[cfg(target_os = "cuda")]
        if crate::arch::at_least::<80>() {
            // SAFETY: the word is in shared memory, and the instruction touches no other.
            unsafe {
                asm!(concat!("// simt:from 80 ", $instruction), $($($operands)*,)? at = in(reg32) $self.address(), options(nostack))
            };
            return $($result)?;
        }
    };
}

impl Barrier {
    /// The barrier that lives in one element of `cells`. Nothing else may use that element.
    #[inline(always)]
    #[track_caller]
    pub fn new(cells: Shared<u64>, index: impl Index) -> Self {
        // SAFETY: `address` has checked that the element is one of the view's.
        Self { cell: unsafe { Shared::from_raw_parts(cells.address(index), 1) } }
    }

    /// Sets how many arrivals end a phase, from 1 to 2^20 - 1.
    ///
    /// One thread calls this, and a [`sync_threads`](thread::sync_threads) follows before any other use.
    #[inline(always)]
    #[track_caller]
    pub fn init(self, expected: u32) {
        if !(1..1 << 20).contains(&expected) {
            fail!(c"bad barrier count", "a barrier expects 1 to 2^20 - 1 arrivals, not {expected}");
        }
        #[cfg(target_os = "cuda")]
        crate::arch::prefer::<80>();
        in_hardware!(self, "mbarrier.init.shared.b64 [{at}], {};", in(reg32) expected);
        self.cell.set(0, u64::from(expected) << ARRIVAL_BITS);
    }

    /// Counts the caller in, and does not wait.
    #[inline(always)]
    #[track_caller]
    pub fn arrive(self) -> Arrival {
        #[cfg(target_os = "cuda")]
        let state;
        in_hardware!(self, "mbarrier.arrive.shared.b64 {}, [{at}];" => Arrival(state), out(reg64) state);
        thread::block_fence();
        Arrival(phase(self.cell.atomic_add(0, 1)))
    }

    /// Waits for the end of the phase of `arrival`. Call it before the next phase can end too.
    #[inline(always)]
    #[track_caller]
    pub fn wait(self, arrival: Arrival) {
        while !self.has_ended(&arrival) {}
    }

    /// Both steps at once, like a `sync_threads` among those who take part.
    #[inline(always)]
    #[track_caller]
    pub fn arrive_and_wait(self) {
        self.wait(self.arrive());
    }

    /// Waits for the end of phase `number`, counted from 0, without arriving.
    ///
    /// The barrier knows only whether a phase is odd or even. So this must be the current phase or
    /// the one before it.
    #[inline(always)]
    #[track_caller]
    pub fn wait_for_phase(self, number: u32) {
        while !self.has_left(number % 2) {}
    }

    #[inline(always)]
    #[track_caller]
    fn has_ended(self, Arrival(state): &Arrival) -> bool {
        #[cfg(target_os = "cuda")]
        let ended: u32;
        in_hardware!(
            self,
            "{{ .reg .pred ended; mbarrier.test_wait.shared.b64 ended, [{at}], {1}; selp.u32 {0}, 1, 0, ended; }}"
                => ended != 0,
            out(reg32) ended, in(reg64) *state
        );
        self.has_left((state % 2) as u32)
    }

    #[inline(always)]
    #[track_caller]
    fn has_left(self, parity: u32) -> bool {
        #[cfg(target_os = "cuda")]
        let left: u32;
        in_hardware!(
            self,
            // From sm_90 on the thread can sleep for a while, where before it could only ask again.
            concat!(
                "{{ .reg .pred left; mbarrier.test_wait.parity.shared.b64 left, [{at}], {1}; selp.u32 {0}, 1, 0, left; }}",
                " // simt:from 90 ",
                "{{ .reg .pred left; mbarrier.try_wait.parity.shared.b64 left, [{at}], {1}; selp.u32 {0}, 1, 0, left; }}",
            ) => left != 0,
            out(reg32) left, in(reg32) parity
        );
        let left = phase(self.cell.atomic_load(0)) % 2 != parity.into();
        if left {
            thread::block_fence();
        }
        left
    }

    #[inline(always)]
    pub(crate) fn address(self) -> u32 {
        self.cell.as_ptr().addr() as u32
    }
}

/// The number of the phase that a counter is in.
#[inline(always)]
fn phase(counter: u64) -> u64 {
    (counter % (1 << ARRIVAL_BITS)) / (counter >> ARRIVAL_BITS).max(1)
}
