//! What a kernel's parameters ask of the SM and of the PTX's version, if they are large or read in place.

use crate::module::{Item, Kind, Module};

/// What fits in the parameters on any GPU, with any driver.
const ORDINARY_BYTES: usize = 4096;

/// The first SM that takes more.
pub(crate) const SM_FOR_LARGE: u32 = 70;

/// Whether `item` is a kernel whose parameters have more than [`ORDINARY_BYTES`].
pub(crate) fn are_large(item: &Item) -> bool {
    let header = item.text.split_once(')').map_or("", |(header, _)| header);
    let parameters = header.split(".param ").skip(1).map(size_and_alignment);
    let end = |end: usize, (size, alignment)| end.next_multiple_of(alignment) + size;
    item.kind == Kind::Kernel && parameters.fold(0, end) > ORDINARY_BYTES
}

/// Of a declaration such as `.u64 .ptr .align 1 name` or `.align 4 .b8 name[32000]`.
fn size_and_alignment(declaration: &str) -> (usize, usize) {
    let number_after = |mark| {
        let (_, rest) = declaration.split_once(mark)?;
        rest.split(|c: char| !c.is_ascii_digit()).next()?.parse::<usize>().ok()
    };
    match number_after("[") {
        Some(bytes) => (bytes, number_after(".align ").unwrap_or(1)),
        None => {
            let bits = [".u", ".s", ".b", ".f"].into_iter().find_map(number_after);
            let bytes = bits.unwrap_or(64).div_ceil(8);
            (bytes, bytes)
        }
    }
}

/// Raises the module's version to the first that has what its parameters need. LLVM does not.
pub(crate) fn raise_version(module: &mut Module) {
    let needed = if module.items.iter().any(are_large) {
        (8, 1)
    } else if module.items.iter().any(|item| item.text.contains("cvta.param")) {
        (7, 7)
    } else {
        return;
    };
    for item in &mut module.items {
        if version(&item.text).is_some_and(|version| version < needed) {
            item.text = format!(".version {}.{}\n", needed.0, needed.1);
        }
    }
}

fn version(line: &str) -> Option<(u32, u32)> {
    let (major, minor) = line.strip_prefix(".version ")?.trim().split_once('.')?;
    major.parse().ok().zip(minor.parse().ok())
}

#[test]
fn the_version_rises_only_as_far_as_the_parameters_need() {
    let raised = |version: &str, bytes: usize, body: &str| {
        let mut module = Module::parse(&format!(
            ".version {version}\n.visible .entry k(\n\t.param .u8 k_param_0,\n\
             \t.param .align 4 .b8 k_param_1[{bytes}],\n\t.param .u64 .ptr .align 1 k_param_2\n)\n{{\n{body}\n}}\n"
        ));
        raise_version(&mut module);
        module.items[0].text.trim().to_owned()
    };
    assert_eq!(raised("6.3", 4084, ""), ".version 6.3");
    assert_eq!(raised("6.3", 4088, ""), ".version 8.1");
    assert_eq!(raised("6.3", 16, "cvta.param.u64 %rd1, %rd1;"), ".version 7.7");
    assert_eq!(raised("8.7", 32_000, ""), ".version 8.7");
}
