//! The objects behind the driver's handles.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use cuda_loader::calls::Handle;
use cuda_loader::{Code, Refusal, emulated_handle};
use parking_lot::Mutex;

/// Handles are serial numbers and not addresses, so a stale or foreign one is an error and no crash.
pub(crate) struct Handles<T>(Mutex<HashMap<usize, Arc<T>>>);

impl<T> Default for Handles<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Handles<T> {
    pub(crate) fn insert(&self, object: impl Into<Arc<T>>) -> Handle {
        let handle = reserve(1);
        self.0.lock().insert(handle.addr(), object.into());
        handle
    }

    pub(crate) fn get(&self, handle: Handle) -> Result<Arc<T>, Refusal> {
        self.0.lock().get(&handle.addr()).cloned().ok_or(Code::INVALID_HANDLE.into())
    }

    pub(crate) fn remove(&self, handle: Handle) -> Result<(), Refusal> {
        self.0.lock().remove(&handle.addr()).map(drop).ok_or(Code::INVALID_HANDLE.into())
    }
}

/// One handle for each device of a driver, such as that of its context.
#[derive(Default)]
pub(crate) struct DeviceHandles(Range<usize>);

impl DeviceHandles {
    pub(crate) fn new(devices: usize) -> Self {
        let first = reserve(devices).addr();
        Self(first..first + devices)
    }

    pub(crate) fn of(&self, device: usize) -> Handle {
        std::ptr::without_provenance_mut(self.0.start + device)
    }

    pub(crate) fn device(&self, handle: Handle) -> Option<usize> {
        self.0.contains(&handle.addr()).then(|| handle.addr() - self.0.start)
    }
}

/// The first of `count` handles in a row, which no driver in the process has used.
fn reserve(count: usize) -> Handle {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    emulated_handle(NEXT.fetch_add(count, Relaxed))
}
