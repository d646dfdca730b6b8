//! Loads Vulkan, and opens the device that is the CUDA device, or else the best other one.

use std::ffi::c_char;
use std::rc::Rc;
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow};
use graphics_interop::vulkan::__private::Checked;
use graphics_interop::vulkan::ash::{self, khr, vk};
use graphics_interop::vulkan::{Handles, extensions, is_same_gpu};
use simt_host::Gpu;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use crate::Flags;
use crate::desktop::Desktop;

/// It is the first with timeline semaphores.
const VERSION: u32 = vk::API_VERSION_1_2;

/// The loader is never unloaded, since a driver's threads may outlive its instance.
fn loader() -> Result<&'static ash::Entry> {
    // SAFETY: the library of that name is Vulkan's loader.
    static LOADER: LazyLock<Option<ash::Entry>> =
        LazyLock::new(|| unsafe { ash::Entry::load() }.ok());
    LOADER.as_ref().context("Vulkan's loader is not installed")
}

pub(super) struct Instance(ash::Instance);

impl Instance {
    pub(super) fn new(extensions: &[*const c_char]) -> Result<Rc<Self>> {
        let application = vk::ApplicationInfo::default().api_version(VERSION);
        let info = vk::InstanceCreateInfo::default()
            .application_info(&application)
            .enabled_extension_names(extensions);
        // SAFETY: the extensions' names are static strings.
        let instance = unsafe { loader()?.create_instance(&info, None) };
        Ok(Rc::new(Self(instance.during("starting")?)))
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: its surface and its device held it, and are gone.
        unsafe { self.0.destroy_instance(None) };
    }
}

/// A window, as Vulkan knows it.
pub(super) struct Surface {
    pub(super) handle: vk::SurfaceKHR,
    pub(super) extension: khr::surface::Instance,
    pub(super) instance: Rc<Instance>,
    pub(super) desktop: Desktop,
}

impl Surface {
    pub(super) fn open(flags: &Flags, title: &str, size: [usize; 2]) -> Result<Self> {
        let (desktop, instance) = Desktop::open(flags, title, size, |events, attributes| {
            let display = events.display_handle()?.as_raw();
            let instance = Instance::new(ash_window::enumerate_required_extensions(display)?)?;
            #[expect(deprecated, reason = "the other way needs the loop of frames inside winit's")]
            Ok((events.create_window(attributes)?, instance))
        })?;
        let loader = loader()?;
        let display = desktop.window.display_handle()?.as_raw();
        let window = desktop.window.window_handle()?.as_raw();
        // SAFETY: the instance has the extensions for this display, and the window is kept with the surface.
        let handle =
            unsafe { ash_window::create_surface(loader, &instance.0, display, window, None) };
        let handle = handle.during("making a surface")?;
        let extension = khr::surface::Instance::new(loader, &instance.0);
        Ok(Self { handle, extension, instance, desktop })
    }

    fn is_served_by(&self, device: vk::PhysicalDevice, family: u32) -> bool {
        // SAFETY: the device is of the surface's instance, and the family is one of the device's.
        unsafe { self.extension.get_physical_device_surface_support(device, family, self.handle) }
            .unwrap_or(false)
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        // SAFETY: a swapchain is dropped before its surface.
        unsafe { self.extension.destroy_surface(self.handle, None) };
    }
}

/// What destroys a device, and then lets its instance go.
struct Owner {
    device: ash::Device,
    _instance: Rc<Instance>,
}

impl Drop for Owner {
    fn drop(&mut self) {
        // SAFETY: every object of the device held this, and is gone.
        unsafe { self.device.destroy_device(None) };
    }
}

/// Opens a device with one queue, which can draw, and can show its frames on the surface.
pub(super) fn open(gpu: &Gpu, owner: &Rc<Instance>, surface: Option<&Surface>) -> Result<Handles> {
    let instance = &owner.0;
    let (physical_device, queue_family) = choose(gpu, instance, surface)?;

    // SAFETY: the physical device is one of the instance's.
    let (offered, sharing) = unsafe {
        let features = instance.get_physical_device_features(physical_device);
        (features, extensions(instance, physical_device))
    };
    let names = sharing.iter().copied().chain(surface.map(|_| khr::swapchain::NAME));
    let names = Vec::from_iter(names.map(|name| name.as_ptr()));
    let features = vk::PhysicalDeviceFeatures::default()
        .robust_buffer_access(true)
        .large_points(offered.large_points == vk::TRUE);
    let mut newer_features = vk::PhysicalDeviceVulkan12Features::default().timeline_semaphore(true);
    let one_queue = [vk::DeviceQueueCreateInfo::default()
        .queue_family_index(queue_family)
        .queue_priorities(&[1.0])];
    let info = vk::DeviceCreateInfo::default()
        .queue_create_infos(&one_queue)
        .enabled_extension_names(&names)
        .enabled_features(&features)
        .push_next(&mut newer_features);
    // SAFETY: the family is one of the device's, and the call refuses what else the device lacks.
    let device = unsafe { instance.create_device(physical_device, &info, None) };
    let device = device.during("opening a device")?;

    Ok(Handles {
        instance: instance.clone(),
        physical_device,
        queue_family,
        // SAFETY: the device was made with this queue.
        queue: unsafe { device.get_device_queue(queue_family, 0) },
        owner: Rc::new(Owner { device: device.clone(), _instance: Rc::clone(owner) }),
        device,
    })
}

/// A physical device, and a queue family of it.
fn choose(
    gpu: &Gpu,
    instance: &ash::Instance,
    surface: Option<&Surface>,
) -> Result<(vk::PhysicalDevice, u32)> {
    // SAFETY: the instance is alive.
    let devices = unsafe { instance.enumerate_physical_devices() }.during("listing devices")?;
    let mut candidates = Vec::new();
    for device in devices {
        // SAFETY: the physical device is one of the instance's.
        let (properties, families) = unsafe {
            let families = instance.get_physical_device_queue_family_properties(device);
            (instance.get_physical_device_properties(device), families)
        };
        let suits = |&family: &u32| {
            families[family as usize].queue_flags.contains(vk::QueueFlags::GRAPHICS)
                && surface.is_none_or(|surface| surface.is_served_by(device, family))
        };
        if properties.api_version >= VERSION
            && let Some(family) = (0..families.len() as u32).find(suits)
        {
            // SAFETY: the physical device is one of the instance's, and both are recent enough.
            let is_other = !unsafe { is_same_gpu(gpu, instance, device) };
            let is_software = properties.device_type == vk::PhysicalDeviceType::CPU;
            candidates.push(((is_other, is_software), (device, family)));
        }
    }
    let best = candidates.into_iter().min_by_key(|&(drawbacks, _)| drawbacks);
    best.map(|(_, choice)| choice).ok_or_else(|| anyhow!("no device draws there with Vulkan 1.2"))
}

/// The API's version, and what draws.
pub(super) fn describe(handles: &Handles) -> String {
    // SAFETY: the physical device is one of the instance's.
    let properties =
        unsafe { handles.instance.get_physical_device_properties(handles.physical_device) };
    let major = vk::api_version_major(properties.api_version);
    let minor = vk::api_version_minor(properties.api_version);
    let name = properties.device_name_as_c_str().unwrap_or_default().to_string_lossy();
    format!("Vulkan {major}.{minor} on {name}")
}
