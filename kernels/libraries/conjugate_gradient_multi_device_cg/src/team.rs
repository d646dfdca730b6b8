//! A barrier across the grids of several GPUs, which also adds up a number from each thread.
//!
//! A grid sync reaches no further than its GPU. So each grid syncs, and then one thread of it meets the
//! others' at a mailbox in the host's pinned memory, which every GPU can reach. Each slot there has one
//! writer. That takes only loads and stores, since PCIe may not carry atomic additions.

use core::ops::{Add, Range};

use simt::prelude::*;
use simt::space::System;
use simt::{block, clock};

/// Which of the grids this is.
#[derive(Clone, Copy, Element)]
#[repr(C)]
pub struct Seat {
    /// From 0.
    pub number: u32,
    /// How many grids there are.
    pub grids: u32,
    /// How many nanoseconds it waits for the others. With no limit, one that never starts would hang it.
    pub patience: u64,
}

impl Seat {
    /// The elements that each grid has in the mailbox: the last round that it has reached, and its sums
    /// for even and for odd rounds. A fast grid may post its next sum while a slow one reads the last.
    pub const SLOTS: usize = 3;

    /// The elements of a grid's scratch, beyond one for each block: the total, and whether all came.
    pub const SCRATCH: usize = 2;

    /// This grid's share of `n` rows.
    #[inline(always)]
    pub fn rows(self, n: usize) -> Range<usize> {
        // A division that could panic would give every thread a stack for the message.
        let grids = self.grids.max(1) as usize;
        let start = |number: u32| n * number as usize / grids;
        start(self.number)..start(self.number + 1)
    }
}

pub(crate) struct Team {
    seat: Seat,
    mailbox: View<u64, System>,
    of_warps: Shared<f64>,
    of_blocks: ViewMut<f64>,
    outcome: ViewMut<f64>,
    round: u64,
}

impl Team {
    /// `mailbox` starts as zeros.
    #[inline(always)]
    pub(crate) fn new(
        seat: Seat,
        mailbox: ViewMut<u64>,
        scratch: ViewMut<f64>,
        of_warps: Shared<f64>,
    ) -> Self {
        let outcome = scratch.slice(0..Seat::SCRATCH);
        let of_blocks = scratch.slice(Seat::SCRATCH..scratch.len());
        Self { seat, mailbox: mailbox.system_wide(), of_warps, of_blocks, outcome, round: 0 }
    }

    /// Waits for every thread of every grid. What each wrote before, all can read after.
    ///
    /// It gives `None`, to all threads of this grid, if another grid has not come in time.
    #[inline(always)]
    pub(crate) fn sync(&mut self) -> Option<()> {
        self.sum(0.0).map(drop)
    }

    /// The same, and adds up `value`. The order is fixed, so all threads get the very same bits.
    #[inline(always)]
    pub(crate) fn sum(&mut self, value: f64) -> Option<f64> {
        self.round += 1;
        let is_first_thread = thread::thread_idx_x() == 0;
        let of_block = block::reduce(self.of_warps, value, Add::add);
        if is_first_thread {
            self.of_blocks.set(thread::block_idx_x(), of_block);
        }
        grid::sync();

        if thread::block_idx_x() == 0 {
            let blocks =
                (thread::thread_idx_x()..thread::grid_dim_x()).step_by(crate::THREADS as usize);
            let share = blocks.fold(0.0, |sum, block| sum + self.of_blocks.get(block));
            let of_grid = block::reduce(self.of_warps, share, Add::add);
            if is_first_thread {
                let total = self.exchange(of_grid);
                self.outcome.set(0, total.unwrap_or_default());
                self.outcome.set(1, total.is_some().into());
            }
        }
        grid::sync();
        (self.outcome.get(1) != 0.0).then(|| self.outcome.get(0))
    }

    /// Posts this grid's sum, waits for the others', and adds them all up.
    #[inline(always)]
    fn exchange(&self, of_grid: f64) -> Option<f64> {
        let round_of = |grid: u32| grid as usize * Seat::SLOTS;
        let sum_of = |grid: u32| round_of(grid) + 1 + (self.round % 2) as usize;

        // A release: whoever sees the round also sees the sum, and all that this grid has written.
        self.mailbox.atomic_store(sum_of(self.seat.number), of_grid.to_bits());
        thread::system_fence();
        self.mailbox.atomic_store(round_of(self.seat.number), self.round);

        let start = clock::nanoseconds();
        for grid in 0..self.seat.grids {
            while self.mailbox.atomic_load(round_of(grid)) < self.round {
                if clock::nanoseconds().wrapping_sub(start) > self.seat.patience {
                    return None;
                }
            }
        }
        // An acquire: nothing that is read from here on is older than those rounds.
        thread::system_fence();
        let sums =
            (0..self.seat.grids).map(|grid| f64::from_bits(self.mailbox.atomic_load(sum_of(grid))));
        Some(sums.sum())
    }
}
