//! Worker processes for the samples that share memory between processes.
//!
//! The parent starts a [`Crew`] from its own executable, with the added flag `--worker=N`. It sends
//! each worker lines of text and, on Unix, file descriptors. A worker hears and answers its [`Parent`].
//!
//! No process outlives the run or waits for ever. The parent kills its workers when it drops the crew,
//! names one that dies, and gives up on one that is silent. A worker ends as soon as its parent does.

mod devices;
mod line;
mod parent;
mod workers;

pub use devices::{require_sharing, sharing_devices};
pub use parent::Parent;
pub use workers::Crew;

/// The prefix of a worker's answer, which sets it apart from other lines on its standard error.
const ANSWER: &str = "answer: ";

/// What tells a worker to exit.
const LEAVE: &str = "leave";
