//! Which attributes make up each fact.

use Form::*;

/// A fact's name, its values of `CUdevice_attribute` from `cuda.h`, and how to show them.
pub(crate) const ATTRIBUTES: &[(&str, &[u32], Form)] = &[
    ("compute capability", &[75, 76], Version),
    ("multiprocessors", &[16], Numbers),
    ("clock", &[13], Kilohertz),
    ("memory clock", &[36], Kilohertz),
    ("memory bus", &[37], Bits),
    ("peak memory bandwidth", &[36, 37], Bandwidth),
    ("L2 cache", &[38], Bytes),
    ("constant memory", &[9], Bytes),
    ("shared memory per block", &[8], Bytes),
    ("shared memory per block, opted in", &[97], Bytes),
    ("shared memory per multiprocessor", &[81], Bytes),
    ("registers per block", &[12], Numbers),
    ("warp size", &[10], Numbers),
    ("threads per block", &[1], Numbers),
    ("threads per multiprocessor", &[39], Numbers),
    ("largest block", &[2, 3, 4], Numbers),
    ("largest grid", &[5, 6, 7], Numbers),
    ("largest 1D texture", &[21], Numbers),
    ("largest 2D texture", &[22, 23], Numbers),
    ("largest 3D texture", &[24, 25, 26], Numbers),
    ("largest layered 1D texture", &[42, 43], Numbers),
    ("largest layered 2D texture", &[27, 28, 29], Numbers),
    ("texture alignment", &[14], Bytes),
    ("surface alignment", &[30], Bytes),
    ("largest pitch", &[11], Bytes),
    ("copy engines", &[40], Numbers),
    ("concurrent kernels", &[31], Flag),
    ("time limit on kernels", &[17], Flag),
    ("integrated with the host", &[18], Flag),
    ("maps host memory", &[19], Flag),
    ("ECC", &[32], Flag),
    ("unified addressing", &[41], Flag),
    ("managed memory", &[83], Flag),
    ("compute preemption", &[90], Flag),
    ("cooperative launch", &[95], Flag),
    ("compute mode", &[20], Mode),
];

/// What an attribute's integer stands for. The driver does not say.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    Numbers,
    Version,
    Bytes,
    Bits,
    Kilohertz,
    /// A clock in kilohertz, and the bits that move on each of its two edges.
    Bandwidth,
    Flag,
    Mode,
}

impl Form {
    pub(crate) fn words(self, values: &[i32]) -> String {
        match (self, values) {
            (Bits | Kilohertz | Bandwidth, _) if values.contains(&0) => "not known".into(),
            (Version, [major, minor]) => format!("{major}.{minor}"),
            (Bytes, [bytes]) => format!("{bytes} bytes"),
            (Bits, [bits]) => format!("{bits} bits"),
            (Kilohertz, [clock]) => format!("{} MHz", clock / 1000),
            (Bandwidth, &[clock, bits]) => {
                format!("{:.1} GB/s", 2.0 * f64::from(clock) * 1e3 * f64::from(bits) / 8.0 / 1e9)
            }
            (Flag, [0]) => "no".into(),
            (Flag, _) => "yes".into(),
            (Mode, [0]) => "default".into(),
            (Mode, [2]) => "prohibited".into(),
            (Mode, [3]) => "exclusive process".into(),
            (Mode, [other]) => format!("mode {other}"),
            _ => values.iter().map(i32::to_string).collect::<Vec<_>>().join(" × "),
        }
    }
}
