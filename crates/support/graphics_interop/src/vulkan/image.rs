//! Mipmapped images, each level of which CUDA sees as an array.

use std::rc::Rc;
use std::{fmt, ptr};

use ash::vk;
use cuda_loader::calls::{self, Handle};
use cuda_loader::layouts::ArrayShape;
use cust::context::CurrentContext;
use simt::texture::Texel;
use simt_host::foreign::BorrowedArray;
use simt_host::texture::Array;
use simt_host::{Error, Result};

use super::external::{self, DriverObject, Mapped};
use super::memory::{BoundImage, Source, Staging, layout_change};
use super::queue::{Checked, Queue};
use super::turn::{Object, Span, VulkanHandle};
use super::{Download, Interop};
use crate::Route;

/// The one layout that CUDA understands.
const LAYOUT: vk::ImageLayout = vk::ImageLayout::GENERAL;

/// The width and height of each mip level of an image. Each is half the one before, rounded down, and
/// the last is a single texel.
///
/// ```
/// use graphics_interop::vulkan::level_sizes;
///
/// assert_eq!(Vec::from_iter(level_sizes([7, 2])), [[7, 2], [3, 1], [1, 1]]);
/// ```
pub fn level_sizes(size: [usize; 2]) -> impl Iterator<Item = [usize; 2]> {
    let halve = |size: &[usize; 2]| (*size != [1, 1]).then(|| size.map(|side| (side / 2).max(1)));
    std::iter::successors(Some(size), halve)
}

/// A Vulkan image of `T` with mip levels. It comes from [`Interop::image`]. A clone is the same image.
///
/// Vulkan can sample it, store to it and copy it, always in the layout `GENERAL`.
#[derive(Clone)]
pub struct Image<T: Texel> {
    sides: Rc<Sides<T>>,
    interop: Interop,
}

impl<T: Texel> fmt::Debug for Image<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Image")
            .field("size", &self.size())
            .field("levels", &self.levels().len())
            .finish_non_exhaustive()
    }
}

/// The fields are in the order in which they are destroyed.
struct Sides<T: Texel> {
    levels: Vec<BorrowedArray<'static, T>>,
    _cuda: CudaSide,
    vulkan: Option<BoundImage>,
}

/// What owns the levels' arrays.
enum CudaSide {
    Imported(Mapped<Handle>),
    Plain(Vec<DriverObject<Handle>>),
}

impl<T: Texel> Image<T> {
    pub(super) fn new(interop: &Interop, size: [usize; 2], levels: &[Vec<T>]) -> Result<Self> {
        interop.require_vulkans_turn()?;
        let sizes = Vec::from_iter(level_sizes(size).take(levels.len()));
        let counts = sizes.iter().map(|&[width, height]| width.checked_mul(height));
        let given = levels.iter().map(|texels| Some(texels.len()));
        if size.contains(&0) || levels.is_empty() || !counts.eq(given) {
            let [width, height] = size;
            return Err(Error::invalid_argument(
                format!("those texels are not the levels of an image of {width} × {height}"),
                "give one level or more, each with a texel for each place of its `level_sizes`",
            ));
        }

        let is_shared = interop.route() == Route::Shared;
        let source = if is_shared { Source::Exportable } else { Source::Private };
        let vulkan = interop.0.queue.as_ref().map(|queue| create::<T>(queue, &sizes, source));
        let vulkan = vulkan.transpose()?;
        let cuda = match &vulkan {
            Some(image) if is_shared => {
                let count = sizes.len() as u32;
                CudaSide::Imported(external::map_image(&image.memory, shape::<T>(size), count)?)
            }
            _ => CudaSide::plain::<T>(&sizes)?,
        };
        let arrays = sizes.iter().enumerate().map(|(number, &size)| {
            let handle = cuda.array(number)?;
            // SAFETY: it is an array of that size and format, which is kept with its owner.
            unsafe { BorrowedArray::from_raw(handle, size) }
        });
        let sides = Sides { levels: arrays.collect::<Result<_>>()?, _cuda: cuda, vulkan };

        for (number, texels) in levels.iter().enumerate() {
            match &sides.vulkan {
                Some(image) => sides.write_through_vulkan(image, number, texels)?,
                None => sides.levels[number].upload(texels)?,
            }
        }
        CurrentContext::synchronize()?;
        Ok(Self { sides: interop.track(sides), interop: interop.clone() })
    }

    /// What made it.
    pub fn interop(&self) -> &Interop {
        &self.interop
    }

    /// The width and height of its first level.
    pub fn size(&self) -> [usize; 2] {
        self.sides.levels[0].size()
    }

    /// Each level as an array, for a surface or a texture object to borrow.
    ///
    /// Kernels use those in CUDA's [`Turn`](super::Turn). At other times they would race with Vulkan.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = &Array<T>> {
        self.sides.levels.iter().map(|level| &**level)
    }

    /// Vulkan's handle. It has none [without graphics](Interop::without_graphics).
    pub fn handle(&self) -> Option<vk::Image> {
        self.sides.vulkan.as_ref().map(|image| *image.handle)
    }

    /// A view of all its levels, to draw with. It has none without graphics either.
    pub fn view(&self) -> Option<vk::ImageView> {
        self.sides.vulkan.as_ref().map(|image| *image.view)
    }

    /// Submits a copy of each level to the host, and returns at once. It fails in CUDA's turn.
    pub fn download(&self) -> Result<Vec<Download<T>>> {
        self.interop.require_vulkans_turn()?;
        let sides = &self.sides;
        let download = |number: usize| match &sides.vulkan {
            Some(image) => sides.download(image, number),
            None => Ok(Download::arrived(sides.levels[number].to_vec()?)),
        };
        (0..sides.levels.len()).map(download).collect()
    }

    /// The same, and waits for each level's texels, row by row.
    pub fn read(&self) -> Result<Vec<Vec<T>>> {
        self.download()?.into_iter().map(Download::wait).collect()
    }
}

impl<T: Texel> Sides<T> {
    fn download(&self, image: &BoundImage, number: usize) -> Result<Download<T>> {
        let queue = image.handle.queue();
        let [width, height] = self.levels[number].size();
        let staging = Staging::new(queue, width * height * size_of::<T>())?;
        let target = *staging.0.handle;
        let whole = [self.whole_level(number)];
        let ticket = queue.submit(|device, commands| {
            // SAFETY: the buffer has room for the level, and both wait for the queue when dropped.
            unsafe {
                device.cmd_copy_image_to_buffer(commands, *image.handle, LAYOUT, target, &whole);
            }
        })?;
        Ok(Download::queued(staging, ticket))
    }

    fn write_through_vulkan(&self, image: &BoundImage, number: usize, texels: &[T]) -> Result<()> {
        let queue = image.handle.queue();
        let staging = Staging::holding(queue, bytemuck::cast_slice(texels))?;
        let source = *staging.0.handle;
        let whole = [self.whole_level(number)];
        queue.submit(|device, commands| {
            // SAFETY: the buffer has the level's texels, and both wait for the queue when dropped.
            unsafe {
                device.cmd_copy_buffer_to_image(commands, source, *image.handle, LAYOUT, &whole);
            }
        })?;
        Ok(())
    }

    fn whole_level(&self, number: usize) -> vk::BufferImageCopy {
        let level = vk::ImageSubresourceLayers::default()
            .aspect_mask(vk::ImageAspectFlags::COLOR)
            .mip_level(number as u32)
            .layer_count(1);
        let extent = extent(self.levels[number].size());
        vk::BufferImageCopy::default().image_subresource(level).image_extent(extent)
    }
}

impl<T: Texel> Object for Sides<T> {
    fn handle(&self) -> Option<VulkanHandle> {
        self.vulkan.as_ref().map(|image| VulkanHandle::Image(*image.handle))
    }

    fn bytes(&self) -> Option<Span<u8>> {
        None
    }

    fn copy_to_cuda(&self) -> Result<()> {
        let Some(image) = &self.vulkan else { return Ok(()) };
        for (number, level) in self.levels.iter().enumerate() {
            level.upload(&self.download(image, number)?.wait()?)?;
        }
        Ok(())
    }

    fn copy_to_vulkan(&self) -> Result<()> {
        let Some(image) = &self.vulkan else { return Ok(()) };
        for (number, level) in self.levels.iter().enumerate() {
            self.write_through_vulkan(image, number, &level.to_vec()?)?;
        }
        Ok(())
    }
}

impl CudaSide {
    fn plain<T: Texel>(sizes: &[[usize; 2]]) -> Result<Self> {
        // SAFETY: the call reads the shape, and writes the handle of an array.
        let arrays = sizes.iter().map(|&size| unsafe {
            DriverObject::new(
                |array| calls::cuArray3DCreate_v2(array, &shape::<T>(size)),
                calls::cuArrayDestroy,
            )
        });
        arrays.collect::<Result<_>>().map(Self::Plain)
    }

    fn array(&self, level: usize) -> Result<Handle> {
        match self {
            Self::Imported(Mapped { mapping, .. }) => {
                let mut array = ptr::null_mut();
                // SAFETY: the call checks the level, and writes one handle.
                unsafe {
                    calls::cuMipmappedArrayGetLevel(&mut array, mapping.handle, level as u32)
                }
                .result()?;
                Ok(array)
            }
            Self::Plain(arrays) => Ok(arrays[level].handle),
        }
    }
}

/// Makes Vulkan's image with levels of these sizes, and puts it in its layout.
fn create<T: Texel>(queue: &Rc<Queue>, sizes: &[[usize; 2]], source: Source) -> Result<BoundImage> {
    use vk::ImageUsageFlags as Usage;
    let format = match (T::CHANNELS, has_bytes::<T>()) {
        (1, true) => vk::Format::R8_UNORM,
        (1, false) => vk::Format::R32_SFLOAT,
        (_, true) => vk::Format::R8G8B8A8_UNORM,
        (_, false) => vk::Format::R32G32B32A32_SFLOAT,
    };
    let info = vk::ImageCreateInfo::default()
        .image_type(vk::ImageType::TYPE_2D)
        .format(format)
        .extent(extent(sizes[0]))
        .mip_levels(sizes.len() as u32)
        .array_layers(1)
        .samples(vk::SampleCountFlags::TYPE_1)
        .usage(Usage::SAMPLED | Usage::STORAGE | Usage::TRANSFER_SRC | Usage::TRANSFER_DST);
    require_fit(queue, &info, sizes[0])?;

    // SAFETY: the device has this format for this usage, and at this size.
    let image = unsafe { BoundImage::new(queue, info, source) }?;
    let layouts = [vk::ImageLayout::UNDEFINED, LAYOUT];
    // SAFETY: the image is new, and waits for the queue when dropped.
    queue.submit(|device, commands| unsafe {
        layout_change(device, commands, *image.handle, layouts);
    })?;
    Ok(image)
}

fn require_fit(queue: &Queue, info: &vk::ImageCreateInfo<'_>, size: [usize; 2]) -> Result<()> {
    let &vk::ImageCreateInfo { format, image_type, tiling, usage, flags, .. } = info;
    let device = queue.handles.physical_device;
    // SAFETY: the physical device is one of the instance's.
    let limits = unsafe {
        (queue.handles.instance).get_physical_device_image_format_properties(
            device, format, image_type, tiling, usage, flags,
        )
    };
    let most = limits.during("an image of this format")?.max_extent;
    let [width, height] = size;
    if width > most.width as usize || height > most.height as usize {
        return Err(Error::invalid_argument(
            format!("a Vulkan image cannot be {width} × {height} on this device"),
            format!("make it {} × {} or smaller", most.width, most.height),
        ));
    }
    Ok(())
}

fn has_bytes<T: Texel>() -> bool {
    size_of::<T>() == T::CHANNELS
}

fn shape<T: Texel>([width, height]: [usize; 2]) -> ArrayShape {
    ArrayShape {
        size: [width, height, 0],
        format: if has_bytes::<T>() { ArrayShape::FORMAT_U8 } else { ArrayShape::FORMAT_F32 },
        channels: T::CHANNELS as u32,
        flags: ArrayShape::SURFACE,
    }
}

fn extent([width, height]: [usize; 2]) -> vk::Extent3D {
    vk::Extent3D { width: width as u32, height: height as u32, depth: 1 }
}
