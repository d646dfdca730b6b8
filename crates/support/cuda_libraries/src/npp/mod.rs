//! NPP (NVIDIA Performance Primitives): image processing, here on grey images of one byte for each pixel.
//!
//! | for | use |
//! |---|---|
//! | filters | [`Npp::box_filter`], [`box_filter_inside`](Npp::box_filter_inside), [`prewitt`](Npp::prewitt), [`canny`](Npp::canny) |
//! | each pixel on its own | [`Npp::compare`], [`absolute_difference`](Npp::absolute_difference), [`look_up`](Npp::look_up), [`copy_with_border`](Npp::copy_with_border) |
//! | statistics | [`Npp::histogram`] |
//! | connected regions | [`Npp::label`], [`watershed`](Npp::watershed), [`compress`](Npp::compress), and their batches |

mod filters;
mod image;
mod labels;
mod pixels;
mod sys;

use std::cell::Cell;
use std::ptr;

use cust::device::DeviceAttribute;
use cust::stream::{Stream, StreamFlags};
pub use filters::{Canny, Mask};
pub use image::Image;
pub use labels::Watershed;
use simt::ViewMut;
use simt_host::foreign::Call;
use simt_host::{Arg, Gpu, Result};
use sys::NppStreamContext;
pub use sys::{Boundaries, Comparison, Connectivity};

use crate::Library;
use crate::error::require;
use crate::ffi::cudaStream_t;
use crate::handle::Placement;

/// NPP on one GPU. The library keeps no state: each call is told the stream and the GPU's limits, in
/// a stream context, and this holds that.
pub struct Npp {
    placement: Placement,
    context: Cell<NppStreamContext>,
}

impl Npp {
    /// Loads NPP for `gpu`, which is current.
    pub fn new(gpu: &Gpu) -> Result<Self> {
        use DeviceAttribute::*;

        let placement = Placement::on(gpu, Library::Npp)?;
        let device = gpu.device();
        let context = NppStreamContext {
            hStream: cudaStream_t(ptr::null_mut()),
            nCudaDeviceId: device.as_raw(),
            nMultiProcessorCount: device.get_attribute(MultiprocessorCount)?,
            nMaxThreadsPerMultiProcessor: device.get_attribute(MaxThreadsPerMultiprocessor)?,
            nMaxThreadsPerBlock: device.get_attribute(MaxThreadsPerBlock)?,
            nSharedMemPerBlock: device.get_attribute(MaxSharedMemoryPerBlock)? as usize,
            nCudaDevAttrComputeCapabilityMajor: device.get_attribute(ComputeCapabilityMajor)?,
            nCudaDevAttrComputeCapabilityMinor: device.get_attribute(ComputeCapabilityMinor)?,
            // Told of a blocking stream, NPP does the ragged ends of rows in streams of its own, which do
            // not wait for what was queued before. So it is told that every stream is non-blocking.
            nStreamFlags: StreamFlags::NON_BLOCKING.bits(),
            nReserved0: 0,
        };
        Ok(Self { placement, context: Cell::new(context) })
    }

    /// Queues a call, which `submit` makes with the context of `stream`.
    fn queue<'scope>(
        &'scope self,
        call: Call<'scope, '_>,
        stream: &'scope Stream,
        submit: impl FnOnce(NppStreamContext) -> Result<()>,
    ) -> Result<()> {
        let set_stream = |stream: cudaStream_t| {
            self.context.set(NppStreamContext { hStream: stream, ..self.context.get() });
            Ok(())
        };
        self.placement.queue(call, stream, set_stream, || submit(self.context.get()))
    }
}

/// Notes that `call` works in `scratch`, which must have `needed` bytes.
fn scratch_of<'scope>(
    call: &mut Call<'scope, '_>,
    scratch: impl Arg<ViewMut<u8>> + 'scope,
    needed: usize,
) -> Result<*mut u8> {
    let scratch = call.writes(scratch);
    require!(
        scratch.len() >= needed && scratch.addr().is_multiple_of(256),
        "NPP needs {needed} bytes of scratch that are aligned to 256, and got {} at {scratch:p}", scratch.len();
        fix "give it a whole buffer of that length"
    );
    Ok(scratch.cast())
}

#[test]
fn nothing_poses_as_npp_on_the_cpu_device() {
    let gpu = Gpu::open(simt_host::Target::cpu()).unwrap();
    assert_eq!(Npp::new(&gpu).err().unwrap().kind(), simt_host::ErrorKind::Unsupported);
}
