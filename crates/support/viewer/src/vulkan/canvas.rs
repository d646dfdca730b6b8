//! The image that every frame is drawn in, with or without a window.

use std::rc::Rc;

use anyhow::{Result, ensure};
use graphics_interop::vulkan::__private::{BoundImage, Owned, Queue, Staging};
use graphics_interop::vulkan::ash::{self, vk};
use picture::ColourPicture;

use super::{Look, Pipeline};

/// Every device can draw with these formats, and with this many samples for each pixel.
const COLOUR: vk::Format = vk::Format::R8G8B8A8_UNORM;
const DEPTH: vk::Format = vk::Format::D16_UNORM;
pub(super) const SAMPLES: vk::SampleCountFlags = vk::SampleCountFlags::TYPE_4;

/// The layout of a finished frame.
pub(super) const LAYOUT: vk::ImageLayout = vk::ImageLayout::TRANSFER_SRC_OPTIMAL;

pub(super) type RenderPass = Owned<vk::RenderPass>;

/// The fields are in the order in which they are destroyed.
pub(super) struct Canvas {
    framebuffer: Owned<vk::Framebuffer>,
    /// The samples' colours, their depths, and the frame, which is the mean of each pixel's samples.
    images: [BoundImage; 3],
    pass: Rc<RenderPass>,
    size: [usize; 2],
}

impl Canvas {
    pub(super) fn new(pass: Rc<RenderPass>, size: [usize; 2]) -> Result<Self> {
        use vk::ImageUsageFlags as Usage;
        let queue = pass.queue();
        require_fit(queue, size)?;
        let vk::Extent2D { width, height } = extent(size);
        let image = |format, samples, usage| {
            let info = vk::ImageCreateInfo::default()
                .image_type(vk::ImageType::TYPE_2D)
                .extent(extent(size).into())
                .mip_levels(1)
                .array_layers(1);
            // SAFETY: every device has these formats for these uses, and this one takes the size.
            unsafe { BoundImage::private(queue, info.format(format).samples(samples).usage(usage)) }
        };
        let single = vk::SampleCountFlags::TYPE_1;
        let images = [
            image(COLOUR, SAMPLES, Usage::COLOR_ATTACHMENT)?,
            image(DEPTH, SAMPLES, Usage::DEPTH_STENCIL_ATTACHMENT)?,
            image(COLOUR, single, Usage::COLOR_ATTACHMENT | Usage::TRANSFER_SRC)?,
        ];
        let views = images.each_ref().map(|image| *image.view);
        let info = vk::FramebufferCreateInfo::default()
            .render_pass(**pass)
            .attachments(&views)
            .width(width)
            .height(height)
            .layers(1);
        // SAFETY: the images are those that the pass describes, and are kept with the framebuffer.
        let framebuffer = unsafe {
            let framebuffer = queue.device().create_framebuffer(&info, None);
            Owned::new(queue, framebuffer, ash::Device::destroy_framebuffer)
        }?;
        let canvas = Self { framebuffer, images, pass, size };
        // This gives the frame its layout.
        canvas.draw(None, Look::default())?;
        Ok(canvas)
    }

    pub(super) fn pass(&self) -> &Rc<RenderPass> {
        &self.pass
    }

    pub(super) fn size(&self) -> [usize; 2] {
        self.size
    }

    /// The finished frame, in the layout [`LAYOUT`].
    pub(super) fn frame(&self) -> vk::Image {
        *self.images[2].handle
    }

    pub(super) fn resize(&mut self, size: [usize; 2]) -> Result<()> {
        if size != self.size {
            *self = Self::new(Rc::clone(&self.pass), size)?;
        }
        Ok(())
    }

    pub(super) fn draw(&self, pipeline: Option<&Pipeline>, look: Look) -> Result<()> {
        ensure!(
            pipeline.is_none_or(|pipeline| Rc::ptr_eq(&pipeline.pass, &self.pass)),
            "the scene belongs to another viewer"
        );
        let [red, green, blue] = look.background;
        let farthest = vk::ClearDepthStencilValue { depth: 1.0, stencil: 0 };
        let blank = [
            vk::ClearValue { color: vk::ClearColorValue { float32: [red, green, blue, 1.0] } },
            vk::ClearValue { depth_stencil: farthest },
        ];
        let begin = vk::RenderPassBeginInfo::default()
            .render_pass(**self.pass)
            .framebuffer(*self.framebuffer)
            .render_area(extent(self.size).into())
            .clear_values(&blank);
        // SAFETY: the pipeline was made for this pass, and every object waits for the queue when dropped.
        self.pass.queue().submit(|device, commands| unsafe {
            device.cmd_begin_render_pass(commands, &begin, vk::SubpassContents::INLINE);
            if let Some(pipeline) = pipeline {
                pipeline.record(device, commands, extent(self.size), look);
            }
            device.cmd_end_render_pass(commands);
        })?;
        Ok(())
    }

    pub(super) fn read(&self) -> Result<ColourPicture> {
        let [width, height] = self.size;
        let queue = self.pass.queue();
        let staging = Staging::new(queue, width * height * size_of::<[u8; 4]>())?;
        let target = *staging.0.handle;
        let whole = vk::BufferImageCopy::default()
            .image_subresource(first_level())
            .image_extent(extent(self.size).into());
        // SAFETY: the buffer has room for each pixel, and both wait for the queue when dropped.
        let ticket = queue.submit(|device, commands| unsafe {
            device.cmd_copy_image_to_buffer(commands, self.frame(), LAYOUT, target, &[whole]);
        })?;
        queue.wait(ticket)?;
        // SAFETY: the copy has ended.
        let pixels: Vec<[u8; 4]> = unsafe { staging.to_vec() }?;
        let opaque = pixels.iter().map(|&[red, green, blue, _]| [red, green, blue, u8::MAX]);
        ColourPicture::new(self.size, opaque.collect())
    }
}

/// One pass that clears the samples, draws, and resolves them into the frame.
pub(super) fn render_pass(queue: &Rc<Queue>) -> Result<RenderPass> {
    use vk::{AttachmentLoadOp as Load, AttachmentStoreOp as Store, ImageLayout as Layout};
    let for_colour = Layout::COLOR_ATTACHMENT_OPTIMAL;
    let for_depth = Layout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    let scratch = vk::AttachmentDescription::default()
        .samples(SAMPLES)
        .load_op(Load::CLEAR)
        .store_op(Store::DONT_CARE)
        .stencil_load_op(Load::DONT_CARE)
        .stencil_store_op(Store::DONT_CARE);
    let kept = scratch
        .samples(vk::SampleCountFlags::TYPE_1)
        .load_op(Load::DONT_CARE)
        .store_op(Store::STORE);
    let attachments = [
        scratch.format(COLOUR).final_layout(for_colour),
        scratch.format(DEPTH).final_layout(for_depth),
        kept.format(COLOUR).final_layout(LAYOUT),
    ];
    let colours = [vk::AttachmentReference { attachment: 0, layout: for_colour }];
    let depths = vk::AttachmentReference { attachment: 1, layout: for_depth };
    let frame = [vk::AttachmentReference { attachment: 2, layout: for_colour }];
    let subpass = [vk::SubpassDescription::default()
        .color_attachments(&colours)
        .depth_stencil_attachment(&depths)
        .resolve_attachments(&frame)];

    let order = vk::SubpassDependency::default()
        .src_stage_mask(vk::PipelineStageFlags::ALL_GRAPHICS)
        .dst_stage_mask(vk::PipelineStageFlags::ALL_GRAPHICS)
        .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
        .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE);
    let orders = [order.src_subpass(vk::SUBPASS_EXTERNAL), order.dst_subpass(vk::SUBPASS_EXTERNAL)];
    let info = vk::RenderPassCreateInfo::default()
        .attachments(&attachments)
        .subpasses(&subpass)
        .dependencies(&orders);
    // SAFETY: each reference is to one of the attachments.
    Ok(unsafe {
        let pass = queue.device().create_render_pass(&info, None);
        Owned::new(queue, pass, ash::Device::destroy_render_pass)
    }?)
}

fn require_fit(queue: &Queue, [width, height]: [usize; 2]) -> Result<()> {
    let handles = &queue.handles;
    // SAFETY: the physical device is one of the instance's.
    let limits =
        unsafe { handles.instance.get_physical_device_properties(handles.physical_device) }.limits;
    let most = limits.max_framebuffer_width.min(limits.max_framebuffer_height);
    let most = most.min(limits.max_image_dimension2_d) as usize;
    ensure!(
        width.max(height) <= most,
        "this Vulkan device draws no frame of {width} × {height}\n  fix: give a --width and a --height of {most} or less"
    );
    Ok(())
}

fn extent([width, height]: [usize; 2]) -> vk::Extent2D {
    vk::Extent2D { width: width as u32, height: height as u32 }
}

/// All that a copy can take of a colour image with one level.
pub(super) fn first_level() -> vk::ImageSubresourceLayers {
    vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR).layer_count(1)
}
