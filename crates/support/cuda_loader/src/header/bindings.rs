//! The calls: their names, their parameters, and the releases that they came in.

use super::compiler::{Claim, Header};
use super::shape::{Class, Shape, Shaped};
use super::{assert_none, header_tests};
use crate::calls::{self, Handle, NEWEST_CALL};

/// One call, as `driver_calls!` declared it.
#[derive(Clone, Copy)]
pub(crate) struct Binding {
    pub(crate) name: &'static str,
    pub(crate) parameters: &'static [(&'static str, Shape)],
}

/// The header takes these addresses of device memory as `void *`. Here they are `u64`, like all the
/// others, which is passed in the same way.
const ADDRESSES_AS_POINTERS: [(&str, &str); 1] = [("cuTensorMapEncodeTiled", "start")];

fn all() -> Vec<Binding> {
    let areas = [
        calls::Devices,
        calls::Kernels,
        calls::Memory,
        calls::Textures,
        calls::Streams,
        calls::Graphs,
    ];
    let declared = include_str!("../calls/mod.rs").matches("driver_calls!").count();
    assert_eq!(areas.len(), declared, "add the new trait of calls to this list");
    areas.concat()
}

/// Each way in which `bindings` differ from the header.
fn differences(bindings: &[Binding]) -> Vec<String> {
    let header = Header::find();
    let text = header.preprocessed();
    let mut problems = Vec::new();
    let mut claims = Vec::new();
    for Binding { name, parameters } in bindings {
        let Some(declarations) = declared_parameters(&text, name) else {
            problems.push(format!("{name} exists"));
            continue;
        };
        if declarations.len() != parameters.len() {
            problems.push(format!("{name} has {} parameters", parameters.len()));
            continue;
        }
        for (&(parameter, shape), declaration) in parameters.iter().zip(declarations) {
            claims.extend(claims_of(name, parameter, shape, declaration));
        }
    }
    problems.extend(header.refute(&claims));
    problems
}

/// The parameters of `call` in the preprocessed header, such as `const char *name`.
fn declared_parameters<'a>(header: &'a str, call: &str) -> Option<Vec<&'a str>> {
    let start = format!("CUresult {call}");
    let mut rests = header.split(&start).skip(1);
    let rest = rests.find_map(|rest| rest.trim_start().strip_prefix('('))?;
    let (list, _) = rest.split_once(')')?;
    Some(list.split(',').map(str::trim).filter(|parameter| *parameter != "void").collect())
}

/// What passing a value of this `shape` takes for granted about the header's `declaration`.
fn claims_of(call: &str, parameter: &str, shape: Shape, declaration: &str) -> Vec<Claim> {
    let theirs = declaration.rsplit([' ', '*']).next().unwrap();
    let claim = |condition: String, meaning: String| {
        Claim::new(condition, format!("{call}: `{parameter}` {meaning}"))
            .about_parameter(declaration)
    };
    let is_address = ADDRESSES_AS_POINTERS.contains(&(call, parameter));
    let class = if is_address { Class::Pointer } else { shape.class };
    let size = shape.size;

    let mut claims = vec![
        claim(class.holds_for(theirs), format!("is of class {class:?}")),
        claim(format!("sizeof({theirs}) == {size}"), format!("has {size} bytes")),
    ];
    if let Some(size) = shape.pointee_size {
        // Where the header has `void *`, another argument decides what it points to.
        let is_void = format!("__builtin_types_compatible_p(__typeof__(*{theirs}), void)");
        let condition = format!("{is_void} || sizeof(*{theirs}) == {size}");
        claims.push(claim(condition, format!("points to {size} bytes")));
    }
    claims
}

/// The CUDA release that brought `call`.
///
/// `cudaTypedefs.h` has a type for each version of a call, such as `PFN_cuMemAlloc_v3020` for that of
/// CUDA 3.2. The symbol with no suffix is the oldest version, `_v2` is the next, and so on.
fn first_release(typedefs: &str, call: &str) -> (i32, i32) {
    let (stem, version) = call.split_once("_v").unwrap_or((call, "1"));
    let version: usize = version.parse().unwrap();

    let start = format!("*PFN_{stem}_v");
    let suffixes = typedefs.split(&start).skip(1).filter_map(|rest| rest.split(')').next());
    // Those that are no number, such as `7000_ptsz`, are for per-thread default streams.
    let mut releases: Vec<i32> = suffixes.filter_map(|suffix| suffix.parse().ok()).collect();
    releases.sort();
    releases.dedup();
    let release = releases.get(version - 1).unwrap_or_else(|| panic!("{call} has no typedef"));
    (release / 1000, release % 1000 / 10)
}

header_tests! {
    fn every_call_is_declared_as_in_the_header() {
        assert_none(&differences(&all()));
    }

    fn each_kind_of_wrong_declaration_is_found() {
        const WRONG: [Binding; 7] = [
            Binding { name: "cuMemAloc_v2", parameters: &[] },
            Binding { name: "cuInit", parameters: &[] },
            // Without `_v2` it is the call of CUDA 2, whose addresses have 32 bits.
            Binding { name: "cuMemFree", parameters: &[("address", u64::SHAPE)] },
            Binding { name: "cuMemFree_v2", parameters: &[("address", Handle::SHAPE)] },
            Binding { name: "cuStreamQuery", parameters: &[("stream", u64::SHAPE)] },
            Binding { name: "cuDeviceGraphMemTrim", parameters: &[("device", f32::SHAPE)] },
            Binding { name: "cuCtxGetDevice", parameters: &[("device", <*mut u64>::SHAPE)] },
        ];
        assert_eq!(
            differences(&WRONG),
            [
                "cuMemAloc_v2 exists",
                "cuInit has 0 parameters",
                "cuMemFree: `address` has 8 bytes",
                "cuMemFree_v2: `address` is of class Pointer",
                "cuStreamQuery: `stream` is of class Integer",
                "cuDeviceGraphMemTrim: `device` is of class Float",
                "cuCtxGetDevice: `device` points to 8 bytes",
            ]
        );
    }

    fn the_newest_call_came_in_the_stated_release() {
        let typedefs = Header::find().typedefs();
        let releases = all().into_iter().map(|call| (first_release(&typedefs, call.name), call.name));
        let (release, call) = releases.max().unwrap();
        assert_eq!(NEWEST_CALL, release, "the newest call is {call}");
    }
}
