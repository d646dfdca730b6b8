//! Memory that a graph allocates and frees by itself.

use cuda_loader::calls;
use cuda_loader::layouts::AllocationNode;
use cust::context::CurrentContext;
use cust::memory::{DevicePointer, DeviceSlice};
use cust::stream::Stream;
use simt::Element;

use super::{Graph, Node};
use crate::error::{Context, Result, ensure};
use crate::{Attribute, Gpu};

impl Graph {
    /// Adds a node that allocates `len` elements, and gives their place, which is the same in every launch.
    ///
    /// They exist from that node until a [free node](Self::add_free) of any graph, or a [`free`]. Only
    /// work that runs between the two may use them, and the graph can be launched again only after.
    /// If the device has no memory pools, the error is [`Unsupported`](crate::ErrorKind::Unsupported).
    pub fn add_allocation<T: Element>(
        &mut self,
        after: &[Node],
        len: usize,
    ) -> Result<(Node, DeviceSlice<T>)> {
        const PINNED: u32 = 1;
        const ON_DEVICE: u32 = 1;
        let device = CurrentContext::get_device()?;
        ensure!(
            Attribute::MemoryPoolsSupported.of(device)? != 0,
            unsupported "this device has no memory nodes"
        );
        let bytes = len.saturating_mul(size_of::<T>());
        let mut request = AllocationNode {
            allocation_type: PINNED,
            location_type: ON_DEVICE,
            device: device.as_raw(),
            bytes,
            ..Default::default()
        };
        // SAFETY: the driver reads the request, and writes only into it.
        let node = self.add(after, |node, graph, after, count| unsafe {
            calls::cuGraphAddMemAllocNode(node, graph, after, count, &mut request)
        });
        let node =
            node.with_context(|| format!("adding an allocation of {bytes} bytes to a graph"))?;
        // SAFETY: a slice is only an address and a length, which the driver checks in each copy.
        Ok((node, unsafe {
            DeviceSlice::from_raw_parts(DevicePointer::from_raw(request.address), len)
        }))
    }

    /// Adds a node that frees what this graph or another has allocated.
    pub fn add_free<T: Element>(
        &mut self,
        after: &[Node],
        memory: &DeviceSlice<T>,
    ) -> Result<Node> {
        let address = memory.as_device_ptr().as_raw();
        // SAFETY: the driver refuses an address that no graph allocates.
        self.add(after, |node, graph, after, count| unsafe {
            calls::cuGraphAddMemFreeNode(node, graph, after, count, address)
        })
    }
}

/// Queues the freeing of what a launch has left allocated.
///
/// # Safety
///
/// `memory` came from an allocation node, made by [`Graph::add_allocation`] or captured. No work after
/// this point uses it before that node has run again.
pub unsafe fn free<T: Element>(memory: &DeviceSlice<T>, stream: &Stream) -> Result<()> {
    // SAFETY: the caller's promise.
    Ok(unsafe { calls::cuMemFreeAsync(memory.as_device_ptr().as_raw(), stream.as_inner().cast()) }
        .result()?)
}

/// The bytes of the device's memory that are held for graphs, whether allocated at the moment or not.
pub fn footprint(gpu: &Gpu) -> Result<u64> {
    const RESERVED_BYTES: u32 = 2;
    super::require_driver()?;
    let mut bytes = 0;
    // SAFETY: it writes one `u64`.
    unsafe {
        calls::cuDeviceGetGraphMemAttribute(gpu.device().as_raw(), RESERVED_BYTES, &mut bytes)
    }
    .result()?;
    Ok(bytes)
}

/// Gives back all of the [`footprint`] that no allocation and no queued graph needs.
pub fn trim(gpu: &Gpu) -> Result<()> {
    super::require_driver()?;
    // SAFETY: it frees only memory that nothing uses.
    Ok(unsafe { calls::cuDeviceGraphMemTrim(gpu.device().as_raw()) }.result()?)
}
