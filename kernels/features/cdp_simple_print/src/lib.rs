//! A kernel that launches itself.
#![no_std]

use simt::prelude::*;

/// The threads of a block, each of which launches one child.
///
/// A launch is pending until all its descendants have ended, and at most 2048 may be pending unless
/// the host raises that limit. Eight levels take 254 launches with two threads, and 3279 with three.
pub const THREADS: u32 = 2;
/// The [`Origin::parent`] of the first block.
pub const HOST: u32 = u32::MAX;

/// Who launched a block.
#[derive(Clone, Copy, Debug, Default, Element)]
#[repr(C)]
pub struct Origin {
    /// The number of the launching block, or [`HOST`].
    pub parent: u32,
    /// The launching thread of that block.
    pub thread: u32,
    /// The level of the new block, where the first has 1.
    pub level: u32,
}

/// One block, which takes a number, prints and records its origin, and has children down to `depth`.
#[kernel]
pub fn announce(origin: Origin, depth: u32, started: ViewMut<u32>, origins: ViewMut<Origin>) {
    // Every grid's block has index 0, so blocks are told apart by the order in which they start.
    let ticket = shared_array![u32; 1];
    let t = thread::thread_idx_x();
    if t == 0 {
        let number = started.atomic_add(0, 1);
        ticket.set(0, number);
        origins.set(number, origin);
        let indent = 2 * (origin.level as usize - 1);
        match origin {
            Origin { parent: HOST, .. } => simt::println!("block {number}, launched by the host"),
            Origin { parent, thread, .. } => simt::println!(
                "{:indent$}block {number}, launched by thread {thread} of block {parent}",
                ""
            ),
        }
    }
    thread::sync_threads();

    if origin.level < depth {
        // A child cannot reach this block's shared memory, so the number travels as an argument.
        let child = Origin { parent: ticket.get(0), thread: t, level: origin.level + 1 };
        let config = LaunchConfig::new(1, THREADS);
        // SAFETY: both buffers outlive the host's launch, which ends only after every descendant.
        let launched = unsafe { announce().launch(config, (child, depth, started, origins)) };
        if let Err(error) = launched {
            simt::println!("block {} was refused a launch: error {}", child.parent, error.code());
        }
    }
}
