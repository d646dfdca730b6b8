//! The streams in which a kernel launches kernels.

use crate::LaunchError;

/// Where a child grid is queued, which decides what it runs after.
///
/// A stream that a kernel creates serves only its own grid, and lasts until it is dropped. Its work
/// still runs then.
///
/// ```
/// use simt::DeviceStream;
/// use simt::prelude::*;
///
/// #[kernel]
/// fn mark(part: ViewMut<u32>) {
///     part.set(0, 1);
/// }
///
/// #[kernel]
/// fn add(parts: ViewMut<u32>) {
///     parts.set(0, parts.get(0) + parts.get(1));
/// }
///
/// #[kernel]
/// fn parent(parts: ViewMut<u32>) {
///     let one = LaunchConfig::new(1, 1);
///     // SAFETY: the host keeps `parts` until all three children have ended.
///     let launched = unsafe {
///         (mark().launch_in(&DeviceStream::FIRE_AND_FORGET, one, (parts.slice(0..1),)))
///             .and(mark().launch_in(&DeviceStream::FIRE_AND_FORGET, one, (parts.slice(1..2),)))
///             .and(add().launch_in(&DeviceStream::TAIL, one, (parts,)))
///     };
///     assert!(launched.is_ok());
/// }
/// ```
#[derive(Debug)]
pub struct DeviceStream(pub(crate) usize);

#[cfg(target_os = "cuda")]
unsafe extern "C" {
    fn __cudaCDP2StreamCreateWithFlags(stream: *mut usize, flags: u32) -> u32;
    fn __cudaCDP2StreamDestroy(stream: usize) -> u32;
}

impl DeviceStream {
    /// The block's own stream: its children run one after another.
    pub const BLOCK: Self = Self(0);

    /// Runs once this grid and all its other children, with their descendants, have ended.
    ///
    /// A parent cannot wait for its children, so what it would do with their results goes here.
    pub const TAIL: Self = Self(3);

    /// Each child runs in no order with any other. It is the cheapest way to run them side by side.
    pub const FIRE_AND_FORGET: Self = Self(4);

    /// A new stream: its children run one after another, and beside those of other streams.
    #[inline]
    pub fn new() -> Result<Self, LaunchError> {
        cfg_select! {
            target_os = "cuda" => {
                const NON_BLOCKING: u32 = 1;
                let mut handle = 0;
                // SAFETY: it writes one handle.
                LaunchError::check(unsafe { __cudaCDP2StreamCreateWithFlags(&mut handle, NON_BLOCKING) }).map(|()| Self(handle))
            }
            _ => {
                use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
                static NEXT: AtomicUsize = AtomicUsize::new(16);
                Ok(Self(NEXT.fetch_add(1, Relaxed)))
            }
        }
    }

    #[cfg(not(target_os = "cuda"))]
    pub(crate) fn lane(&self) -> simt_executor::Lane {
        match self.0 {
            0 => simt_executor::Lane::Block,
            3 => simt_executor::Lane::Tail,
            4 => simt_executor::Lane::Unordered,
            number => simt_executor::Lane::Named(number),
        }
    }
}

impl Drop for DeviceStream {
    #[inline(always)]
    fn drop(&mut self) {
        #[cfg(target_os = "cuda")]
        if self.0 > 4 {
            // SAFETY: `new` made the stream, and this is its only owner.
            unsafe { __cudaCDP2StreamDestroy(self.0) };
        }
    }
}
