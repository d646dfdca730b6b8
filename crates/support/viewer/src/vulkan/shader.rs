//! Compiles GLSL to SPIR-V, which is all that Vulkan takes.

use anyhow::{Context, Result, anyhow, ensure};
use graphics_interop::vulkan::ash::vk;
use naga::back::spv;
use naga::front::glsl;
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Binding, ImageClass, ImageDimension, Module, ScalarKind, ShaderStage, TypeInner};

use super::Layout;

/// Vulkan has no loose uniforms. These are *push constants*, which travel with the draw call.
const UNIFORMS: &str = "
layout(push_constant) uniform Look {
    vec4 parameters;
    vec3 camera;
    vec2 viewport;
};
";

/// What a scene offers at binding 0 and at binding 1: a `texture2D` and a `sampler`.
const OFFERED: [TypeInner; 2] = [
    TypeInner::Image {
        dim: ImageDimension::D2,
        arrayed: false,
        class: ImageClass::Sampled { kind: ScalarKind::Float, multi: false },
    },
    TypeInner::Sampler { comparison: false },
];

/// The SPIR-V of one stage, with the camera's functions before it.
pub(super) fn compile(stage: ShaderStage, source: &str, layout: &Layout) -> Result<Vec<u32>> {
    let camera = include_str!("../camera.glsl").lines().filter(|line| !line.starts_with("uniform"));
    let camera = Vec::from_iter(camera).join("\n");
    let text = format!("#version 450\n{UNIFORMS}{camera}\n{source}");
    let refusal = |problem: String| anyhow!("a shader does not compile: {problem}");

    let module = glsl::Frontend::default().parse(&stage.into(), &text);
    let module = module.map_err(|error| refusal(error.emit_to_string(&text)))?;
    let info =
        Validator::new(ValidationFlags::all(), Capabilities::PUSH_CONSTANT).validate(&module);
    let info = info.map_err(|error| refusal(error.emit_to_string(&text)))?;
    require_inputs(&module, stage, layout)?;
    // The first turns y round, which in Vulkan runs downwards. The second gives points a default size.
    let flags = spv::WriterFlags::ADJUST_COORDINATE_SPACE | spv::WriterFlags::FORCE_POINT_SIZE;
    let bounds_check_policies = BoundsCheckPolicies {
        index: BoundsCheckPolicy::Restrict,
        image_load: BoundsCheckPolicy::Restrict,
        ..Default::default()
    };
    let options = spv::Options { flags, bounds_check_policies, ..Default::default() };
    Ok(spv::write_vec(&module, &info, &options, None)?)
}

/// Vulkan does not look whether a shader gets what it declares, and may crash if it does not.
fn require_inputs(module: &Module, stage: ShaderStage, layout: &Layout) -> Result<()> {
    let has_image = stage == ShaderStage::Fragment && layout.image.is_some();
    for (_, variable) in module.global_variables.iter() {
        let Some(naga::ResourceBinding { group, binding }) = variable.binding else { continue };
        let is_offered = OFFERED.get(binding as usize) == Some(&module.types[variable.ty].inner);
        ensure!(
            has_image && group == 0 && is_offered,
            "the scene has nothing of that type for a shader's binding {binding}"
        );
    }
    for input in module.entry_points.iter().flat_map(|main| &main.function.arguments) {
        if let (ShaderStage::Vertex, Some(Binding::Location { location, .. })) =
            (stage, &input.binding)
        {
            let stream = layout.attributes.get(*location as usize);
            let stream = stream
                .with_context(|| format!("the scene has no attribute for location {location}"))?;
            let is_integer = stream.format == vk::Format::R32_UINT;
            let kind = if is_integer { ScalarKind::Uint } else { ScalarKind::Float };
            ensure!(
                module.types[input.ty].inner.scalar_kind() == Some(kind),
                "the attribute for location {location} has another type than the shader's"
            );
        }
    }
    Ok(())
}

#[test]
fn a_shader_that_is_wrong_or_asks_for_too_much_is_refused() {
    let cases = [
        ("void main() { gl_Position = project(nowhere); }", "project(nowhere)"),
        ("layout(location = 0) in vec4 v; void main() { gl_Position = v; }", "location 0"),
        (
            "layout(binding = 0) uniform U { vec4 v; }; void main() { gl_Position = v; }",
            "binding 0",
        ),
    ];
    for (source, reason) in cases {
        let error = compile(ShaderStage::Vertex, source, &Layout::points(1)).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn an_attribute_or_a_texture_of_another_type_is_refused() {
    let _gpu = simt_host::Gpu::for_test().unwrap();
    let interop = super::Interop::without_graphics().unwrap();
    let image = interop.image([1, 1], &[vec![[0; 4]]]).unwrap();
    let layout = Layout::points(1).attribute(&interop.buffer(&[0u32]).unwrap()).image(&image);
    let takes_input = |kind| {
        let source =
            format!("layout(location = 0) in {kind} v; void main() {{ gl_Position = vec4(v); }}");
        compile(ShaderStage::Vertex, &source, &layout).is_ok()
    };
    assert_eq!(["uint", "int", "float"].map(takes_input), [true, false, false]);
    let takes_texture = |kind| {
        let source = format!("layout(binding = 0) uniform {kind} t; void main() {{}}");
        compile(ShaderStage::Fragment, &source, &layout).is_ok()
    };
    assert_eq!(["texture2D", "texture3D", "utexture2D"].map(takes_texture), [true, false, false]);
}
