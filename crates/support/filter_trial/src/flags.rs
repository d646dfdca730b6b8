//! The flags that the filters have in common, and what each does.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use harness::{Gpu, OutputFile, Report, number};
use picture::ColourPicture;
use viewer::Viewer;

use crate::{Original, Scene};

const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "ppm", "pgm", "bmp"];

/// A window opens no larger than this, however large the picture is.
const LARGEST_WINDOW: [usize; 2] = [1280, 900];

/// OpenGL drivers take textures and frames with sides up to this. Only some take more.
pub const LONGEST_SIDE: usize = 16_384;

/// What is particular to one filter.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    /// The window's title.
    pub title: &'static str,
    /// What the keys do. It is printed when a window opens.
    pub keys: &'static str,
    /// What it works on with no `--input`.
    pub scene: Scene,
    /// The memory that the sample needs for each pixel, on the device or for its check.
    pub bytes_per_pixel: usize,
}

/// The flags of a filter whose result is as large as its picture.
#[derive(clap::Args, Clone, Debug)]
#[group(skip)]
pub struct Flags {
    /// Where the picture comes from.
    #[command(flatten)]
    pub source: Source,

    #[command(flatten)]
    pub(crate) save: Save,

    /// Also time and check each of the kernels, and open no window
    #[arg(long)]
    pub benchmark: bool,

    /// Show this share of the picture unfiltered, from the left
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = number(0.0..=1.0f32))]
    pub(crate) split: f32,

    /// Move that divider to and fro, once in 100 frames
    #[arg(long, conflicts_with = "split")]
    pub(crate) sweep: bool,

    #[command(flatten)]
    view: viewer::Flags,
}

impl Flags {
    /// The same with no window, if there is a picture to compare the result with.
    #[must_use]
    pub fn with(self, reference: &Reference) -> Self {
        Self { view: self.view.offscreen_if(reference.file.is_some()), ..self }
    }

    /// Gives the picture, and a viewer for it. A scene is made at the size of the viewer's frames.
    pub fn open(&self, gpu: &Gpu, setup: Setup) -> Result<(ColourPicture, Viewer)> {
        let Setup { title, keys, scene, bytes_per_pixel } = setup;
        let view = self.view.clone().offscreen_if(self.benchmark || self.save.is_given());
        let photo = self.source.photo(gpu, bytes_per_pixel)?;
        let size = match &photo {
            Some(photo) => fit_window(&view, photo.size()),
            None => gpu.default_size([960, 640], [96, 64]),
        };
        let viewer = Viewer::open(gpu, view, viewer::Setup { title, keys, size, frames: 1 });
        let viewer = viewer.map_err(|error| match size.iter().any(|&side| side > LONGEST_SIDE) {
            true => anyhow!(
                "{error:#}\n  fix: for a side over {LONGEST_SIDE}, give --no-graphics and --save"
            ),
            false => error,
        })?;
        if let Some(photo) = photo {
            return Ok((photo, viewer));
        }
        let [width, height] = viewer.size();
        let sides = [("--width", width), ("--height", height)];
        gpu.require_memory_for(sides, |[width, height]| bytes_per_pixel * width * height)?;
        Ok((self.source.scene_or(scene).paint([width, height]), viewer))
    }
}

/// The frames' size for a picture: its own, unless that is too much for a window that may open.
pub fn fit_window(view: &viewer::Flags, size: [usize; 2]) -> [usize; 2] {
    if !view.may_open_window() {
        return size;
    }
    let room = |axis: usize| LARGEST_WINDOW[axis] as f64 / size[axis] as f64;
    let scale = room(0).min(room(1)).min(1.0);
    size.map(|side| (side as f64 * scale).ceil() as usize)
}

/// `--input` or `--scene`.
#[derive(clap::Args, Clone, Debug)]
#[group(skip)]
pub struct Source {
    /// A PNG, JPEG, PPM, PGM or BMP file to work on [default: a generated scene]
    #[arg(long, visible_alias = "image", value_name = "FILE")]
    input: Option<PathBuf>,

    /// Another scene than the sample's own
    #[arg(long, value_enum, conflicts_with = "input")]
    scene: Option<Scene>,
}

impl Source {
    /// The picture that `--input` names, if there is room for that many bytes for each of its pixels.
    pub fn photo(&self, gpu: &Gpu, bytes_per_pixel: usize) -> Result<Option<ColourPicture>> {
        let Some(path) = &self.input else { return Ok(None) };
        let photo = ColourPicture::open("--input", path)?;
        let [width, height] = photo.size();
        let sides = [("--input's width", width), ("--input's height", height)];
        gpu.require_memory_for(sides, |[width, height]| bytes_per_pixel * width * height)?;
        Ok(Some(photo))
    }

    /// Whether the picture is a file's.
    pub fn is_photo(&self) -> bool {
        self.input.is_some()
    }

    /// The scene that was asked for, or else the sample's `own`.
    pub fn scene_or(&self, own: Scene) -> Scene {
        self.scene.unwrap_or(own)
    }
}

/// `--save`.
#[derive(clap::Args, Clone, Debug)]
#[group(skip)]
pub struct Save {
    /// Write the whole result, which needs no graphics driver, and open no window
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(EXTENSIONS))]
    save: Option<OutputFile>,
}

impl Save {
    /// Whether the flag was given.
    pub fn is_given(&self) -> bool {
        self.save.is_some()
    }

    /// Writes `result`, if the flag was given.
    pub fn write(&self, report: &mut Report, result: &ColourPicture) -> Result<()> {
        let Some(path) = &self.save else { return Ok(()) };
        if is_grey(path) {
            result.grey().save("--save", path)?;
        } else {
            result.save("--save", path)?;
        }
        report.show(format!("wrote {}", path.display()));
        Ok(())
    }
}

/// `--file`, where it names a stored result.
#[derive(clap::Args, Clone, Debug)]
#[group(skip)]
pub struct Reference {
    /// Also check that the result is much like this picture, and open no window
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
}

impl Reference {
    /// Compares `result` with the file, if the flag was given.
    ///
    /// The file may be another program's, so the rule is NVIDIA's loose one: up to 15% of the levels
    /// may be more than 5 apart.
    pub fn check(&self, report: &mut Report, result: &ColourPicture) -> Result<()> {
        let Some(path) = &self.file else { return Ok(()) };
        let stored = ColourPicture::open("--file", path)?;
        let [width, height] = result.size();
        let [its_width, its_height] = stored.size();
        ensure!(
            stored.size() == result.size(),
            "{} is {its_width} × {its_height}, and the result is {width} × {height}\n  fix: give --input the picture that it was made from",
            path.display()
        );
        let in_grey = is_grey(path).then(|| Original(result).in_grey());
        let pairs = in_grey.as_ref().unwrap_or(result).rgb().into_iter().zip(stored.rgb());
        let unlike = pairs.filter(|(ours, theirs)| ours.abs_diff(*theirs) > 5).count();
        let share = unlike as f64 / (3 * width * height) as f64;
        report.check_close("levels unlike --file's", share, 0.0, 0.15);
        Ok(())
    }
}

/// Whether a file's format has only grey.
fn is_grey(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgm"))
}
