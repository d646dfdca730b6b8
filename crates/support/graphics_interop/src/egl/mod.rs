//! EGLStreams: queues of frames in a GPU's memory, from one *producer* to one *consumer*.
//!
//! The two can be in different contexts or processes. A frame belongs to one of them at a time:
//!
//! | who | gets it from | gives it up with |
//! |---|---|---|
//! | [`Producer`] | [`new_frame`](Producer::new_frame) or [`returned_frame`](Producer::returned_frame) | [`present`](ProducerFrame::present) |
//! | [`Consumer`] | [`acquire`](Consumer::acquire) | [`release`](ConsumerFrame::release) |
//!
//! Only NVIDIA's EGL has streams that CUDA can join, and nothing stands in for it. Elsewhere
//! [`Display::open`] gives an error of the kind [`Unsupported`](simt_host::ErrorKind::Unsupported).
//!
//! ```no_run
//! use std::time::Duration;
//!
//! use graphics_interop::egl::{Argb, Display, Memory};
//! use simt_host::{Gpu, Target};
//!
//! let patience = Duration::from_secs(1);
//! let gpu = Gpu::open(Target::Gpu(0))?;
//! let stream = Display::open(&gpu)?.stream(2)?;
//! let mut consumer = stream.consumer::<Argb>(patience)?;
//! let mut producer = stream.producer::<Argb>([64, 64], Memory::Pitched, patience)?;
//!
//! let mut frame = producer.new_frame()?;
//! frame.planes()[0].copy_from(&[[1, 2, 3, 4]; 64 * 64])?;
//! frame.present()?;
//!
//! let mut frame = consumer.acquire()?.expect("the producer is still there");
//! assert_eq!(frame.planes()[0].to_vec()?, [[1, 2, 3, 4]; 64 * 64]);
//! frame.release()?;
//! # Ok::<(), simt_host::Error>(())
//! ```
//!
//! A frame's memory cannot be used once the frame has gone to the other side:
//!
//! ```compile_fail,E0505
//! # use graphics_interop::egl::{Argb, ProducerFrame};
//! fn too_late(mut frame: ProducerFrame<'_, Argb>) -> simt_host::Result<()> {
//!     let mut planes = frame.planes();
//!     frame.present()?;
//!     planes[0].copy_from(&[[0; 4]])
//! }
//! ```

mod allocation;
mod consumer;
mod context;
mod display;
mod format;
mod library;
mod plane;
mod producer;
mod stream;

pub use consumer::{Consumer, ConsumerFrame};
pub use display::Display;
pub use format::{Argb, Format, Memory, Yuv420};
pub use plane::Plane;
pub use producer::{Producer, ProducerFrame};
pub use stream::EglStream;
