//! The flags that image samples have in common. A sample takes each with `#[command(flatten)]`.

use std::path::PathBuf;

use anyhow::Result;
use harness::{Gpu, OutputFile, Report, count};

use crate::Picture;
use crate::file::EXTENSIONS;

/// `--input`, or else `--width` and `--height` for a test card.
#[derive(clap::Args, Debug)]
pub struct Input {
    /// A PGM, PNG or JPEG file to work on, in grey [default: a test card]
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
        let bytes = |[width, height]: [usize; 2]| copies * width * height * size_of::<f32>();
        if let Some(path) = &self.input {
            let picture = Picture::open("--input", path)?;
            let [width, height] = picture.size();
            gpu.require_memory_for(
                [("--input's width", width), ("--input's height", height)],
                bytes,
            )?;
            return Ok(picture);
        }
        let width = self.width.unwrap_or(size[0]);
        let height = self.height.unwrap_or(size[1]);
        gpu.require_memory_for([("--width", width), ("--height", height)], bytes)?;
        Ok(Picture::test_card([width, height]))
    }
}

/// `--output`.
#[derive(clap::Args, Debug)]
pub struct Output {
    /// Write the result as a picture: a .pgm, .png or .jpg file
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
