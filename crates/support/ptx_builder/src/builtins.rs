//! The functions that compiled Rust calls and expects the platform to have, such as `memcmp`.
//!
//! `simt` defines each with a prefix, so that it cannot clash with a kernel crate's own.

use crate::module::{Item, Kind, Module};

const PREFIX: &str = "simt_builtin_";

/// The functions that the driver or the device runtime defines.
const PROVIDED: [&str; 6] =
    ["__assertfail", "vprintf", "malloc", "free", "__cudaCDP2", "cudaGraphSetConditional"];

/// For LLVM's `rewrite-symbols` pass. The back end cannot compile these four casts.
pub(crate) const RENAMED_INTRINSICS: &str = "\
function: { source: llvm.fptoui.sat.i128.f32, target: simt_builtin_f32_to_u128 }
function: { source: llvm.fptoui.sat.i128.f64, target: simt_builtin_f64_to_u128 }
function: { source: llvm.fptosi.sat.i128.f32, target: simt_builtin_f32_to_i128 }
function: { source: llvm.fptosi.sat.i128.f64, target: simt_builtin_f64_to_i128 }
";

/// Declares an external function, unless the module has one of that name.
pub(crate) fn declare(module: &mut Module, name: &str, result: &str, parameters: &[&str]) {
    let linkage = if module.items.iter().any(|item| item.name == name) { "" } else { ".extern " };
    let parameters = parameters.iter().enumerate();
    let parameters: Vec<_> =
        parameters.map(|(n, bits)| format!(".param .{bits} {name}_param_{n}")).collect();
    let text = format!(
        "{linkage}.func (.param .{result} func_retval0) {name}({});\n",
        parameters.join(", ")
    );
    let first_function = module.items.iter().position(Item::has_body).unwrap_or_default();
    module.items.insert(first_function, Item { kind: Kind::Declaration, name: name.into(), text });
}

/// Gives each external function its definition from `simt`, and removes those that nothing calls.
pub(crate) fn link(module: &mut Module) {
    let wanted: Vec<String> = module.external_functions().map(str::to_owned).collect();
    for name in wanted {
        let prefixed = format!("{PREFIX}{name}");
        if !module.items.iter().any(|item| item.name == prefixed) {
            continue;
        }
        for item in module.items.iter_mut().filter(|item| [&name, &prefixed].contains(&&item.name))
        {
            let text = item.text.trim_start_matches(".extern ").trim_start_matches(".visible ");
            item.text = text.replace(&prefixed, &name);
            item.name.clone_from(&name);
        }
    }
    let definitions = module.definitions().into_iter();
    let spare = definitions.filter(|(name, _)| name.starts_with(PREFIX)).map(|(_, index)| index);
    module.remove(&spare.collect());
    // LLVM puts a comment before each.
    module
        .items
        .retain(|item| !item.text.trim_start().starts_with(&format!("// .globl\t{PREFIX}")));
}

/// A function that is called, and that neither the module nor the driver defines.
pub(crate) fn first_undefined(module: &Module) -> Option<&str> {
    module
        .external_functions()
        .find(|name| !PROVIDED.iter().any(|provided| name.starts_with(provided)))
}
