//! The objects behind the driver's handles.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use cuda_loader::calls::Handle;
use cuda_loader::{Code, Refusal};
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
        // The lowest numbers stand for the default streams.
        static NEXT: AtomicUsize = AtomicUsize::new(16);
        let number = NEXT.fetch_add(1, Relaxed);
        self.0.lock().insert(number, object.into());
        std::ptr::without_provenance_mut(number)
    }

    pub(crate) fn get(&self, handle: Handle) -> Result<Arc<T>, Refusal> {
        self.0.lock().get(&handle.addr()).cloned().ok_or(Code::INVALID_HANDLE.into())
    }

    pub(crate) fn remove(&self, handle: Handle) -> Result<(), Refusal> {
        self.0.lock().remove(&handle.addr()).map(drop).ok_or(Code::INVALID_HANDLE.into())
    }
}
