//! The files and references that the nvJPEG samples share. Nothing here calls nvJPEG: files are decoded
//! by the crate `jpeg-decoder`, and made by `jpeg-encoder`.

mod files;
mod header;
mod reference;

use cuda_libraries::nvjpeg::Format;
pub use files::{Files, Source, generated};
pub use header::{Header, with_metadata_of};
pub use reference::Reference;

/// What `-fmt` calls each format.
pub const FORMATS: [(&str, Format); 7] = [
    ("rgb", Format::Rgb),
    ("bgr", Format::Bgr),
    ("rgbi", Format::RgbInterleaved),
    ("bgri", Format::BgrInterleaved),
    ("yuv", Format::Yuv),
    ("y", Format::Y),
    ("unchanged", Format::Unchanged),
];

/// The format that `-fmt` calls `name`, in any letter case, if it is among the `choices`.
pub fn format_named(name: &str, choices: &[(&str, Format)]) -> Result<Format, String> {
    let found = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let names = Vec::from_iter(choices.iter().map(|&(known, _)| known));
    found.map(|&(_, format)| format).ok_or_else(|| format!("give one of {}", names.join(", ")))
}
