//! Work as a value, which a stream runs once and a graph any number of times.

use std::ffi::c_void;
use std::ops::Range;
use std::sync::Arc;

use cuda_loader::calls::HostFunction;
use cuda_loader::layouts::node_type;
use cuda_loader::{Code, Refusal};
use simt_executor::{Access, Allocation, Footprint, Origin, Touch, page_bytes};

use crate::blame::HostLine;
use crate::races::{Deed, HostPages};
use crate::{CpuDriver, callback};

/// A launch, a copy, a fill or a call to the host, whose arguments have been checked.
#[derive(Clone)]
pub(crate) struct Operation {
    /// Its [`node_type`].
    pub(crate) kind: u32,
    pub(crate) name: &'static str,
    pub(crate) operands: Vec<Operand>,
    /// These two are known only if races are looked for.
    pub(crate) host_pages: Vec<HostPages>,
    line: Option<HostLine>,
    /// A kernel gives what it has used. Any other uses the whole of its operands.
    work: Arc<dyn Fn() -> Option<Footprint> + Send + Sync>,
}

/// Memory that an operation is given.
#[derive(Clone)]
pub(crate) struct Operand {
    pub(crate) allocation: Arc<Allocation>,
    pub(crate) bytes: Range<usize>,
    pub(crate) is_written: bool,
}

impl Operand {
    pub(crate) fn read(allocation: &Arc<Allocation>, start: usize, len: usize) -> Self {
        Self { allocation: Arc::clone(allocation), bytes: start..start + len, is_written: false }
    }

    pub(crate) fn written(allocation: &Arc<Allocation>, start: usize, len: usize) -> Self {
        Self { is_written: true, ..Self::read(allocation, start, len) }
    }
}

impl CpuDriver {
    /// An operation that uses all of its `operands`.
    pub(crate) fn operation(
        &self,
        kind: u32,
        name: &'static str,
        operands: impl IntoIterator<Item = Operand>,
        work: impl Fn() + Send + Sync + 'static,
    ) -> Operation {
        self.traced_operation(kind, name, operands.into_iter().collect(), move || {
            work();
            None
        })
    }

    /// An operation whose `work` says which memory it has used.
    pub(crate) fn traced_operation(
        &self,
        kind: u32,
        name: &'static str,
        operands: Vec<Operand>,
        work: impl Fn() -> Option<Footprint> + Send + Sync + 'static,
    ) -> Operation {
        let checked = operands.iter().filter(|_| self.config.check);
        let mut host_pages: Vec<_> =
            checked.filter_map(|operand| self.host_pages(operand)).collect();
        host_pages.dedup();
        let line = self.config.check.then(HostLine::here);
        Operation { kind, name, operands, host_pages, line, work: Arc::new(work) }
    }

    /// # Safety
    ///
    /// `function` may be called with `data`, on any thread, whenever the operation runs.
    pub(crate) unsafe fn host_call(
        &self,
        function: Option<HostFunction>,
        data: *mut c_void,
    ) -> Result<Operation, Refusal> {
        let function = function.ok_or(Code::INVALID_VALUE)?;
        let data = data.expose_provenance();
        // SAFETY: the caller's promise.
        let call = move || unsafe { function(std::ptr::with_exposed_provenance_mut(data)) };
        Ok(self.operation(node_type::HOST, "host function", [], move || callback::run(call)))
    }

    /// The pages by which the host can reach `operand`, without those that hold other things too.
    fn host_pages(&self, Operand { bytes, is_written, .. }: &Operand) -> Option<HostPages> {
        let (_, allocation) = self.locate(bytes.clone()).ok()?;
        let buffer = allocation.buffer();
        let page = page_bytes();
        let whole = buffer.bytes();
        let is_padded =
            allocation.origin() == Origin::Managed || self.pinned.is_allocated(whole.start)?;
        let end =
            if is_padded { whole.end.next_multiple_of(page) } else { whole.end / page * page };
        let start = (bytes.start / page * page).max(whole.start.next_multiple_of(page));
        let pages = start..bytes.end.next_multiple_of(page).min(end);
        (!pages.is_empty()).then_some(HostPages { pages, buffer, is_written: *is_written })
    }
}

impl Operation {
    /// Does the work, and says what it has done if races are looked for.
    pub(crate) fn run(&self) -> Option<Deed> {
        let traced = (self.work)();
        let line = self.line.clone()?;
        let footprint = traced.unwrap_or_else(|| self.whole_operands());
        Some(Deed { name: self.name, line, is_direct: false, footprint })
    }

    fn whole_operands(&self) -> Footprint {
        let mut footprint = Footprint::default();
        for Operand { allocation, bytes, is_written } in &self.operands {
            let access = if *is_written { Access::Write } else { Access::Read };
            footprint.add(Touch { access, kernel: None }, allocation.buffer(), bytes.clone());
        }
        footprint
    }
}
