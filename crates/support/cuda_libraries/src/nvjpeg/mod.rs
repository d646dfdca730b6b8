//! nvJPEG: decodes JPEG files into the device's memory, and encodes them from it.
//!
//! | to | use |
//! |---|---|
//! | learn a file's size | [`Jpeg::inspect`] |
//! | decode one file, or a batch | [`Decoder`], [`BatchDecoder`] |
//! | decode in phases, so that the host and the device work at once | [`Pipeline`] |
//! | encode | [`Encoder`] |

mod allocator;
mod decoder;
mod encoder;
mod layout;
mod pipeline;
mod sys;

use allocator::Allocator;
pub use allocator::HeldMemory;
use cust::context::CurrentContext;
use cust::stream::Stream;
pub use decoder::{BatchDecoder, Decoder};
pub use encoder::{Encoder, Settings};
pub use layout::Layout;
pub use pipeline::{OnDevice, OnHost, Pipeline};
use simt_host::foreign::Call;
use simt_host::{Error, Gpu, Result};
use sys::{Backend, nvjpegChromaSubsampling_t, nvjpegHandle_t};
pub use sys::{Format, Subsampling};

use crate::Library;
use crate::ffi::cudaStream_t;
use crate::handle::{Owned, Placement};

/// A handle of nvJPEG on one GPU. Decoders and encoders are made from it.
pub struct Jpeg {
    handle: Owned<nvjpegHandle_t>,
    placement: Placement,
    /// It comes last, since the handle calls it when dropped.
    allocator: Box<Allocator>,
}

/// The bytes of a JPEG file, whose header nvJPEG has read.
#[derive(Clone, Copy, Debug)]
pub struct File<'a> {
    bytes: &'a [u8],
    size: [u16; 2],
    subsampling: Subsampling,
}

impl Jpeg {
    /// Loads nvJPEG, and makes a handle on `gpu`, which is current.
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let placement = Placement::on(gpu, Library::Nvjpeg)?;
        let allocator = Allocator::new(gpu.context().as_raw().cast());
        let mut on_device = allocator.for_device();
        let mut pinned = allocator.for_pinned();
        // Without this, chroma is repeated and not interpolated, and coloured edges come out blocky.
        let flags = sys::NVJPEG_FLAGS_UPSAMPLING_WITH_INTERPOLATION;
        // SAFETY: it writes a handle, which copies the two structs, and which the allocator outlives.
        let handle = unsafe {
            Owned::new(
                |new| {
                    sys::nvjpegCreateExV2(Backend::Default, &mut on_device, &mut pinned, flags, new)
                },
                sys::nvjpegDestroy,
            )
        }?;
        Ok(Self { handle, placement, allocator })
    }

    /// Reads the header of a file in grey or in three colours. It refuses CMYK, on which nvJPEG 13.0's
    /// batched decoder crashes.
    ///
    /// nvJPEG does not notice a file that is cut short, and makes up the missing pixels.
    pub fn inspect<'a>(&self, bytes: &'a [u8]) -> Result<File<'a>> {
        let mut components = 0;
        let mut sampled = nvjpegChromaSubsampling_t(-1);
        let mut widths = [0; 4];
        let mut heights = [0; 4];
        // SAFETY: it reads the bytes, and writes a width and a height for at most four components.
        unsafe {
            sys::nvjpegGetImageInfo(
                self.handle.raw(),
                bytes.as_ptr(),
                bytes.len(),
                &mut components,
                &mut sampled,
                widths.as_mut_ptr(),
                heights.as_mut_ptr(),
            )
        }?;
        let unusual = || {
            let problem = "nvJPEG does not decode this file's components or their subsampling";
            Error::invalid_argument(problem, "save it again in RGB or grey, with 4:2:0 or 4:4:4")
        };
        let subsampling = Subsampling::ALL.into_iter().find(|&known| known as i32 == sampled.0);
        let size = [widths[0] as u16, heights[0] as u16];
        let file = File { bytes, size, subsampling: subsampling.ok_or_else(unusual)? };

        // A buffer is sized by its layout, so that must have the planes that nvJPEG will write.
        let found = widths.into_iter().zip(heights).take(components as usize);
        let found = found.map(|(width, height)| [width as usize, height as usize]);
        if !found.eq(file.layout(Format::Unchanged).planes()) {
            return Err(unusual());
        }
        Ok(file)
    }

    /// What nvJPEG has allocated for this handle, its decoders and its encoders, and not yet freed.
    pub fn held_memory(&self) -> HeldMemory {
        self.allocator.held()
    }

    /// Queues a call, which `submit` makes with the handle and the stream.
    ///
    /// A decoder or an encoder has one set of buffers, so before a call in another stream than the
    /// last, this waits for the device.
    fn queue<'scope>(
        &self,
        call: Call<'scope, '_>,
        stream: &'scope Stream,
        submit: impl FnOnce(nvjpegHandle_t, cudaStream_t) -> Result<()>,
    ) -> Result<()> {
        call.require_running()?;
        let wait = |_| Ok(CurrentContext::synchronize()?);
        self.placement.queue(call, stream, wait, || submit(self.handle.raw(), raw(stream)))
    }
}

impl File<'_> {
    /// How it lies in a buffer, once it is decoded to `format`.
    pub fn layout(&self, format: Format) -> Layout {
        Layout { size: self.size, format, subsampling: self.subsampling }
    }
}

fn raw(stream: &Stream) -> cudaStream_t {
    cudaStream_t(stream.as_inner().cast())
}

#[test]
fn nothing_poses_as_nvjpeg_on_the_cpu_device() {
    let gpu = Gpu::open(simt_host::Target::cpu()).unwrap();
    assert_eq!(Jpeg::new(&gpu).err().unwrap().kind(), simt_host::ErrorKind::Unsupported);
}
