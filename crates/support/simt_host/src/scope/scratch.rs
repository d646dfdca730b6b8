//! Device memory that a library keeps from one call to the next.

use std::cell::RefCell;
use std::rc::Rc;

use cuda_loader::calls::Handle;
use cust::memory::DeviceBuffer;
use cust::stream::Stream;
use simt::{Element, ViewMut};

use super::{Lent, Scope};
use crate::error::{Context, Result};

/// Temporary device memory that grows on demand and is then reused. [`Scope::scratch`] lends it.
///
/// It has a buffer for each stream that uses it at the same time, and frees them when it is dropped.
pub struct Scratch<T: Element> {
    /// Each with the stream that used it last. A scope holds a clone until it has waited.
    buffers: RefCell<Vec<(Handle, Rc<DeviceBuffer<T>>)>>,
}

impl<T: Element> Default for Scratch<T> {
    fn default() -> Self {
        Self { buffers: RefCell::default() }
    }
}

impl<T: Element> Scratch<T> {
    /// The device memory that it holds.
    pub fn bytes(&self) -> usize {
        self.buffers.borrow().iter().map(|(_, buffer)| buffer.len() * size_of::<T>()).sum()
    }

    /// A buffer of at least `len` elements that no other stream's work is using.
    fn buffer_for(&self, stream: Handle, len: usize) -> Result<Rc<DeviceBuffer<T>>> {
        let mut buffers = self.buffers.borrow_mut();
        let own = buffers.iter().position(|(user, _)| *user == stream);
        let idle = buffers.iter().position(|(_, buffer)| Rc::strong_count(buffer) == 1);
        let found = own.or(idle).map(|index| buffers.swap_remove(index).1);
        let buffer = match found.filter(|buffer| buffer.len() >= len) {
            Some(buffer) => buffer,
            None => {
                // SAFETY: an element is valid whatever its bits.
                let new = unsafe { DeviceBuffer::uninitialized(len) };
                let bytes = len.saturating_mul(size_of::<T>());
                Rc::new(new.with_context(|| format!("allocating {bytes} bytes of scratch"))?)
            }
        };
        buffers.push((stream, Rc::clone(&buffer)));
        Ok(buffer)
    }
}

impl<'scope> Scope<'scope, '_> {
    /// Lends `len` elements of `scratch` for work in `stream`. They hold garbage.
    ///
    /// The next call for that stream may give the same memory, so queue its uses before then.
    pub fn scratch<T: Element>(
        &self,
        scratch: &Scratch<T>,
        len: usize,
        stream: &Stream,
    ) -> Result<Lent<'scope, T>> {
        let buffer = scratch.buffer_for(stream.as_inner().cast(), len)?;
        // SAFETY: the buffer has that many elements, and the scope holds it from here on.
        let view = unsafe { ViewMut::from_raw_parts(buffer.as_device_ptr().as_mut_ptr(), len) };
        self.streams.hold(buffer);
        Ok(Lent::new(view))
    }
}
