//! What a graph holds.

use std::ffi::CString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::ptr;

use cuda_loader::calls::{self, Handle};
use cuda_loader::layouts::node_type;

use super::Graph;
use crate::Error;
use crate::error::{Context, Result};

/// What a node does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum NodeKind {
    /// It launches a kernel.
    Kernel,
    /// It copies.
    Copy,
    /// It sets memory to one value.
    Fill,
    /// It calls a function on the host.
    Host,
    /// It allocates.
    Allocation,
    /// It frees.
    Free,
    /// It is an `if` or a `while`.
    Conditional,
    /// It is of a kind that this module does not make.
    Other,
}

impl Graph {
    /// The kind of each node, sorted. A conditional node's body is not included.
    pub fn node_kinds(&self) -> Result<Vec<NodeKind>> {
        let kind = |node| {
            let mut number = 0;
            // SAFETY: the node is one of this graph's, and the call writes one integer.
            unsafe { calls::cuGraphNodeGetType(node, &mut number) }.result()?;
            Ok(match number {
                node_type::KERNEL => NodeKind::Kernel,
                node_type::COPY => NodeKind::Copy,
                node_type::FILL => NodeKind::Fill,
                node_type::HOST => NodeKind::Host,
                node_type::ALLOCATION => NodeKind::Allocation,
                node_type::FREE => NodeKind::Free,
                node_type::CONDITIONAL => NodeKind::Conditional,
                _ => NodeKind::Other,
            })
        };
        let mut kinds = self.nodes()?.into_iter().map(kind).collect::<Result<Vec<_>>>()?;
        kinds.sort();
        Ok(kinds)
    }

    /// How many dependencies there are.
    pub fn edge_count(&self) -> Result<usize> {
        let mut count = 0;
        // SAFETY: with no lists to fill, it writes one size.
        unsafe {
            calls::cuGraphGetEdges(self.handle, ptr::null_mut(), ptr::null_mut(), &mut count)
        }
        .result()?;
        Ok(count)
    }

    /// Has the driver draw the graph for Graphviz, into a file. After a failure an old file is as it was.
    pub fn write_dot(&self, path: &Path) -> Result<()> {
        let written = whole_file::write_with(path, |draft| {
            let name = CString::new(draft.as_os_str().as_encoded_bytes())?;
            // SAFETY: it reads a C string.
            let drawn = unsafe { calls::cuGraphDebugDotPrint(self.handle, name.as_ptr(), 0) };
            if draft.is_file() && !fs::read(draft)?.trim_ascii_end().ends_with(b"}") {
                // The driver does not say why it stopped, as on a full disk. One more write does.
                File::options().append(true).open(draft)?.write_all(&[b' '; 4096])?;
                drawn.result().map_err(io::Error::other)?;
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            drawn.result().map_err(io::Error::other)
        });
        written.map_err(Error::other).with_context(|| format!("cannot write {}", path.display()))
    }

    fn nodes(&self) -> Result<Vec<Handle>> {
        let mut count = 0;
        // SAFETY: with no list to fill, it writes one size.
        unsafe { calls::cuGraphGetNodes(self.handle, ptr::null_mut(), &mut count) }.result()?;
        let mut nodes = vec![ptr::null_mut(); count];
        if count > 0 {
            // SAFETY: the list has room for `count` handles.
            unsafe { calls::cuGraphGetNodes(self.handle, nodes.as_mut_ptr(), &mut count) }
                .result()?;
        }
        Ok(nodes)
    }
}
