//! A grid that has ended and the grids that it launched: their order, and the races between them.

use crate::checker::Checker;
use crate::order::Viewpoint;
use crate::{Clash, Fault, FaultKind, Footprint, Lane, Launch};

/// A launch from a kernel.
pub(crate) struct Child {
    pub(crate) launch: Launch,
    pub(crate) launcher: Launcher,
}

/// Where a launch came from.
pub(crate) struct Launcher {
    pub(crate) stream: Stream,
    /// What the launching thread was ordered after, if there is a checker.
    pub(crate) viewpoint: Option<Viewpoint>,
}

/// A lane, and what tells its streams apart: the block for a block's own, and for a launch that is
/// in no order, its number.
pub(crate) type Stream = (Lane, u64);

pub(crate) struct Family {
    kernel: &'static str,
    checker: Option<Checker>,
    /// Those that have not started, with the next at the end. A stream's children are together.
    waiting: Vec<Child>,
    /// That of the child that is running, or that ran last.
    launcher: Option<Launcher>,
    /// What the children so far have used, with their own descendants.
    in_this_stream: Footprint,
    in_other_streams: Footprint,
}

impl Family {
    /// `children` are in the order of their launches.
    pub(crate) fn new(
        kernel: &'static str,
        checker: Option<Checker>,
        children: Vec<Child>,
    ) -> Self {
        let mut children: Vec<_> = children.into_iter().enumerate().collect();
        children.sort_by_key(|(turn, child)| {
            let (lane, number) = child.launcher.stream;
            (lane, if lane == Lane::Block { !number } else { number }, !turn)
        });
        Self {
            kernel,
            checker,
            waiting: children.into_iter().map(|(_, child)| child).collect(),
            launcher: None,
            in_this_stream: Footprint::default(),
            in_other_streams: Footprint::default(),
        }
    }

    pub(crate) fn next_child(&mut self) -> Option<Launch> {
        let Child { launch, launcher } = self.waiting.pop()?;
        if self.launcher.as_ref().is_some_and(|last| last.stream != launcher.stream) {
            self.in_other_streams.absorb(std::mem::take(&mut self.in_this_stream));
        }
        // Tail launches come last, and race with nothing here. A chain of them must not pile up checkers.
        if launcher.stream.0 == Lane::Tail {
            self.in_other_streams.absorb(self.checker.take().unwrap_or_default().footprint);
        }
        self.launcher = Some(launcher);
        Some(launch)
    }

    /// Takes what the latest child and its descendants have used.
    pub(crate) fn child_ended(&mut self, used: Footprint) -> Result<(), Fault> {
        let viewpoint = self.launcher.as_ref().and_then(|launcher| launcher.viewpoint.as_ref());
        if let (Some(checker), Some(viewpoint)) = (&self.checker, viewpoint) {
            if let Some(clash) = checker.clash_with_child(self.kernel, viewpoint, &used) {
                let fix = "make the parent's access before the launch, with a barrier if another thread \
                           makes it, or else in a launch into `DeviceStream::TAIL`";
                return Err(self.race("between it and a grid that it launched", clash, fix));
            }
            if let Some(clash) = self.in_other_streams.clash(&used) {
                let fix = "launch both into one stream, or the later one into `DeviceStream::TAIL`";
                return Err(self.race("between two grids that it launched", clash, fix));
            }
        }
        self.in_this_stream.absorb(used);
        Ok(())
    }

    /// What the whole family has used.
    pub(crate) fn into_footprint(self) -> Footprint {
        let mut all = self.checker.unwrap_or_default().footprint;
        all.absorb(self.in_other_streams);
        all.absorb(self.in_this_stream);
        all
    }

    fn race(&self, between: &str, clash: Clash, fix: &'static str) -> Fault {
        let [first, second] = clash.touches;
        Fault {
            kind: FaultKind::Undefined,
            kernel: self.kernel,
            problem: format!("a race {between}, on {clash}\n  {first}\n  {second}"),
            places: Vec::new(),
            fix: Some(fix),
        }
    }
}
