//! Copies finished frames to a window.

use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use graphics_interop::vulkan::__private::{Checked, Owned, PATIENCE, Queue, layout_change};
use graphics_interop::vulkan::ash::{self, khr, vk};

use super::canvas::{self, Canvas};
use super::device::Surface;

/// A hidden window may hand out no image. After this long the frame is dropped, and keys are read.
const PATIENCE_FOR_AN_IMAGE: Duration = Duration::from_millis(500);

pub(super) struct Window {
    /// It is made for the first frame, and anew when the window changes. It is dropped before the surface.
    swapchain: Option<Swapchain>,
    pub(super) surface: Surface,
    queue: Rc<Queue>,
}

impl Window {
    pub(super) fn new(queue: &Rc<Queue>, surface: Surface) -> Self {
        Self { swapchain: None, surface, queue: Rc::clone(queue) }
    }

    pub(super) fn present(&mut self, canvas: &Canvas) -> Result<()> {
        let size = self.surface.desktop.size();
        self.swapchain.take_if(|swapchain| swapchain.made_for != size);
        if self.swapchain.is_none() {
            self.swapchain = Swapchain::new(&self.queue, &self.surface)?;
        }
        if let Some(swapchain) = &self.swapchain
            && swapchain.present(canvas)? == Fit::Outdated
        {
            self.swapchain = None;
        }
        Ok(())
    }
}

/// Whether a swapchain still matches its window.
#[derive(PartialEq)]
enum Fit {
    Good,
    Outdated,
}

/// The images that a window shows in turn.
struct Swapchain {
    handle: vk::SwapchainKHR,
    extension: khr::swapchain::Device,
    images: Vec<vk::Image>,
    extent: vk::Extent2D,
    made_for: [usize; 2],
    queue: Rc<Queue>,
}

impl Swapchain {
    /// A minimised window can have none.
    fn new(queue: &Rc<Queue>, surface: &Surface) -> Result<Option<Self>> {
        let Surface { handle, ref extension, ref desktop, .. } = *surface;
        let device = queue.handles.physical_device;
        // SAFETY: the device was chosen because it serves the surface.
        let (limits, formats) = unsafe {
            let limits = extension.get_physical_device_surface_capabilities(device, handle);
            (limits, extension.get_physical_device_surface_formats(device, handle))
        };
        let limits = limits.during("asking about the window")?;
        let formats = formats.during("asking for the window's formats")?;

        // A copy into an sRGB format would brighten the colours, which are sRGB already.
        let linear = [vk::Format::B8G8R8A8_UNORM, vk::Format::R8G8B8A8_UNORM];
        let format = formats.iter().find(|it| linear.contains(&it.format));
        let format = format.context("the window has no format with a byte for each colour")?;
        let usage = vk::ImageUsageFlags::TRANSFER_DST;
        ensure!(limits.supported_usage_flags.contains(usage), "the window takes no copies");

        let made_for @ [width, height] = desktop.size();
        let vk::SurfaceCapabilitiesKHR { min_image_extent: least, max_image_extent: most, .. } =
            limits;
        if most.width == 0 || most.height == 0 {
            return Ok(None);
        }
        let extent = vk::Extent2D {
            width: (width as u32).clamp(least.width, most.width),
            height: (height as u32).clamp(least.height, most.height),
        };
        let first_blend = 1 << limits.supported_composite_alpha.as_raw().trailing_zeros();
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(handle)
            .min_image_count(limits.min_image_count)
            .image_format(format.format)
            .image_color_space(format.color_space)
            .image_extent(extent)
            .image_array_layers(1)
            .image_usage(usage)
            .pre_transform(limits.current_transform)
            .composite_alpha(vk::CompositeAlphaFlagsKHR::from_raw(first_blend))
            .present_mode(vk::PresentModeKHR::FIFO);
        let extension = khr::swapchain::Device::new(&queue.handles.instance, queue.device());
        // SAFETY: the surface has no other swapchain, and offers all that this asks for.
        let handle = unsafe { extension.create_swapchain(&info, None) };
        // A driver may say that it serves a display, and refuse it only here.
        let handle = handle.during("making a swapchain").map_err(|error| {
            anyhow!(
                "{error}; a virtual display, such as Xvfb, may not take this driver's frames\n  fix: run it on a desktop, or use --output"
            )
        })?;
        let queue = Rc::clone(queue);
        let mut swapchain = Self { handle, extension, images: Vec::new(), extent, made_for, queue };
        // SAFETY: the swapchain is alive.
        let images = unsafe { swapchain.extension.get_swapchain_images(handle) };
        swapchain.images = images.during("listing the window's images")?;
        Ok(Some(swapchain))
    }

    /// The host waits for each step, so that the GPU never waits for the window system.
    fn present(&self, canvas: &Canvas) -> Result<Fit> {
        let device = self.queue.device();
        // SAFETY: the device is alive.
        let is_free = unsafe {
            let fence = device.create_fence(&Default::default(), None);
            Owned::new(&self.queue, fence, ash::Device::destroy_fence)
        }?;
        let timeout = PATIENCE_FOR_AN_IMAGE.as_nanos() as u64;
        // SAFETY: the fence is new, and no other image is held.
        let acquired = unsafe {
            self.extension.acquire_next_image(self.handle, timeout, vk::Semaphore::null(), *is_free)
        };
        let index = match acquired {
            Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => return Ok(Fit::Outdated),
            Err(vk::Result::TIMEOUT) => return Ok(Fit::Good),
            other => other.during("getting the window's next image")?.0,
        };
        // SAFETY: the fence is alive.
        unsafe { device.wait_for_fences(&[*is_free], true, PATIENCE.as_nanos() as u64) }
            .during("waiting for the window's next image")?;

        self.fill(self.images[index as usize], canvas)?;

        let swapchains = [self.handle];
        let indices = [index];
        let info = vk::PresentInfoKHR::default().swapchains(&swapchains).image_indices(&indices);
        // SAFETY: the image is held, finished, and in the layout for this.
        match unsafe { self.extension.queue_present(self.queue.handles.queue, &info) } {
            Ok(true) | Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => Ok(Fit::Outdated),
            other => Ok(other.during("showing a frame").map(|_| Fit::Good)?),
        }
    }

    /// Stretches the canvas over one of the images, and waits for that.
    fn fill(&self, image: vk::Image, canvas: &Canvas) -> Result<()> {
        use vk::ImageLayout as Layout;
        let corners = |x, y| [vk::Offset3D::default(), vk::Offset3D { x, y, z: 1 }];
        let [width, height] = canvas.size();
        let whole = [vk::ImageBlit::default()
            .src_subresource(canvas::first_level())
            .src_offsets(corners(width as i32, height as i32))
            .dst_subresource(canvas::first_level())
            .dst_offsets(corners(self.extent.width as i32, self.extent.height as i32))];
        let frame = canvas.frame();
        let target = Layout::TRANSFER_DST_OPTIMAL;
        let filter = vk::Filter::NEAREST;
        // SAFETY: the corners are the two images' own, and both owners wait for the queue when dropped.
        let ticket = self.queue.submit(|device, commands| unsafe {
            layout_change(device, commands, image, [Layout::UNDEFINED, target]);
            device.cmd_blit_image(commands, frame, canvas::LAYOUT, image, target, &whole, filter);
            layout_change(device, commands, image, [target, Layout::PRESENT_SRC_KHR]);
        })?;
        Ok(self.queue.wait(ticket)?)
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        if self.queue.finish().is_ok() {
            // SAFETY: no command uses its images any more.
            unsafe { self.extension.destroy_swapchain(self.handle, None) };
        }
    }
}
