//! What a running kernel calls. `simt` is built on these.
//!
//! Every function here acts for the kernel thread that calls it.

use std::alloc::Layout;
use std::fmt;
use std::io::Write;
use std::ops::Range;
use std::panic::{self, Location};
use std::ptr::with_exposed_provenance_mut;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use crate::counters::Shape;
use crate::current::{CURRENT, Wait, fault_here, wait, with_context};
use crate::launch::coordinates;
use crate::overflow::{require_room, with_room};
use crate::shadow::Event;
use crate::warp::{Contribution, WARP_SIZE};
use crate::{Access, Collective, Fault, FaultKind, Lane, Launch, LaunchError, Origin, watch};

/// After this many checked reads a block may be spinning on one, and its threads start to take turns.
const READS_BEFORE_TURNS: u64 = 1 << 18;

/// Runs `body` as each thread of the block that has not started yet.
///
/// The loop is inlined into the kernel's entry, so a thread that never waits costs a few
/// instructions more than its body.
#[inline(always)]
pub fn run_each(body: impl Fn()) {
    let threads = CURRENT.with(|current| current.threads.get());
    while let rank = CURRENT.with(|current| current.started.get())
        && rank < threads
    {
        CURRENT.with(|current| {
            current.rank.set(rank);
            current.started.set(rank + 1);
        });
        body();
    }
}

/// Notes that the thread has reached the kernel's closing brace.
#[inline(always)]
pub fn reached_end() {
    CURRENT.with(|current| current.ran_to_end.set(Some(current.rank.get())));
}

/// The thread's number in its block, with x running fastest.
#[inline(always)]
pub fn rank() -> u32 {
    CURRENT.with(|current| current.rank.get())
}

/// The thread's index in its block.
#[inline(always)]
pub fn index() -> [u32; 3] {
    coordinates(rank().into(), block_size())
}

/// The index of the thread's block.
#[inline(always)]
pub fn block_index() -> [u32; 3] {
    CURRENT.with(|current| current.block_index.get())
}

/// The size of a block, in threads.
#[inline(always)]
pub fn block_size() -> [u32; 3] {
    CURRENT.with(|current| current.block_size.get())
}

/// The size of the grid, in blocks.
#[inline(always)]
pub fn grid_size() -> [u32; 3] {
    CURRENT.with(|current| current.grid_size.get())
}

/// The address of the block's shared arrays, and the addresses of its dynamic shared memory.
#[inline]
pub fn shared_memory() -> (usize, Range<usize>) {
    with_context(|context| {
        let launch = context.grid.launch;
        let dynamic = context.shared + launch.kernel.shared_bytes;
        (context.shared, dynamic..dynamic + launch.geometry.shared_bytes)
    })
}

/// The address of an array in constant memory.
pub fn constant(name: &'static str, size: usize) -> usize {
    with_room(|context| context.grid.memory.constant(name, size))
        .expect("there is room for constant memory")
}

/// Waits for the block, and returns how many of its threads passed `vote` as true.
#[track_caller]
pub fn sync_block(vote: bool) -> u32 {
    wait(Wait::Block(Location::caller(), vote)) as u32
}

/// Waits for the grid.
#[track_caller]
pub fn sync_grid() {
    if !with_context(|context| context.grid.launch.cooperative) {
        let problem = format_args!("a grid sync without a cooperative launch");
        stop(FaultKind::Undefined, problem, Some("launch it with `launch_cooperative`"));
    }
    wait(Wait::Grid(Location::caller()));
}

/// Does `operation` together with the lanes in `mask`. Only a shuffle uses `operand` and `width`.
#[track_caller]
pub fn collective(operation: Collective, mask: u32, value: u64, operand: u32, width: u32) -> u64 {
    let lane = rank() % WARP_SIZE;
    if mask >> lane & 1 == 0 {
        let problem =
            format_args!("the warp mask {mask:#010x} leaves out the calling lane, {lane}");
        stop(FaultKind::Undefined, problem, Some("call it only from the lanes in the mask"));
    }
    if let Collective::Shuffle(mode) = operation
        && CURRENT.with(|current| current.checking.get())
        && let source = mode.source(lane, operand, width)
        && mask >> source & 1 == 0
    {
        let problem =
            format_args!("a shuffle reads lane {source}, which the mask {mask:#010x} leaves out");
        let fix = "what it gives is garbage; widen the mask, or have this lane read itself";
        stop(FaultKind::Undefined, problem, Some(fix));
    }
    CURRENT.with(|current| current.contribution.set(Contribution { value, operand, width }));
    wait(Wait::Warp { site: Location::caller(), operation, mask })
}

/// The lanes of the warp that come to this call together.
#[track_caller]
pub fn active_mask() -> u32 {
    wait(Wait::ActiveMask(Location::caller())) as u32
}

/// Says that the thread may be waiting for memory to change. Now and then the others get a turn.
#[inline]
pub fn poll() {
    if CURRENT.with(|current| current.polls.replace(current.polls.get().wrapping_add(1))) % 16 == 15
    {
        wait(Wait::Poll);
    }
}

/// Shows an access to the checker, if it is on, and an atomic one to the watch for spins.
#[inline(always)]
#[track_caller]
pub fn observe(access: Access, shared: bool, address: usize, size: usize) {
    if CURRENT.with(|current| current.checking.get()) {
        check(access, shared, address..address + size);
    } else if access.is_atomic() && CURRENT.with(|current| current.watching.get()) {
        show_to_watch(access, shared, address..address + size);
    }
}

/// Like [`observe`], for an access that a GPU makes with plain instructions, and so can be counted.
#[inline(always)]
#[track_caller]
pub fn observe_element<T>(access: Access, shared: bool, element: *const T) {
    if CURRENT.with(|current| current.observing.get()) {
        count(access, shared, element.addr(), Layout::new::<T>());
    } else if access.is_atomic() {
        observe(access, shared, element.addr(), size_of::<T>());
    }
}

#[cold]
#[track_caller]
fn count(access: Access, is_shared: bool, address: usize, layout: Layout) {
    let site = Location::caller();
    let is_update = access == Access::AtomicUpdate;
    let shape = Shape { is_shared, is_update, size: layout.size(), align: layout.align() };
    with_context(|context| {
        if let Some(recorder) = &context.recorder {
            require_room();
            recorder.borrow_mut().record(site, access, shape, rank(), address);
        }
    });
    observe(access, is_shared, address, layout.size());
}

#[cold]
#[track_caller]
fn check(access: Access, shared: bool, bytes: Range<usize>) {
    if access == Access::Read {
        let reads = CURRENT.with(|current| current.reads.replace(current.reads.get() + 1));
        if reads > READS_BEFORE_TURNS && reads.is_multiple_of(64) {
            wait(Wait::Poll);
        }
    }
    if CURRENT.with(|current| current.watching.get()) {
        show_to_watch(access, shared, bytes.clone());
    }
    let site = Location::caller();
    let verdict = with_room(|context| {
        let event = Event { access, block: context.rank, thread: rank(), site };
        let mut checker = context.checker?.borrow_mut();
        checker.observe(context.grid, event, shared.then_some(context.shared), bytes).err()
    });
    if let Some(fault) = verdict {
        panic::resume_unwind(Box::new(fault));
    }
}

#[cold]
#[track_caller]
fn show_to_watch(access: Access, shared: bool, bytes: Range<usize>) {
    let block = with_room(|context| context.rank);
    let event = Event { access, block, thread: rank(), site: Location::caller() };
    match access {
        Access::Write => watch::note_progress(),
        // Whatever changes these is a write that shows by itself.
        Access::Read | Access::ReadOnly => watch::note(event, bytes.start, 0),
        _ => watch::note(event, bytes.start, peek(shared, bytes).unwrap_or(0)),
    }
}

/// The value that an atomic access is about to find, if `bytes` are a word of device memory.
fn peek(shared: bool, bytes: Range<usize>) -> Option<u64> {
    let is_live = if shared {
        let (start, dynamic) = shared_memory();
        start <= bytes.start && bytes.end <= dynamic.end
    } else {
        with_context(|context| context.grid.memory.reach(bytes.clone()).is_ok())
    };
    if !is_live || !bytes.start.is_multiple_of(bytes.len()) {
        return None;
    }
    let word = with_exposed_provenance_mut::<u8>(bytes.start);
    match bytes.len() {
        // SAFETY: the four bytes are live and aligned, and kernels reach them through atomics only.
        4 => Some(unsafe { AtomicU32::from_ptr(word.cast()) }.load(Relaxed).into()),
        // SAFETY: these eight were checked likewise, and this is the width of the kernel's access.
        8 => Some(unsafe { AtomicU64::from_ptr(word.cast()) }.load(Relaxed)),
        _ => None,
    }
}

/// A memory fence.
pub fn fence() {
    std::sync::atomic::fence(std::sync::atomic::Ordering::SeqCst);
    if CURRENT.with(|current| current.checking.get()) {
        with_room(|context| {
            context.checker.map(|checker| checker.borrow_mut().fenced(context.rank, rank()))
        });
    }
}

/// Allocates on the device heap. Returns 0 when it is full.
pub fn allocate(size: usize) -> usize {
    with_room(|context| {
        let limit = context.grid.settings.heap_bytes;
        context.grid.memory.allocate_within(size, Origin::Heap, limit).unwrap_or(0)
    })
}

/// Frees what [`allocate`] returned.
#[track_caller]
pub fn free(address: usize) {
    if let Err(error) = with_room(|context| context.grid.memory.free(address, Origin::Heap)) {
        let problem = format_args!("a double or invalid free: the pointer {error}");
        stop(FaultKind::Address, problem, Some("free each pointer from `heap::alloc` once"));
    }
}

/// Stops the launch unless `bytes` lie in one live allocation.
#[track_caller]
pub fn require_allocated(bytes: Range<usize>) {
    if !bytes.is_empty()
        && let Err(error) = with_room(|context| context.grid.memory.reach(bytes))
    {
        stop(FaultKind::Address, format_args!("a view {error}"), None);
    }
}

/// Stops the launch for a view that starts at `address`, and whose elements need `align`.
#[cold]
#[track_caller]
pub fn misaligned(address: usize, align: usize) -> ! {
    let excess = address % align;
    let problem = format_args!(
        "a view of elements that are aligned to {align} bytes starts {excess} bytes past such an address"
    );
    stop(FaultKind::Address, problem, Some(Fault::ALIGNMENT_FIX))
}

/// Whether the caller is a kernel's thread. Unlike the rest here, anything may call it.
pub fn is_in_kernel() -> bool {
    crate::current::is_in_block()
}

/// Queues a child grid.
///
/// # Safety
///
/// As for [`Machine::run`](crate::Machine::run).
#[track_caller]
pub unsafe fn launch(child: Launch, lane: Lane) -> Result<(), LaunchError> {
    // SAFETY: the caller promises that the parameters are the kernel's.
    for extent in unsafe { (child.kernel.extents)(child.parameters.as_ptr()) } {
        require_allocated(extent.bytes);
    }
    with_room(|context| {
        let viewpoint = context
            .checker
            .map(|checker| checker.borrow_mut().order.viewpoint(context.rank, rank()));
        context.grid.adopt(child, lane, context.rank, viewpoint)
    })
}

/// Writes to standard output. A closed pipe is not the kernel's fault, so errors are dropped.
pub fn print(text: &[u8]) {
    require_room();
    let _ = std::io::stdout().write_all(text);
}

/// Fails the launch, as a failed assertion does on a GPU.
#[cold]
#[track_caller]
pub fn fail(problem: fmt::Arguments<'_>) -> ! {
    stop(FaultKind::Assertion, problem, None)
}

#[track_caller]
pub(crate) fn stop(kind: FaultKind, problem: fmt::Arguments<'_>, fix: Option<&'static str>) -> ! {
    let fault = fault_here(kind, problem.to_string(), Some(Location::caller().to_string()));
    panic::resume_unwind(Box::new(Fault { fix, ..fault }))
}
