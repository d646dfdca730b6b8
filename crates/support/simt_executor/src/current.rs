//! The kernel thread that a core is running: the state that it and its scheduler share.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::Once;
use std::{panic, ptr};

use corosensei::Yielder;

use crate::checker::Checker;
use crate::counters::Recorder;
use crate::launch::coordinates;
use crate::running::Running;
use crate::warp::Contribution;
use crate::{Collective, Fault, FaultKind, Place, Site};

/// What a suspended thread waits for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wait {
    /// The rest of its block. It brings a vote.
    Block(Site, bool),
    Grid(Site),
    Warp {
        site: Site,
        operation: Collective,
        mask: u32,
    },
    ActiveMask(Site),
    /// Nothing: it polls memory, and lets the others run.
    Poll,
}

impl Wait {
    pub(crate) fn site(self) -> Option<Site> {
        match self {
            Self::Block(site, _) | Self::Grid(site) | Self::ActiveMask(site) => Some(site),
            Self::Warp { site, .. } => Some(site),
            Self::Poll => None,
        }
    }
}

/// What the threads of one block have in common.
#[derive(Clone)]
pub(crate) struct Context<'a> {
    pub(crate) grid: &'a Running<'a>,
    pub(crate) checker: Option<&'a RefCell<Checker>>,
    /// It is the block's own, if accesses are counted.
    pub(crate) recorder: Option<Rc<RefCell<Recorder>>>,
    pub(crate) rank: u64,
    pub(crate) shared: usize,
}

/// How far a block's threads have come.
#[derive(Clone, Copy, Default)]
pub(crate) struct Roster {
    pub(crate) started: u32,
    reads: u64,
    /// A thread that reached the kernel's closing brace, as opposed to leaving by `return`.
    pub(crate) ran_to_end: Option<u32>,
}

/// The kernel thread that this core runs. Plain cells, since every thread reads some of them.
pub(crate) struct Current {
    context: Cell<*const Context<'static>>,
    yielder: Cell<*const Yielder<u64, Wait>>,
    pub(crate) rank: Cell<u32>,
    pub(crate) threads: Cell<u32>,
    pub(crate) started: Cell<u32>,
    pub(crate) ran_to_end: Cell<Option<u32>>,
    pub(crate) block_index: Cell<[u32; 3]>,
    pub(crate) block_size: Cell<[u32; 3]>,
    pub(crate) grid_size: Cell<[u32; 3]>,
    pub(crate) checking: Cell<bool>,
    /// Whether there is a checker or a recorder. A plain access looks at nothing else.
    pub(crate) observing: Cell<bool>,
    /// Whether the worker suspects a spin, and wants to see what its threads touch.
    pub(crate) watching: Cell<bool>,
    /// The checked plain reads of the block.
    pub(crate) reads: Cell<u64>,
    pub(crate) polls: Cell<u32>,
    pub(crate) contribution: Cell<Contribution>,
}

thread_local! {
    pub(crate) static CURRENT: Current = const {
        Current {
            context: Cell::new(ptr::null()),
            yielder: Cell::new(ptr::null()),
            rank: Cell::new(0),
            threads: Cell::new(0),
            started: Cell::new(0),
            ran_to_end: Cell::new(None),
            block_index: Cell::new([0; 3]),
            block_size: Cell::new([1; 3]),
            grid_size: Cell::new([1; 3]),
            checking: Cell::new(false),
            observing: Cell::new(false),
            watching: Cell::new(false),
            reads: Cell::new(0),
            polls: Cell::new(0),
            contribution: Cell::new(Contribution { value: 0, operand: 0, width: 0 }),
        }
    };
    static LAST_PANIC: Cell<Option<Fault>> = const { Cell::new(None) };
}

pub(crate) fn fault_here(kind: FaultKind, problem: String, source: Option<String>) -> Fault {
    with_context(|&Context { grid, rank: block, .. }| {
        let place = Place { source, ..grid.place(block, running(), "stopped", None) };
        Fault { kind, kernel: grid.launch.kernel.name, problem, places: vec![place], fix: None }
    })
}

pub(crate) fn wait(wait: Wait) -> u64 {
    let yielder = with_context(|_| CURRENT.with(|current| current.yielder.get()));
    // SAFETY: inside a block, the pointer is that of the running coroutine: each one sets it when it
    // starts and, on the next line, when it resumes.
    let result = unsafe { &*yielder }.suspend(wait);
    CURRENT.with(|current| current.yielder.set(yielder));
    result
}

#[inline(always)]
pub(crate) fn with_context<R>(f: impl FnOnce(&Context<'_>) -> R) -> R {
    // SAFETY: the pointer is null except while an `Entered` borrows the context that it points to.
    let context = unsafe { CURRENT.with(|current| current.context.get()).as_ref() };
    f(context.expect("device code runs only inside a kernel launch"))
}

pub(crate) fn is_in_block() -> bool {
    CURRENT.with(|current| !current.context.get().is_null())
}

/// While this lives, the core runs one block.
pub(crate) struct Entered<'a>(PhantomData<&'a ()>);

pub(crate) fn enter<'a>(context: &'a Context<'_>, roster: Roster) -> Entered<'a> {
    let geometry = &context.grid.launch.geometry;
    CURRENT.with(|current| {
        current.context.set(ptr::from_ref(context).cast());
        current.threads.set(geometry.threads());
        current.started.set(roster.started);
        current.reads.set(roster.reads);
        current.ran_to_end.set(roster.ran_to_end);
        current.block_index.set(coordinates(context.rank, geometry.grid));
        current.block_size.set(geometry.block);
        current.grid_size.set(geometry.grid);
        current.checking.set(context.checker.is_some());
        current.observing.set(context.checker.is_some() || context.recorder.is_some());
    });
    Entered(PhantomData)
}

impl Drop for Entered<'_> {
    fn drop(&mut self) {
        CURRENT.with(|current| current.context.set(ptr::null()));
    }
}

pub(crate) fn roster() -> Roster {
    CURRENT.with(|current| Roster {
        started: current.started.get(),
        reads: current.reads.get(),
        ran_to_end: current.ran_to_end.get(),
    })
}

pub(crate) fn contribution() -> Contribution {
    CURRENT.with(|current| current.contribution.get())
}

pub(crate) fn running() -> u32 {
    CURRENT.with(|current| current.rank.get())
}

pub(crate) fn switch_to(rank: u32) {
    CURRENT.with(|current| current.rank.set(rank));
}

pub(crate) fn set_yielder(yielder: &Yielder<u64, Wait>) {
    CURRENT.with(|current| current.yielder.set(yielder));
}

/// Makes a panic in a kernel a [`Fault`], where Rust would print it. Other panics are left alone.
pub(crate) fn capture_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !is_in_block() {
                return previous(info);
            }
            let problem = format!("panicked: {}", info.payload_as_str().unwrap_or_default());
            let source = info.location().map(ToString::to_string);
            LAST_PANIC.set(Some(fault_here(FaultKind::Assertion, problem, source)));
        }));
    });
}

/// The fault behind an unwinding that came out of a kernel.
pub(crate) fn fault_from(panic: Box<dyn Any + Send>) -> Fault {
    let fault = panic.downcast().map(|fault| *fault).ok().or_else(|| LAST_PANIC.take());
    fault.unwrap_or_else(|| fault_here(FaultKind::Assertion, "panicked".into(), None))
}
