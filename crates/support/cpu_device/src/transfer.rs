//! Copying and filling memory, each checked against the live allocations.

use std::ptr::{self, with_exposed_provenance_mut as pointer};
use std::sync::Arc;

use cuda_loader::calls::Handle;
use cuda_loader::layouts::node_type;
use cuda_loader::{Code, Outcome, Refusal};
use simt_executor::{Allocation, Origin};

use crate::CpuDriver;
use crate::damage::damage_download;
use crate::operation::{Operand, Operation};
use crate::stream::Stream;

/// When a copy or fill happens.
#[derive(Clone, Copy)]
pub(crate) enum When {
    /// In the default stream, and before the call returns.
    Now,
    /// In this stream.
    In(Handle),
}

impl CpuDriver {
    /// # Safety
    ///
    /// `from` is readable for `len` bytes, and if it is page-locked stays so until the copy has run.
    pub(crate) unsafe fn upload(&self, to: usize, from: usize, len: usize, when: When) -> Outcome {
        let stream = self.stream_for(when)?;
        let target = self.operand("a copy's destination", to, len)?;
        // Pageable memory may be reused as soon as an asynchronous call returns, so it is staged.
        let staged = (matches!(when, When::In(_))
            && !stream.is_capturing()
            && !self.is_pinned(from, len)?)
        // SAFETY: the caller promises that the bytes are readable.
        .then(|| unsafe { std::slice::from_raw_parts(pointer::<u8>(from), len) }.to_vec());
        let source = self.pinned_buffer(from, len).map(|source| Operand::read(&source, from, len));
        let operands = source.into_iter().chain([Operand::written(&target, to, len)]);
        let copy = self.operation(node_type::COPY, "upload", operands, move || {
            let from =
                staged.as_ref().map_or(pointer::<u8>(from).cast_const(), |staged| staged.as_ptr());
            // SAFETY: the destination was checked, and its bytes outlast all queued work.
            unsafe { ptr::copy(from, pointer(to), len) };
            target.set_written(to..to + len, true);
        });
        stream.enqueue(copy, matches!(when, When::Now))
    }

    /// # Safety
    ///
    /// `to` is writable for `len` bytes until the copy has run.
    pub(crate) unsafe fn download(
        &self,
        to: usize,
        from: usize,
        len: usize,
        when: When,
    ) -> Outcome {
        let stream = self.stream_for(when)?;
        let source = Operand::read(&self.operand("a copy's source", from, len)?, from, len);
        let target = self.pinned_buffer(to, len).map(|target| Operand::written(&target, to, len));
        let operands = [source].into_iter().chain(target);
        // Only a copy into page-locked memory can be asynchronous.
        let blocks = !self.is_pinned(to, len)? || matches!(when, When::Now);
        let corrupt = self.config.corrupt;
        let copy = self.operation(node_type::COPY, "download", operands, move || {
            // SAFETY: the source was checked and outlasts all queued work. The caller vouches for `to`.
            unsafe { ptr::copy(pointer::<u8>(from), pointer(to), len) };
            if corrupt {
                // SAFETY: these are the bytes just written.
                unsafe { damage_download(to, len) };
            }
        });
        stream.enqueue(copy, blocks)
    }

    pub(crate) fn copy(&self, to: usize, from: usize, len: usize, when: When) -> Outcome {
        let stream = self.stream_for(when)?;
        let target = self.operand("a copy's destination", to, len)?;
        let source = self.operand("a copy's source", from, len)?;
        let operands = [Operand::written(&target, to, len), Operand::read(&source, from, len)];
        let copy = self.operation(node_type::COPY, "copy", operands, move || {
            // SAFETY: both ranges were checked, and their bytes outlast all queued work.
            unsafe { ptr::copy(pointer::<u8>(from), pointer(to), len) };
            if source.is_written(from..from + len) {
                target.set_written(to..to + len, true);
            } else {
                for at in 0..len {
                    target.set_written(
                        to + at..to + at + 1,
                        source.is_written(from + at..from + at + 1),
                    );
                }
            }
        });
        stream.enqueue(copy, false)
    }

    pub(crate) fn fill<T: Copy + Send + Sync + 'static>(
        &self,
        to: usize,
        value: T,
        count: usize,
        when: When,
    ) -> Outcome {
        self.stream_for(when)?.enqueue(self.filling(to, value, count)?, false)
    }

    pub(crate) fn filling<T: Copy + Send + Sync + 'static>(
        &self,
        to: usize,
        value: T,
        count: usize,
    ) -> Result<Operation, Refusal> {
        let len = count.saturating_mul(size_of::<T>());
        let target = self.operand("a memset", to, len)?;
        if !to.is_multiple_of(align_of::<T>()) {
            return Err(Code::INVALID_VALUE.into());
        }
        Ok(self.operation(
            node_type::FILL,
            "memset",
            [Operand::written(&target, to, len)],
            move || {
                for index in 0..count {
                    // SAFETY: the range and its alignment were checked, and its bytes outlast all queued work.
                    unsafe { pointer::<T>(to).add(index).write(value) };
                }
                target.set_written(to..to + len, true);
            },
        ))
    }

    /// The allocation behind a copy's host memory, if that is page-locked and so known to the driver.
    pub(crate) fn pinned_buffer(&self, host: usize, len: usize) -> Option<Arc<Allocation>> {
        self.pinned.end_of(host)?;
        self.locate(host..host.saturating_add(len)).ok().map(|(_, allocation)| allocation)
    }

    pub(crate) fn stream_for(&self, when: When) -> Result<Stream, Refusal> {
        if matches!(when, When::Now) {
            self.outside_capture()?;
        }
        let stream =
            self.stream(if let When::In(stream) = when { stream } else { ptr::null_mut() })?;
        stream.device.health().map(|()| stream)
    }

    /// The allocation, on any device, that the host may use for `what`.
    pub(crate) fn operand(
        &self,
        what: &str,
        address: usize,
        len: usize,
    ) -> Result<Arc<Allocation>, Refusal> {
        match self.locate(address..address.saturating_add(len)) {
            Ok((_, allocation)) if allocation.origin() != Origin::Heap => Ok(allocation),
            Ok(_) => Err(self.misuse(
                format_args!("{what} is on the device heap"),
                "gather it into a buffer with a kernel",
            )),
            Err(error) => Err(self.misuse(
                format_args!("{what} of {len} bytes {error}"),
                "stay inside a buffer that is still alive",
            )),
        }
    }

    pub(crate) fn is_pinned(&self, address: usize, len: usize) -> Result<bool, Refusal> {
        match self.pinned.end_of(address).map(|end| len.saturating_sub(end - address)) {
            Some(excess @ 1..) => {
                let problem = format_args!(
                    "a copy reaches {excess} bytes past the end of page-locked host memory"
                );
                Err(self.misuse(problem, "stay inside the buffer"))
            }
            within => Ok(within.is_some()),
        }
    }

    pub(crate) fn misuse(&self, problem: std::fmt::Arguments<'_>, fix: &str) -> Refusal {
        self.blame.caller(problem, fix);
        Code::INVALID_VALUE.into()
    }
}
