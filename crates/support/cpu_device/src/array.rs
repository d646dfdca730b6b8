//! An array: the memory behind a texture or a surface, which here is plain rows.

use cuda_loader::layouts::ArrayShape;
use simt_executor::texture::Format;

pub(crate) struct Array {
    pub(crate) address: usize,
    pub(crate) shape: ArrayShape,
    pub(crate) format: Format,
}

impl Array {
    pub(crate) fn pitch(&self) -> usize {
        self.shape.size[0] * self.format.bytes()
    }
}
