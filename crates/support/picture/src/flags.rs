//! The flags that image samples have in common. A sample takes each with `#[command(flatten)]`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use harness::{Gpu, OutputFile, Report, count};

use crate::file::EXTENSIONS;
use crate::{ColourPicture, Picture};

/// `--input`, or else `--width` and `--height` for a test card.
#[derive(clap::Args, Debug)]
pub struct Input {
    /// A PGM, PNG, JPEG or BMP file to work on, in grey [default: a test card]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["width", "height"])]
    input: Option<PathBuf>,

    /// The test card's width [default: what suits the device]
    #[arg(long, value_parser = count(1..=1usize << 15))]
    width: Option<usize>,

    /// The test card's height [default: what suits the device]
    #[arg(long, value_parser = count(1..=1usize << 15))]
    height: Option<usize>,
}

impl Input {
    /// The picture, if the device has room for that many `copies` of it. `size` is the test card's
    /// default.
    pub fn picture(&self, gpu: &Gpu, size: [usize; 2], copies: usize) -> Result<Picture> {
        let bytes_per_pixel = copies * size_of::<f32>();
        if let Some(path) = &self.input {
            let picture = Picture::open("--input", path)?;
            require_room_for_input(gpu, picture.size(), bytes_per_pixel)?;
            return Ok(picture);
        }
        let size = chosen_size(gpu, [self.width, self.height], size, bytes_per_pixel)?;
        Ok(Picture::test_card(size))
    }
}

/// `--input` in colour, or else `--width` and `--height` for the test [`Scene`](crate::Scene).
#[derive(clap::Args, Debug)]
pub struct ColourInput {
    /// A PNG, JPEG, PPM or BMP file to work on [default: a generated landscape]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["width", "height"])]
    input: Option<PathBuf>,

    /// The landscape's width [default: what suits the device]
    #[arg(long, value_parser = count(1..=1usize << 15))]
    width: Option<usize>,

    /// The landscape's height [default: what suits the device]
    #[arg(long, value_parser = count(1..=1usize << 15))]
    height: Option<usize>,
}

impl ColourInput {
    /// The picture, made opaque, if the device has `bytes_per_pixel` free for each of its pixels.
    /// `size` is the scene's default.
    pub fn picture(
        &self,
        gpu: &Gpu,
        size: [usize; 2],
        bytes_per_pixel: usize,
    ) -> Result<ColourPicture> {
        if let Some(path) = &self.input {
            let picture = ColourPicture::open("--input", path)?;
            require_room_for_input(gpu, picture.size(), bytes_per_pixel)?;
            return Ok(picture);
        }
        let size = chosen_size(gpu, [self.width, self.height], size, bytes_per_pixel)?;
        Ok(ColourPicture::test_scene(size))
    }

    /// The file that `--input` names, if it was given.
    pub fn path(&self) -> Option<&Path> {
        self.input.as_deref()
    }
}

fn require_room_for_input(
    gpu: &Gpu,
    [width, height]: [usize; 2],
    bytes_per_pixel: usize,
) -> Result<()> {
    let sides = [("--input's width", width), ("--input's height", height)];
    gpu.require_memory_for(sides, |[width, height]| bytes_per_pixel * width * height)
}

/// The size that `--width` and `--height` give, if the device has room for it.
fn chosen_size(
    gpu: &Gpu,
    given: [Option<usize>; 2],
    default: [usize; 2],
    bytes_per_pixel: usize,
) -> Result<[usize; 2]> {
    let width = given[0].unwrap_or(default[0]);
    let height = given[1].unwrap_or(default[1]);
    let sides = [("--width", width), ("--height", height)];
    gpu.require_memory_for(sides, |[width, height]| bytes_per_pixel * width * height)?;
    Ok([width, height])
}

/// `--output`.
#[derive(clap::Args, Debug)]
pub struct Output {
    /// Write the result as a picture: a .pgm, .png, .jpg or .bmp file
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(EXTENSIONS))]
    output: Option<OutputFile>,
}

impl Output {
    /// Writes `result`, if the flag was given.
    pub fn write(&self, report: &mut Report, result: &Picture) -> Result<()> {
        if let Some(path) = &self.output {
            result.save("--output", path)?;
            report.show(format!("wrote {}", path.display()));
        }
        Ok(())
    }
}

/// `--output`, in colour.
#[derive(clap::Args, Debug)]
pub struct ColourOutput {
    /// Write the result as a picture: a .png, .jpg, .ppm or .bmp file
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(ColourPicture::EXTENSIONS))]
    output: Option<OutputFile>,
}

impl ColourOutput {
    /// Writes `result`, if the flag was given.
    pub fn write(&self, report: &mut Report, result: &ColourPicture) -> Result<()> {
        if let Some(path) = &self.output {
            result.save("--output", path)?;
            report.show(format!("wrote {}", path.display()));
        }
        Ok(())
    }
}

/// `--regression`.
#[derive(clap::Args, Debug)]
pub struct Regression {
    /// Write the result unrounded, one number to a line [default: regression.dat]
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "regression.dat")]
    regression: Option<OutputFile>,
}

impl Regression {
    /// Writes `result` row by row, if the flag was given.
    pub fn write(&self, report: &mut Report, result: &Picture) -> Result<()> {
        if let Some(path) = &self.regression {
            let lines: String = result.texels().iter().map(|level| format!("{level}\n")).collect();
            harness::write_file("--regression", path, lines)?;
            report.show(format!("wrote {}", path.display()));
        }
        Ok(())
    }
}

/// `--reference`.
#[derive(clap::Args, Debug)]
pub struct Reference {
    /// Also check that the result is within 2 grey levels of this picture
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
}

impl Reference {
    /// Compares `result` with the file, if the flag was given.
    pub fn check(&self, report: &mut Report, result: &Picture) -> Result<()> {
        self.reference.as_ref().map_or(Ok(()), |path| result.compare(report, "--reference", path))
    }
}

/// A clap value parser for an angle in degrees. It drops whole turns.
///
/// ```
/// assert_eq!(picture::flags::degrees("-382.5"), Ok(-22.5));
/// assert!(picture::flags::degrees("inf").is_err());
/// ```
pub fn degrees(text: &str) -> Result<f64, &'static str> {
    let angle = text.trim().parse::<f64>().ok().filter(|angle| angle.is_finite());
    angle.map(|angle| angle % 360.0).ok_or("give an angle in degrees, such as 30 or -22.5")
}
