//! Copies between memory whose rows do not lie end to end.

use std::ptr::{self, with_exposed_provenance_mut as pointer, without_provenance_mut};
use std::sync::Arc;

use cuda_loader::layouts::{Copy3d, CopyEnd, node_type};
use cuda_loader::{Code, Refusal};
use simt_executor::Allocation;

use crate::CpuDriver;
use crate::damage::damage_download;
use crate::operation::{Operand, Operation};

/// One end of a copy, in bytes.
struct Rows {
    start: usize,
    pitch: usize,
    slice_pitch: usize,
    /// The host's memory has none.
    allocation: Option<Arc<Allocation>>,
}

impl Rows {
    fn row(&self, y: usize, z: usize) -> usize {
        self.start + z * self.slice_pitch + y * self.pitch
    }
}

impl CpuDriver {
    /// # Safety
    ///
    /// Host memory at either end has the stated shape whenever the operation runs.
    pub(crate) unsafe fn copy_rows(&self, copy: Copy3d) -> Result<Operation, Refusal> {
        let Copy3d { row_bytes, height, depth, .. } = copy;
        let from = self.rows("a copy's source", copy.from, &copy)?;
        let to = self.rows("a copy's destination", copy.to, &copy)?;
        let name = match (&from.allocation, &to.allocation) {
            (Some(_), Some(_)) => "copy",
            (Some(_), None) => "download",
            (None, Some(_)) => "upload",
            (None, None) => return Err(Refusal::Missing),
        };
        let mut operands = self.operands(&from, &copy, false);
        operands.extend(self.operands(&to, &copy, true));
        let corrupt = self.config.corrupt && to.allocation.is_none();
        Ok(self.operation(node_type::COPY, name, operands, move || {
            for (y, z) in (0..depth).flat_map(|z| (0..height).map(move |y| (y, z))) {
                let start = to.row(y, z);
                // SAFETY: device rows were checked and outlast all queued work. The caller vouches for the host's.
                unsafe { ptr::copy(pointer::<u8>(from.row(y, z)), pointer(start), row_bytes) };
                to.allocation
                    .iter()
                    .for_each(|target| target.set_written(start..start + row_bytes, true));
            }
            if corrupt {
                // SAFETY: it is one of the rows just written.
                unsafe { damage_download(to.row(height / 2, depth / 2), row_bytes) };
            }
        }))
    }

    /// One for each run of rows that lie end to end. What is between them may be another copy's.
    fn operands(&self, rows: &Rows, copy: &Copy3d, is_written: bool) -> Vec<Operand> {
        let pinned = || self.pinned_buffer(rows.start, copy.row_bytes);
        let Some(allocation) = rows.allocation.clone().or_else(pinned) else { return Vec::new() };
        let mut operands: Vec<Operand> = Vec::new();
        for start in (0..copy.depth).flat_map(|z| (0..copy.height).map(move |y| rows.row(y, z))) {
            match operands.last_mut() {
                Some(last) if last.bytes.end == start => last.bytes.end += copy.row_bytes,
                _ => operands.push(Operand {
                    is_written,
                    ..Operand::read(&allocation, start, copy.row_bytes)
                }),
            }
        }
        operands
    }

    fn rows(&self, what: &str, end: CopyEnd, copy: &Copy3d) -> Result<Rows, Refusal> {
        let (start, pitch, height) = match end.kind {
            CopyEnd::HOST => (end.host, end.pitch, end.height),
            CopyEnd::DEVICE => (end.device as usize, end.pitch, end.height),
            CopyEnd::ARRAY => {
                let array = self.arrays.get(without_provenance_mut(end.array))?;
                (array.address, array.pitch(), array.shape.size[1])
            }
            _ => return Err(Refusal::Missing),
        };
        if end.origin != [0; 4] {
            return Err(Refusal::Missing);
        }
        if !(1..=pitch).contains(&copy.row_bytes)
            || !(1..=height).contains(&copy.height)
            || copy.depth == 0
        {
            return Err(Code::INVALID_VALUE.into());
        }
        let slice_pitch = pitch.saturating_mul(height);
        let len = slice_pitch
            .saturating_mul(copy.depth - 1)
            .saturating_add(pitch.saturating_mul(copy.height - 1))
            .saturating_add(copy.row_bytes);
        let allocation = match end.kind {
            CopyEnd::HOST => self.is_pinned(start, len).map(|_| None)?,
            _ => Some(self.operand(what, start, len)?),
        };
        Ok(Rows { start, pitch, slice_pitch, allocation })
    }
}
