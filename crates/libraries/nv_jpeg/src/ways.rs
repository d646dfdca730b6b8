//! nvJPEG's three ways to decode a batch of files.

use std::fmt;

use cuda_libraries::nvjpeg::{BatchDecoder, Decoder, File, Format, Jpeg, Pipeline};
use cust::prelude::*;
use simt_host::Result;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Way {
    Single,
    Pipelined,
    Batched,
}

/// Each has buffers of its own, which grow to fit the largest file and are then reused.
pub(crate) struct Decoders<'a> {
    single: Decoder<'a>,
    pipeline: Pipeline<'a>,
    batched: BatchDecoder<'a>,
}

impl<'a> Decoders<'a> {
    pub(crate) fn new(jpeg: &'a Jpeg) -> Result<Self> {
        Ok(Self {
            single: Decoder::new(jpeg)?,
            pipeline: Pipeline::new(jpeg)?,
            batched: BatchDecoder::new(jpeg)?,
        })
    }

    /// Decodes each file into its target, and waits for them all.
    pub(crate) fn decode(
        &self,
        way: Way,
        files: &[File<'_>],
        format: Format,
        targets: &mut [DeviceBuffer<u8>],
        stream: &Stream,
    ) -> Result<()> {
        let batch = files.iter().copied().zip(targets);
        simt_host::scope(|scope| {
            match way {
                Way::Single => {
                    for (file, target) in batch {
                        self.single.decode(scope, file, format, target, stream)?;
                    }
                }
                Way::Pipelined => {
                    for (file, target) in batch {
                        // The host works on this file while the GPU is still busy with the last one.
                        let on_host = self.pipeline.decode_on_host(file, format)?;
                        let on_device = on_host.transfer(scope, stream)?;
                        on_device.decode_on_device(scope, target, stream)?;
                    }
                }
                // With many files at once, nvJPEG can move the Huffman codes to the GPU as well.
                Way::Batched => self.batched.decode(scope, batch, format, stream)?,
            }
            Ok(())
        })
    }
}

impl Way {
    /// The ways whose flags were given, or all if none was.
    pub(crate) fn chosen(flags: [bool; 3]) -> impl Iterator<Item = Self> {
        let ways = [Self::Single, Self::Pipelined, Self::Batched].into_iter().zip(flags);
        ways.filter(move |&(_, is_given)| is_given || flags == [false; 3]).map(|(way, _)| way)
    }
}

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Single => "single",
            Self::Pipelined => "pipelined",
            Self::Batched => "batched",
        })
    }
}
