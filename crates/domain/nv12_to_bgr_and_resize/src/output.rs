//! Writes the results for a program, or for people.

use std::path::Path;

use harness::{Gpu, OutputFile, Report, Result};
use picture::ColourPicture;

use crate::{Job, Memory};

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// Write the batch as a NumPy .npy array of float32, in the shape (frames, 3, height, width)
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(&["npy"]))]
    tensor: Option<OutputFile>,

    /// Draw all frames of the batch, in rows: a .png, .jpg, .ppm or .bmp file
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(ColourPicture::EXTENSIONS))]
    output: Option<OutputFile>,
}

impl Flags {
    pub(crate) fn write(
        &self,
        gpu: &Gpu,
        report: &mut Report,
        job: &Job,
        result: &Memory<f32>,
    ) -> Result<()> {
        if let Some(path) = &self.tensor {
            write_tensor(path, job, &result.to_vec()?)?;
            report.show(format!("wrote {}", path.display()));
        }
        if let Some(path) = &self.output {
            let pixels = job.to_pixels(gpu, result)?;
            check_pixels(report, job, &result.to_vec()?, &pixels);
            contact_sheet(job, &pixels).save("--output", path)?;
            report.show(format!("wrote {}", path.display()));
        }
        Ok(())
    }
}

/// The file has the floats without the padding at the ends of their rows.
fn write_tensor(path: &Path, job: &Job, floats: &[f32]) -> Result<()> {
    let [width, height] = job.to.size.map(|side| side as usize);
    let rows = floats.chunks(job.to.pitch as usize).map(|row| &row[..width]);
    number_table::write_npy("--tensor", path, &[job.batch, 3, height, width], rows)
}

fn check_pixels(report: &mut Report, job: &Job, floats: &[f32], pixels: &[[u8; 4]]) {
    let [width, height] = job.to.size.map(|side| side as usize);
    report.check_each_close("pixels as bytes", pixels.as_flattened(), |index| {
        let (pixel, channel) = (index / 4, index % 4);
        let Some(plane) = 2usize.checked_sub(channel) else { return (255.0, 0.0) };
        let (frame, y) = (pixel / width / height, pixel / width % height);
        let row = (3 * frame + plane) * height + y;
        (floats[row * job.to.pitch as usize + pixel % width].into(), 0.501)
    });
}

fn contact_sheet(job: &Job, pixels: &[[u8; 4]]) -> ColourPicture {
    const BLACK: [u8; 4] = [0, 0, 0, u8::MAX];
    let [width, height] = job.to.size.map(|side| side as usize);
    let rows = job.batch.isqrt();
    let columns = job.batch.div_ceil(rows);
    ColourPicture::from_fn([columns * width, rows * height], |x, y| {
        let frame = y / height * columns + x / width;
        pixels.get((frame * height + y % height) * width + x % width).copied().unwrap_or(BLACK)
    })
}
