//! Streams and events.

use std::ffi::c_void;
use std::ptr;

use cuda_loader::calls::{Handle, StreamCallback, Streams};
use cuda_loader::layouts::{AccessWindow, IpcHandle};
use cuda_loader::{Code, Outcome, Refusal};

use super::{get, put};
use crate::device::GREATEST_PRIORITY;
use crate::event::Event;
use crate::stream::Stream;
use crate::{CpuDriver, callback};

const ACCESS_POLICY_WINDOW: u32 = 1;

impl Streams for CpuDriver {
    unsafe fn cuStreamCreateWithPriority(
        &self,
        stream: *mut Handle,
        flags: u32,
        priority: i32,
    ) -> Outcome {
        let priority = priority.clamp(GREATEST_PRIORITY, 0);
        put(stream, self.streams.insert(Stream::new(self.current()?, flags, priority)))
    }

    unsafe fn cuStreamGetPriority(&self, stream: Handle, priority: *mut i32) -> Outcome {
        put(priority, self.stream(stream)?.priority)
    }

    unsafe fn cuStreamGetFlags(&self, stream: Handle, flags: *mut u32) -> Outcome {
        put(flags, self.stream(stream)?.flags)
    }

    unsafe fn cuStreamWaitEvent(&self, stream: Handle, event: Handle, _: u32) -> Outcome {
        self.event(event)?.hold_up(&self.stream(stream)?)
    }

    unsafe fn cuStreamAddCallback(
        &self,
        stream: Handle,
        callback: Option<StreamCallback>,
        data: *mut c_void,
        _: u32,
    ) -> Outcome {
        let callback = callback.ok_or(Code::INVALID_VALUE)?;
        let handle = stream.addr();
        let data = data.expose_provenance();
        self.stream(stream)?.uncaptured()?.submit_after(None, move |health| {
            let status = if let Err(Refusal::Failed(code)) = health { code.0 } else { 0 };
            let handle = ptr::without_provenance_mut(handle);
            let data = ptr::with_exposed_provenance_mut(data);
            // SAFETY: the caller gave this function for this data.
            callback::run(|| unsafe { callback(handle, status, data) });
        });
        Ok(())
    }

    unsafe fn cuStreamQuery(&self, stream: Handle) -> Outcome {
        self.stream(stream)?.uncaptured()?.query()
    }

    unsafe fn cuStreamSynchronize(&self, stream: Handle) -> Outcome {
        self.stream(stream)?.uncaptured()?.synchronize()
    }

    unsafe fn cuStreamDestroy_v2(&self, stream: Handle) -> Outcome {
        self.streams.remove(stream)
    }

    unsafe fn cuEventCreate(&self, event: *mut Handle, flags: u32) -> Outcome {
        put(event, self.events.insert(Event::new(self.current()?, flags)?))
    }

    unsafe fn cuEventRecord(&self, event: Handle, stream: Handle) -> Outcome {
        self.event(event)?.record(&self.stream(stream)?)
    }

    unsafe fn cuEventQuery(&self, event: Handle) -> Outcome {
        self.event(event)?.query()
    }

    unsafe fn cuEventSynchronize(&self, event: Handle) -> Outcome {
        self.event(event)?.synchronize()
    }

    unsafe fn cuEventDestroy_v2(&self, event: Handle) -> Outcome {
        self.events.remove(event)
    }

    unsafe fn cuEventElapsedTime(
        &self,
        milliseconds: *mut f32,
        start: Handle,
        end: Handle,
    ) -> Outcome {
        put(milliseconds, self.event(end)?.milliseconds_since(&*self.event(start)?)?)
    }

    /// The window is a hint, which is kept and changes nothing.
    unsafe fn cuStreamSetAttribute(
        &self,
        stream: Handle,
        attribute: u32,
        value: *const AccessWindow,
    ) -> Outcome {
        if attribute != ACCESS_POLICY_WINDOW {
            return Err(Refusal::Missing);
        }
        let window = get(value)?;
        if window.bytes > self.config.profile.window_bytes()
            || !(0.0..=1.0).contains(&window.hit_ratio)
        {
            return Err(Code::INVALID_VALUE.into());
        }
        *self.stream(stream)?.window.lock() = window;
        Ok(())
    }

    unsafe fn cuStreamGetAttribute(
        &self,
        stream: Handle,
        attribute: u32,
        value: *mut AccessWindow,
    ) -> Outcome {
        if attribute != ACCESS_POLICY_WINDOW {
            return Err(Refusal::Missing);
        }
        put(value, *self.stream(stream)?.window.lock())
    }

    unsafe fn cuIpcGetEventHandle(&self, handle: *mut IpcHandle, event: Handle) -> Outcome {
        put(handle, self.event(event)?.export()?)
    }

    unsafe fn cuIpcOpenEventHandle(&self, event: *mut Handle, handle: IpcHandle) -> Outcome {
        put(event, self.events.insert(Event::import(self.current()?, handle)?))
    }
}
