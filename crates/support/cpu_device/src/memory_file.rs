//! The file behind physical memory or a shareable pool. Its descriptor is the shareable handle.
//!
//! A label at its start says what it holds, so the descriptor is all that another process needs.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::ops::Range;
use std::sync::Arc;

use cuda_loader::layouts::handle_type;
use cuda_loader::{Code, Refusal};
use memmap2::{MmapOptions, MmapRaw};
use simt_executor::{Origin, POISON};

use crate::device::Device;
use crate::pages;
use crate::shared_file::SharedFile;

/// The room for the label, and what each part is rounded up to. It is whole pages on any system.
pub(crate) const BLOCK: usize = 64 << 10;

#[derive(Clone, Copy)]
#[repr(u64)]
pub(crate) enum Content {
    Physical = u64::from_le_bytes(*b"simt:mem"),
    Pool = u64::from_le_bytes(*b"simtpool"),
}

/// Any bytes are a valid one.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Label {
    content: u64,
    /// Tells it from every other such file.
    pub(crate) identity: u64,
    pub(crate) device: i32,
    pub(crate) handle_types: u32,
    pub(crate) compression: u64,
}

pub(crate) struct MemoryFile {
    pub(crate) file: File,
    pub(crate) label: Label,
    pub(crate) is_imported: bool,
}

/// A mapped part of the file, which an allocation keeps.
struct Part {
    _map: MmapRaw,
    /// Where it lies in the file of a pool that this process has made.
    pooled: Option<(Arc<MemoryFile>, Range<usize>)>,
}

impl MemoryFile {
    pub(crate) fn create(
        content: Content,
        device: &Device,
        handle_types: u32,
        compression: u8,
    ) -> Result<Arc<Self>, Refusal> {
        if !pages::ARE_MAPPABLE || handle_types & !handle_type::FILE_DESCRIPTOR != 0 {
            return Err(Code::NOT_SUPPORTED.into());
        }
        let label = Label {
            content: content as u64,
            identity: RandomState::new().hash_one(()),
            device: device.number as i32,
            handle_types,
            compression: compression.into(),
        };
        let create = || -> io::Result<File> {
            let file = SharedFile::create()?.file.try_clone()?;
            file.set_len(BLOCK as u64)?;
            let start = map(&file, 0..BLOCK)?;
            // SAFETY: the map starts on a page and has room, and nobody else has the file yet.
            unsafe { start.as_mut_ptr().cast::<Label>().write(label) };
            Ok(file)
        };
        let file = create().map_err(|_| Code::OUT_OF_MEMORY)?;
        Ok(Arc::new(Self { file, label, is_imported: false }))
    }

    /// A new descriptor of the file.
    pub(crate) fn export(&self, kind: u32) -> Result<i32, Refusal> {
        if kind != handle_type::FILE_DESCRIPTOR || self.label.handle_types & kind == 0 {
            return Err(Code::INVALID_VALUE.into());
        }
        Ok(pages::descriptor_of(&self.file).map_err(|_| Code::OUT_OF_MEMORY)?)
    }

    pub(crate) fn import(
        content: Content,
        descriptor: i32,
        kind: u32,
    ) -> Result<Arc<Self>, Refusal> {
        let open = || {
            let file = pages::file_of(descriptor).ok()?;
            let start = map(&file, 0..BLOCK).ok()?;
            // SAFETY: the map starts on a page and holds that many bytes.
            let label = unsafe { start.as_ptr().cast::<Label>().read() };
            (label.content == content as u64).then_some(Self { file, label, is_imported: true })
        };
        // As on a GPU, descriptor 0 is taken for a null pointer.
        let opened = open().filter(|_| kind == handle_type::FILE_DESCRIPTOR && descriptor != 0);
        Ok(Arc::new(opened.ok_or(Code::INVALID_VALUE)?))
    }

    pub(crate) fn len(&self) -> usize {
        self.file.metadata().map_or(0, |metadata| metadata.len() as usize)
    }

    /// Adds `bytes` of poison to the file, and gives where they lie. One thread at a time may call it.
    pub(crate) fn extend(&self, bytes: usize, device: &Device) -> Result<Range<usize>, Refusal> {
        if bytes > device.machine.memory.available() {
            return Err(Code::OUT_OF_MEMORY.into());
        }
        let start = self.len();
        let padded = start..start + bytes.next_multiple_of(BLOCK);
        let grown = self.file.set_len(padded.end as u64).and_then(|()| map(&self.file, padded));
        let grown = grown.map_err(|_| Code::OUT_OF_MEMORY)?;
        // SAFETY: the map starts on a page and has these words, whose place nobody else knows yet.
        let words =
            unsafe { std::slice::from_raw_parts_mut(grown.as_mut_ptr().cast(), bytes.div_ceil(4)) };
        words.fill(POISON);
        Ok(start..start + bytes)
    }

    /// Makes a `part` of the file an allocation of `device`, and gives its address.
    pub(crate) fn allocate(
        self: &Arc<Self>,
        part: Range<usize>,
        device: &Device,
        origin: Origin,
    ) -> Result<usize, Refusal> {
        let map = map(&self.file, part.clone()).map_err(|_| Code::INVALID_VALUE)?;
        let start = map.as_mut_ptr().expose_provenance();
        let bytes = start..start + part.len();
        let is_pooled = origin == Origin::Pool && !self.is_imported;
        let keeper = Part { _map: map, pooled: is_pooled.then(|| (Arc::clone(self), part)) };
        Ok(device
            .machine
            .memory
            .adopt(Box::new(keeper), bytes, origin)
            .ok_or(Code::OUT_OF_MEMORY)?)
    }
}

/// A pool's file only grows, so a part that is freed gives back its pages.
impl Drop for Part {
    fn drop(&mut self) {
        if let Some((pool, part)) = &self.pooled {
            pages::discard(&pool.file, part.start..part.end.next_multiple_of(BLOCK));
        }
    }
}

/// It refuses a part that the file does not have, since to touch that would end the process.
fn map(file: &File, part: Range<usize>) -> io::Result<MmapRaw> {
    if part.is_empty() || part.end as u64 > file.metadata()?.len() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    MmapOptions::new().offset(part.start as u64).len(part.len()).map_raw(file)
}
