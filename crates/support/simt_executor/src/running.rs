//! A launch while it runs, as its threads see it.

use parking_lot::Mutex;

use crate::launch::coordinates;
use crate::texture_table::Textures;
use crate::{Fault, FaultKind, Geometry, Lane, Launch, LaunchError, Memory, Place, Settings, Site};

pub(crate) struct Running<'a> {
    pub(crate) launch: &'a Launch,
    pub(crate) memory: &'a Memory,
    pub(crate) textures: &'a Textures,
    pub(crate) settings: Settings,
    /// Launches by earlier grids that have not started yet.
    pub(crate) already_pending: usize,
    pub(crate) children: Mutex<Vec<(Lane, Launch)>>,
}

impl Running<'_> {
    /// Queues a launch that one of the grid's threads made.
    pub(crate) fn adopt(&self, child: Launch, lane: Lane) -> Result<(), LaunchError> {
        if !child.geometry.suits(child.kernel, Geometry::DEFAULT_SHARED_BYTES) {
            return Err(LaunchError::Configuration);
        }
        let mut children = self.children.lock();
        if self.already_pending + children.len() >= self.settings.pending_launches {
            return Err(LaunchError::TooManyPending);
        }
        children.push((lane, child));
        Ok(())
    }

    /// The launches that the grid made, with the one to run first at the end.
    pub(crate) fn into_children(self) -> Vec<Launch> {
        let mut children: Vec<_> = self.children.into_inner().into_iter().zip(0isize..).collect();
        children.sort_by_key(|&((lane, _), turn)| {
            (lane, if lane == Lane::Unordered { turn } else { -turn })
        });
        children.into_iter().map(|((_, child), _)| child).collect()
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
