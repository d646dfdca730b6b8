//! Reading through Vulkan, without the host having to wait.

use std::fmt;

use simt::Element;
use simt_host::Result;

use super::memory::Staging;
use super::queue::Ticket;

/// A copy to the host that is in the Vulkan queue. It holds what a draw in its place would have seen.
#[must_use = "`wait` gives the elements"]
pub struct Download<T>(Progress<T>);

impl<T> fmt::Debug for Download<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Download").finish_non_exhaustive()
    }
}

enum Progress<T> {
    Queued(Staging, Ticket),
    Arrived(Vec<T>),
}

impl<T: Element> Download<T> {
    /// `ticket` is of the submission that fills `staging`.
    pub(super) fn queued(staging: Staging, ticket: Ticket) -> Self {
        Self(Progress::Queued(staging, ticket))
    }

    pub(super) fn arrived(elements: Vec<T>) -> Self {
        Self(Progress::Arrived(elements))
    }

    /// Waits for the elements.
    pub fn wait(self) -> Result<Vec<T>> {
        match self.0 {
            Progress::Queued(staging, ticket) => {
                staging.0.handle.queue().wait(ticket)?;
                // SAFETY: the one copy into it has ended.
                unsafe { staging.to_vec() }
            }
            Progress::Arrived(elements) => Ok(elements),
        }
    }
}
