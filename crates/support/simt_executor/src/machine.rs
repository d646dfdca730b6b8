//! One device: its memory, its settings, and a launch with all that it launches in turn.

use parking_lot::Mutex;

use crate::grid::Grid;
use crate::running::Running;
use crate::texture_table::Textures;
use crate::{Fault, Launch, Memory, Settings};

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
        }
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
        let mut pending = vec![launch];
        while let Some(launch) = pending.pop() {
            let running = Running {
                launch: &launch,
                memory: &self.memory,
                textures: &self.textures,
                settings: *self.settings.lock(),
                already_pending: pending.len(),
                children: Mutex::default(),
            };
            let children = Grid::new(running, self.checking).run()?;
            // A stack, so that a grid's descendants finish before its next sibling starts.
            pending.extend(children);
        }
        Ok(())
    }
}
