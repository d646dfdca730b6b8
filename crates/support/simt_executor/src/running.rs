//! A launch while it runs, as its threads see it.

use parking_lot::Mutex;

use crate::family::{Child, Launcher};
use crate::launch::coordinates;
use crate::order::Viewpoint;
use crate::texture_table::Textures;
use crate::{
    Fault, FaultKind, Geometry, Lane, Launch, LaunchError, Memory, Place, Settings, Site, Totals,
};

pub(crate) struct Running<'a> {
    pub(crate) launch: &'a Launch,
    pub(crate) memory: &'a Memory,
    pub(crate) textures: &'a Textures,
    pub(crate) totals: Option<&'a Totals>,
    pub(crate) settings: Settings,
    /// Launches by earlier grids that have not started yet.
    pub(crate) already_pending: usize,
    pub(crate) children: Mutex<Vec<Child>>,
}

impl Running<'_> {
    /// Queues a launch that one of the threads of `block` made.
    pub(crate) fn adopt(
        &self,
        launch: Launch,
        lane: Lane,
        block: u64,
        viewpoint: Option<Viewpoint>,
    ) -> Result<(), LaunchError> {
        if !launch.geometry.suits(launch.kernel, Geometry::DEFAULT_SHARED_BYTES) {
            return Err(LaunchError::Configuration);
        }
        let mut children = self.children.lock();
        if self.already_pending + children.len() >= self.settings.pending_launches {
            return Err(LaunchError::TooManyPending);
        }
        let number = match lane {
            Lane::Block => block,
            Lane::Unordered => children.len() as u64,
            Lane::Named(_) | Lane::Tail => 0,
        };
        children.push(Child { launch, launcher: Launcher { stream: (lane, number), viewpoint } });
        Ok(())
    }

    pub(crate) fn place(
        &self,
        block: u64,
        thread: u32,
        action: &'static str,
        site: Option<Site>,
    ) -> Place {
        let Geometry { grid: blocks, block: threads, .. } = self.launch.geometry;
        Place {
            block: coordinates(block, blocks),
            thread: coordinates(thread.into(), threads),
            action,
            source: site.map(ToString::to_string),
        }
    }

    /// A fault that a GPU would answer with a hang or with garbage.
    pub(crate) fn undefined(
        &self,
        problem: impl Into<String>,
        places: Vec<Place>,
        fix: &'static str,
    ) -> Fault {
        let kernel = self.launch.kernel.name;
        let problem = problem.into();
        Fault { kind: FaultKind::Undefined, kernel, problem, places, fix: Some(fix) }
    }
}
