//! The flags of every sample that draws.

use std::io::{self, IsTerminal};

use harness::{OutputFile, count};

const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "ppm", "bmp", "gif"];

/// Where the frames go. A sample flattens it into its own flags.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Drawing")]
pub struct Flags {
    /// Draw this many frames off screen, and end
    #[arg(long, value_name = "N", value_parser = count(1..=1usize << 30))]
    pub(crate) frames: Option<usize>,

    /// Write the last frame as a .png, .jpg, .ppm or .bmp, or all of them as a .gif
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(EXTENSIONS))]
    pub(crate) output: Option<OutputFile>,

    /// The frames' width in pixels
    #[arg(long, value_parser = count(1..=8192usize))]
    width: Option<usize>,

    /// Their height
    #[arg(long, value_parser = count(1..=8192usize))]
    height: Option<usize>,

    /// Open a window, even with --frames or --output, or when the report goes to a pipe
    #[arg(long)]
    window: bool,

    /// Open a window that fills the screen
    #[arg(long)]
    pub(crate) fullscreen: bool,

    /// Draw with OpenGL ES in the place of OpenGL
    #[arg(long)]
    pub(crate) gles: bool,

    /// Draw nothing, as on a machine with no graphics driver
    #[arg(long, conflicts_with_all = ["output", "window", "fullscreen", "gles"])]
    pub(crate) no_graphics: bool,

    /// Open no window
    #[arg(long, visible_alias = "qatest", conflicts_with_all = ["window", "fullscreen"])]
    offscreen: bool,
}

impl Flags {
    /// The same with `--offscreen`, if `condition` holds. It is for a sample's own test flags.
    #[must_use]
    pub fn offscreen_if(self, condition: bool) -> Self {
        Self { offscreen: self.offscreen || condition, ..self }
    }

    /// The same with `--gles`, for a sample whose subject is OpenGL ES.
    #[must_use]
    pub fn with_gles(self) -> Self {
        Self { gles: true, ..self }
    }

    /// Whether they ask for a window or a picture, so that a run which draws nothing has failed.
    pub fn need_graphics(&self) -> bool {
        self.need_window() || self.output.is_some()
    }

    /// Whether a window opens if there is a display. It is for a sample to choose its frames' size by.
    pub fn may_open_window(&self) -> bool {
        self.need_window() || self.allow_window()
    }

    pub(crate) fn need_window(&self) -> bool {
        self.window || self.fullscreen
    }

    /// Only a person at a terminal gets a window unasked, so no script or test waits for a key.
    fn allow_window(&self) -> bool {
        let is_batch = self.offscreen || self.frames.is_some() || self.output.is_some();
        !is_batch && io::stdout().is_terminal()
    }

    pub(crate) fn wants_animation(&self) -> bool {
        let extension = self.output.as_ref().and_then(|path| path.extension());
        extension.is_some_and(|extension| extension.eq_ignore_ascii_case("gif"))
    }

    /// The frames' width and height, if the sample's own are these.
    pub fn size(&self, [width, height]: [usize; 2]) -> [usize; 2] {
        [self.width.unwrap_or(width), self.height.unwrap_or(height)]
    }
}
