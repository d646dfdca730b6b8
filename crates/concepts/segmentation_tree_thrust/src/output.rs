//! Writes levels of the tree.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use harness::{OutputFile, Report, count};
use picture::ColourPicture;

use crate::{Tree, segments};

/// Without `--level`, the finest level with at most this many segments is written.
const MOST_SEGMENTS: usize = 400;

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// Draw one level, with each segment in its mean colour: a .png, .jpg, .ppm or .bmp file
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(ColourPicture::EXTENSIONS))]
    output: Option<OutputFile>,

    /// Write that level as a CSV grid, with the number of each pixel's segment
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(number_table::EXTENSIONS))]
    labels: Option<OutputFile>,

    /// Which level that is, from 0 for the finest [default: the first with at most 400 segments]
    #[arg(long, value_parser = count(0..=30usize))]
    level: Option<usize>,

    /// Draw every level into this folder, as level_00.png and so on
    #[arg(long, value_name = "FOLDER")]
    all_levels: Option<PathBuf>,

    /// Draw a black line between segments
    #[arg(long)]
    outlines: bool,
}

impl Flags {
    /// `input` is the picture's own file, which must not be replaced.
    pub(crate) fn write(
        &self,
        report: &mut Report,
        picture: &ColourPicture,
        tree: &Tree,
        input: Option<&Path>,
    ) -> Result<()> {
        if let Some(path) = &self.output {
            let level = self.chosen_level(tree)?;
            draw(picture, &tree.levels[level], self.outlines).save("--output", path)?;
            report.show(format!("wrote level {level} to {}", path.display()));
        }
        if let Some(path) = &self.labels {
            let level = self.chosen_level(tree)?;
            number_table::write_matrix("--labels", path, &tree.levels[level], picture.size()[0])?;
            report.show(format!("wrote level {level} to {}", path.display()));
        }
        if let Some(folder) = &self.all_levels {
            write_all_levels(folder, picture, tree, self.outlines, input)?;
            report.show(format!("wrote {} levels to {}", tree.levels.len(), folder.display()));
        }
        Ok(())
    }

    fn chosen_level(&self, tree: &Tree) -> Result<usize> {
        let levels = tree.levels.len();
        ensure!(levels > 0, "the tree has no level\n  fix: give a picture of two or more pixels");
        let coarse = tree.levels.iter().position(|labels| segments(labels) <= MOST_SEGMENTS);
        let level = self.level.or(coarse).unwrap_or(0);
        ensure!(
            level < levels,
            "there is no level {level}\n  fix: give --level less than {levels}"
        );
        Ok(level)
    }
}

fn write_all_levels(
    folder: &Path,
    picture: &ColourPicture,
    tree: &Tree,
    has_outlines: bool,
    input: Option<&Path>,
) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| {
        format!("cannot make {}; give --all-levels a folder that you can write", folder.display())
    })?;
    let name = |level| folder.join(format!("level_{level:02}.png"));
    let paths: Vec<_> = (0..tree.levels.len()).map(name).collect();
    if let Some(Ok(input)) = input.map(Path::canonicalize) {
        ensure!(
            !paths.iter().flat_map(|path| path.canonicalize()).any(|path| path == input),
            "--all-levels would replace the file that --input names\n  fix: give it another folder"
        );
    }
    for (path, labels) in paths.iter().zip(&tree.levels) {
        draw(picture, labels, has_outlines).save("--all-levels", path)?;
    }
    Ok(())
}

/// Each segment in its mean colour.
fn draw(picture: &ColourPicture, labels: &[u32], has_outlines: bool) -> ColourPicture {
    let mut sums = vec![[0u64; 4]; segments(labels)];
    let mut areas = vec![0u64; sums.len()];
    for (&label, colour) in labels.iter().zip(picture.pixels()) {
        areas[label as usize] += 1;
        for (sum, &channel) in sums[label as usize].iter_mut().zip(colour) {
            *sum += u64::from(channel);
        }
    }
    let [width, height] = picture.size();
    let label = |x: usize, y: usize| labels[y.min(height - 1) * width + x.min(width - 1)] as usize;
    ColourPicture::from_fn([width, height], |x, y| {
        let own = label(x, y);
        if has_outlines && [label(x + 1, y), label(x, y + 1)] != [own; 2] {
            return [0, 0, 0, u8::MAX];
        }
        sums[own].map(|sum| (sum / areas[own]) as u8)
    })
}
