//! Making arrays, and the textures and surfaces over them.

use std::ptr::without_provenance_mut;

use cuda_loader::calls::Handle;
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

    pub(crate) fn destroy_array(&self, array: Handle) -> Outcome {
        let address = self.arrays.get(array)?.address;
        self.arrays.remove(array).and_then(|()| self.free(address))
    }

    /// The handles of a mipmapped array's levels. It has no more than it takes to reach one texel.
    pub(crate) fn new_levels(&self, shape: ArrayShape, count: u32) -> Result<Vec<usize>, Refusal> {
        if layout(shape) != Layout::Flat {
            return Err(Refusal::Missing);
        }
        let longest = shape.size[0].max(shape.size[1]).max(1);
        let mut levels = Vec::new();
        for level in 0..count.clamp(1, longest.ilog2() + 1) {
            let size = shape.size.map(|side| (side >> level).max(side.min(1)));
            match self.new_array(ArrayShape { size, ..shape }) {
                Ok(array) => levels.push(self.arrays.insert(array).addr()),
                Err(refusal) => return self.destroy_levels(&levels).and(Err(refusal)),
            }
        }
        Ok(levels)
    }

    pub(crate) fn destroy_levels(&self, levels: &[usize]) -> Outcome {
        levels.iter().try_for_each(|&level| self.destroy_array(without_provenance_mut(level)))
    }

    /// A texture or, with no `sampling`, a surface.
    pub(crate) fn new_texture(
        &self,
        resource: Resource,
        sampling: Option<TextureSampling>,
    ) -> Result<u64, Refusal> {
        let levels = match (resource.kind, sampling) {
            (Resource::MIPMAPPED, Some(sampling)) => self.describe_levels(resource, sampling)?,
            _ => vec![self.describe(resource, sampling)?],
        };
        Ok(self.current()?.machine.textures.insert_levels(levels))
    }

    /// It knows one way to choose a level: among all, with the texture's own filter and no bias.
    fn describe_levels(
        &self,
        resource: Resource,
        sampling: TextureSampling,
    ) -> Result<Vec<Texture>, Refusal> {
        let levels = self.mipmapped_arrays.get(without_provenance_mut(resource.start))?;
        let flags = TextureSampling::NORMALIZED_COORDINATES;
        let plain = TextureSampling { flags, reserved: Default::default(), ..sampling };
        if sampling.reserved != plain.with_levels(levels.len()).reserved {
            return Err(Refusal::Missing);
        }
        let level = |&start| Resource { kind: Resource::ARRAY, start, ..resource };
        levels.iter().map(level).map(|level| self.describe(level, Some(plain))).collect()
    }

    fn describe(
        &self,
        resource: Resource,
        sampling: Option<TextureSampling>,
    ) -> Result<Texture, Refusal> {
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
        if sampler.is_none() && layout == Layout::Cube {
            return Err(Code::INVALID_VALUE.into());
        }
        Ok(Texture { allocation, start, size, pitch, format, layout, sampler })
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
