//! One device: its memory, its settings, and a launch with all that it launches in turn.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::checker::Checker;
use crate::family::Family;
use crate::grid::Grid;
use crate::running::Running;
use crate::texture_table::Textures;
use crate::{Fault, Footprint, Launch, Memory, Settings, Totals};

/// A device that runs grids on this computer's cores.
#[derive(Debug)]
pub struct Machine {
    /// Its global memory.
    pub memory: Memory,
    /// Its changeable limits, which start at CUDA's defaults.
    pub settings: Mutex<Settings>,
    /// Its textures and surfaces.
    pub textures: Textures,
    checking: bool,
    totals: Option<Arc<Totals>>,
}

impl Machine {
    /// A device with `capacity` bytes of memory. With `checking` it watches every access for races
    /// and for reads of unwritten memory, and runs each grid on one core.
    pub fn new(capacity: usize, checking: bool) -> Self {
        let settings = Settings { heap_bytes: 8 << 20, pending_launches: 2048 };
        Self {
            memory: Memory::new(capacity, checking),
            settings: settings.into(),
            textures: Textures::default(),
            checking,
            totals: None,
        }
    }

    /// The same, counting what its kernels' accesses cost into `totals`, if there are any.
    #[must_use]
    pub fn counting_into(self, totals: Option<Arc<Totals>>) -> Self {
        Self { totals, ..self }
    }

    /// Runs a grid to its end, then the grids that it launched.
    ///
    /// CUDA does not promise that a child starts before its parent ends, and here none does. That
    /// is the schedule that needs the highest pending-launch limit.
    ///
    /// # Safety
    ///
    /// The parameters are those that the kernel declares, and the memory they name stays alive.
    pub unsafe fn run(&self, launch: Launch) -> Result<(), Fault> {
        // SAFETY: the caller's promise.
        unsafe { self.run_traced(launch) }?.unwritten.map_or(Ok(()), Err)
    }

    /// Like [`run`](Self::run), for a caller that holds this launch against other work.
    ///
    /// # Safety
    ///
    /// As for [`run`](Self::run).
    pub unsafe fn run_traced(&self, launch: Launch) -> Result<Trace, Fault> {
        let mut unwritten = None;
        let mut pending = 0;
        // A stack, so that a grid's descendants finish before its next sibling starts.
        let mut ancestors: Vec<Family> = Vec::new();
        let mut family = self.run_grid(&launch, &mut pending, &mut unwritten)?;
        loop {
            if let Some(child) = family.next_child() {
                pending -= 1;
                let younger = self.run_grid(&child, &mut pending, &mut unwritten)?;
                ancestors.push(std::mem::replace(&mut family, younger));
                continue;
            }
            let footprint = family.into_footprint();
            let Some(parent) = ancestors.pop() else { return Ok(Trace { footprint, unwritten }) };
            family = parent;
            family.child_ended(footprint)?;
        }
    }

    /// Counts its launches into `pending`, and keeps the first read of `unwritten` memory.
    fn run_grid(
        &self,
        launch: &Launch,
        pending: &mut usize,
        unwritten: &mut Option<Fault>,
    ) -> Result<Family, Fault> {
        let running = Running {
            launch,
            memory: &self.memory,
            textures: &self.textures,
            totals: self.totals.as_deref(),
            settings: *self.settings.lock(),
            already_pending: *pending,
            children: Mutex::default(),
        };
        let ended = Grid::new(running, self.checking).run();
        let (children, mut checker) = ended.map_err(|fault| unwritten.take().unwrap_or(fault))?;
        *pending += children.len();
        if unwritten.is_none() {
            *unwritten = checker.as_mut().and_then(Checker::take_unwritten);
        }
        Ok(Family::new(launch.kernel.name, checker, children))
    }
}

/// What the checker saw of a launch that ran to its end, and of all that it launched.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Trace {
    /// The global memory that they used.
    pub footprint: Footprint,
    /// The first read of unwritten memory. Its cause may be a race with a write that has yet to run.
    pub unwritten: Option<Fault>,
}
