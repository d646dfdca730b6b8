//! The nodes that do what a stream's calls do.

use cuda_loader::calls;
use cuda_loader::layouts::{Copy3d, CopyEnd, FillNode};
use cust::memory::DeviceSlice;
use simt::{Element, LaunchConfig, Params};

use super::{Graph, Node, current_context};
use crate::error::{Context, Result, ensure};
use crate::{Args, Function};

/// Each of these adds a node that runs `after` the given ones, and at the same time as any other.
impl Graph {
    /// A launch. Arguments that are values are fixed now.
    pub fn add_kernel<P: Params>(
        &mut self,
        after: &[Node],
        kernel: &Function<'_, P>,
        config: LaunchConfig,
        arguments: impl Args<P>,
    ) -> Result<Node> {
        // SAFETY: here they are only bytes. The graph's launch vouches for them.
        let parameters = unsafe { arguments.into_params() };
        kernel.describe(config, &parameters, |launch| {
            // SAFETY: the parameters are the kernel's, and the driver copies them before it returns.
            self.add(after, |node, graph, after, count| unsafe {
                calls::cuGraphAddKernelNode(node, graph, after, count, launch)
            })
        })
    }

    /// A copy to the device of what `from`, which should be page-locked, holds when the node runs.
    pub fn add_upload<T: Element>(
        &mut self,
        after: &[Node],
        to: &mut DeviceSlice<T>,
        from: &[T],
    ) -> Result<Node> {
        let bytes = size_of_val(from);
        self.add_copy::<T>(
            after,
            (on_device(to), to.len()),
            (CopyEnd::host(from.as_ptr(), bytes, 1), from.len()),
        )
    }

    /// A copy to the host. `to` should be page-locked.
    pub fn add_download<T: Element>(
        &mut self,
        after: &[Node],
        to: &mut [T],
        from: &DeviceSlice<T>,
    ) -> Result<Node> {
        let bytes = size_of_val(to);
        self.add_copy::<T>(
            after,
            (CopyEnd::host(to.as_mut_ptr(), bytes, 1), to.len()),
            (on_device(from), from.len()),
        )
    }

    /// Sets every byte of `to` to `byte`.
    pub fn add_fill<T: Element>(
        &mut self,
        after: &[Node],
        to: &mut DeviceSlice<T>,
        byte: u8,
    ) -> Result<Node> {
        let width = to.len() * size_of::<T>();
        let context = current_context()?;
        let fill = FillNode {
            to: to.as_device_ptr().as_raw(),
            pitch: 0,
            value: byte.into(),
            element_bytes: 1,
            width,
            height: 1,
        };
        // SAFETY: the driver only reads `fill`, and an element is valid whatever its bytes.
        self.add(after, |node, graph, after, count| unsafe {
            calls::cuGraphAddMemsetNode(node, graph, after, count, &fill, context)
        })
    }

    fn add_copy<T>(
        &mut self,
        after: &[Node],
        (to, room): (CopyEnd, usize),
        (from, len): (CopyEnd, usize),
    ) -> Result<Node> {
        ensure!(
            room == len,
            "a copy of {len} elements into {room}"; fix "give both ends the same length"
        );
        let copy = Copy3d { from, to, row_bytes: len * size_of::<T>(), height: 1, depth: 1 };
        let context = current_context()?;
        // SAFETY: the driver only reads `copy` now, and whoever launches the graph vouches for both ends.
        self.add(after, |node, graph, after, count| unsafe {
            calls::cuGraphAddMemcpyNode(node, graph, after, count, &copy, context)
        })
        .with_context(|| format!("adding a copy of {len} elements to a graph"))
    }
}

fn on_device<T: Element>(slice: &DeviceSlice<T>) -> CopyEnd {
    CopyEnd::device(slice.as_device_ptr().as_raw(), slice.len() * size_of::<T>(), 1)
}
