//! A pipeline, and the one draw call that uses it.

use std::rc::Rc;

use anyhow::Result;
use graphics_interop::vulkan::__private::{BoundBuffer, Checked, Owned, Queue};
use graphics_interop::vulkan::ash::{self, vk};

use super::canvas::{RenderPass, SAMPLES};
use super::{Image, Layout, shader};
use crate::Camera;

const BOTH_STAGES: vk::ShaderStageFlags = vk::ShaderStageFlags::ALL_GRAPHICS;

/// The shaders' push constants, each padded to four floats.
type Constants = [[f32; 4]; 3];

/// Two shaders, and what they draw. It comes from [`Viewer::scene`](super::Viewer::scene).
pub struct Scene(pub(super) Option<Pipeline>);

/// What can change from one frame of a [`Scene`] to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// Red, green and blue from 0 to 1, for where nothing is drawn.
    pub background: [f32; 3],
    /// Where the scene is seen from.
    pub camera: Camera,
    /// The shaders' `parameters`.
    pub parameters: [f32; 4],
}

/// From the front, on black.
impl Default for Look {
    fn default() -> Self {
        let camera = Camera { yaw: 0.0, pitch: 0.0, distance: 3.0 };
        Self { background: [0.0; 3], camera, parameters: [0.0; 4] }
    }
}

/// The fields are in the order in which they are destroyed.
pub(super) struct Pipeline {
    handle: Owned<vk::Pipeline>,
    interface: Owned<vk::PipelineLayout>,
    sampled: Option<Sampled>,
    indices: Option<BoundBuffer>,
    buffers: Vec<vk::Buffer>,
    layout: Layout,
    pub(super) pass: Rc<RenderPass>,
}

impl Pipeline {
    pub(super) fn new(
        pass: &Rc<RenderPass>,
        vertex: &str,
        fragment: &str,
        layout: Layout,
    ) -> Result<Self> {
        let queue = pass.queue();
        let buffers = layout.attributes.iter().filter_map(|stream| stream.handle).collect();
        let view = layout.image.as_ref().and_then(Image::view);
        let sampled = view.map(|view| Sampled::new(queue, view)).transpose()?;
        let indices = layout.indices.as_deref().map(bytemuck::cast_slice);
        let indices = indices.map(|bytes| BoundBuffer::holding(queue, bytes)).transpose()?;

        let sets = Vec::from_iter(sampled.iter().map(|sampled| *sampled.bindings));
        let constants = [vk::PushConstantRange::default()
            .stage_flags(BOTH_STAGES)
            .size(size_of::<Constants>() as u32)];
        let info = vk::PipelineLayoutCreateInfo::default()
            .set_layouts(&sets)
            .push_constant_ranges(&constants);
        // SAFETY: every device has room for that many constants.
        let interface = unsafe {
            let interface = queue.device().create_pipeline_layout(&info, None);
            Owned::new(queue, interface, ash::Device::destroy_pipeline_layout)
        }?;

        let vertex = module(queue, naga::ShaderStage::Vertex, vertex, &layout)?;
        let fragment = module(queue, naga::ShaderStage::Fragment, fragment, &layout)?;
        let handle = link(pass, *interface, [*vertex, *fragment], &layout)?;
        Ok(Self { handle, interface, sampled, indices, buffers, layout, pass: Rc::clone(pass) })
    }

    /// # Safety
    ///
    /// The commands are inside this pipeline's render pass, on a frame of that size.
    pub(super) unsafe fn record(
        &self,
        device: &ash::Device,
        commands: vk::CommandBuffer,
        frame: vk::Extent2D,
        Look { camera, parameters, .. }: Look,
    ) {
        const GRAPHICS: vk::PipelineBindPoint = vk::PipelineBindPoint::GRAPHICS;
        let width = frame.width as f32;
        let height = frame.height as f32;
        let viewport = vk::Viewport::default().width(width).height(height).max_depth(1.0);
        let camera = [camera.yaw, camera.pitch, camera.distance, 0.0];
        let constants: Constants = [parameters, camera, [width, height, 0.0, 0.0]];
        let constants = bytemuck::bytes_of(&constants);
        let interface = *self.interface;

        // SAFETY: the pipeline's interface has these constants, and this set if there is an image.
        unsafe {
            device.cmd_bind_pipeline(commands, GRAPHICS, *self.handle);
            device.cmd_set_viewport(commands, 0, &[viewport]);
            device.cmd_set_scissor(commands, 0, &[frame.into()]);
            device.cmd_push_constants(commands, interface, BOTH_STAGES, 0, constants);
            if let Some(Sampled { set, .. }) = self.sampled {
                device.cmd_bind_descriptor_sets(commands, GRAPHICS, interface, 0, &[set], &[]);
            }
        }
        // SAFETY: the layout keeps the buffers alive, and each has an element for every vertex.
        unsafe {
            for (location, &buffer) in (0..).zip(&self.buffers) {
                device.cmd_bind_vertex_buffers(commands, location, &[buffer], &[0]);
            }
            match self.indices.as_ref().zip(self.layout.indices.as_ref()) {
                Some((buffer, indices)) => {
                    device.cmd_bind_index_buffer(
                        commands,
                        *buffer.handle,
                        0,
                        vk::IndexType::UINT32,
                    );
                    device.cmd_draw_indexed(commands, indices.len() as u32, 1, 0, 0, 0);
                }
                None => device.cmd_draw(commands, self.layout.vertices as u32, 1, 0, 0),
            }
        }
    }
}

fn module(
    queue: &Rc<Queue>,
    stage: naga::ShaderStage,
    source: &str,
    layout: &Layout,
) -> Result<Owned<vk::ShaderModule>> {
    let words = shader::compile(stage, source, layout)?;
    let info = vk::ShaderModuleCreateInfo::default().code(&words);
    // SAFETY: it is SPIR-V of a module that has been validated.
    Ok(unsafe {
        let module = queue.device().create_shader_module(&info, None);
        Owned::new(queue, module, ash::Device::destroy_shader_module)
    }?)
}

fn link(
    pass: &RenderPass,
    interface: vk::PipelineLayout,
    [vertex, fragment]: [vk::ShaderModule; 2],
    layout: &Layout,
) -> Result<Owned<vk::Pipeline>> {
    let stage = vk::PipelineShaderStageCreateInfo::default().name(c"main");
    let stages = [
        stage.stage(vk::ShaderStageFlags::VERTEX).module(vertex),
        stage.stage(vk::ShaderStageFlags::FRAGMENT).module(fragment),
    ];
    let mut bindings = Vec::new();
    let mut attributes = Vec::new();
    for (location, stream) in (0..).zip(&layout.attributes) {
        let binding = vk::VertexInputBindingDescription::default().binding(location);
        let attribute = vk::VertexInputAttributeDescription::default().binding(location);
        bindings.push(binding.stride(stream.stride));
        attributes.push(attribute.location(location).format(stream.format));
    }
    let input = vk::PipelineVertexInputStateCreateInfo::default()
        .vertex_binding_descriptions(&bindings)
        .vertex_attribute_descriptions(&attributes);
    let shapes = vk::PipelineInputAssemblyStateCreateInfo::default().topology(layout.topology);
    let viewport =
        vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
    let raster = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
    let samples = vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(SAMPLES);
    let depth = vk::PipelineDepthStencilStateCreateInfo::default()
        .depth_test_enable(true)
        .depth_write_enable(true)
        .depth_compare_op(vk::CompareOp::LESS_OR_EQUAL);
    let opaque = [vk::PipelineColorBlendAttachmentState::default()
        .color_write_mask(vk::ColorComponentFlags::RGBA)];
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&opaque);
    let follow_the_frame = [vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR];
    let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&follow_the_frame);
    let info = vk::GraphicsPipelineCreateInfo::default()
        .stages(&stages)
        .vertex_input_state(&input)
        .input_assembly_state(&shapes)
        .viewport_state(&viewport)
        .rasterization_state(&raster)
        .multisample_state(&samples)
        .depth_stencil_state(&depth)
        .color_blend_state(&blend)
        .dynamic_state(&dynamic)
        .layout(interface)
        .render_pass(**pass);

    let queue = pass.queue();
    // SAFETY: the state is that of the pass, and the shaders ask for nothing that the layout lacks.
    Ok(unsafe {
        let made =
            queue.device().create_graphics_pipelines(vk::PipelineCache::null(), &[info], None);
        let made = made.map(|pipelines| pipelines[0]).map_err(|(_, code)| code);
        Owned::new(queue, made, ash::Device::destroy_pipeline)
    }?)
}

/// A descriptor set that holds an image and a sampler.
struct Sampled {
    set: vk::DescriptorSet,
    _pool: Owned<vk::DescriptorPool>,
    bindings: Owned<vk::DescriptorSetLayout>,
    _sampler: Owned<vk::Sampler>,
}

impl Sampled {
    fn new(queue: &Rc<Queue>, view: vk::ImageView) -> Result<Self> {
        const KINDS: [vk::DescriptorType; 2] =
            [vk::DescriptorType::SAMPLED_IMAGE, vk::DescriptorType::SAMPLER];
        let device = queue.device();
        let info = vk::SamplerCreateInfo::default()
            .mag_filter(vk::Filter::LINEAR)
            .min_filter(vk::Filter::LINEAR)
            .address_mode_u(vk::SamplerAddressMode::CLAMP_TO_EDGE)
            .address_mode_v(vk::SamplerAddressMode::CLAMP_TO_EDGE)
            .max_lod(vk::LOD_CLAMP_NONE);
        // SAFETY: it asks for no optional feature.
        let sampler = unsafe {
            Owned::new(queue, device.create_sampler(&info, None), ash::Device::destroy_sampler)
        }?;

        let one = vk::DescriptorSetLayoutBinding::default()
            .descriptor_count(1)
            .stage_flags(vk::ShaderStageFlags::FRAGMENT);
        let both = [0, 1].map(|number| one.binding(number).descriptor_type(KINDS[number as usize]));
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&both);
        // SAFETY: the bindings' numbers differ.
        let bindings = unsafe {
            let bindings = device.create_descriptor_set_layout(&info, None);
            Owned::new(queue, bindings, ash::Device::destroy_descriptor_set_layout)
        }?;
        let room = KINDS.map(|ty| vk::DescriptorPoolSize { ty, descriptor_count: 1 });
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&room);
        // SAFETY: no count is 0.
        let pool = unsafe {
            let pool = device.create_descriptor_pool(&info, None);
            Owned::new(queue, pool, ash::Device::destroy_descriptor_pool)
        }?;
        let layouts = [*bindings];
        let info =
            vk::DescriptorSetAllocateInfo::default().descriptor_pool(*pool).set_layouts(&layouts);
        // SAFETY: the pool has room for this one set, and frees it.
        let set = unsafe { device.allocate_descriptor_sets(&info) }.during("binding an image")?[0];

        let contents = [vk::DescriptorImageInfo {
            sampler: *sampler,
            image_view: view,
            image_layout: vk::ImageLayout::GENERAL,
        }];
        let write = vk::WriteDescriptorSet::default().dst_set(set).image_info(&contents);
        let writes =
            both.map(|it| write.dst_binding(it.binding).descriptor_type(it.descriptor_type));
        // SAFETY: the set is new, and is kept with the image and the sampler.
        unsafe { device.update_descriptor_sets(&writes, &[]) };
        Ok(Self { set, _pool: pool, bindings, _sampler: sampler })
    }
}
