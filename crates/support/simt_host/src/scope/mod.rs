//! Queued work that borrows its memory safely, because all of it is waited for at one place.

mod call;
mod copies;
mod event;
mod ledger;
mod lent;
mod pending;
mod scratch;

use std::any::Any;
use std::cell::RefCell;
use std::marker::PhantomData;
use std::rc::Rc;

pub use call::Call;
use cuda_loader::calls::{self, Handle};
use cust::stream::Stream;
pub use event::RecordedEvent;
use ledger::{Access, Use};
pub use lent::{HostSource, HostTarget, Lent, LentHost, LentReadOnly};
pub use scratch::Scratch;
use simt::{Element, LaunchConfig, Params, View, ViewMut};
use simt_executor::Extent;
use smallvec::SmallVec;

use crate::backend::Backend;
use crate::error::{Result, ensure};
use crate::function::Residency;
use crate::{Arg, Args, Function, graph};

/// Something for each buffer of a launch. A few allocations would add a twentieth to its cost.
type PerLaunch<T> = SmallVec<[T; 8]>;

/// Calls `queue`, which queues launches and copies, and then waits for them all.
///
/// A launch returns before its kernel has run, which the borrow checker cannot see. So, as in
/// [`std::thread::scope`], what the work uses stays borrowed until the scope ends, and the wait
/// happens however it ends: by a return, an error or a panic. Make the buffers and the streams first.
///
/// ```
/// # use cust::prelude::*;
/// # use simt::{ViewMut, kernel, thread};
/// # use simt_host::{Gpu, GpuCode, LaunchConfig, Target};
/// # #[kernel]
/// # fn double(values: ViewMut<u32>) {
/// #     values.set(thread::index_1d(), 2 * values.get(thread::index_1d()));
/// # }
/// # let gpu = Gpu::open(Target::cpu())?;
/// # let double = gpu.module(GpuCode::CPU_ONLY)?.kernel(double)?;
/// let stream = Stream::new(StreamFlags::DEFAULT, None)?;
/// let mut values = DeviceBuffer::<u32>::zeroed(3)?;
/// let mut results = [0; 3];
///
/// simt_host::scope(|scope| {
///     // `&mut values` could be given away only once. A lent buffer can be used again and again.
///     let values = scope.lend(&mut values);
///     scope.upload(values, &[1, 2, 3], &stream)?;
///     scope.launch(&double, LaunchConfig::new(1, 3), &stream, (values,))?;
///     scope.download(&mut results, values, &stream)
/// })?;
/// assert_eq!(results, [2, 4, 6]);
/// # Ok::<(), simt_host::Error>(())
/// ```
///
/// A buffer that would be freed before the wait is refused:
///
/// ```compile_fail,E0597
/// # use cust::prelude::*;
/// # fn f(stream: &Stream) -> simt_host::Result<()> {
/// simt_host::scope(|scope| {
///     let mut values = DeviceBuffer::<u32>::zeroed(3)?;
///     scope.set_zero(&mut values, stream)
/// })
/// # }
/// ```
///
/// So is a look at a download that may not have arrived:
///
/// ```compile_fail,E0503
/// # use cust::prelude::*;
/// # fn f(stream: &Stream, values: &DeviceBuffer<u32>) -> simt_host::Result<u32> {
/// let mut results = [0; 3];
/// simt_host::scope(|scope| {
///     scope.download(&mut results, values, stream)?;
///     Ok(results[0])
/// })
/// # }
/// ```
///
/// And a loan that outlives its scope:
///
/// ```compile_fail
/// # use cust::prelude::*;
/// # fn f(values: &mut DeviceBuffer<u32>) {
/// let escaped = simt_host::scope(|scope| Ok(scope.lend(values)));
/// # }
/// ```
pub fn scope<'env, R>(
    queue: impl for<'scope> FnOnce(&'scope Scope<'scope, 'env>) -> Result<R>,
) -> Result<R> {
    open(false, queue)
}

/// A scope, whose work may be meant for a graph.
pub(crate) fn open<'env, R>(
    is_captured: bool,
    queue: impl for<'scope> FnOnce(&'scope Scope<'scope, 'env>) -> Result<R>,
) -> Result<R> {
    let streams = Unfinished::default();
    let scope = Scope { streams: &streams, is_captured, scope: PhantomData, env: PhantomData };
    let queued = queue(&scope);
    let finished = streams.wait();
    queued.and_then(|value| finished.map(|()| value))
}

/// Queues work in streams. It comes from [`scope`].
///
/// Work in one stream runs in order. Work in two streams may use the same memory only if both read
/// it, or both are kernels that take it as a `ViewMut`, or [an event](Self::record_event) orders
/// them. Anything else is a race, and is refused before it is queued.
pub struct Scope<'scope, 'env: 'scope> {
    streams: &'scope Unfinished,
    /// Whether its work becomes a graph's nodes, and does not run.
    is_captured: bool,
    /// Both lifetimes are invariant, so that neither can shrink to fit a shorter borrow.
    scope: PhantomData<&'scope mut &'scope ()>,
    env: PhantomData<&'env mut &'env ()>,
}

impl<'scope> Scope<'scope, '_> {
    /// Takes `&mut buffer` until the scope ends, and gives a handle that any number of its launches
    /// and copies can read or write.
    pub fn lend<T: Element>(&self, buffer: impl Arg<ViewMut<T>> + 'scope) -> Lent<'scope, T> {
        // SAFETY: the buffer is borrowed for as long as the loan lasts.
        Lent::new(unsafe { buffer.into_param() })
    }

    /// The same for `&buffer`, which the work can only read.
    pub fn lend_read_only<T: Element>(
        &self,
        buffer: impl Arg<View<T>> + 'scope,
    ) -> LentReadOnly<'scope, T> {
        // SAFETY: the buffer stays borrowed until the scope ends, and so does the loan.
        LentReadOnly::new(unsafe { buffer.into_param() })
    }

    /// The same for the host's memory, so that several copies can use it.
    pub fn lend_host<T: Element>(&self, memory: &'scope mut [T]) -> LentHost<'scope, T> {
        LentHost::new(memory)
    }

    /// Queues a kernel, and returns at once. The arguments are those of [`Function::run`], or [`Lent`].
    #[inline(always)]
    pub fn launch<P: Params>(
        &self,
        kernel: &Function<'scope, P>,
        config: LaunchConfig,
        stream: &'scope Stream,
        arguments: impl Args<P> + 'scope,
    ) -> Result<()> {
        // SAFETY: the arguments are borrowed for `'scope`.
        unsafe { self.start(kernel, config, stream, &arguments.into_params(), Residency::InTurns) }
    }

    /// Like [`launch`](Self::launch), with all blocks resident at once, for `grid::sync`.
    #[inline(always)]
    pub fn launch_cooperative<P: Params>(
        &self,
        kernel: &Function<'scope, P>,
        config: LaunchConfig,
        stream: &'scope Stream,
        arguments: impl Args<P> + 'scope,
    ) -> Result<()> {
        // SAFETY: the arguments are borrowed for `'scope`.
        unsafe { self.start(kernel, config, stream, &arguments.into_params(), Residency::Together) }
    }

    /// Waits for `stream` now. What is queued after this, in any stream, is ordered after its work.
    pub fn synchronize(&self, stream: &Stream) -> Result<()> {
        let stream = stream.as_inner().cast();
        let outcome = wait_for(stream)?;
        ledger::forget(&[stream]);
        outcome
    }

    /// The parameters are borrowed from here on, since they may have 32 KB.
    ///
    /// # Safety
    ///
    /// What they were made from stays borrowed until the scope has waited.
    unsafe fn start<P: Params>(
        &self,
        kernel: &Function<'scope, P>,
        config: LaunchConfig,
        stream: &'scope Stream,
        parameters: &P,
        residency: Residency,
    ) -> Result<()> {
        let name = kernel.kernel.name();
        ensure!(
            !kernel.kernel.code().is_unsafe,
            "kernel `{name}` is an `unsafe fn`, so it has no safe launch";
            fix "keep its contract, and use `Function::launch` in an `unsafe` block"
        );
        ensure!(
            !P::NEEDS_GRAPH,
            "kernel `{name}` takes a graph's condition";
            fix "add it to that graph"
        );
        let mut uses = parameters.extents::<ArgumentUses>();
        uses.0.iter_mut().for_each(|argument| argument.work = name);
        self.queue(stream, &uses.0, |_| {
            // SAFETY: the scope holds the buffers until it has waited, and `queue` has found nothing
            // that could write a read-only one meanwhile.
            unsafe { kernel.start(config, stream, parameters, residency) }
        })
    }

    /// Has `submit` queue work that makes these `uses` of memory, unless they would race.
    fn queue(
        &self,
        stream: &'scope Stream,
        uses: &[Use],
        submit: impl FnOnce(Handle) -> Result<()>,
    ) -> Result<()> {
        if self.is_captured {
            graph::require_captured(stream)?;
            return submit(stream.as_inner().cast());
        }
        ensure!(
            !graph::thread_is_capturing(),
            "a safe launch or copy waits for its work, and work that is captured does not run";
            fix "in a capture, use `Capture::scope`, or `Function::launch` and cust's asynchronous copies"
        );
        let stream = stream.as_inner().cast();
        ledger::refuse_races(stream, uses)?;
        submit(stream)?;
        self.streams.add(stream);
        ledger::record(stream, uses);
        Ok(())
    }
}

/// What a launch does with its buffers. It is made from their extents with no list in between, which
/// saves a third of the instructions that a safe launch adds.
#[derive(Default)]
struct ArgumentUses(PerLaunch<Use>);

impl Extend<Extent> for ArgumentUses {
    #[inline(always)]
    fn extend<Extents: IntoIterator<Item = Extent>>(&mut self, extents: Extents) {
        for Extent { bytes, writable, argument, .. } in extents {
            let access = if writable { Access::ViewMut } else { Access::Read };
            self.0.push(Use { bytes, access, work: "", argument: Some(argument) });
        }
    }
}

/// The streams that a scope has queued work in. Dropping it, as a panic does, waits for them.
#[derive(Default)]
struct Unfinished {
    /// In the order of their first use, which is likely to be the order in which they finish.
    streams: RefCell<SmallVec<[(Handle, Backend); 4]>>,
    /// The same ones, for a binary search.
    sorted: RefCell<SmallVec<[Handle; 4]>>,
    /// Buffers that their work uses, and that nothing borrows. They are let go after the wait.
    held: RefCell<Vec<Rc<dyn Any>>>,
}

impl Unfinished {
    #[inline]
    fn add(&self, stream: Handle) {
        if self.streams.borrow().last().is_none_or(|&(newest, _)| newest != stream) {
            self.search_and_add(stream);
        }
    }

    fn search_and_add(&self, stream: Handle) {
        let mut sorted = self.sorted.borrow_mut();
        if let Err(index) = sorted.binary_search(&stream) {
            sorted.insert(index, stream);
            self.streams.borrow_mut().push((stream, Backend::current()));
        }
    }

    fn hold(&self, buffer: Rc<dyn Any>) {
        let mut held = self.held.borrow_mut();
        if held.iter().all(|known| !Rc::ptr_eq(known, &buffer)) {
            held.push(buffer);
        }
    }

    /// Waits for every stream, also after one has failed, and gives the first error.
    fn wait(&self) -> Result<()> {
        let streams = self.streams.take();
        if streams.is_empty() {
            return Ok(());
        }
        // This thread queues nothing meanwhile, so the ledger can be cleared while the device works.
        ledger::forget(&self.sorted.take());
        let mut outcome = Ok(());
        for (stream, backend) in streams {
            outcome = outcome.and(backend.enter(|| wait_for(stream).flatten()));
        }
        outcome
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        let _ = self.wait();
    }
}

/// Waits until the stream's work has ended, and gives its outcome: it has run, or its device has
/// stopped for good. The outer error is that of a thread that cannot wait, because it is capturing.
fn wait_for(stream: Handle) -> Result<Result<()>> {
    /// The errors of a stream that another thread is capturing. Its earlier work may still be running.
    const BEING_CAPTURED: std::ops::RangeInclusive<u32> = 900..=907;
    loop {
        // SAFETY: the stream is borrowed, and so alive.
        match unsafe { calls::cuStreamSynchronize(stream) }.result() {
            Err(error) if BEING_CAPTURED.contains(&error.code().0) => {
                if graph::thread_is_capturing() {
                    return Err(error.into());
                }
                std::thread::yield_now();
            }
            outcome => return Ok(outcome.map_err(Into::into)),
        }
    }
}
