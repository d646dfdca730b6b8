//! A bug found in a kernel, and how it reads.

use std::fmt;

/// A bug that stopped a launch.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The sort of bug, which decides the driver's error code.
    pub kind: FaultKind,
    /// The kernel that was running.
    pub kernel: &'static str,
    /// What went wrong.
    pub problem: String,
    /// The threads involved and where each was.
    pub places: Vec<Place>,
    /// What to change, if that is known.
    pub fix: Option<&'static str>,
}

/// The sort of a [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// A panic or a failed bounds check. A GPU reports these too.
    Assertion,
    /// Memory that is not the kernel's to touch.
    Address,
    /// Threads that wait in vain, a race, or a read of memory that nothing wrote.
    Undefined,
}

/// One thread's part in a [`Fault`].
#[derive(Clone, Debug)]
pub struct Place {
    /// The index of the thread's block.
    pub block: [u32; 3],
    /// The index of the thread in its block.
    pub thread: [u32; 3],
    /// What the thread did, such as "reads it".
    pub action: &'static str,
    /// The file, line and column, if the thread is still in the kernel.
    pub source: Option<String>,
}

impl Fault {
    pub(crate) const ALIGNMENT_FIX: &str =
        "start it at a multiple of its element's alignment, as `View::cast` checks";

    /// Whether it is the sort of [`Address`](FaultKind::Address) for which a GPU has a code of its own.
    pub fn is_misalignment(&self) -> bool {
        self.fix == Some(Self::ALIGNMENT_FIX)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "kernel `{}`: {}", self.kernel, self.problem)?;
        for Place { block: [bx, by, bz], thread: [x, y, z], action, source } in &self.places {
            write!(f, "\n  block ({bx}, {by}, {bz}), thread ({x}, {y}, {z}) {action}")?;
            if let Some(source) = source {
                write!(f, " at {source}")?;
            }
        }
        self.fix.map_or(Ok(()), |fix| write!(f, "\n  fix: {fix}"))
    }
}

impl std::error::Error for Fault {}
