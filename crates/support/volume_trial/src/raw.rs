//! The flags that choose a volume, and the reading of a raw file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use harness::{Gpu, Report, count, number};

use crate::Volume;

/// Every GPU takes a 3D texture of this side.
const LONGEST_SIDE: usize = 2048;

/// How the files start that people take for raw volumes, and what they are.
const CONTAINERS: [(&[u8], &str); 4] = [
    (b"\x1f\x8b", "compressed with gzip"),
    (b"PK\x03\x04", "a zip archive"),
    (b"NRRD", "a NRRD file, which has a header"),
    (b"\x93NUMPY", "a NumPy file, which has a header"),
];

/// Where the volume comes from. A sample flattens it into its own flags.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "The volume")]
pub struct Source {
    /// A raw file of voxels with no header, x fastest [default: a generated molecule]
    #[arg(long, value_name = "FILE")]
    pub volume: Option<PathBuf>,

    /// The voxels along each side [default: as in a name like head_256x256x113.raw, or the file's cube]
    #[arg(long, value_name = "N", value_parser = count(1..=LONGEST_SIDE))]
    pub size: Option<usize>,

    /// The voxels along x, if that differs
    #[arg(long, value_name = "N", value_parser = count(1..=LONGEST_SIDE))]
    pub xsize: Option<usize>,

    /// Along y
    #[arg(long, value_name = "N", value_parser = count(1..=LONGEST_SIDE))]
    pub ysize: Option<usize>,

    /// Along z
    #[arg(long, value_name = "N", value_parser = count(1..=LONGEST_SIDE))]
    pub zsize: Option<usize>,

    /// What the file's voxels are, little-endian. All but bytes are scaled to 256 levels [default: as
    /// in the name, or uint8]
    #[arg(long, value_name = "TYPE")]
    voxel_type: Option<VoxelType>,

    /// A voxel's width, height and depth, such as 1,1,2 for a scan with thick slices
    #[arg(long, value_name = "X,Y,Z", value_parser = spacing)]
    spacing: Option<[f32; 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum VoxelType {
    Uint8,
    Uint16,
    Int16,
    Float32,
}

impl Source {
    /// The volume, if the device has `bytes_per_voxel` free for it. `side` is the molecule's default.
    ///
    /// It reports the size, since that may have been inferred.
    pub fn load(
        &self,
        gpu: &Gpu,
        report: &mut Report,
        side: usize,
        bytes_per_voxel: usize,
    ) -> Result<Volume> {
        let require_room = |[x, y, z]: [usize; 3]| {
            let flags = [("--xsize", x), ("--ysize", y), ("--zsize", z)];
            gpu.require_memory_for(flags, |[x, y, z]| x * y * z * bytes_per_voxel)
        };
        let volume = match &self.volume {
            Some(path) => {
                let volume = self.decode(path, harness::read_file("--volume", path)?)?;
                require_room(volume.size)?;
                volume
            }
            None => {
                let size = self.sides(side);
                require_room(size)?;
                Volume::molecule(size)
            }
        };
        let [x, y, z] = volume.size;
        report.facts("volume", [("voxels", format!("{x} × {y} × {z}"))]);
        Ok(Volume { spacing: self.spacing.unwrap_or(volume.spacing), ..volume })
    }

    /// The size that the flags give, with `side` where they give none.
    pub fn sides(&self, side: usize) -> [usize; 3] {
        self.given_sides().map(|given| given.unwrap_or(side))
    }

    fn given_sides(&self) -> [Option<usize>; 3] {
        [self.xsize, self.ysize, self.zsize].map(|own| own.or(self.size))
    }

    fn decode(&self, path: &Path, bytes: Vec<u8>) -> Result<Volume> {
        let shown = path.display();
        ensure!(!bytes.is_empty(), "{shown} is empty\n  fix: give --volume a raw file of voxels");
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let words = || name.split(|letter: char| !letter.is_ascii_alphanumeric());
        let named_type = || words().find_map(|word| clap::ValueEnum::from_str(word, false).ok());
        let voxel_type = self.voxel_type.or_else(named_type).unwrap_or(VoxelType::Uint8);

        let cube = ((bytes.len() / voxel_type.bytes()) as f64).cbrt().round().max(1.0) as usize;
        let implied = words().find_map(size_in_word).unwrap_or([cube; 3]);
        let size @ [x, y, z] =
            [0, 1, 2].map(|axis| self.given_sides()[axis].unwrap_or(implied[axis]));
        let needed = x * y * z * voxel_type.bytes();
        if needed != bytes.len() {
            if let Some((_, kind)) = CONTAINERS.iter().find(|(start, _)| bytes.starts_with(start)) {
                bail!("{shown} is {kind}\n  fix: give --volume a file of the bare voxels");
            }
            bail!(
                "{shown} has {} bytes, and {x} × {y} × {z} voxels of {}-bit numbers take {needed}\n  fix: give its --xsize, --ysize, --zsize and --voxel-type",
                bytes.len(),
                8 * voxel_type.bytes()
            );
        }
        let voxels = voxel_type.levels(bytes).with_context(|| {
            format!("{shown} has no finite number\n  fix: give its --voxel-type")
        })?;
        Ok(Volume { size, spacing: [1.0; 3], voxels })
    }
}

impl VoxelType {
    fn bytes(self) -> usize {
        match self {
            Self::Uint8 => 1,
            Self::Uint16 | Self::Int16 => 2,
            Self::Float32 => 4,
        }
    }

    fn levels(self, bytes: Vec<u8>) -> Option<Vec<u8>> {
        match self {
            Self::Uint8 => Some(bytes),
            Self::Uint16 => stretched(&bytes, |word| u16::from_le_bytes(word).into()),
            Self::Int16 => stretched(&bytes, |word| i16::from_le_bytes(word).into()),
            Self::Float32 => stretched(&bytes, |word| f32::from_le_bytes(word).into()),
        }
    }
}

/// Levels from 0 for the lowest finite number to 255 for the highest. A NaN is 0.
fn stretched<const N: usize>(bytes: &[u8], number: fn([u8; N]) -> f64) -> Option<Vec<u8>> {
    let numbers = bytes.as_chunks().0.iter().map(|&word| number(word));
    let finite = numbers.clone().filter(|number| number.is_finite());
    let lowest = finite.clone().reduce(f64::min)?;
    let highest = finite.reduce(f64::max)?;
    Some(
        numbers
            .map(|number| (255.0 * (number - lowest) / (highest - lowest)).round() as u8)
            .collect(),
    )
}

/// The size in a word such as `256x256x113`.
fn size_in_word(word: &str) -> Option<[usize; 3]> {
    let sides = word.split('x').map(|side| count(1..=LONGEST_SIDE)(side).ok());
    sides.collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn spacing(text: &str) -> Result<[f32; 3], &'static str> {
    let sides: Result<Vec<_>, _> =
        text.split([',', 'x', ':']).map(number(0.001..=1000.0f32)).collect();
    let sides = sides.ok().and_then(|sides| sides.try_into().ok());
    sides.ok_or("give three numbers from 0.001 to 1000, such as 1,1,2.5")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(name: &str, bytes: &[u8]) -> Result<Volume> {
        Source::default().decode(Path::new(name), bytes.to_vec())
    }

    #[test]
    fn the_size_comes_from_the_flags_the_name_or_the_length() {
        assert_eq!(decode("Bucky.raw", &[7; 27]).unwrap().size, [3, 3, 3]);
        assert_eq!(decode("9x9x9/box_4X3x2.raw", &[7; 24]).unwrap().size, [4, 3, 2]);
        let flags = Source { size: Some(2), zsize: Some(6), ..Source::default() };
        assert_eq!(flags.decode(Path::new("4x3x2"), vec![7; 24]).unwrap().size, [2, 2, 6]);
    }

    #[test]
    fn wide_numbers_are_stretched_over_the_levels() {
        let shorts = [-1000i16, 0, 4000].map(i16::to_le_bytes);
        let volume = decode("ct_3x1x1_int16.raw", shorts.as_flattened()).unwrap();
        assert_eq!(volume.voxels, [0, 51, 255]);
        let floats = [2.0, f32::NAN, 4.0, f32::INFINITY].map(f32::to_le_bytes);
        let volume = decode("4x1x1_float32.raw", floats.as_flattened()).unwrap();
        assert_eq!(volume.voxels, [0, 0, 255, 255]);
    }

    #[test]
    fn a_file_that_does_not_fit_is_named_for_what_it_is() {
        for (name, bytes, problem) in [
            ("a.raw", &b""[..], "is empty"),
            ("a.raw", &[0; 26], "has 26 bytes, and 3 × 3 × 3"),
            ("a_2x2x2.raw.gz", b"\x1f\x8b123", "gzip"),
            ("a_float32.raw", &[0xff; 4], "no finite number"),
        ] {
            let error = decode(name, bytes).unwrap_err().to_string();
            assert!(error.contains(problem), "{error}");
        }
    }
}
