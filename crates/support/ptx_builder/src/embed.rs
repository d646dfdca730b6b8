//! Writes the Rust expressions that `simt_host::embed!` and `harness::sample!` include.
//!
//! Text goes through `{:?}`, so it stays a string literal.

use nsight_metadata::{Entry, Flag, Sm};

use crate::Built;
use crate::ptx::Declared;

/// An expression of type `GpuCode`.
pub(crate) fn code(built: &Built) -> String {
    let mut images = String::new();
    for image in &built.images {
        let number = image.sm.trim_end_matches('a');
        for (is_cubin, path) in
            std::iter::once((false, &image.ptx)).chain(image.cubin.iter().map(|path| (true, path)))
        {
            images += &format!(
                "Image {{
                    sm: {number},
                    specific: {},
                    is_cubin: {is_cubin},
                    is_relocatable: {},
                    stack_bytes: ({}, {}),
                    kernels: &{:?},
                    left_out: &{:?},
                    bytes: include_bytes!({path:?}),
                }},\n",
                number != image.sm,
                image.is_relocatable,
                image.stack.least,
                image.stack.wanted,
                image.kernels,
                image.left_out,
            );
        }
    }
    let device_runtime = built
        .device_runtime
        .as_ref()
        .map_or("None".into(), |path| format!("Some(include_bytes!({path:?}))"));
    let declared = |Declared { name, crate_name, version, signature }: &Declared| {
        format!(
            "Declared {{ name: {name:?}, crate_name: {crate_name:?}, version: {version:?}, signature: {signature} }},\n"
        )
    };
    format!(
        "GpuCode {{
            images: &[{images}],
            declared: &[{}],
            device_runtime: {device_runtime},
            unavailable: {:?},
        }}",
        built.declared.iter().map(declared).collect::<String>(),
        built.unavailable,
    )
}

/// An expression of type `harness::Sample`.
pub(crate) fn sample(package: &str, entry: &Entry, built: &Built) -> String {
    format!(
        "{{
        #[allow(unused_imports)]
        use ::harness::__private::{{Declared, Embedded, GpuCode, Image}};
        static CODE: GpuCode = {};
        ::harness::Sample::new(Embedded {{
            name: {package:?},
            entry_name: {:?},
            title: {:?},
            description: {:?},
            from: {},
            exclude: &{:?},
            cooperative: {},
            code: &CODE,
        }}) }}",
        code(built),
        entry.name,
        entry.title.as_ref().unwrap_or(&entry.name),
        entry.description.as_deref().unwrap_or_default(),
        entry.from.map_or(0, Sm::number),
        entry.exclude.iter().map(|sm| sm.number()).collect::<Vec<_>>(),
        entry.needs(Flag::Mbcg),
    )
}
