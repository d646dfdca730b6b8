//! Making arrays, and the textures and surfaces over them.

use std::ptr::without_provenance_mut;

use cuda_loader::layouts::{ArrayShape, Resource, TextureSampling};
use cuda_loader::{Code, Outcome, Refusal};
use simt_executor::Origin;
use simt_executor::texture::{Edge, Format, Layout, Sampler, Texture};

use crate::CpuDriver;
use crate::array::Array;

impl CpuDriver {
    pub(crate) fn new_array(&self, shape: ArrayShape) -> Result<Array, Refusal> {
        let [width, height, depth] = shape.size;
        let format = format(shape.format, shape.channels)?;
        let within = |attributes: [u32; 2]| {
            self.fits(width, attributes[0]) && self.fits(height, attributes[1])
        };
        let fits = match layout(shape) {
            Layout::Flat => within([22, 23]),
            Layout::Volume => within([24, 25]) && self.fits(depth, 26),
            Layout::Layers => within([27, 28]) && self.fits(depth, 29),
            Layout::Cube => within([52, 52]) && (width, depth) == (height, 6),
        };
        if !fits {
            return Err(Code::INVALID_VALUE.into());
        }
        let bytes = width * height * depth.max(1) * format.bytes();
        Ok(Array { address: self.current()?.allocate(bytes, Origin::Device)?, shape, format })
    }

    /// A texture or, with no `sampling`, a surface.
    pub(crate) fn new_texture(
        &self,
        resource: Resource,
        sampling: Option<TextureSampling>,
    ) -> Result<u64, Refusal> {
        let Resource { start, width, height, pitch, .. } = resource;
        let (start, size, pitch, format, layout) = match (resource.kind, sampling) {
            (Resource::ARRAY, _) => {
                let array = self.arrays.get(without_provenance_mut(start))?;
                let [width, height, depth] = array.shape.size;
                (
                    array.address,
                    [width, height, depth.max(1)],
                    array.pitch(),
                    array.format,
                    layout(array.shape),
                )
            }
            (Resource::PITCHED, Some(_)) => {
                let format = format(resource.format, resource.channels)?;
                let fits = self.fits(width, 70) && self.fits(height, 71) && self.fits(pitch, 72);
                if !fits
                    || width * format.bytes() > pitch
                    || !pitch.is_multiple_of(32)
                    || !start.is_multiple_of(256)
                {
                    return Err(Code::INVALID_VALUE.into());
                }
                (start, [width, height, 1], pitch, format, Layout::Flat)
            }
            _ => return Err(Refusal::Missing),
        };
        let allocation = self.operand("a texture", start, pitch * size[1] * size[2])?;
        let sampler = sampling.map(sampler).transpose()?;
        Ok(self.current()?.machine.textures.insert(Texture {
            allocation,
            start,
            size,
            pitch,
            format,
            layout,
            sampler,
        }))
    }

    pub(crate) fn destroy_texture(&self, handle: u64) -> Outcome {
        if self.context()?.machine.textures.remove(handle) {
            Ok(())
        } else {
            Err(Code::INVALID_VALUE.into())
        }
    }

    /// Whether `size` is from 1 to the device's limit of that number.
    fn fits(&self, size: usize, attribute: u32) -> bool {
        self.config
            .profile
            .attribute(attribute)
            .is_some_and(|limit| (1..=limit as usize).contains(&size))
    }
}

fn layout(shape: ArrayShape) -> Layout {
    match shape.size[2] {
        _ if shape.flags & ArrayShape::CUBEMAP != 0 => Layout::Cube,
        _ if shape.flags & ArrayShape::LAYERED != 0 => Layout::Layers,
        0 => Layout::Flat,
        _ => Layout::Volume,
    }
}

fn format(format: u32, channels: u32) -> Result<Format, Refusal> {
    match (format, channels) {
        (ArrayShape::FORMAT_U8, 1 | 2 | 4) => Ok(Format::Bytes(channels as usize)),
        (ArrayShape::FORMAT_F32, 1 | 2 | 4) => Ok(Format::Floats(channels as usize)),
        _ => Err(Refusal::Missing),
    }
}

fn sampler(
    TextureSampling { address_modes, filter, flags, .. }: TextureSampling,
) -> Result<Sampler, Refusal> {
    let normalized = flags == TextureSampling::NORMALIZED_COORDINATES;
    if !normalized && flags != 0 {
        return Err(Refusal::Missing);
    }
    let edge = |mode| match mode {
        0 if normalized => Edge::Wrap,
        2 if normalized => Edge::Mirror,
        3 => Edge::Border,
        _ => Edge::Clamp,
    };
    Ok(Sampler { edges: address_modes.map(edge), linear: filter == 1, normalized })
}
