//! Which thread this is, and barriers and fences among threads.

use crate::Dim3;
#[cfg(target_os = "cuda")]
use crate::nvvm;

/// Defines a function for one of CUDA's built-in vectors, and one for each of its components.
macro_rules! built_in {
    ($doc:literal, $whole:ident, $host:ident, $($part:ident = $field:ident $register:ident),*) => {
        #[doc = concat!($doc, ".")]
        #[inline(always)]
        pub fn $whole() -> Dim3 {
            cfg_select! {
                target_os = "cuda" => { Dim3 { $($field: nvvm::$register()),* } }
                _ => {
                    let [x, y, z] = simt_executor::thread::$host();
                    Dim3 { x, y, z }
                }
            }
        }
        $(
            #[doc = concat!($doc, ", in ", stringify!($field), ".")]
            #[inline(always)]
            pub fn $part() -> u32 {
                $whole().$field
            }
        )*
    };
}

built_in!("This thread's index in its block", thread_idx, index,
    thread_idx_x = x tid_x, thread_idx_y = y tid_y, thread_idx_z = z tid_z);
built_in!("This block's index in the grid", block_idx, block_index,
    block_idx_x = x ctaid_x, block_idx_y = y ctaid_y, block_idx_z = z ctaid_z);
built_in!("The number of threads in a block", block_dim, block_size,
    block_dim_x = x ntid_x, block_dim_y = y ntid_y, block_dim_z = z ntid_z);
built_in!("The number of blocks in the grid", grid_dim, grid_size,
    grid_dim_x = x nctaid_x, grid_dim_y = y nctaid_y, grid_dim_z = z nctaid_z);

/// This thread's index in a one-dimensional grid. It is a `usize`, so it is right past 2^32.
#[inline(always)]
pub fn index_1d() -> usize {
    block_idx_x() as usize * block_dim_x() as usize + thread_idx_x() as usize
}

/// This thread's column and row in a two-dimensional grid.
#[inline(always)]
pub fn index_2d() -> [u32; 2] {
    [block_idx_x() * block_dim_x() + thread_idx_x(), block_idx_y() * block_dim_y() + thread_idx_y()]
}

/// The number of threads in a one-dimensional grid: the step of a grid-stride loop.
#[inline(always)]
pub fn count_1d() -> usize {
    grid_dim_x() as usize * block_dim_x() as usize
}

/// This thread's share of `0..len` in a one-dimensional grid of any size: a grid-stride loop.
///
/// Neighbouring threads get neighbouring indices, so their accesses coalesce.
#[inline(always)]
pub fn grid_stride(len: usize) -> impl Iterator<Item = usize> + Clone {
    let mut next = index_1d();
    let step = count_1d();
    core::iter::from_fn(move || {
        let index = next;
        next = index.saturating_add(step);
        (index < len).then_some(index)
    })
}

/// Waits until every thread of the block is here. What each wrote before, all can read after.
///
/// Every thread that has not left by `return` must come to this same call. In a branch that only
/// some take, a GPU hangs or gives wrong results, and the CPU device names the threads.
#[inline(always)]
#[track_caller]
pub fn sync_threads() {
    cfg_select! {
        target_os = "cuda" => { nvvm::barrier(0) }
        _ => { simt_executor::thread::sync_block(false); }
    }
}

/// A [`sync_threads`] that also counts the threads whose `vote` is true.
#[inline(always)]
#[track_caller]
pub fn sync_threads_count(vote: bool) -> u32 {
    cfg_select! {
        target_os = "cuda" => { nvvm::barrier_count(0, vote) }
        _ => { simt_executor::thread::sync_block(vote) }
    }
}

macro_rules! fence {
    ($name:ident, $intrinsic:ident, $observers:literal) => {
        #[doc = concat!("Makes ", $observers, " see this thread's earlier accesses before its later ones.")]
        ///
        /// It waits for nobody. Put it between writing data and the atomic that announces the data,
        /// and on the other side between seeing that atomic and reading the data.
        #[inline(always)]
        pub fn $name() {
            cfg_select! {
                target_os = "cuda" => { nvvm::$intrinsic() }
                _ => { simt_executor::thread::fence() }
            }
        }
    };
}

fence!(block_fence, membar_block, "the block");
fence!(device_fence, membar_device, "the whole device");
fence!(system_fence, membar_system, "the host and every device");
