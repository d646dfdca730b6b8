//! Compiles GLSL to SPIR-V, which is all that Vulkan takes.

use anyhow::{Result, anyhow, ensure};
use naga::back::spv;
use naga::front::glsl;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Binding, Module, ShaderStage, TypeInner};

use super::Layout;

/// Vulkan has no loose uniforms. These are *push constants*, which travel with the draw call.
const UNIFORMS: &str = "
layout(push_constant) uniform Look {
    vec4 parameters;
    vec3 camera;
    vec2 viewport;
};
";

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
    // Vulkan's y runs downwards, and this flag turns it round.
    let flags = spv::WriterFlags::ADJUST_COORDINATE_SPACE;
    Ok(spv::write_vec(&module, &info, &spv::Options { flags, ..Default::default() }, None)?)
}

/// Vulkan does not look whether a shader gets what it declares, and may crash if it does not.
fn require_inputs(module: &Module, stage: ShaderStage, layout: &Layout) -> Result<()> {
    let has_image = stage == ShaderStage::Fragment && layout.image.is_some();
    for (_, variable) in module.global_variables.iter() {
        let Some(naga::ResourceBinding { group, binding }) = variable.binding else { continue };
        let is_offered = matches!(
            (group, binding, &module.types[variable.ty].inner),
            (0, 0, TypeInner::Image { .. }) | (0, 1, TypeInner::Sampler { .. })
        );
        ensure!(has_image && is_offered, "the scene has nothing for a shader's binding {binding}");
    }
    for input in module.entry_points.iter().flat_map(|main| &main.function.arguments) {
        if let (ShaderStage::Vertex, Some(Binding::Location { location, .. })) =
            (stage, &input.binding)
        {
            let is_fed = (*location as usize) < layout.attributes.len();
            ensure!(is_fed, "the scene has no attribute for location {location}");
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
