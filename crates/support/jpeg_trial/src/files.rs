//! A user's folder of JPEG files, or generated ones.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cuda_libraries::nvjpeg::{Format, Subsampling};
use harness::{Gpu, Report, Unit};
use jpeg_encoder::{ColorType, Encoder};
use picture::{ColourPicture, OutputFolder};
use rayon::prelude::*;
use simt_host::ErrorKind;
use walkdir::{DirEntry, WalkDir};

use crate::reference::set_subsampling;
use crate::{Header, Reference};

/// In a folder, only files with these extensions are taken.
const EXTENSIONS: [&str; 4] = ["jpg", "jpeg", "jpe", "jfif"];

/// A file that the reference can decode.
#[derive(Clone, Debug)]
pub struct Source {
    /// Its path, or a name for a generated one.
    pub path: PathBuf,
    /// All of it.
    pub bytes: Vec<u8>,
    /// What those start with.
    pub header: Header,
}

/// The files to work on. Those that cannot be used are left out, each with a note.
#[derive(Debug)]
pub struct Files {
    /// The usable ones, in the order of their names.
    pub sources: Vec<Source>,
    /// Every file that was found, used or not. Generated files are not among them.
    found: Vec<PathBuf>,
}

impl Files {
    /// The file that `input` names, or the JPEG files in that folder and those below it, or else
    /// generated ones.
    pub fn read(gpu: &Gpu, input: Option<&Path>) -> Result<Self> {
        let Some(input) = input else {
            return Ok(Self { sources: generated(gpu.default_size(1, 32)), found: Vec::new() });
        };
        let found = find(input)?;
        let megabytes =
            found.iter().filter_map(|path| path.metadata().ok()).map(|file| file.len() >> 20);
        gpu.require_memory("--input's megabytes", megabytes.sum::<u64>() as usize, 1 << 20)?;

        let opened: Vec<_> = found.par_iter().map(|path| Source::open(path)).collect();
        let mut sources = Vec::new();
        for (path, opened) in found.iter().zip(opened) {
            match opened {
                Ok(source) => sources.push(source),
                Err(error) => note_skipped(path, format!("{error:#}")),
            }
        }
        let files = Self { sources, found };
        files.require_some()?;
        Ok(files)
    }

    /// Leaves out each file that nvJPEG refuses to `decode`, and reports how many are left.
    pub fn screen(
        &mut self,
        gpu: &Gpu,
        report: &mut Report,
        mut decode: impl FnMut(&Source) -> simt_host::Result<()>,
    ) -> Result<()> {
        for source in std::mem::take(&mut self.sources) {
            let Err(error) = decode(&source) else {
                self.sources.push(source);
                continue;
            };
            // A generated file is known to be good. Nor is a file to blame if the GPU has faulted.
            let is_refusal =
                matches!(error.kind(), ErrorKind::Library | ErrorKind::InvalidArgument);
            if self.found.is_empty() || !is_refusal || gpu.synchronize().is_err() {
                return Err(error).with_context(|| format!("decoding {}", source.name()));
            }
            note_skipped(&source.path, error);
        }
        let skipped = self.found.len().saturating_sub(self.sources.len());
        report.measure("files", self.sources.len() as f64, Unit::Count);
        report.measure("files skipped", skipped as f64, Unit::Count);
        self.require_some()
    }

    /// The bytes that the largest file takes, once it is decoded to `format`.
    pub fn largest(&self, format: Format) -> usize {
        self.sources.iter().map(|source| source.header.layout(format).bytes()).fold(0, usize::max)
    }

    /// The folder that `--output` names, in which nothing will replace one of these files.
    pub fn output_folder(&self, path: Option<&Path>) -> Result<Option<OutputFolder>> {
        path.map(|path| OutputFolder::create("--output", path, &self.found)).transpose()
    }

    fn require_some(&self) -> Result<()> {
        ensure!(
            !self.sources.is_empty(),
            "there is no JPEG file that can be decoded\n  fix: give --input a whole JPEG file, or a folder with some whose names end in .jpg or .jpeg"
        );
        Ok(())
    }
}

impl Source {
    fn open(path: &Path) -> Result<Self> {
        let bytes = harness::read_file("--input", path)?;
        // nvJPEG takes a file that is cut short without complaint, and makes up the rest.
        let header = Reference::decode(&bytes)?.header;
        Ok(Self { path: path.to_owned(), bytes, header })
    }

    /// Its path, for a report.
    pub fn name(&self) -> String {
        printable(&self.path)
    }

    /// Its file's name, without the folders and the extension.
    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

fn find(input: &Path) -> Result<Vec<PathBuf>> {
    let metadata = input.metadata().with_context(|| {
        format!("cannot read {}; give --input a file or a folder that exists", input.display())
    })?;
    if !metadata.is_dir() {
        return Ok(vec![input.to_owned()]);
    }
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let is_jpeg = |path: &Path| {
        let extension = path.extension().unwrap_or_default();
        path.is_file() && EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    let mut found = Vec::new();
    let walk = WalkDir::new(input).follow_links(true).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(is_shown) {
        match entry {
            Ok(entry) if is_jpeg(entry.path()) => found.push(entry.into_path()),
            Ok(_) => {}
            Err(error) => {
                let reason = error.io_error().map(io::Error::to_string);
                let reason = reason.as_deref().unwrap_or("it links to a folder that it is in");
                note_skipped(error.path().unwrap_or(input), reason);
            }
        }
    }
    Ok(found)
}

fn note_skipped(path: &Path, reason: impl Display) {
    let _ = writeln!(io::stderr(), "note: {} is skipped: {reason}", printable(path));
}

/// A file in a folder may have any name. This has nothing that a terminal would act on.
fn printable(path: &Path) -> String {
    path.to_string_lossy().replace(char::is_control, "?")
}

/// Eight landscapes, with every subsampling and some odd sizes, whose sides are divided by `shrink`.
pub fn generated(shrink: usize) -> Vec<Source> {
    let kinds = [
        ("wide_420.jpg", [1280, 720], Subsampling::S420),
        ("progressive_420.jpg", [641, 427], Subsampling::S420),
        ("square_444.jpg", [512, 512], Subsampling::S444),
        ("tall_422.jpg", [427, 640], Subsampling::S422),
        ("small_440.jpg", [333, 251], Subsampling::S440),
        ("video_411.jpg", [720, 480], Subsampling::S411),
        ("small_410.jpg", [325, 243], Subsampling::S410),
        ("grey.jpg", [640, 480], Subsampling::Grey),
    ];
    let make = |(name, full, subsampling): (&str, [usize; 2], Subsampling)| {
        let size = full.map(|side| side / shrink);
        let rgb = ColourPicture::test_scene(size).rgb();
        let mut bytes = Vec::new();
        let mut encoder = Encoder::new(&mut bytes, 90);
        set_subsampling(&mut encoder, subsampling);
        encoder.set_progressive(name.starts_with("progressive"));
        let [width, height] = size.map(|side| side as u16);
        let encoded = if subsampling == Subsampling::Grey {
            let green = Vec::from_iter(rgb.into_iter().skip(1).step_by(3));
            encoder.encode(&green, width, height, ColorType::Luma)
        } else {
            encoder.encode(&rgb, width, height, ColorType::Rgb)
        };
        encoded.expect("the pixels fill the size");
        let header = Header::read(&bytes).expect("the encoder writes a whole header");
        Source { path: name.into(), bytes, header }
    };
    kinds.map(make).into()
}

#[test]
fn a_bad_file_is_left_out_and_the_rest_are_kept() -> Result<()> {
    use std::fs;

    let folder = tempfile::tempdir()?;
    let path = |name| folder.path().join(name);
    let [baseline, progressive, ..] = &generated(16)[..] else { unreachable!() };
    fs::create_dir(path("trip.jpg"))?;
    fs::write(path("trip.jpg/b.JPEG"), &progressive.bytes)?;
    fs::write(path("a.jpg"), [&baseline.bytes[..], b"trailer"].concat())?;
    fs::write(path("._a.jpg"), "a resource fork")?;
    fs::write(path("notes.txt"), "")?;
    fs::write(path("empty.jpg"), "")?;
    fs::write(path("half.jpg"), &baseline.bytes[..baseline.bytes.len() * 3 / 4])?;
    fs::write(path("half_progressive.jpg"), &progressive.bytes[..progressive.bytes.len() * 3 / 4])?;

    let found = find(folder.path())?;
    let usable = found.iter().filter_map(|path| Source::open(path).ok());
    assert_eq!(found.len(), 5);
    assert_eq!(Vec::from_iter(usable.map(|source| source.stem())), ["a", "b"]);
    Ok(())
}

#[test]
#[cfg(unix)]
fn links_are_followed_but_not_in_circles_and_a_name_stays_text() -> Result<()> {
    use std::os::unix::fs::symlink;

    let photos = tempfile::tempdir()?;
    let folder = tempfile::tempdir()?;
    std::fs::write(photos.path().join("\x1b[1m\n.jpg"), "")?;
    symlink(&photos, folder.path().join("photos"))?;
    symlink(&folder, folder.path().join("itself"))?;
    symlink("gone", folder.path().join("gone.jpg"))?;

    let [only] = &find(folder.path())?[..] else { panic!("there is one file") };
    assert!(printable(only).ends_with("photos/?[1m?.jpg"));
    Ok(())
}
