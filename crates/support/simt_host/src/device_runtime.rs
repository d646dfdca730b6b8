//! Why a GPU or its driver cannot take the device runtime, which launches kernels from kernels.

use cuda_loader::Code;

use crate::attribute::driver_version;
use crate::{Attribute, Error, Gpu, Result};

/// The reason, with the fix, if there is one why code that is linked with `runtime` gave `failure`.
///
/// It is asked only after one, since a driver or a linker may take more than NVIDIA promises.
pub(crate) fn obstacle(runtime: &[u8], gpu: &Gpu, failure: &Error) -> Result<Option<String>> {
    let is_refused =
        failure.driver_error().is_some_and(|error| error.code() == Code::CDP_NOT_SUPPORTED);
    if is_refused || Attribute::MpsEnabled.of(gpu.device())? != 0 {
        return Ok(Some("MPS does not support dynamic parallelism; run it outside MPS".into()));
    }
    Ok(mismatch(&parts(runtime).unwrap_or_default(), gpu.sm(), driver_version()?))
}

/// One cubin or PTX module of the runtime.
#[derive(Debug)]
struct Part {
    sm: u32,
    /// For PTX, its version.
    ptx: Option<(u16, u16)>,
}

fn mismatch(parts: &[Part], sm: u32, driver: (i32, i32)) -> Option<String> {
    const LIBRARY: &str = "dynamic parallelism needs libcudadevrt.a, and the program's";
    // PTX 8.0 came with CUDA 12.0, and 9.0 with 13.0.
    let (ptx_major, ptx_minor) = parts.iter().find_map(|part| part.ptx)?;
    let release @ (major, minor) = (i32::from(ptx_major) + 4, i32::from(ptx_minor));
    let serves = |part: &Part| part.sm == sm || part.ptx.is_some() && part.sm < sm;
    if !parts.iter().any(serves) {
        let fix = match sm {
            50 | 52 | 60 | 61 | 70 => "a toolkit of CUDA 12",
            _ => "the toolkit that NVIDIA makes for this board",
        };
        return Some(format!(
            "{LIBRARY} has no code for sm_{sm}; build it with CUDA_PATH set to {fix}"
        ));
    }
    (driver < release).then(|| {
        format!(
            "{LIBRARY} needs a driver for CUDA {major}.{minor} or later, where this one is for {}.{}; \
             update the driver, or build it with CUDA_PATH set to a toolkit that is no newer",
            driver.0, driver.1
        )
    })
}

/// Reads the table of the fat binary in the library.
fn parts(library: &[u8]) -> Option<Vec<Part>> {
    const MAGIC: [u8; 4] = 0xBA55_ED50_u32.to_le_bytes();
    const PTX: u16 = 1;
    let header = &library[library.windows(4).position(|bytes| bytes == MAGIC)?..];
    let header_bytes = u16::from_le_bytes(field(header, 6)?);
    let table_bytes = u64::from_le_bytes(field(header, 8)?);
    let mut table = header.get(header_bytes.into()..)?.get(..table_bytes as usize)?;

    let mut parts = Vec::new();
    while !table.is_empty() {
        let kind = u16::from_le_bytes(field(table, 0)?);
        let header_bytes = u32::from_le_bytes(field(table, 4)?);
        let code_bytes = u64::from_le_bytes(field(table, 8)?);
        let minor = u16::from_le_bytes(field(table, 24)?);
        let major = u16::from_le_bytes(field(table, 26)?);
        let sm = u32::from_le_bytes(field(table, 28)?);
        parts.push(Part { sm, ptx: (kind == PTX).then_some((major, minor)) });
        table = table.get(header_bytes.max(1) as usize..)?.get(code_bytes as usize..)?;
    }
    Some(parts)
}

fn field<const N: usize>(bytes: &[u8], offset: usize) -> Option<[u8; N]> {
    bytes.get(offset..)?.first_chunk().copied()
}

#[test]
fn only_a_missing_sm_or_an_older_driver_is_an_obstacle() {
    let parts = [(75, None), (86, None), (121, Some((9, 0)))].map(|(sm, ptx)| Part { sm, ptx });
    let says = |sm, driver| mismatch(&parts, sm, driver).unwrap_or_default();
    assert_eq!(says(86, (13, 0)), "");
    assert_eq!(says(130, (13, 2)), "");
    assert!(says(86, (12, 4)).contains("CUDA 13.0 or later, where this one is for 12.4"));
    assert!(says(70, (13, 0)).ends_with("a toolkit of CUDA 12"));
    assert!(says(87, (13, 0)).ends_with("for this board"));
    assert_eq!(mismatch(&[], 70, (12, 0)), None);
}
